"""A question about odds, and its answer."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from math import log2
from typing import Any, TypeVar

from hantei import limits
from hantei.errors import LimitError
from hantei.words import Words

Outcome = int | bool | str | tuple[int, ...]
"""What a value can be: a number, yes or no, a word, or one number per side."""

Item = TypeVar("Item")

MOST_MEGABYTES = 100
_TRIAL_SECONDS = 0.25
_ASK_FOR_LESS = Words("Ask about fewer dice, sides or cells.", "ダイスの数や面数、範囲を減らしてください。")


class Budget:
    """The time that a question may take. A kernel spends its estimate before it starts work."""

    def __init__(self, seconds: float = limits.ODDS_SECONDS) -> None:
        self.seconds = seconds
        self.spent = 0.0

    def spend(self, seconds: float, size: float = 0) -> None:
        """Pay for work that is about to start, whose result will take `size` bytes."""
        self.foresee(seconds, size)
        self.spent += seconds

    def foresee(self, seconds: float, size: float = 0) -> None:
        """Refuse now if work that is sure to come could not be paid for."""
        if self.spent + seconds > self.seconds:
            raise TooCostly(
                Words(
                    f"These exact odds would take over the limit of about {self.seconds:g} s. ",
                    f"この確率の計算は上限（約{self.seconds:g}秒）を超えます。",
                )
                + _ASK_FOR_LESS
            )
        if size > MOST_MEGABYTES * 1e6:
            raise TooCostly(
                Words(
                    f"These exact odds would take over the limit of about {MOST_MEGABYTES} MB of memory. ",
                    f"この確率の計算はメモリの上限（約{MOST_MEGABYTES}MB）を超えます。",
                )
                + _ASK_FOR_LESS
            )

    def paced(self, items: Collection[Item], *, growing: bool = False) -> Iterator[Item]:
        """The items of a loop whose cost is not known before it runs.

        After a short trial, the cost of the rest is foreseen from the later half of those done: at the
        same rate or, if the work is `growing`, rising by the same power.
        """
        start, marks = self.spent, [0.0]
        for done, item in enumerate(items, 1):
            yield item
            marks.append(so_far := self.spent - start)
            if so_far > _TRIAL_SECONDS and done > 1:
                half = done // 2
                rest = (so_far - marks[half]) / (done - half) * (len(items) - done)
                if growing and done >= 8 and marks[half]:
                    power = min(4, log2(so_far / marks[half]) / log2(done / half))
                    rest = max(rest, so_far * ((len(items) / done) ** power - 1))
                self.foresee(rest)


class TooCostly(LimitError):
    """The estimate for a question is over its budget."""


class Memo(dict[Hashable, Item]):
    """Work that may be needed again. All of it is forgotten when it takes too much memory."""

    _held = 0.0

    def put(self, key: Hashable, item: Item, size: float) -> Item:
        self._held += size
        if self._held > MOST_MEGABYTES * 1e6 / 4:
            self.clear()
            self._held = size
        self[key] = item
        return item


@dataclass(frozen=True, slots=True)
class Question:
    """The odds `of` one value, given the first dice `seen`, over `times` rolls.

    Over several rolls a counter is carried on, a number is added up, and a yes is counted.
    """

    of: str
    seen: tuple[int, ...] = ()
    times: int = 1
    budget: Budget = field(default_factory=Budget)
    sides: Memo[Any] = field(default_factory=Memo)
    """The odds of each person's check so far, which the cells of a grid share."""


@dataclass(frozen=True, slots=True)
class Chances:
    """Positive weights out of `total`. What they leave over belongs to an endless roll-on.

    Each die of such a roll-on was followed for `depth` rolls. It is 0 when nothing is left over.
    """

    weights: dict[Outcome, int]
    total: int
    stand_ins: tuple[str, ...] = ()
    depth: int = 0
