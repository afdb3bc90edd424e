"""Commands that look at each die by itself: B counts, R and U roll on, TY and TZ tally."""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hantei import limits
from hantei.commands.command import Measure
from hantei.commands.common.base import HIGHEST, SUCCESSES, TOTAL, CommonCommand, Rolled, commas
from hantei.commands.common.parser import Comparison, Parser
from hantei.commands.common.refusals import ARROW, impossible
from hantei.rolling.dice import Dice
from hantei.words import Words

MOST_TALLIED_SIDES = 20


class Handful(NamedTuple):
    dice: int
    sides: int


def _handful(parser: Parser, letters: str) -> Handful:
    count = parser.size()
    parser.expect(letters)
    return Handful(count, parser.size())


def _handfuls(parser: Parser, letter: str) -> tuple[list[Handful], str]:
    """`2B6+1B4`, and its notation. In U, a plus that leads to no more dice begins the modifier."""
    handfuls, notation = [], ""
    while True:
        count, sides = handful = _handful(parser, letter)
        handfuls.append(handful)
        notation += f"{count}{letter}{sides}"
        parser.check_dice(count, sides, notation)
        if parser.next != "+" or (letter == "U" and not _dice_follow(parser)):
            return handfuls, notation
        notation += parser.take()


def _dice_follow(parser: Parser) -> bool:
    at = parser.at
    parser.take()
    if parser.next not in "+-":
        parser.size()
    found = parser.next == "U"
    parser.go_back(at)
    return found


def _counted(successes: int) -> Words:
    return Words(f"{ARROW}Successes: {successes}", f"{ARROW}成功数{successes}")


@dataclass(slots=True)
class Count(CommonCommand):
    """`10B6>=4`: the dice one by one, and how many succeed."""

    notation: str
    handfuls: list[Handful]
    comparison: Comparison | None

    @property
    def measures(self) -> Mapping[str, Measure]:
        return (SUCCESSES if self.comparison else {}) | TOTAL | HIGHEST

    def roll(self, dice: Dice) -> Rolled:
        faces = []
        for count, sides in self.handfuls:
            faces += dice.roll(count, sides)
        values = {"total": sum(faces), "highest": max(faces) if faces else 0}
        line = f"{self.notation}{ARROW}{commas(faces)}"
        if self.comparison is None:
            return Rolled(values, line)
        values["successes"] = successes = self.comparison.count(faces)
        return Rolled(values, line, _counted(successes))


def read_count(parser: Parser) -> Count:
    handfuls, notation = _handfuls(parser, "B")
    comparison = parser.comparison()
    parser.finish()
    return Count(f"({notation}{comparison or ''})", handfuls, comparison)


@dataclass(slots=True)
class AddedDice(CommonCommand):
    """`2R6[5]>=4`: each die that passes `again` earns one more die, and the successes are counted."""

    notation: str
    handfuls: list[Handful]
    again: Comparison
    comparison: Comparison | None

    @property
    def measures(self) -> Mapping[str, Measure]:
        return (SUCCESSES if self.comparison else {}) | TOTAL

    def roll(self, dice: Dice) -> Rolled:
        waiting, rounds, faces = deque(self.handfuls), [], []
        while waiting:
            count, sides = waiting.popleft()
            rolled = dice.roll(count, sides)
            rounds.append(commas(rolled))
            faces += rolled
            if added := self.again.count(rolled):
                waiting.append(Handful(added, sides))
        values = {"total": sum(faces)}
        if self.comparison:
            values["successes"] = self.comparison.count(faces)
        line = f"{self.notation}{ARROW}{' + '.join(rounds)}"
        return Rolled(values, line, _counted(values.get("successes", 0)))


def read_added_dice(parser: Parser) -> AddedDice:
    handfuls, notation = _handfuls(parser, "R")
    relation, threshold = None, None
    if parser.skip("["):
        relation, threshold = parser.relation(), parser.number()
        parser.expect("]")
    comparison = parser.comparison()
    if threshold is None and parser.skip("@"):
        relation, threshold = parser.relation(), parser.number()
    parser.finish()
    again = comparison
    if threshold is not None:
        again = Comparison(relation or (comparison.relation if comparison else ">="), threshold)
    if again is None or any(again.always_holds(sides) for _, sides in handfuls):
        raise impossible(
            parser.typed(),
            Words(
                "Say which faces earn another die, as in 2R6>=5 or 2R6[5]. Some face must not.",
                "条件が間違っています。2R6>=5 あるいは 2R6[5] のように振り足し目標値を指定してください。",
            ),
        )
    shown = again.target if comparison and again.relation == comparison.relation else again
    return AddedDice(f"({notation}[{shown}]{comparison or ''})", handfuls, again, comparison)


@dataclass(slots=True)
class RollOn(CommonCommand):
    """`3U6[5]+1>=9`: a die that shows `threshold` or more is rolled again and added to itself."""

    notation: str
    handfuls: list[Handful]
    threshold: int
    modifier: int
    comparison: Comparison | None

    @property
    def measures(self) -> Mapping[str, Measure]:
        return (SUCCESSES if self.comparison else {}) | TOTAL | HIGHEST

    def roll(self, dice: Dice) -> Rolled:
        sums, shown = [], []
        for count, sides in self.handfuls:
            for _ in range(count):
                run = dice.roll(1, sides)
                while run[-1] >= self.threshold:
                    run += dice.roll(1, sides)
                sums.append(sum(run))
                shown.append(f"{sums[-1]}[{commas(run)}]" if len(run) > 1 else str(run[0]))
        total, highest = sum(sums) + self.modifier, max(sums, default=0) + self.modifier
        values = {"total": total, "highest": highest}
        line = f"{self.notation}{ARROW}{','.join(shown)}{_signed(self.modifier)}"
        if self.comparison is None:
            return Rolled(values, f"{line}{ARROW}{highest}/{total}", Words(" (highest/total)", "(最大/合計)"))
        values["successes"] = successes = self.comparison.count([each + self.modifier for each in sums])
        return Rolled(values, line, _counted(successes))


def _signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def read_roll_on(parser: Parser) -> RollOn:
    handfuls, notation = _handfuls(parser, "U")
    threshold = None
    if parser.skip("["):
        threshold = parser.number()
        parser.expect("]")
    modifier = parser.modifier()
    comparison = parser.comparison()
    if threshold is None:
        threshold = parser.number() if parser.skip("@") else 0
    parser.finish()
    notation = f"({notation}[{threshold}]{_signed(modifier)}{comparison or ''})"
    if threshold <= 1:
        raise impossible(
            notation,
            Words(
                "Say from which face, 2 or more, a die rolls on, as in 2U6[6].",
                "無限ロールの条件がまちがっています",
            ),
        )
    return RollOn(notation, handfuls, threshold, modifier, comparison)


@dataclass(slots=True)
class Tally(CommonCommand):
    """`20TY6`: how often each face came up. TZ lists the faces that never did as well."""

    notation: str
    handful: Handful
    lists_zeros: bool

    @property
    def measures(self) -> Mapping[str, Measure]:
        return TOTAL

    def roll(self, dice: Dice) -> Rolled:
        faces = dice.roll(*self.handful)
        times = Counter(faces)
        listed = range(1, self.handful.sides + 1) if self.lists_zeros else sorted(times)
        tally = ", ".join(f"[{face}]×{times[face]}" for face in listed)
        return Rolled({"total": sum(faces)}, f"{self.notation}{ARROW}{commas(faces)}{ARROW}{tally}")


def read_tally(parser: Parser, letters: str) -> Tally:
    handful = _handful(parser, letters)
    parser.finish()
    if min(handful) < 1:
        problem = Words(
            "a tally needs at least one die and one side.", "ダイスの個数と面数は1以上にしてください。"
        )
        raise parser.mistake(problem, at=0)
    limits.DICE.check(handful.dice)
    notation = f"({handful.dice}{letters}{handful.sides})"
    if handful.sides > MOST_TALLIED_SIDES:
        raise impossible(
            notation,
            Words(
                f"A tally takes dice of 1 to {MOST_TALLIED_SIDES} sides.",
                f"面数は1以上、{MOST_TALLIED_SIDES}以下としてください",
            ),
        )
    return Tally(notation, handful, lists_zeros=letters == "TZ")
