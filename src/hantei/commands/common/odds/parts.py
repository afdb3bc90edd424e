"""What the odds of several kinds of command are put together with."""

from collections.abc import Iterable
from itertools import islice

from hantei.chances import cost
from hantei.chances.question import Budget
from hantei.chances.spread import Spread
from hantei.chances.sums import add, shifted


class Seen:
    """The first dice of a roll: possible faces, but too few to finish it."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def take(self, count: int) -> list[int]:
        """The next `count` faces, or as many as are left."""
        return [*islice(self._faces, count)]


def added(terms: Iterable[Spread[int]], budget: Budget) -> Spread[int]:
    """Smallest first: each step then costs at least as much as the last, so a refusal can come early."""
    total, *rest = sorted(terms, key=len)
    for done, term in enumerate(rest, 1):
        before = budget.spent
        total = (
            shifted(term, *total.weights) if total.total == 1 and total.weights else add(total, term, budget)
        )
        budget.foresee((budget.spent - before) * (len(rest) - done))
    return total


def higher(first: Spread[int], second: Spread[int], budget: Budget) -> Spread[int]:
    """The higher of two independent numbers, from the running totals of their weights."""
    values = sorted({*first.weights, *second.weights})
    budget.spend(len(values) * (cost.CALL + cost.multiplying(first.bits, second.bits)))
    weights, up_to_first, up_to_second, below = {}, 0, 0, 0
    for value in values:
        up_to_first += first.weights.get(value, 0)
        up_to_second += second.weights.get(value, 0)
        if (up_to := up_to_first * up_to_second) > below:
            weights[value], below = up_to - below, up_to
    return Spread(weights, first.total * second.total, max(first.depth, second.depth))
