"""An xlsx file, to sheets of cells.

The reader fills a rectangle of memory for each sheet and copies a shared text into each cell that
uses it. So a workbook is measured first, and only the parts that were measured are handed over.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from xml.parsers import expat

from hantei import limits
from hantei.errors import TableFileError
from hantei.gamefile.tablefile.sheets import Sheet, sheet_of
from hantei.words import Words

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PARTS = limits.Limit(300, Words("the number of parts in a workbook", "ブックの部品の数"))
_ELEMENTS = limits.Limit(150_000, Words("the number of items in a workbook", "ブックの要素の数"))
_SHEETS = limits.Limit(30, Words("the number of sheets in a workbook", "ブックのシート数"))
_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,7})")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def workbook_sheets(data: bytes) -> dict[str, Sheet]:
    """The visible sheets, by name. A merged cell gives its text to each cell that it covers."""
    try:
        measured = _measured(data)
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        RuntimeError,
        ValueError,
        LookupError,
    ):
        raise _unreadable() from None
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    sheets, used, characters = {}, 0, 0
    try:
        book = CalamineWorkbook.from_filelike(measured)
        _SHEETS.check(len(book.sheet_names))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                rows = [[*map(_text, row)] for row in sheet.to_python(skip_empty_area=False)]
                used += sum(map(len, rows))
                limits.SHEET_CELLS.check(used)
                _unmerge(rows, sheet.merged_cell_ranges)
                sheets[about.name] = found = sheet_of(rows)
                characters += sum(len(cell.text) for line in found for cell in line.values())
                limits.SHEET_TEXT.check(characters)
    except (CalamineError, ValueError, OverflowError, OSError):
        raise _unreadable() from None
    return sheets


def _unreadable() -> TableFileError:
    return TableFileError(
        Words(
            "This is not an xlsx workbook, or it is damaged or has a password. Save it as xlsx or CSV.",
            "xlsx 形式でないか、壊れているか、パスワードが付いています。xlsx か CSV で保存し直してください。",
        )
    )


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _unmerge(rows: list[list[str]], merged: Sequence[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    covered = 0
    for (top, left), (bottom, right) in merged:
        for row in rows[top : bottom + 1]:
            width = len(row[left : right + 1])
            covered += width or 1
            limits.SHEET_CELLS.check(covered)
            row[left : right + 1] = rows[top][left : left + 1] * width


def _measured(data: bytes) -> io.BytesIO:
    measure, repacked = _Measure(), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(repacked, "w") as copy:
        parts = {part.filename: part for part in book.infolist() if part.filename.endswith((".xml", ".rels"))}
        _PARTS.check(len(parts))
        limits.UNPACKED.check(sum(part.file_size for part in parts.values()))
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _unreadable()
            with book.open(part) as file:
                content = file.read(part.file_size)  # no more, whatever it really unpacks to
            measure.add(content)
            copy.writestr(name, content)
    limits.UNPACKED.check(measure.longest_text * measure.values // 8)
    repacked.seek(0)
    return repacked


class _Measure:
    """Follows a workbook's XML, and refuses it as soon as it is too large."""

    def __init__(self) -> None:
        self.elements = self.attributes = self.values = self.longest_text = 0

    def add(self, part: bytes) -> None:
        self.attributes += part.count(b"=")
        _ELEMENTS.check(self.attributes // 2)
        self._row = self._column = self._height = self._width = self._text = 0
        self._open_texts = 0
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = self._refuse
        parser.Parse(part, True)

    def _refuse(self, *_: object) -> None:
        raise _unreadable()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        _ELEMENTS.check(self.elements)
        match tag.rpartition(":")[2]:
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "c":
                self._move(attributes.get("r"))
            case "v" | "is" if self._column:
                self.values += 1
                self._height, self._width = max(self._height, self._cell_row), max(self._width, self._column)
                limits.SHEET_CELLS.check(self._height * self._width)
            case "si":
                self._open_texts += 1
            case "sst" | "mergeCells":  # the reader makes room for as many as these claim
                _ELEMENTS.check(max(int(attributes.get(key, 0)) for key in ("count", "uniqueCount")))

    def _move(self, address: str | None) -> None:
        self._cell_row, self._column = self._row, self._column + 1
        if address is not None:
            if not (parts := _ADDRESS.fullmatch(address.upper())):
                raise _unreadable()
            self._cell_row, self._column = int(parts[2]), 0
            for letter in parts[1]:
                self._column = self._column * 26 + ord(letter) - ord("A") + 1
        if self._cell_row < 1:
            raise _unreadable()

    def _end(self, tag: str) -> None:
        if self._open_texts and tag.rpartition(":")[2] == "si":
            self._open_texts -= 1
            self._text *= bool(self._open_texts)

    def _characters(self, text: str) -> None:
        if self._open_texts:
            self._text += len(text)
            self.longest_text = max(self.longest_text, self._text)
