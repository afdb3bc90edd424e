"""Finds a table among a sheet's titles, notes and blank lines, whichever way round it lies.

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
from hantei.gamefile.tablefile.sheets import Line, Sheet, cell_name
from hantei.rules.lookup import Axis, Lookup, Span
from hantei.words import Words

Test = Callable[[str], bool]


class Layout:
    def __init__(self, table: Lookup) -> None:
        self.table = table
        self._vocabulary = vocabulary = Vocabulary(table)
        scales = [axis.scale for axis in (table.rows, table.columns) if axis]
        self._is_head: Test = cache(lambda text: any(vocabulary.head(text, scale) for scale in scales))
        self._is_value: Test = cache(lambda text: vocabulary.value(text, table.scale) is not None)

    def belongs(self, text: str) -> bool:
        return self._is_value(text) or self._is_head(text)

    def find(self, sheet: Sheet) -> Block | None:
        if self.table.columns:
            columns = self.table.columns
            return self._find_grid(sheet, columns) or self._find_grid(_mirrored(sheet), columns)
        return self._find_list(sheet)

    def _find_grid(self, sheet: Sheet, columns: Axis) -> Block | None:
        lines = self._lines_of_table(sheet)
        widest = max((len(_where(self.belongs, line)) for line in lines), default=0)
        starts = (at for at, line in enumerate(lines) if 2 * len(_where(self._is_head, line)) >= widest - 1)
        if (start := next(starts, None)) is None:
            return None
        top = lines[start]
        rows = [line for line in lines[start + 1 :] if _texts(line) != _texts(top)]  # heads may be repeated
        if (side := min(_usual(self._is_head, rows), default=None)) is None:
            return None
        labels = keys_of([self.table.rows.label, columns.label])
        rows = [_without_label(row, side, labels) for row in rows]
        values = sorted({at for row in rows for at in _where(self._is_value, row) if at > side})
        if not values:
            return None
        heads = self._aligned(top, side, values)
        last = max([*values, *_where(self._is_head, heads)])
        used = sorted({at for line in (heads, *rows) for at in line if side < at <= last})
        limits.TABLE_CELLS.check(len(rows) * len(used))
        block = Block(
            [_cell(row, side) for row in rows],
            [heads.get(at) or _cell(top, at)._replace(text="") for at in used],
            [[_cell(row, at) for at in used] for row in rows],
        )
        corner = "".join(cell.text for cell in top.values() if not self._is_head(cell.text))
        return block.transposed() if self._lies_turned(block, corner, columns) else block

    def _aligned(self, top: Line, side: int, values: Sequence[int]) -> Line:
        """The top line's cells by the column that each heads. Pasted text often loses the corner."""
        heads = _where(self._is_head, top)
        if len(heads) == len(values):
            return {column: top[at] for column, at in zip(values, heads, strict=True)}
        shift = max(0, side + 1 - heads[0]) if heads else 0
        return {at + shift: cell for at, cell in top.items()}

    def _lies_turned(self, block: Block, corner: str, columns: Axis) -> bool:
        """Whether the rows run along the top: by a corner that names both, or else by what the heads fit."""
        rows, key = self.table.rows, cell_key(corner)
        first, second = (
            min((key.index(label) for label in keys_of([axis.label]) if label in key), default=None)
            for axis in (rows, columns)
        )
        straight = self._fit(rows, block.down), self._fit(columns, block.across)
        turned = self._fit(rows, block.across), self._fit(columns, block.down)
        if first is not None and second is not None and first != second:
            # Some books write the corner the other way round, so heads that fit only one way decide.
            if min(straight)[0] < 1 <= min(turned)[0] or min(turned)[0] < 1 <= min(straight)[0]:
                return min(turned)[0] >= 1
            return second < first
        all_heads = all(self._is_head(cell.text) for cell in (*block.down, *block.across))
        fits_neither_way = max(min(straight)[0], min(turned)[0]) < 1
        if all_heads and fits_neither_way and _sum(turned)[1] == 0:
            raise _which_way(rows.label, columns.label)
        return _sum(turned) > _sum(straight)

    def _fit(self, axis: Axis, cells: Sequence[Cell]) -> tuple[float, int]:
        """The share of these heads that the axis has a use for, and how many that it needs they lack, negated."""
        heads = [head for cell in cells if (head := self._vocabulary.head(cell.text, axis.scale))]
        if axis.covers is None:
            return len(heads) / len(cells), -len((axis.scale or {}).keys() - heads)
        low, high = axis.covers
        spans = [head for head in heads if isinstance(head, Span)]
        lacking = sum(not any(_meets(span, end, end) for span in spans) for end in axis.covers)
        return sum(_meets(span, low, high) for span in spans) / len(cells), -lacking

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


def _meets(span: Span, low: int, high: int) -> bool:
    return (span.low is None or span.low <= high) and (span.high is None or span.high >= low)


def _sum(fits: Iterable[tuple[float, int]]) -> tuple[float, ...]:
    return tuple(map(sum, zip(*fits, strict=True)))


def _which_way(rows: Words, columns: Words) -> TableFileError:
    return TableFileError(
        Words(
            f"It is unclear which way round the table lies. If {rows.en} runs down its side, write "
            f"'{rows.en} \\ {columns.en}' in the top left cell; if not, '{columns.en} \\ {rows.en}'.",
            f"表の向きを判断できません。左上のセルに、縦が{rows.ja}なら「{rows.ja}＼{columns.ja}」、"
            f"逆なら「{columns.ja}＼{rows.ja}」と書いてください。",
        )
    )


def _one_too_many(cell: Cell) -> TableFileError:
    return TableFileError(
        cell_name(cell)
        + Words(
            f": '{quoted(cell.text)}' is one too many. This table has one value for each head.",
            f": 「{quoted(cell.text)}」が余分です。この表は、見出し1つにつき値を1つだけ書きます。",
        )
    )
