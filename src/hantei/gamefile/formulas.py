"""Reads the formulas of one game, and holds their total to its limit."""

from hantei import limits
from hantei.formula import Formula, Scope, Type
from hantei.gamefile.mistakes import at
from hantei.gamefile.schema import Expression


class Formulas:
    def __init__(self) -> None:
        self._length = 0

    def read(self, expression: Expression) -> Formula:
        text = str(expression).lower() if isinstance(expression, bool) else str(expression)
        self._length += len(text)
        limits.ALL_FORMULAS.check(self._length)
        return Formula.read(text)

    def checked(self, key: str | None, expression: Expression, scope: Scope, wanted: Type) -> Formula:
        with at(*filter(None, [key])):
            return self.read(expression).check(scope, wanted)
