"""What every command offers, whether it is common to all games or a game's own."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from hantei.chances.question import Chances, Outcome, Question
from hantei.rolling.dice import Dice
from hantei.words import Lang, Words


@dataclass(frozen=True, slots=True)
class Measure:
    """A value that a command gives. If it is a word, `scale` labels the words, worst first.

    Over several rolls most values have a `sum`. Of a counter the `last` counts, and a word or a side's
    number has `none`.
    """

    label: Words
    scale: Mapping[str, Words] | None = None
    over_rolls: Literal["sum", "last", "none"] = "sum"


class Verdict(ABC):
    """One finished roll. Its words are made on demand, in either language."""

    values: Mapping[str, Outcome]
    success = failure = critical = fumble = False
    stand_ins: Sequence[str] = ()
    sides: Sequence[tuple[Sequence[int], "Verdict"]] = ()
    """With several people or repeats: each one's dice and verdict."""

    @abstractmethod
    def line(self, lang: Lang) -> str:
        """The chat line."""

    def account(self, lang: Lang) -> list[str]:
        """The steps behind the chat line, where it does not show them all."""
        return []


class Command(ABC):
    """A command that has been read. It is immutable, and can be rolled any number of times."""

    @property
    @abstractmethod
    def measures(self) -> Mapping[str, Measure]:
        """The values whose odds can be asked. The first is the default."""

    @abstractmethod
    def roll(self, dice: Dice) -> Verdict: ...

    def after(self, verdict: Verdict) -> "Command":
        """This command for its next roll, with the counters that this one left."""
        return self

    @abstractmethod
    def odds(self, question: Question) -> Chances:
        """`question.of` is one of `measures`."""


@dataclass(frozen=True, slots=True)
class Request:
    """A whole line: the command, whether its result is secret, and the comment as typed."""

    command: Command
    secret: bool = False
    comment: str = ""
