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


def to_function(tree: ast.expr) -> Callable[[Env], Any]:
    parameters = ast.arguments([], [ast.arg("env")], None, [], [], None, [])
    expression = ast.Expression(ast.Lambda(parameters, _translate(tree)))
    code = compile(ast.fix_missing_locations(expression), "<formula>", "eval")
    function: Callable[[Env], Any] = FunctionType(code, _RUNTIME)()
    return function


def _translate(node: ast.expr) -> ast.expr:
    match node:
        case ast.Constant(value):
            return ast.Constant(value)
        case ast.Name(name):
            return ast.Constant(CONSTANTS[name]) if name in CONSTANTS else _from_env(name)
        case ast.UnaryOp(operator, operand):
            return ast.UnaryOp(operator, _translate(operand))
        case ast.BinOp(left, operator, right):
            return _arithmetic(_translate(left), operator, _translate(right))
        case ast.BoolOp(operator, operands):
            return ast.BoolOp(operator, [*map(_translate, operands)])
        case ast.IfExp(condition, then, otherwise):
            return ast.IfExp(_translate(condition), _translate(then), _translate(otherwise))
        case ast.Compare(left, operators, rights):
            return ast.Compare(_translate(left), operators, [*map(_translate, rights)])
        case ast.List(items) | ast.Tuple(items):
            return ast.Tuple([*map(_translate, items)], ast.Load())
        case ast.Call(ast.Name(name), arguments):
            callee = ast.Name(name, ast.Load()) if name in FUNCTIONS else _from_env(table_key(name))
            return ast.Call(callee, [*map(_translate, arguments)], [])
    raise AssertionError(f"unchecked formula: {ast.dump(node)}")


def _arithmetic(left: ast.expr, operator: ast.operator, right: ast.expr) -> ast.expr:
    if isinstance(operator, ast.Mult):
        return ast.Call(ast.Name("times", ast.Load()), [left, right], [])
    if isinstance(operator, ast.Div | ast.Mod) and not (isinstance(right, ast.Constant) and right.value):
        right = ast.Call(ast.Name("divisor", ast.Load()), [right], [])
    return ast.BinOp(left, ast.FloorDiv() if isinstance(operator, ast.Div) else operator, right)


def _from_env(name: str) -> ast.expr:
    return ast.Subscript(ast.Name("env", ast.Load()), ast.Constant(name), ast.Load())
