"""What formulas and arithmetic on long integers cost, in seconds and bytes, on a modest machine.

The figures are set so that a question takes about two thirds of its estimate on the one in docs/speed.md.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # common commands have no formulas, and do not pay for the import
    from hantei.formula import Formula

STEP = 7e-8
"""One turn of a plain loop."""
CALL = 2.2e-7
"""One turn of a loop that calls a small function."""

_DIGIT_BITS = 30
_KARATSUBA_DIGITS = 70


def adding(bits: float) -> float:
    return 3e-8 + 1e-9 * bits / _DIGIT_BITS


def multiplying(bits: float, other_bits: float) -> float:
    short, long = bits / _DIGIT_BITS + 1, other_bits / _DIGIT_BITS + 1
    if short > long:
        short, long = long, short
    if short > _KARATSUBA_DIGITS:
        short = _KARATSUBA_DIGITS * (short / _KARATSUBA_DIGITS) ** 0.585
    return 3e-8 + 1.1e-9 * long * short


def dividing(bits: float, divisor_bits: float) -> float:
    """Long division, and also changing base, which has no fast method."""
    return 4e-8 + 1.4e-9 * (bits / _DIGIT_BITS + 1) * (divisor_bits / _DIGIT_BITS + 3)


def holding(entries: float, bits: float) -> float:
    """The bytes of a dictionary of weights."""
    return entries * (130 + bits / 7.5)


def evaluating(formulas: Iterable["Formula"]) -> float:
    """A formula has no loops, so the length of its code bounds its time."""
    return sum(STEP + 3e-9 * len(formula.evaluate.__code__.co_code) for formula in formulas)
