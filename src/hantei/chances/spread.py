"""A distribution over integer weights, and the ways to make one from others."""

from collections.abc import Callable, Hashable, Iterable
from math import gcd, lcm
from typing import Any, Generic, TypeVar

from hantei.chances import cost
from hantei.chances.question import Budget, Chances

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)


class Spread(Generic[T]):
    """Positive weights out of `total`. Never changed once made, so it can be shared.

    The weights fall short of the total only if an endless roll-on was cut off, after `depth` rolls.
    """

    __slots__ = ("depth", "total", "weights")

    def __init__(self, weights: dict[T, int], total: int, depth: int = 0) -> None:
        self.weights = weights
        self.total = total
        self.depth = depth

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def bits(self) -> int:
        return self.total.bit_length()

    def map(self, function: Callable[[T], U], budget: Budget, each: float = cost.CALL) -> "Spread[U]":
        """The spread of a function of the outcome. One call of it takes `each` seconds."""
        budget.spend(len(self) * (each + cost.adding(self.bits)))
        return Spread(gather(map(function, self.weights), self.weights.values()), self.total, self.depth)

    def reduced(self) -> "Spread[T]":
        """The same odds in the smallest weights. Worth its cost on one die, before a power."""
        common = gcd(self.total, *self.weights.values())
        if common == 1:
            return self
        weights = {outcome: weight // common for outcome, weight in self.weights.items()}
        return Spread(weights, self.total // common, self.depth)

    def chances(self, stand_ins: tuple[str, ...] = ()) -> Chances:
        weights: dict[Any, int] = self.weights
        return Chances(weights, self.total, stand_ins, self.depth)


def gather(outcomes: Iterable[T], weights: Iterable[int]) -> dict[T, int]:
    """Add up the weights of equal outcomes."""
    gathered: dict[T, int] = {}
    for outcome, weight in zip(outcomes, weights, strict=True):
        gathered[outcome] = gathered[outcome] + weight if outcome in gathered else weight
    return gathered


def certain(outcome: T) -> Spread[T]:
    return Spread({outcome: 1}, 1)


def die(sides: int) -> Spread[int]:
    return Spread(dict.fromkeys(range(1, sides + 1), 1), sides)


def combine(
    first: Spread[T],
    second: Spread[U],
    function: Callable[[T, U], V],
    budget: Budget,
    each: float = cost.CALL,
    then: int = 0,
) -> Spread[V]:
    """The spread of a function of two independent outcomes. One call of it takes `each` seconds.

    If the result will be combined in turn with `then` outcomes, it is given up once that is out of reach.
    """
    bits = first.bits + second.bits
    pair = each + cost.STEP + cost.multiplying(first.bits, second.bits) + cost.adding(bits)
    budget.spend(len(first) * len(second) * pair)
    weights: dict[V, int] = {}
    # How many outcomes coincide is not known before. The largest coincide least, so they tell soonest.
    for one, weight in reversed(first.weights.items()):
        for other, other_weight in second.weights.items():
            outcome = function(one, other)
            weights[outcome] = weights.get(outcome, 0) + weight * other_weight
        budget.foresee(len(weights) * then * pair, cost.holding(len(weights), bits))
    return Spread(weights, first.total * second.total, max(first.depth, second.depth))


def branch(first: Spread[T], then: Callable[[T], Spread[U]], budget: Budget) -> Spread[U]:
    """The spread of a second roll that depends on the outcome of the first."""
    branches: list[tuple[int, Spread[U]]] = []
    held = 0.0
    for cause, weight in budget.paced(first.weights.items()):
        branches.append((weight, spread := then(cause)))
        held += cost.holding(len(spread) + 2, spread.bits)
        budget.spend(4 * cost.CALL, held)
    common = lcm(*{spread.total for _, spread in branches})
    bits = first.bits + common.bit_length()
    entry = cost.CALL + cost.multiplying(first.bits, common.bit_length()) + cost.adding(bits)
    weights: dict[U, int] = {}
    budget.spend(sum(len(spread) + 1 for _, spread in branches) * entry)
    for weight, spread in branches:
        scale = weight * (common // spread.total)
        for outcome, share in spread.weights.items():
            weights[outcome] = weights.get(outcome, 0) + scale * share
        budget.foresee(0, cost.holding(len(weights), bits))
    depth = max((spread.depth for _, spread in branches), default=0)
    return Spread(weights, first.total * common, max(first.depth, depth))
