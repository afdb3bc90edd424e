"""A table's grid of text cells, to a look-up."""

from collections.abc import Mapping

from hantei.gamefile.mistakes import A_SCALE, named
from hantei.gamefile.schema import AxisSpec, TableSpec, words, words_if_any
from hantei.rules.lookup import Axis, Lookup, Scale, Span


def build_lookup(name: str, spec: TableSpec, scales: Mapping[str, Scale]) -> Lookup:
    grid = spec.grid
    lines = [line.split() for line in grid.splitlines() if line.strip()] if isinstance(grid, str) else grid
    scale = None if spec.gives is None else named(spec.gives, scales, A_SCALE)
    column_heads = lines[0][1 - len(lines[1]) :] if spec.columns else []
    body = lines[1:] if spec.columns else lines
    rows, down = _axis(spec.rows, [line[0] for line in body], scales)
    columns, across = _axis(spec.columns, column_heads, scales) if spec.columns else (None, [0])
    cells = [
        [body[row][1 + column] if scale else int(body[row][1 + column]) for column in across] for row in down
    ]
    return Lookup(
        name, words(spec.label, name), rows, columns, cells, scale, spec.stand_in, words_if_any(spec.about)
    )


def _axis(spec: AxisSpec, heads: list[str], scales: Mapping[str, Scale]) -> tuple[Axis, list[int]]:
    if spec.scale:
        scale = named(spec.scale, scales, A_SCALE)
        return Axis(words(spec.label), scale), [heads.index(word) for word in scale]
    ends = [(head.split("..")[0], head.split("..")[-1]) for head in heads]
    spans = [Span(int(low) if low else None, int(high) if high else None) for low, high in ends]
    return Axis(words(spec.label), spans), list(range(len(spans)))
