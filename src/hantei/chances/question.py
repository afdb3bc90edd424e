"""A question about odds, and its answer."""

from dataclasses import dataclass, field

from hantei import limits
from hantei.errors import LimitError
from hantei.words import Words

Outcome = int | bool | str | tuple[int, ...]
"""What a value can be: a number, yes or no, a word, or one number per side."""


class Budget:
    """The time that a question may take. A kernel spends its estimate before it starts work."""

    def __init__(self, seconds: float = limits.ODDS_SECONDS) -> None:
        self.seconds = seconds
        self.spent = 0.0

    def spend(self, seconds: float) -> None:
        self.spent += seconds
        if self.spent > self.seconds:
            raise TooCostly(
                Words(
                    f"These exact odds would take over the limit of about {self.seconds:g} s. "
                    "Ask about fewer dice, sides or cells.",
                    f"この確率の計算は上限（約{self.seconds:g}秒）を超えます。"
                    "ダイスの数や面数、範囲を減らしてください。",
                )
            )


class TooCostly(LimitError):
    """The estimate for a question is over its budget."""


@dataclass(frozen=True, slots=True)
class Question:
    """The odds `of` one value, given the first dice `seen`, over `times` rolls.

    Over several rolls a counter is carried on, a number is added up, and a yes is counted.
    """

    of: str
    seen: tuple[int, ...] = ()
    times: int = 1
    budget: Budget = field(default_factory=Budget)


@dataclass(frozen=True, slots=True)
class Chances:
    """Positive weights out of `total`. What they leave over belongs to an endless roll-on."""

    weights: dict[Outcome, int]
    total: int
    stand_ins: tuple[str, ...] = ()
