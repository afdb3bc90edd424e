"""Checks a formula's names and types when its game is loaded, so that no roll meets a typo."""

import ast
from collections.abc import Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import Final, Literal, NamedTuple

from hantei.errors import quoted, suggestion
from hantei.formula.syntax import A_CHOICE, CONSTANTS, FUNCTIONS, FormulaError
from hantei.words import NOTHING, Words, listed

NUMBER: Final = "number"
YES_NO: Final = "yes_no"
Type = Literal["number", "yes_no"] | frozenset[str]
"""A number, yes or no, or one of a set of words."""

_ROUNDING = Words(
    " / rounds down by itself. To round a / 2 up, write (a + 1) / 2, and for a / 3, (a + 2) / 3.",
    "/ は端数を切り捨てます。切り上げるなら、a / 2 は (a + 1) / 2、a / 3 は (a + 2) / 3 と書きます。",
)
_READING = Words(
    ' The dice are read under readings, as in rolled = { sum = "face" }. Use that name here.',
    'ダイスは readings で rolled = { sum = "face" } のように読み取り、ここではその名前を使います。',
)
_COMPARE = Words(
    " Compare it, as in face >= 5 or face in [1, 2].", "face >= 5 や face in [1, 2] のように比べてください。"
)
# Functions that a designer knows from spreadsheets.
_INSTEAD = {
    **dict.fromkeys(("floor", "ceil", "ceiling", "round", "roundup", "rounddown", "int"), _ROUNDING),
    **dict.fromkeys(("sum", "count", "countif"), _READING),
    "if": Words(" ", "") + A_CHOICE,
}


class Signature(NamedTuple):
    """What a table is looked up by, and what it gives."""

    takes: tuple[Type, ...]
    gives: Type


class Scope(NamedTuple):
    """What a formula can refer to. `advice` is for other names that a designer may well try."""

    names: Mapping[str, Type]
    tables: Mapping[str, Signature]
    advice: Mapping[str, Words] = MappingProxyType({})


def describe(kind: Type) -> Words:
    if isinstance(kind, frozenset):
        words = listed(f"'{word}'" for word in sorted(kind))
        return Words(f"a word ({words})", f"語（{words}）")
    return Words("a number", "数値") if kind == NUMBER else Words("yes or no", "真偽（条件）")


def fits(kind: Type, wanted: Type) -> bool:
    """Yes or no passes for a number: it counts 1 or 0."""
    if isinstance(kind, frozenset):
        return isinstance(wanted, frozenset) and kind <= wanted
    return wanted in (kind, NUMBER)


def either(kinds: Sequence[Type]) -> Type:
    """The type of something that may be any of these."""
    words = [kind for kind in kinds if isinstance(kind, frozenset)]
    if not words:
        return NUMBER if NUMBER in kinds else YES_NO
    if len(words) < len(kinds):
        raise FormulaError(Words("Words and numbers are mixed here.", "語と数値が混ざっています。"))
    return frozenset().union(*words)


def type_of(node: ast.expr, scope: Scope) -> Type:
    match node:
        case ast.Constant(str(word)):
            return frozenset([word])
        case ast.Constant(value):
            return YES_NO if isinstance(value, bool) else NUMBER
        case ast.Name(name):
            return _name(name, scope)
        case ast.UnaryOp(ast.Not(), operand):
            return expect(YES_NO, scope, operand)
        case ast.UnaryOp(_, operand):
            return expect(NUMBER, scope, operand)
        case ast.BinOp(left, _, right):
            return expect(NUMBER, scope, left, right)
        case ast.BoolOp(_, operands):
            return expect(YES_NO, scope, *operands)
        case ast.IfExp(condition, then, otherwise):
            expect(YES_NO, scope, condition)
            return either([type_of(then, scope), type_of(otherwise, scope)])
        case ast.Compare():
            return _comparison(node, scope)
        case ast.Call(ast.Name(name), arguments):
            return _call(name, arguments, scope)
    part = quoted(ast.unparse(node))
    raise FormulaError(Words(f"'{part}' cannot stand here.", f"ここに「{part}」は書けません。"))


def expect(wanted: Type, scope: Scope, *nodes: ast.expr) -> Type:
    for node in nodes:
        if not fits(kind := type_of(node, scope), wanted):
            if isinstance(kind, frozenset) and isinstance(wanted, frozenset):
                stray = min(kind - wanted)
                raise FormulaError(
                    Words(
                        f"'{quoted(stray)}' is not among the words that can stand here.",
                        f"「{quoted(stray)}」という語はここでは使えません。",
                    )
                    + suggestion(stray, sorted(wanted))
                )
            part, has, needs = quoted(ast.unparse(node)), describe(kind), describe(wanted)
            raise FormulaError(
                Words(
                    f"{part} is {has.en}, but {needs.en} is needed here.",
                    f"{part} は{has.ja}ですが、ここには{needs.ja}が必要です。",
                )
                + (_COMPARE if (kind, wanted) == (NUMBER, YES_NO) else NOTHING)
            )
    return wanted


def _name(name: str, scope: Scope) -> Type:
    if name in CONSTANTS:
        return YES_NO
    if name in scope.names:
        return scope.names[name]
    advice = scope.advice.get(name) or suggestion(name, scope.names)
    raise FormulaError(
        Words(f"The name '{quoted(name)}' is not known here.", f"「{quoted(name)}」はここでは使えません。")
        + advice
    )


def _comparison(node: ast.Compare, scope: Scope) -> Type:
    for operator, (left, right) in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
        if isinstance(operator, ast.Eq | ast.NotEq):
            _comparable(left, [right], scope)
        elif not isinstance(operator, ast.In | ast.NotIn):
            expect(NUMBER, scope, left, right)
        elif isinstance(right, ast.List | ast.Tuple):
            _comparable(left, right.elts, scope)
        else:
            raise FormulaError(
                Words(
                    "After 'in' comes a list, such as [1, 2].", "in の後には [1, 2] のような一覧を書きます。"
                )
            )
    return YES_NO


def _comparable(left: ast.expr, others: Sequence[ast.expr], scope: Scope) -> None:
    """Two sets of words must share one, or else one of them is misspelt."""
    kind = type_of(left, scope)
    for other in others:
        other_kind = type_of(other, scope)
        either([kind, other_kind])
        if isinstance(kind, frozenset) and isinstance(other_kind, frozenset) and not kind & other_kind:
            one, two = quoted(ast.unparse(left)), quoted(ast.unparse(other))
            raise FormulaError(
                Words(f"{one} can never be {two}.", f"{one} が {two} になることはありません。")
                + suggestion(min(other_kind), sorted(kind))
            )


def _call(name: str, arguments: Sequence[ast.expr], scope: Scope) -> Type:
    if name in FUNCTIONS:
        count = {"abs": 1, "clamp": 3}.get(name, max(2, len(arguments)))
        numbers: tuple[Type, ...] = (NUMBER,)
        signature = Signature(numbers * count, NUMBER)
    elif name in scope.tables:
        signature = scope.tables[name]
    else:
        raise FormulaError(
            Words(
                f"There is no function or table '{quoted(name)}'.",
                f"「{quoted(name)}」という関数や表はありません。",
            )
            + (_INSTEAD.get(name.lower()) or suggestion(name, [*FUNCTIONS, *scope.tables]))
        )
    if len(arguments) != len(signature.takes):
        count = len(signature.takes)
        raise FormulaError(
            Words(f"{name}() takes {count} in its brackets.", f"{name}() のかっこには値を{count}つ書きます。")
        )
    for wanted, argument in zip(signature.takes, arguments, strict=True):
        expect(wanted, scope, argument)
    return signature.gives
