"""Chances and means, as they are shown."""

from collections.abc import Iterable
from math import nextafter

from hantei.library import Odds

_NEARLY_NEVER, _NEARLY_SURE = nextafter(0, 1), nextafter(1, 0)


def shares(odds: Odds, weights: Iterable[int]) -> list[float]:
    """Weights as chances, of which only the impossible is 0 and only the certain is 1."""
    followed = sum(odds.weights.values())  # all but the leftover of an endless roll-on
    return [
        float(weight > 0)
        if weight in (0, followed)
        else min(max(weight / odds.total, _NEARLY_NEVER), _NEARLY_SURE)
        for weight in weights
    ]


def mean(odds: Odds) -> float:
    """As `odds.mean`, without the cost of reducing a long fraction."""
    return float(sum(value * weight for value, weight in odds.weights.items()) / odds.total)


def percent(chance: float, places: int = 2) -> str:
    """`12.50%`. Rounding never makes a thing look impossible or certain."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    least = 10**-places
    if chance * 100 < least / 2:
        return f"<{least:.{places}f}%"
    if chance * 100 >= 100 - least / 2:
        return f">{100 - least:.{places}f}%"
    return f"{chance:.{places}%}"


def decimal(number: float, places: int = 2, sign: str = "") -> str:
    """With `sign="+"`, a difference."""
    return f"{number:{sign}.{places}f}" if round(number, places) else f"{0:.{places}f}"
