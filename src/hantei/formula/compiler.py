"""A checked tree to a function of one mapping.

No text of a formula is run. A new tree is built from a fixed set of operators, in which the
designer's names and words appear only as constants, and it can reach nothing but `_RUNTIME`.
"""

import ast
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

from hantei import limits
from hantei.errors import RuleError
from hantei.formula.syntax import CONSTANTS, FUNCTIONS, table_key
from hantei.words import Words

Env = Mapping[str, Any]
"""What each name stands for: a number, yes or no, a word, or a table."""


def _times(left: int, right: int) -> int:
    # Sums grow slowly, but a few products of products would fill the memory.
    if abs(product := left * right) > limits.LARGEST_NUMBER:
        raise limits.DIGITS.error()
    return product


def _divisor(number: int) -> int:
    if not number:
        raise RuleError(
            Words("A formula of the game divides by zero.", "ゲームの式で0による割り算が起きました。")
        )
    return number


def _clamp(number: int, low: int, high: int) -> int:
    return low if number < low else high if number > high else number


_RUNTIME: dict[str, Any] = {"__builtins__": {}, "min": min, "max": max, "abs": abs}
_RUNTIME |= {"clamp": _clamp, "times": _times, "divisor": _divisor}


# Giving each node its place as it is made takes half the time of `ast.fix_missing_locations`.
_AT: dict[str, Any] = {"lineno": 1, "col_offset": 0}
_LOAD = ast.Load()
_ENV = ast.Name("env", _LOAD, **_AT)
_PARAMETERS = ast.arguments([], [ast.arg("env", **_AT)], None, [], [], None, [])


def to_function(tree: ast.expr) -> Callable[[Env], Any]:
    expression = ast.Expression(ast.Lambda(_PARAMETERS, _translate(tree), **_AT))
    function: Callable[[Env], Any] = FunctionType(compile(expression, "<formula>", "eval"), _RUNTIME)()
    return function


def _translate(node: ast.expr) -> ast.expr:
    match node:
        case ast.Constant(value):
            return ast.Constant(value, **_AT)
        case ast.Name(name):
            return ast.Constant(CONSTANTS[name], **_AT) if name in CONSTANTS else _from_env(name)
        case ast.UnaryOp(operator, operand):
            return ast.UnaryOp(operator, _translate(operand), **_AT)
        case ast.BinOp(left, operator, right):
            return _arithmetic(_translate(left), operator, _translate(right))
        case ast.BoolOp(operator, operands):
            return ast.BoolOp(operator, [*map(_translate, operands)], **_AT)
        case ast.IfExp(condition, then, otherwise):
            return ast.IfExp(_translate(condition), _translate(then), _translate(otherwise), **_AT)
        case ast.Compare(left, operators, rights):
            return ast.Compare(_translate(left), operators, [*map(_translate, rights)], **_AT)
        case ast.List(items) | ast.Tuple(items):
            return ast.Tuple([*map(_translate, items)], _LOAD, **_AT)
        case ast.Call(ast.Name(name), arguments) if name in FUNCTIONS:
            return _call(name, *map(_translate, arguments))
        case ast.Call(ast.Name(name), arguments):
            return ast.Call(_from_env(table_key(name)), [*map(_translate, arguments)], [], **_AT)
    raise AssertionError(f"unchecked formula: {ast.dump(node)}")


def _arithmetic(left: ast.expr, operator: ast.operator, right: ast.expr) -> ast.expr:
    if isinstance(operator, ast.Mult):
        return _call("times", left, right)
    if isinstance(operator, ast.Div | ast.Mod) and not (isinstance(right, ast.Constant) and right.value):
        right = _call("divisor", right)
    return ast.BinOp(left, ast.FloorDiv() if isinstance(operator, ast.Div) else operator, right, **_AT)


def _call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function, _LOAD, **_AT), [*arguments], [], **_AT)


def _from_env(name: str) -> ast.expr:
    return ast.Subscript(_ENV, ast.Constant(name, **_AT), _LOAD, **_AT)
