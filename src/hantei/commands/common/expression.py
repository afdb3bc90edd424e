"""Arithmetic over dice. Whatever holds no dice is a plain `int`."""

import operator
from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from hantei.rolling.dice import Dice

D66 = 66
"""In a sum, a die of 66 sides is two d6 read as tens and units."""


def _divide_up(top: int, bottom: int) -> int:
    return -(-top // bottom)


def _divide_to_nearest(top: int, bottom: int) -> int:
    """A half goes away from zero."""
    size = (2 * abs(top) + abs(bottom)) // (2 * abs(bottom))
    return size if (top < 0) == (bottom < 0) else -size


Operation = Callable[[int, int], int]
DIVISIONS: dict[str, Operation] = {
    "": operator.floordiv,
    "F": operator.floordiv,
    "U": _divide_up,
    "C": _divide_up,
    "R": _divide_to_nearest,
}


class Pool(Struct, frozen=True):
    """`count` dice added up. With a `keep`, only that many of the highest or lowest are added."""

    index: int
    """Its place among the pools of its command."""
    count: int
    sides: int
    keep: int | None = None
    highest: bool = True

    @property
    def draws(self) -> int:
        """How many dice it takes from the source."""
        return 2 * self.count if self.sides == D66 else self.count

    def roll(self, dice: Dice) -> list[int]:
        """The faces as a chat line lists them."""
        if self.sides == D66:
            digits = dice.roll(self.draws, 6)
            faces = [10 * tens + units for tens, units in zip(digits[::2], digits[1::2], strict=True)]
        else:
            faces = dice.roll(self.count, self.sides)
        if self.keep is not None:
            faces.sort()
        return faces

    def total(self, faces: list[int]) -> int:
        if self.keep is None:
            return sum(faces)
        return sum(faces[self.count - self.keep :] if self.highest else faces[: self.keep])

    def value(self, totals: Sequence[int]) -> int:
        return totals[self.index]


class Chain(Struct, frozen=True):
    """Operations done from left to right. Being flat, a long one needs no deep recursion."""

    first: "Expression"
    steps: Sequence[tuple[Operation, "Expression"]]

    def value(self, totals: Sequence[int]) -> int:
        """Its value, given the total of each pool."""
        result = self.first if isinstance(self.first, int) else self.first.value(totals)
        for operation, operand in self.steps:
            result = operation(result, operand if isinstance(operand, int) else operand.value(totals))
        return result


Expression: TypeAlias = int | Pool | Chain
