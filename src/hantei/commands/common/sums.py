"""Commands that give one number: a sum of dice, C() and D66."""

from collections.abc import Mapping
from dataclasses import dataclass

from hantei.commands.command import Measure
from hantei.commands.common.base import SUCCESS, TOTAL, CommonCommand, Rolled, commas
from hantei.commands.common.expression import Chain, Pool
from hantei.commands.common.parser import CalculationParser, Comparison, Parser
from hantei.commands.common.refusals import ARROW, division_by_zero
from hantei.rolling.dice import Dice
from hantei.words import Words

_SUCCEEDED = Words(ARROW + "Success", ARROW + "成功")
_FAILED = Words(ARROW + "Failure", ARROW + "失敗")


@dataclass(slots=True)
class Sum(CommonCommand):
    """`2D6+3>=7`. `working` is the step of the chat line that shows the dice, with `%s` for each pool."""

    notation: str
    working: str
    expression: Pool | Chain
    pools: list[Pool]
    comparison: Comparison | None

    @property
    def measures(self) -> Mapping[str, Measure]:
        return SUCCESS | TOTAL if self.comparison else TOTAL

    def roll(self, dice: Dice) -> Rolled:
        totals, shown = [], []
        for pool in self.pools:
            faces = pool.roll(dice)
            total = pool.total(faces)
            totals.append(total)
            shown.append(f"{total}[{commas(faces)}]")
        try:
            total = self.expression.value(totals)
        except ZeroDivisionError:
            raise division_by_zero(f"{self.notation}{ARROW}{self.working % tuple(shown)}") from None
        working = self.working and self.working % tuple(shown) + ARROW
        line = f"{self.notation}{ARROW}{working}{total}"
        if self.comparison is None:
            return Rolled({"total": total}, line)
        success = self.comparison.holds(total)
        verdict = Rolled({"total": total, "success": success}, line, _SUCCEEDED if success else _FAILED)
        verdict.success, verdict.failure = success, not success
        return verdict


def read_sum(parser: Parser) -> Sum:
    expression, working = parser.sum()
    notation, comparison = working % tuple(parser.notations), None
    if relation := parser.relation():
        if parser.skip("?"):
            notation += relation + "?"
        else:
            comparison = Comparison(relation, parser.number())
            notation += str(comparison)
    parser.finish()
    assert not isinstance(expression, int)  # only text with a pool in it is read as a sum
    if working == "%s" and parser.pools[0].count <= 1 and parser.pools[0].keep is None:
        working = ""  # a lone die is its own total
    return Sum(f"({notation})", working, expression, parser.pools, comparison)


@dataclass(slots=True)
class Calculation(CommonCommand):
    """`C(1+2)`."""

    notation: str
    total: int

    @property
    def measures(self) -> Mapping[str, Measure]:
        return TOTAL

    def roll(self, dice: Dice) -> Rolled:
        return Rolled({"total": self.total}, f"{self.notation}{ARROW}{self.total}")


def read_calculation(parser: CalculationParser) -> Calculation:
    parser.expect("C")
    value, text = parser.sum()
    notation = f"c{text}" if _is_one_bracket(text) else f"c({text})"
    total = parser.without_dice(value, at=1)
    parser.finish(notation)
    return Calculation(notation, total)


def _is_one_bracket(text: str) -> bool:
    depth = 0
    for character in text[:-1]:
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return False
    return depth > 0


@dataclass(slots=True)
class TensAndUnits(CommonCommand):
    """D66. The `order` A or S puts the lower die first, D the higher, and N or none leaves them."""

    order: str

    @property
    def measures(self) -> Mapping[str, Measure]:
        return TOTAL

    def number(self, digits: list[int]) -> int:
        tens, units = digits if self.order in ("", "N") else sorted(digits, reverse=self.order == "D")
        return 10 * tens + units

    def roll(self, dice: Dice) -> Rolled:
        total = self.number(dice.roll(2, 6))
        return Rolled({"total": total}, f"(D66{self.order}){ARROW}{total}")
