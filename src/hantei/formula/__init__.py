"""Formulas: whole numbers, yes or no, and words. They have no loops, attributes or powers."""

from hantei.formula.formula import Env, Formula, Watched, first_match
from hantei.formula.syntax import FUNCTIONS, FormulaError, is_name, table_key
from hantei.formula.types import NUMBER, YES_NO, Scope, Signature, Type, describe, fits

__all__ = [
    "FUNCTIONS",
    "NUMBER",
    "YES_NO",
    "Env",
    "Formula",
    "FormulaError",
    "Scope",
    "Signature",
    "Type",
    "Watched",
    "describe",
    "first_match",
    "fits",
    "is_name",
    "table_key",
]
