"""A formula, from its text to its value."""

import ast
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Literal

from hantei.errors import HanteiError
from hantei.formula.compiler import Env, to_function
from hantei.formula.syntax import CONSTANTS, FUNCTIONS, parse, table_key
from hantei.formula.types import NUMBER, YES_NO, Scope, Type, either, expect, type_of

__all__ = ["Env", "Formula", "Watched", "first_match"]


class Formula:
    """Read it, `check` it, and then `evaluate` it as often as needed.

    `names` holds all that it refers to, tables included (see `table_key`).
    """

    type: Type = YES_NO  # until it is checked, which the conditions within a formula never are

    def __init__(self, tree: ast.expr) -> None:
        self.tree = tree
        self._parts = [Formula(part) for part in _parts(tree)]
        self._own_names = frozenset(() if self._parts else _names(tree))
        self.names: frozenset[str] = self._own_names.union(*(part.names for part in self._parts))

    @classmethod
    def read(cls, text: str) -> "Formula":
        return cls(parse(text))

    def __str__(self) -> str:
        return ast.unparse(self.tree)

    def check(self, scope: Scope, wanted: Type | None = None) -> "Formula":
        self.type = type_of(self.tree, scope) if wanted is None else expect(wanted, scope, self.tree)
        return self

    def within(self, function: Literal["min", "max"], bound: int) -> "Formula":
        """This number, held to a bound."""
        held = Formula(ast.Call(ast.Name(function), [self.tree, ast.Constant(bound)], []))
        held.type = NUMBER
        return held

    @cached_property
    def evaluate(self) -> Callable[[Env], Any]:
        # Adding 0 turns a yes or no that passed for a number into one.
        is_number = self.type == NUMBER
        return to_function(ast.BinOp(self.tree, ast.Add(), ast.Constant(0)) if is_number else self.tree)

    def needs(self, known: Env) -> frozenset[str]:
        """The names that can still matter once those in `known` are fixed, known ones included."""
        if isinstance(self.tree, ast.IfExp):
            condition, then, otherwise = self._parts
            if (holds := condition._settled(known)) is not None:
                return condition.needs(known) | (then if holds else otherwise).needs(known)
        needed = self._own_names
        for part in self._parts:
            needed |= part.needs(known)
            if isinstance(self.tree, ast.BoolOp) and part._settled(known) is isinstance(self.tree.op, ast.Or):
                break
        return needed

    def _settled(self, known: Env) -> bool | None:
        """The truth of a condition, if the known names are enough to tell."""
        if isinstance(self.tree, ast.BoolOp):
            decisive = isinstance(self.tree.op, ast.Or)
            for part in self._parts:
                if (holds := part._settled(known)) is not (not decisive):
                    return holds
            return not decisive
        if not known.keys() >= self.names:
            return None
        try:
            return bool(self.evaluate(known))
        except HanteiError:
            return None  # it may never be reached; if it is, the roll says so


class Watched(dict[str, Any]):
    """An `Env` that notes which of its names are `read`."""

    def __init__(self, env: Env) -> None:
        super().__init__(env)
        self.read: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        self.read.add(name)
        return super().__getitem__(name)


def first_match(rows: Sequence[tuple[Formula, Formula]], otherwise: Formula) -> Formula:
    """One formula for checked (when, then) rows, of which the first that holds wins."""
    tree = otherwise.tree
    for when, then in reversed(rows):
        tree = ast.IfExp(when.tree, then.tree, tree)
    joined = Formula(tree)
    joined.type = either([otherwise.type, *(then.type for _, then in rows)])
    return joined


def _parts(tree: ast.expr) -> list[ast.expr]:
    """The branches of a formula that may be skipped. Only these are worth taking apart."""
    if isinstance(tree, ast.IfExp):
        return [tree.test, tree.body, tree.orelse]
    return tree.values if isinstance(tree, ast.BoolOp) else []


def _names(node: ast.AST) -> set[str]:
    match node:
        case ast.Name(name):
            return set() if name in CONSTANTS else {name}
        case ast.Call(ast.Name(name), arguments):
            return (set() if name in FUNCTIONS else {table_key(name)}).union(*map(_names, arguments))
    return set().union(*map(_names, ast.iter_child_nodes(node)))
