"""The labels along a panel's sides."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

from hantei.workbench.charts import Steps
from hantei.workbench.drawing.canvas import SMALL, Canvas, shortened, width_of, wrapped

_LINE = 15
_NARROWEST_WORD = 27
_WIDEST_TICK = 130


class Frame(NamedTuple):
    left: float
    top: float
    width: float
    height: float = 0

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


def round_numbers(low: float, high: float) -> list[float]:
    """About five round numbers that reach from `low` to `high`."""
    rough = ((high - low) or 1) / 5
    power = 10.0 ** floor(log10(rough))
    step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= rough * 0.999)
    first = floor(low / step + 1e-9)
    return [step * at for at in range(first, max(first + 1, ceil(high / step - 1e-9)) + 1)]


def widest(ticks: Sequence[str]) -> float:
    return min(_WIDEST_TICK, max(map(width_of, ticks)))


def thinned(ticks: Sequence[str], each: float, needed: float) -> Iterator[tuple[int, str]]:
    """Those ticks that have the room `needed` when a step is `each` long. Round numbers are preferred."""
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(stride for stride in strides if stride * each >= needed)

    def roundness(start: int) -> int:
        return sum(len(tick) - len(tick.rstrip("0")) + tick.endswith("5") for tick in ticks[start::stride])

    start = max(range(min(stride, len(ticks))), key=roundness)
    return ((at, ticks[at]) for at in range(start, len(ticks), stride) if ticks[at])


def label_across(canvas: Canvas, steps: Steps, frame: Frame, *, label_first: bool = False) -> float:
    """Write the ticks and their label from the top of `frame` down, and give the bottom."""
    each, room = frame.width / len(steps.ticks), widest(steps.ticks)
    if each > _NARROWEST_WORD and not all(tick.lstrip("+-").isdigit() for tick in steps.ticks if tick):
        room = min(room, each - 6)  # a word left out cannot be told from its neighbours, as a number can
    ticks = [
        (at, wrapped(tick, max(room, each - 2), SMALL, 3))
        for at, tick in thinned(steps.ticks, each, room + 6)
    ]
    top = frame.top + _LINE * (0.7 + label_first)
    for at, lines in ticks:
        for number, line in enumerate(lines):
            canvas.text(frame.left + each * (at + 0.5), top + _LINE * number, line, anchor="middle")
    below = top + _LINE * max((len(lines) for _, lines in ticks), default=1)
    label = shortened(steps.label, frame.width)
    canvas.text(
        frame.left + frame.width / 2,
        top - _LINE - 2 if label_first else below + 2,
        label,
        "quiet",
        anchor="middle",
    )
    return below + _LINE * (0.7 - label_first)


def label_down(canvas: Canvas, ticks: Sequence[str], frame: Frame) -> None:
    each, room = frame.height / len(ticks), widest(ticks)
    for at, tick in thinned(ticks, each, 14):
        canvas.text(frame.left - 6, frame.top + each * (at + 0.5), shortened(tick, room), anchor="end")
