"""Sums of independent numbers: products and powers of polynomials whose coefficients are weights."""

import operator
from collections.abc import Sequence
from itertools import count as counting
from math import gcd, log2

from hantei.chances import cost
from hantei.chances.question import Budget
from hantei.chances.spread import Spread, certain, combine, die

Terms = dict[int, int]
"""A sparse polynomial: each power of x with its coefficient."""


def shifted(spread: Spread[int], by: int) -> Spread[int]:
    if not by:
        return spread
    return Spread(
        {value + by: weight for value, weight in spread.weights.items()}, spread.total, spread.depth
    )


def dice_sum(count: int, sides: int, budget: Budget, seen: Sequence[int] = ()) -> Spread[int]:
    """The sum of `count` dice, of which the first are `seen`."""
    budget.spend(sides * cost.STEP)
    return repeated(die(sides), count - len(seen), budget, start=sum(seen))


def repeated(one: Spread[int], count: int, budget: Budget, start: int = 0) -> Spread[int]:
    """`start` plus the sum of `count` independent copies of one number."""
    if count <= 1 or not one.weights:
        return shifted(one, start) if count else certain(start)
    budget.spend(len(one) * (4 * cost.CALL + cost.dividing(one.bits, one.bits)))
    one = one.reduced()
    low = min(one.weights)
    stride = gcd(*(value - low for value in one.weights)) or 1
    terms = {(value - low) // stride: weight for value, weight in one.weights.items()}
    degree = max(terms)
    length, bits = count * degree + 1, count * log2(one.total)
    if length > 50 * count * len(one) ** 2:  # a few values far apart: most coefficients would be 0
        return shifted(_by_doubling(one, count, budget), start)

    mirrored = all(terms.get(degree - power) == weight for power, weight in terms.items())
    steps = (length + 1) // 2 if mirrored else length
    lead, recurrence = _recurrence(terms, count)
    term = cost.STEP + cost.multiplying(bits, one.bits) + cost.adding(bits)
    seconds = steps * (len(recurrence) * term + cost.CALL + cost.dividing(bits, one.bits))
    size = cost.holding(steps, bits) + cost.holding(length - steps, 0)
    if seconds > 3 * _packed_cost(length, bits):
        budget.foresee(2 * _packed_cost(length, bits), _packed_size(length, bits))
        return shifted(_by_doubling(one, count, budget), start)
    budget.spend(seconds + 2 * cost.multiplying(bits / 2, bits / 2), size)
    weights = _unfold(lead, recurrence, steps, count)
    weights += reversed(weights[: length - steps])
    return Spread(_sparse(weights, start + count * low, stride), one.total**count, one.depth)


def _recurrence(terms: Terms, count: int) -> tuple[int, list[tuple[int, int, int]]]:
    """J.C.P. Miller's recurrence for Q = P ** count, from P Q' = count P' Q.

    It gives P[0] and triples (j, a, b), where k P[0] Q[k] is the sum of (a - b k) Q[k - j]. Multiplying
    both sides by (1 - x) ** 2 cancels runs of equal weights, which leaves a fair die three triples.
    """
    left, right = terms, {power - 1: count * power * weight for power, weight in terms.items() if power}
    if 2 * len(differences(terms)) - 1 < len(terms):
        left, right = differences(differences(left)), differences(differences(right))
    reach = sorted({*left, *(power + 1 for power in right)} - {0})
    return terms[0], [(j, right.get(j - 1, 0) + j * left.get(j, 0), left.get(j, 0)) for j in reach]


def _unfold(lead: int, recurrence: list[tuple[int, int, int]], steps: int, count: int) -> list[int]:
    padding = recurrence[-1][0] if recurrence else 0
    weights = [0] * padding + [lead**count]
    backward = [(-j, a, b) for j, a, b in recurrence]
    for k in range(1, steps):
        total = 0
        for back, a, b in backward:
            total += (a - b * k) * weights[back]
        weights.append(total // (k * lead))
    return weights[padding:]


def differences(terms: Terms) -> Terms:
    """The polynomial times (1 - x)."""
    changes = dict(terms)
    for power, weight in terms.items():
        changes[power + 1] = changes.get(power + 1, 0) - weight
    return {power: change for power, change in changes.items() if change}


def _by_doubling(one: Spread[int], count: int, budget: Budget) -> Spread[int]:
    if count == 1:
        return one
    half = _by_doubling(one, count // 2, budget)
    whole = add(half, half, budget)
    return add(whole, one, budget) if count % 2 else whole


def add(first: Spread[int], second: Spread[int], budget: Budget) -> Spread[int]:
    """The sum of two independent numbers."""
    if second.total == len(second) == 1:
        return shifted(first, *second.weights)
    pairs, bits = len(first) * len(second), first.bits + second.bits
    if pairs > 1000:
        lows = min(first.weights), min(second.weights)
        length = max(first.weights) + max(second.weights) - sum(lows) + 1
        seconds = _packed_cost(length, bits)
        if seconds < pairs * (cost.CALL + cost.multiplying(first.bits, second.bits)):
            budget.spend(seconds, _packed_size(length, bits))
            weights = _sparse(_packed_product(first, second, length), sum(lows), 1)
            return Spread(weights, first.total * second.total, max(first.depth, second.depth))
    return combine(first, second, operator.add, budget, each=cost.STEP)


def _packed_product(first: Spread[int], second: Spread[int], length: int) -> list[int]:
    """Write each spread's weights side by side as one number, and multiply once.

    The numbers are decimals since those multiply by a number-theoretic transform, which integers do not.
    """
    from decimal import MAX_EMAX, MAX_PREC, Context, Decimal  # small questions do not pay for the import

    width = (first.bits + second.bits) * 30103 // 100_000 + 1

    def packed(weights: dict[int, int]) -> Decimal:
        values = range(min(weights), max(weights) + 1)
        return Decimal("".join([str(Decimal(weights.get(value, 0))).zfill(width) for value in values]))

    product = Context(MAX_PREC, Emax=MAX_EMAX).multiply(packed(first.weights), packed(second.weights))
    digits = str(product).zfill(length * width)
    return [int(Decimal(digits[at : at + width])) for at in range(0, len(digits), width)]


def _packed_cost(length: int, bits: float) -> float:
    return 3e-3 + length * (1.5e-6 + 1.5e-8 * bits + 2 * cost.dividing(bits, bits))


def _packed_size(length: int, bits: float) -> float:
    return cost.holding(length, 8 * bits)


def _sparse(weights: list[int], low: int, stride: int) -> dict[int, int]:
    return {value: weight for value, weight in zip(counting(low, stride), weights) if weight}
