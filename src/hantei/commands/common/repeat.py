"""`x3 2D6`: any command, several times over."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from hantei.commands.command import Command, Measure, Verdict
from hantei.commands.common.base import CommonCommand
from hantei.rolling.dice import Dice
from hantei.words import Lang


def numbered(lines: Iterable[str]) -> str:
    return "\n\n".join(f"#{number}\n{line}" for number, line in enumerate(lines, 1))


class Repeated(Verdict):
    """Each roll is one of `sides`. In `values`, numbers are added up and each yes is counted."""

    def __init__(self, rolls: Sequence[tuple[Sequence[int], Verdict]]) -> None:
        self.sides = rolls
        totals: dict[str, int] = {}
        for _, verdict in rolls:
            for name, value in verdict.values.items():
                if isinstance(value, int):
                    totals[name] = totals.get(name, 0) + value
        self.values = totals
        self.stand_ins = tuple(dict.fromkeys(name for _, verdict in rolls for name in verdict.stand_ins))

    def line(self, lang: Lang) -> str:
        return numbered(verdict.line(lang) for _, verdict in self.sides)

    def account(self, lang: Lang) -> list[str]:
        rolls = enumerate(self.sides, 1)
        return [f"#{number} {step}" for number, (_, verdict) in rolls for step in verdict.account(lang)]


@dataclass(slots=True)
class Repeat(CommonCommand):
    """The rolls are independent: each starts from the inputs as typed."""

    command: Command
    times: int

    @property
    def measures(self) -> Mapping[str, Measure]:
        measures = self.command.measures
        return {name: measure for name, measure in measures.items() if measure.scale is None} or measures

    def roll(self, dice: Dice) -> Repeated:
        rolls = []
        for _ in range(self.times):
            drawn = len(dice.faces)
            verdict = self.command.roll(dice)
            rolls.append((dice.faces[drawn:], verdict))
        return Repeated(rolls)
