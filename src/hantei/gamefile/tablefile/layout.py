"""Finds a table among a sheet's titles, notes and blank lines.

A row or column is passed over only if nothing in it could be part of the table. Anything else goes
on to be checked, so that a slip is named rather than dropped.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from hantei import limits
from hantei.errors import TableFileError, quoted
from hantei.gamefile.cells import Vocabulary, cell_key, keys_of
from hantei.gamefile.grid import Block, Cell
from hantei.gamefile.tablefile.orientation import Found, upright
from hantei.gamefile.tablefile.printed import pieces, put_together, spelt_out
from hantei.gamefile.tablefile.sheets import Line, Sheet, cell_name
from hantei.rules.lookup import Lookup
from hantei.words import Words

Test = Callable[[str], bool]


class Layout:
    def __init__(self, table: Lookup) -> None:
        self.table = table
        self._vocabulary = vocabulary = Vocabulary(table)
        self._axes = [axis for axis in (table.rows, table.columns) if axis]
        scales = [axis.scale for axis in self._axes]
        self._is_head: Test = cache(lambda text: any(vocabulary.head(text, scale) for scale in scales))
        self._is_value: Test = cache(lambda text: vocabulary.value(text, table.scale) is not None)

    def belongs(self, text: str) -> bool:
        return self._is_value(text) or self._is_head(text)

    def find(self, sheet: Sheet) -> Block | None:
        if (columns := self.table.columns) is None:
            return self._find_list(sheet)
        found = (
            self._find_by_word(sheet, flipped=False)
            or self._find_by_word(sheet, flipped=True)
            or self._find_whole(sheet)
            or self._find_grid(_mirrored(sheet))
        )
        return found and upright(found, self.table.rows, columns, self._vocabulary)

    def _find_by_word(self, sheet: Sheet, flipped: bool) -> Found | None:
        """The table's words are a line of heads, and stand nowhere else. The cells under them are numbers."""
        if self.table.scale is None or any(axis.scale for axis in self._axes):
            return None
        lines = _flipped(sheet) if flipped else sheet
        tops = [at for at, line in enumerate(lines) if _where(self._is_value, line)]
        if len(tops) != 1 or _where(self._is_head, top := lines[tops[0]]):
            return None
        words, rows = _where(self._is_value, top), self._lines_of_table(lines[tops[0] + 1 :])
        side = min(_usual(self._is_head, rows), default=words[0])
        if len(words) < 2 or side >= words[0]:
            return None
        last = max(at for line in (top, *rows) for at in _where(self.belongs, line))
        used = sorted({at for line in (top, *rows) for at in line if side < at <= last})
        limits.TABLE_CELLS.check(len(rows) * len(used))
        cell = partial(_cell, flipped=flipped)
        body = [[cell(row, at) for at in used] for row in rows]
        block = Block([cell(row, side) for row in rows], [cell(top, at) for at in used], body)
        return Found(spelt_out(self.table, block), cell(top, side).text)

    def _find_whole(self, sheet: Sheet) -> Found | None:
        """A grid, which may be printed in pieces that each start with the same top left cell."""
        if (found := self._find_grid(sheet)) is None:
            return None
        top = found.block.across[0].row
        corner = next(cell.text for line in sheet for cell in line.values() if cell.row == top)
        cut = [] if self._is_head(corner) else pieces(sheet, corner)
        parts = [self._find_grid(piece) for piece in cut if self._lines_of_table(piece)]
        whole = put_together([part.block for part in parts if part]) if parts and all(parts) else None
        return found._replace(block=whole) if whole else found

    def _find_grid(self, sheet: Sheet) -> Found | None:
        lines = self._lines_of_table(sheet)
        widest = max((len(_where(self.belongs, line)) for line in lines), default=0)
        starts = (at for at, line in enumerate(lines) if 2 * len(_where(self._is_head, line)) >= widest - 1)
        if (start := next(starts, None)) is None:
            return None
        top = lines[start]
        rows = [line for line in lines[start + 1 :] if _texts(line) != _texts(top)]  # heads may be repeated
        if (side := min(_usual(self._is_head, rows), default=None)) is None:
            return None
        labels = keys_of(axis.label for axis in self._axes)
        rows = [_without_label(row, side, labels) for row in rows]
        values = sorted({at for row in rows for at in _where(self._is_value, row) if at > side})
        if not values:
            return None
        heads = self._aligned(top, side, values)
        last = max([*values, *_where(self._is_head, heads)])
        used = sorted({at for line in (heads, *rows) for at in line if side < at <= last})
        limits.TABLE_CELLS.check(len(rows) * len(used))
        stray = {at: cell._replace(text="") if self._is_head(cell.text) else cell for at, cell in top.items()}
        block = Block(
            [_cell(row, side) for row in rows],
            [heads.get(at) or _cell(stray, at) for at in used],
            [[_cell(row, at) for at in used] for row in rows],
        )
        corner = "".join(cell.text for cell in top.values() if not self._is_head(cell.text))
        before = sheet[: sheet.index(top)][-1:]
        above = {cell.text for line in before for at, cell in line.items() if at > side}
        return Found(block, corner, "".join(text for text in above if cell_key(text) in labels))

    def _aligned(self, top: Line, side: int, values: Sequence[int]) -> Line:
        """The top line's cells by the column that each heads. Pasted text often loses the corner."""
        heads = _where(self._is_head, top)
        if len(heads) == len(values):
            return {column: top[at] for column, at in zip(values, heads, strict=True)}
        shift = max(0, side + 1 - heads[0]) if heads else 0
        return {at + shift: cell for at, cell in top.items()}

    def _find_list(self, sheet: Sheet) -> Block | None:
        """A table with no columns is two columns of the sheet, or two rows, in either order."""
        labels = keys_of([self.table.rows.label])
        lines, label = self._lines_of_table(sheet), _first_of(labels, sheet)
        width = max((len(_where(self.belongs, line)) for line in lines), default=0)
        labelled_row = label and any(line.get(label.column) is label for line in lines)
        lying = len(lines) == 2 and (width > 2 or bool(labelled_row))
        if lying:
            lines = self._lines_of_table(_flipped(lines))
        used = sorted({at for line in lines for at in _where(self.belongs, line)})
        if len(used) < 2:
            return None
        if len(used) > 2:
            raise _one_too_many(next(line[used[2]] for line in lines if used[2] in line))
        cell = partial(_cell, flipped=lying)
        one, two = ([cell(line, at) for line in lines] for at in used)
        kept, swapped = (
            _count(self._is_head, heads) + _count(self._is_value, values)
            for heads, values in ((one, two), (two, one))
        )
        if swapped > kept or (
            swapped == kept and label and (label.row if lying else label.column) == used[1]
        ):
            one, two = two, one
        return Block(one, [], [[value] for value in two])

    def _lines_of_table(self, sheet: Sheet) -> Sheet:
        return [line for line in sheet if any(self.belongs(cell.text) for cell in line.values())]


def _where(test: Test, line: Line) -> list[int]:
    return [at for at, cell in line.items() if test(cell.text)]


def _count(test: Test, cells: Iterable[Cell]) -> int:
    return sum(test(cell.text) for cell in cells)


def _usual(test: Test, lines: Sheet) -> list[int]:
    """The columns in which at least half of the lines pass."""
    passes = Counter(at for line in lines for at in _where(test, line))
    return [at for at, count in passes.items() if 2 * count >= len(lines)]


def _texts(line: Line) -> dict[int, str]:
    return {at: cell.text for at, cell in line.items()}


def _cell(line: Line, at: int, flipped: bool = False) -> Cell:
    """The line's cell there, which may be empty."""
    if at in line:
        return line[at]
    beside = next(iter(line.values()))
    return Cell("", at, beside.column) if flipped else Cell("", beside.row, abs(at))


def _without_label(row: Line, side: int, labels: Sequence[str]) -> Line:
    """On a web page a label may span the rows. Pasted, it pushes the first of them one cell along."""
    if side in row and cell_key(row[side].text) in labels and len(row) > 1:
        return {at - 1: cell for at, cell in row.items() if at != side}
    return row


def _mirrored(sheet: Sheet) -> Sheet:
    """For heads down the right side. Columns count downward from 0."""
    return [{-at: line[at] for at in reversed(line)} for line in sheet]


def _flipped(sheet: Sheet) -> Sheet:
    columns: dict[int, Line] = {}
    for line in sheet:
        for at, cell in line.items():
            columns.setdefault(at, {})[cell.row] = cell
    return [columns[at] for at in sorted(columns)]


def _first_of(labels: Sequence[str], sheet: Sheet) -> Cell | None:
    return next(
        (cell for line in sheet[:20] for cell in line.values() if cell_key(cell.text) in labels), None
    )


def _one_too_many(cell: Cell) -> TableFileError:
    return TableFileError(
        cell_name(cell)
        + Words(
            f": '{quoted(cell.text)}' is one too many. This table has one value for each head.",
            f": 「{quoted(cell.text)}」が余分です。この表は、見出し1つにつき値を1つだけ書きます。",
        )
    )
