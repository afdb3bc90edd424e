"""Exact odds of a common command over one or more rolls, of which the first dice may be known."""

from typing import Any

from hantei.chances.question import Budget, Chances, Outcome, Question
from hantei.chances.spread import Spread, certain
from hantei.chances.sums import add, repeated
from hantei.commands.common.base import CommonCommand
from hantei.commands.common.odds.one_roll import spread
from hantei.commands.common.odds.parts import Seen
from hantei.errors import CommandError, TooFewDice
from hantei.rolling.dice import GivenDice
from hantei.words import Words


def odds(command: CommonCommand, question: Question) -> Chances:
    times = question.times
    rolls = _Rolls(command, question.of, question.budget)
    known, seen = rolls.finished(question.seen, times)
    if times == 1:
        return (certain(known[0]) if known else rolls.one(seen)).chances()
    total, left = certain(sum(map(rolls.number, known))), times - len(known)
    if seen:
        total, left = add(total, rolls.one(seen).map(rolls.number, rolls.budget), rolls.budget), left - 1
    if left:
        fresh = rolls.one(()).map(rolls.number, rolls.budget)
        total = add(total, repeated(fresh, left, rolls.budget), rolls.budget)
    return total.chances()


class _Rolls:
    """One value of the rolls of a command."""

    def __init__(self, command: CommonCommand, of: str, budget: Budget) -> None:
        self.command, self.of, self.budget = command, of, budget

    def finished(self, seen: tuple[int, ...], most: int) -> tuple[list[Outcome], tuple[int, ...]]:
        """The values of the rolls that the seen dice complete, and the dice of the roll they only begin."""
        dice, used = GivenDice(seen), 0
        values: list[Outcome] = []
        while used < len(seen) and len(values) < most:
            try:
                verdict = self.command.roll(dice)
            except TooFewDice:
                return values, seen[used:]
            values.append(verdict.values[self.of])
            if not dice.faces:
                break
            used = len(dice.faces)
        dice.finish()
        return values, ()

    def one(self, seen: tuple[int, ...]) -> Spread[Any]:
        """One roll, begun with `seen`."""
        return spread(self.command, self.of, Seen(seen), self.budget)

    def number(self, value: Outcome) -> int:
        if isinstance(value, int):
            return int(value)
        raise CommandError(
            Words(
                f"'{self.of}' is not a number, so it cannot be added up over several rolls. Ask about one roll.",
                f"「{self.of}」は数値ではないため、複数回の合計は出せません。1回分の確率を求めてください。",
            )
        )
