"""Reads arithmetic, with or without dice, and writes it back the way BCDice does.

sum     = product {("+" | "-") product}
product = signed {"*" signed | "/" signed ["U" | "C" | "R" | "F"]}
signed  = {"+" | "-"} (pool | atom)
pool    = [atom] "D" [atom] [("KH" | "KL" | "DH" | "DL") [atom] | "MAX" | "MIN"]
atom    = number | "(" sum ")"
"""

import operator
from collections.abc import Iterable
from itertools import repeat

from msgspec import Struct

from hantei import limits
from hantei.commands.common.expression import D66, DIVISIONS, Chain, Expression, Operation, Pool
from hantei.commands.common.refusals import division_by_zero, no_such_dice
from hantei.commands.common.tokens import Tokens, plain
from hantei.words import Words

_Read = tuple[Expression, str]
"""An expression and its notation, in which `%s` stands for each pool."""

_KEEPS = {"KH": "KH", "KL": "KL", "DH": "DH", "DL": "DL", "MAX": "KH", "MIN": "KL"}
_ATOM_STARTS = frozenset("(0123456789")
_RELATIONS = {
    **dict.fromkeys((">=", "=>", "≥"), ">="),
    **dict.fromkeys(("<=", "=<", "≤"), "<="),
    **dict.fromkeys(("<>", "!=", "=!", "≠"), "<>"),
    **dict.fromkeys(("=", "=="), "="),
    ">": ">",
    "<": "<",
}
_TESTS = {
    ">=": operator.ge,
    "<=": operator.le,
    "<>": operator.ne,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}


class Comparison(Struct, frozen=True):
    relation: str
    target: int

    def holds(self, number: int) -> bool:
        return bool(_TESTS[self.relation](number, self.target))

    def count(self, numbers: Iterable[int]) -> int:
        """For how many of the numbers it holds."""
        return sum(map(_TESTS[self.relation], numbers, repeat(self.target)))

    def always_holds(self, sides: int) -> bool:
        """Whether it holds for every face of a die. The ends and the target itself are enough to tell."""
        return self.count((1, sides, min(max(self.target, 1), sides))) == 3

    def __str__(self) -> str:
        return f"{self.relation}{self.target}"


class Parser(Tokens):
    """`pools` collects the pools read so far, and `notations` how each is written."""

    __slots__ = ("_depth", "divided_by_zero", "notations", "pools")

    tidies_signs = True
    round_up = "U"

    def __init__(self, line: str, folded: str, start: int, end: int) -> None:
        Tokens.__init__(self, line, folded, start, end)
        self.pools: list[Pool] = []
        self.notations: list[str] = []
        self.divided_by_zero = False
        self._depth = 0

    def finish(self, notation: str = "") -> None:
        """Refuse anything left over, and then any division by zero in the command `notation`."""
        Tokens.finish(self)
        if self.divided_by_zero:
            raise division_by_zero(notation or self.typed())

    def number(self) -> int:
        """A sum that holds no dice."""
        at = self.at
        return self.without_dice(self.sum()[0], at)

    def modifier(self) -> int:
        """Terms added to something that has been read already, such as `+3-1`."""
        at = self.at
        return self.without_dice(self._terms(0, "")[0], at)

    def size(self) -> int:
        """An atom that holds no dice: a count of dice or of sides."""
        at = self.at
        return self.without_dice(self._atom()[0], at)

    def without_dice(self, expression: Expression, at: int) -> int:
        if isinstance(expression, int):
            return expression
        raise self.mistake(Words("dice cannot be used here.", "ここにダイスは使えません。"), at)

    def check_dice(self, count: int, sides: int, notation: str) -> None:
        if 0 <= count <= limits.DICE.most and 1 <= sides <= limits.SIDES.most:
            return
        limits.DICE.check(count)
        limits.SIDES.check(sides)
        raise division_by_zero(self.typed()) if self.divided_by_zero else no_such_dice(f"({notation})")

    def relation(self) -> str | None:
        return _RELATIONS[self.take()] if self.next in _RELATIONS else None

    def comparison(self) -> Comparison | None:
        relation = self.relation()
        return Comparison(relation, self.number()) if relation else None

    def sum(self) -> _Read:
        first, text = self._signed()
        if self.next in "*/":
            first, text = self._product(first, text)
        return self._terms(first, text) if self.next in "+-" else (first, text)

    def _terms(self, first: Expression, text: str) -> _Read:
        steps: list[tuple[Operation, Expression]] = []
        while self.next in "+-":
            sign = self.take()
            term, term_text = self._signed()
            if self.next in "*/":
                term, term_text = self._product(term, term_text)
                text += sign + term_text
            elif term_text[0] == "-" and self.tidies_signs:
                text += ("+" if sign == "-" else "-") + term_text[1:]
            else:
                text += sign + term_text
            steps.append((operator.add if sign == "+" else operator.sub, term))
        return (self._chain(first, steps) if steps else first), text

    def _product(self, first: Expression, text: str) -> _Read:
        steps: list[tuple[Operation, Expression]] = []
        while self.next in "*/":
            sign = self.take()
            factor, factor_text = self._signed()
            text += sign + factor_text
            if sign == "*":
                steps.append((operator.mul, factor))
                continue
            rounding = self.take() if self.next in DIVISIONS else ""
            text += self.round_up if rounding in ("U", "C") else rounding
            if factor == 0:
                self.divided_by_zero = True  # reported by `finish`, which can quote the whole command
            else:
                steps.append((DIVISIONS[rounding], factor))
        return (self._chain(first, steps) if steps else first), text

    @staticmethod
    def _chain(first: Expression, steps: list[tuple[Operation, Expression]]) -> Expression:
        chain = Chain(first, steps)
        if isinstance(first, int) and all(isinstance(operand, int) for _, operand in steps):
            return chain.value(())
        return chain

    def _signed(self) -> _Read:
        minuses = 0
        while self.next in "+-":
            minuses += self.take() == "-"
        at = self.at
        if self.next == "D":
            value, text = self._pool(1, counted=False)
        else:
            value, text = self._atom()
            if self.next == "D":
                value, text = self._pool(self.without_dice(value, at), counted=True)
        if minuses % 2:
            value = self._chain(0, [(operator.sub, value)])
        return value, "-" * (minuses % 2 if self.tidies_signs else minuses) + text

    def _pool(self, count: int, counted: bool) -> _Read:
        at = self.at
        self.take()
        sides = self.size() if self.next[0] in _ATOM_STARTS or not counted else 6
        if sides == D66 and not counted:
            raise self.mistake(
                Words("in a sum, write D66 as 1D66.", "式の中では D66 を 1D66 と書いてください。"), at
            )
        notation = f"{count}D{sides}"
        self.check_dice(count, sides, notation)
        keep, highest = None, True
        if self.next in _KEEPS:
            kind, amount = self._keep()
            notation += f"{kind}{amount}"
            keep = min(amount, count) if kind[0] == "K" else max(count - amount, 0)
            highest = kind in ("KH", "DL")
        pool = Pool(len(self.pools), count, sides, keep, highest)
        self.pools.append(pool)
        self.notations.append(notation)
        return pool, "%s"

    def _keep(self) -> tuple[str, int]:
        word = self.take()
        at = self.at
        amount = self.size() if word == _KEEPS[word] and self.next[0] in _ATOM_STARTS else 1
        if amount < 0:
            raise self.mistake(
                Words("a number of dice cannot be negative.", "個数に負の数は使えません。"), at
            )
        return _KEEPS[word], amount

    def _atom(self) -> _Read:
        if self.next[0] not in _ATOM_STARTS:
            raise self.mistake(Words("a number is needed here.", "ここには数値が必要です。"))
        token = self.take()
        if token != "(":
            if len(token) > limits.DIGITS.most:
                raise limits.DIGITS.error()
            number = int(token)
            return number, str(number)
        self._depth += 1
        limits.BRACKET_DEPTH.check(self._depth)
        value, text = self.sum()
        self.expect(")")
        self._depth -= 1
        return value, f"({text})"


class CalculationParser(Parser):
    """C() writes its arithmetic back a little differently."""

    __slots__ = ()

    tidies_signs = False
    round_up = "C"


def arithmetic(text: str) -> int:
    """The value of an expression without dice, such as `4+2-1`."""
    limits.COMMAND_LENGTH.check(len(text))
    parser = Parser(text, plain(text), 0, len(text))
    number = parser.number()
    parser.finish()
    if abs(number) > limits.LARGEST_NUMBER:
        raise limits.DIGITS.error()
    return number
