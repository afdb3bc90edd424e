"""`x3 2D6`: any command, several times over."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from hantei.chances.question import Chances, Question
from hantei.commands.command import Command, Measure, Verdict
from hantei.rolling.dice import Dice
from hantei.words import Lang


def numbered(lines: Iterable[str]) -> str:
    return "\n\n".join(f"#{number}\n{line}" for number, line in enumerate(lines, 1))


class Repeated(Verdict):
    """Each roll is one of `sides`. In `values`, numbers are added up, each yes is counted, and a counter
    is as the last roll left it.
    """

    def __init__(
        self, rolls: Sequence[tuple[Sequence[int], Verdict]], measures: Mapping[str, Measure]
    ) -> None:
        self.sides = rolls
        totals: dict[str, int] = {}
        for _, verdict in rolls:
            for name, value in verdict.values.items():
                if (
                    isinstance(value, int)
                    and (measure := measures.get(name))
                    and measure.over_rolls != "none"
                ):
                    totals[name] = value + (totals.get(name, 0) if measure.over_rolls == "sum" else 0)
        self.values = totals
        self.stand_ins = tuple(dict.fromkeys(name for _, verdict in rolls for name in verdict.stand_ins))

    def line(self, lang: Lang) -> str:
        return numbered(verdict.line(lang) for _, verdict in self.sides)

    def account(self, lang: Lang) -> list[str]:
        rolls = enumerate(self.sides, 1)
        return [f"#{number} {step}" for number, (_, verdict) in rolls for step in verdict.account(lang)]


@dataclass(slots=True)
class Repeat(Command):
    """Each roll starts with the counters that the one before it left."""

    command: Command
    times: int

    @property
    def measures(self) -> Mapping[str, Measure]:
        measures = self.command.measures
        whole = {name: it for name, it in measures.items() if it.scale is None and it.over_rolls != "none"}
        return whole or measures

    def roll(self, dice: Dice) -> Repeated:
        rolls: list[tuple[list[int], Verdict]] = []
        command = self.command
        for _ in range(self.times):
            command = command.after(rolls[-1][1]) if rolls else command
            drawn = len(dice.faces)
            verdict = command.roll(dice)
            rolls.append((dice.faces[drawn:], verdict))
        return Repeated(rolls, self.command.measures)

    def odds(self, question: Question) -> Chances:
        return self.command.odds(replace(question, times=question.times * self.times))
