"""Scores that meet: who wins, by how much, and in what order."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from math import prod
from operator import neg
from typing import Any

from hantei.chances import cost
from hantei.chances.question import Budget
from hantei.chances.spread import Spread, branch, certain, combine, gather
from hantei.chances.sums import add
from hantei.rules.groups import Contest, Ranking, Rivalry

Score = Spread[int]


class _Running:
    """A score's weight under, at and over any number."""

    def __init__(self, score: Score, budget: Budget) -> None:
        budget.spend(len(score) * (cost.CALL + cost.adding(score.bits)))
        self._weights, self._values = score.weights, sorted(score.weights)
        self._under = [0, *accumulate(map(score.weights.__getitem__, self._values))]
        self.whole = self._under[-1]

    def under(self, value: int) -> int:
        return self._under[bisect_left(self._values, value)]

    def around(self, value: int) -> tuple[int, int, int]:
        under, at = self.under(value), self._weights.get(value, 0)
        return under, at, self.whole - under - at


def _joined(weights: dict[Any, int], scores: Sequence[Spread[Any]]) -> Spread[Any]:
    positive = {outcome: weight for outcome, weight in weights.items() if weight}
    return Spread(positive, prod([score.total for score in scores]), max([score.depth for score in scores]))


def _lost(rivalry: Rivalry, score: Score) -> Score:
    return Spread({v: weight for v, weight in score.weights.items() if rivalry.has_lost(v)}, score.total)


def winner(contest: Contest, first: Score, second: Score, tie: str, budget: Budget) -> Spread[int | None]:
    """One round's `Contest.winner`. It is asked about one pair of scores from each case."""
    budget.spend(len(first) * (2 * cost.CALL + 2 * cost.multiplying(first.bits, second.bits)))
    enough = contest.at_least or 0
    cases = [(enough + 1, enough), (enough, enough), (enough, enough + 1), (enough - 1, enough - 1)]
    outcomes = [contest.winner(*case, tie) for case in cases]
    running, lost = _Running(second, budget), _lost(contest, first).weights
    standing = [(score, weight) for score, weight in first.weights.items() if score not in lost]
    ahead = sum([weight * running.under(score) for score, weight in standing])
    level = 0
    if outcomes[1] != outcomes[2]:  # otherwise a tie is as good as behind
        level = sum([weight * second.weights.get(score, 0) for score, weight in standing])
    both_lost = sum(lost.values()) * running.under(enough)
    behind = sum(first.weights.values()) * running.whole - ahead - level - both_lost
    return _joined(gather(outcomes, [ahead, level, behind, both_lost]), [first, second])


def margin(contest: Contest, first: Score, second: Score, tie: str, budget: Budget) -> Spread[int | None]:
    """One round's `Contest.margin`, or None to roll again."""

    def gaps(first: Score, second: Score) -> dict[int, int]:
        return add(first, second.map(neg, budget), budget).map(abs, budget).weights

    both_lost = gaps(_lost(contest, first), _lost(contest, second))
    weights: dict[int | None, int] = {
        gap: weight - both_lost.get(gap, 0) for gap, weight in gaps(first, second).items()
    }
    level = weights.pop(0, 0)
    weights[0] = sum(both_lost.values())
    again = None if tie == "reroll" else 0
    weights[again] = weights.get(again, 0) + level
    return _joined(weights, [first, second])


def unless_level(contest: Contest, own: Spread[tuple[int, Any]], other: Score, budget: Budget) -> Spread[Any]:
    """A side's own value, which comes paired with its score, or None where the round is rolled again."""
    budget.spend(len(own) * (4 * cost.CALL + 2 * cost.multiplying(own.bits, other.bits)))
    whole = sum(other.weights.values())
    weights: dict[Any, int] = {None: 0}
    for (score, value), weight in own.weights.items():
        level = other.weights.get(score, 0) if contest.winner(score, score, "reroll") is None else 0
        weights[value] = weights.get(value, 0) + weight * (whole - level)
        weights[None] += weight * level
    return _joined(weights, [own, other])


def winners(contest: Contest, scores: Sequence[Score], tie: str, budget: Budget) -> Spread[tuple[int, ...]]:
    """The first side's one score against each responder's."""
    first, *responders = scores

    def given(score: int) -> Spread[tuple[int, ...]]:
        duels = [winner(contest, certain(score), responder, tie, budget) for responder in responders]
        rows = min(prod(map(len, duels)), 10**15)
        budget.foresee(rows * 4 * cost.CALL, cost.holding(rows, 64 * len(duels)))
        so_far: Spread[tuple[Any, ...]] = certain(())
        for duel in duels:
            so_far = combine(so_far, duel, lambda row, won: (*row, won), budget)
        return so_far

    return branch(first, given, budget)


def place(ranking: Ranking, own: Score, others: Sequence[Score], budget: Budget) -> Spread[int]:
    """One side's place: for each of its scores, count the others that are over it."""
    bits = sum(other.bits for other in others)
    product = cost.CALL + 2 * cost.multiplying(bits / 2, bits / len(others))
    budget.spend(len(own) * len(others) * (len(others) / 2 + 3) * product)
    runnings = [_Running(other, budget) for other in others]
    weights: dict[int, int] = {}
    for score, weight in own.weights.items():
        by_over = [weight]
        for running in runnings:
            under, at, over = running.around(score)
            by_over = [a * (under + at) + b * over for a, b in zip([*by_over, 0], [0, *by_over], strict=True)]
        for over, share in enumerate(by_over):
            rank = 0 if ranking.has_lost(score) else 1 + over
            weights[rank] = weights.get(rank, 0) + share
    return _joined(weights, [own, *others])


def places(ranking: Ranking, scores: Sequence[Score], budget: Budget) -> Spread[tuple[int, ...]]:
    """Go down the scores, and at each give the next free place to any of the sides that have none."""
    bits = sum(score.bits for score in scores)
    each = cost.CALL * (2 + len(scores) / 10) + cost.multiplying(bits / 2, bits / len(scores))
    runnings = [_Running(score, budget) for score in scores]
    standing = {value for score in scores for value in score.weights if not ranking.has_lost(value)}
    orders = {(0,) * len(scores): 1}
    for value in budget.paced(sorted(standing, reverse=True)):
        going = {(order, 1 + len(order) - order.count(0)): weight for order, weight in orders.items()}
        for side, running in enumerate(runnings):
            under, at, _ = running.around(value)
            if not at:
                continue
            budget.spend(len(going) * each, cost.holding(4 * len(going), bits + 64 * len(scores)))
            for (order, free), weight in [*going.items()]:
                if not order[side]:
                    placed = (*order[:side], free, *order[side + 1 :]), free
                    going[placed] = going.get(placed, 0) + weight * at
                    if not under:
                        del going[order, free]
        budget.spend(len(going) * each + len(scores) * 2 * cost.CALL)
        orders = gather((order for order, _ in going), going.values())
    lost = [sum(_lost(ranking, score).weights.values()) for score in scores]
    budget.spend(len(orders) * len(scores) * each / 2)
    for order in orders:
        orders[order] *= prod([weight for weight, rank in zip(lost, order, strict=True) if not rank])
    return _joined(orders, scores)
