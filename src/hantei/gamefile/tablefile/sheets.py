"""Saved or pasted text, to a sheet of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

from hantei import limits
from hantei.errors import TableFileError
from hantei.gamefile.grid import Cell
from hantei.words import Words

Line = dict[int, Cell]
"""The filled cells of a row, by column."""
Sheet = list[Line]
"""The rows that have any."""

_SEPARATORS = "\t,;|，、 "
_LONGEST_TEXT = 200  # no head or word is as long
_SAMPLE = 5_000
_BARS = str.maketrans("｜│┃", "|||")
_BOLD = re.compile(r"(?<=\|) *(\*\*|'')([^|\n]{1,200}?)\1 *(?=\|)")
# A Japanese wiki starts a head with ~. Before a lone number, that could also mean "up to".
_WIKI_HEAD = re.compile(r"\|~(?!\d+ *\|)")
_SPACED_RANGE = re.compile(r"(?<=\d) ?([~～〜]|\.\.|- ) ?(?=\d)")


def text_sheet(text: str, belongs: Callable[[str], bool]) -> Sheet:
    """Split by whichever separator makes the most cells that belong in the table."""
    text = _without_markup(text.removeprefix("\ufeff"))
    limits.SHEET_CELLS.check(max(text.count("\n"), text.count("\r")))

    def cells_made(separator: str) -> int:
        return sum(map(belongs, (cell for row in _rows(text[:_SAMPLE], separator) for cell in row if cell)))

    try:
        return sheet_of(_rows(text, max(_SEPARATORS, key=cells_made)))
    except csv.Error:
        raise TableFileError(
            Words(
                'A cell is too long. Perhaps a " is never closed.',
                '長すぎるセルがあります。" の閉じ忘れかもしれません。',
            )
        ) from None


def sheet_of(rows: Iterable[Sequence[str]]) -> Sheet:
    sheet: dict[int, Line] = {}
    cells = characters = 0
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if text := text[:_LONGEST_TEXT].strip():
                cells, characters = cells + 1, characters + len(text)
                limits.SHEET_CELLS.check(cells)
                limits.SHEET_TEXT.check(characters)
                sheet.setdefault(row, {})[column] = Cell(text, row, column)
    return [*sheet.values()]


def cell_name(cell: Cell) -> Words:
    """As a spreadsheet names it."""
    letters, number = "", cell.column + 1
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return Words(f"Cell {letters}{cell.row + 1}", f"セル{letters}{cell.row + 1}")


def _without_markup(text: str) -> str:
    """The source of a wiki's or a Markdown table, with its cells bare."""
    text = _BOLD.sub(r"\2", text.translate(_BARS))
    return text.replace("|~", "|") if _WIKI_HEAD.search(text) else text


def _rows(text: str, separator: str) -> Iterable[Sequence[str]]:
    lines = io.StringIO(text, newline=None)
    if separator == " ":
        return (_SPACED_RANGE.sub("~", line).split(maxsplit=limits.SHEET_CELLS.most) for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)
