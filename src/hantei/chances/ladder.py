"""A pool as its readings see it: dice in rank order, with those that score alike merged into one rung."""

from collections import Counter
from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from hantei.chances import cost
from hantei.chances.question import Budget
from hantei.chances.rollon import rolled_on
from hantei.chances.seen import UNROLLED, Hand, after_face
from hantei.chances.spread import Spread
from hantei.formula import Env
from hantei.rules.pools import Die, Handful, Reader

Scores = tuple[int, ...]
"""One number for each reading."""


class Batch(NamedTuple):
    """`dice` that are alike and still to be rolled. One has these `weights` on the rungs, out of `total`."""

    dice: int
    weights: tuple[int, ...]
    total: int


class Ladder(NamedTuple):
    """For each rung, in order: its scores, and how many seen dice stand on it."""

    scores: list[Scores]
    seen: list[int]
    batches: list[Batch]
    depth: int


def build_ladder(
    readers: Sequence[Reader], hand: Hand, known: Env, budget: Budget, *, highest_first: bool, ranked: bool
) -> Ladder:
    """Unless the dice must stay `ranked`, equal scores share a rung however far apart they rank."""
    handful = readers[0].handful
    per_formula = cost.CALL * (3 + len(known) / 20)  # each gets its own copy of what is known
    starts = Counter(hand.rolling)
    if fresh := handful.count - len(hand.stopped) - len(hand.rolling):
        starts[UNROLLED] = fresh
    spreads = [_one_die(handful, start, per_formula, budget) for start in budget.paced(starts)]
    dice = sorted(set(hand.stopped).union(*(spread.weights for spread in spreads)), reverse=highest_first)
    scoring = cost.evaluating(reader.reading.score for reader in readers) + len(readers) * per_formula
    budget.spend(len(dice) * (scoring + len(spreads) * cost.CALL), cost.holding(len(dice) * len(readers), 0))

    scores: list[Scores] = []
    rungs: dict[Scores, int] = {}
    rung_of: dict[Die, int] = {}
    for die, score in zip(
        dice, zip(*[map(reader.score, dice) for reader in readers], strict=True), strict=True
    ):
        if score not in rungs or (ranked and score != scores[-1]):
            rungs[score] = len(scores)
            scores.append(score)
        rung_of[die] = rungs[score]

    seen = [0] * len(scores)
    for die in hand.stopped:
        seen[rung_of[die]] += 1
    alike: Counter[tuple[tuple[int, ...], int]] = Counter()
    for spread, count in zip(spreads, starts.values(), strict=True):
        budget.spend(len(scores) * cost.dividing(spread.bits, spread.bits))
        weights = [0] * len(scores)
        for die, weight in spread.weights.items():
            weights[rung_of[die]] += weight
        common = gcd(spread.total, *weights)
        alike[tuple([weight // common for weight in weights]), spread.total // common] += count
    batches = [Batch(count, *odds) for odds, count in alike.items()]
    return Ladder(scores, seen, batches, max([spread.depth for spread in spreads], default=0))


def _one_die(handful: Handful, start: Die, per_formula: float, budget: Budget) -> Spread[Die]:
    sides, roll_on = handful.sides, handful.pool.roll_on
    if roll_on is None:
        budget.spend(sides * cost.CALL)
        return Spread({(face, face): 1 for face in range(1, sides + 1)}, sides)
    return rolled_on(
        start,
        sides,
        lambda die, face: after_face(handful, die, face),
        budget,
        may_end="die" in roll_on.when.names,
        each=per_formula + cost.evaluating([roll_on.when, roll_on.counts_as]),
    )


def is_dense(scores: Sequence[int]) -> bool:
    """Whether sums of these scores fill enough of their range to be held in a list."""
    return max(scores) - min(scores) <= 20 * len(scores)
