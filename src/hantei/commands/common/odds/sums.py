"""The odds of a sum of dice."""

import operator
from collections import Counter
from collections.abc import Sequence
from typing import Any

from hantei import limits
from hantei.chances.keeps import Rung, kept_dice_sum, kept_sum, kept_sum_cost
from hantei.chances.question import Budget
from hantei.chances.spread import Spread, branch, certain, combine, die
from hantei.chances.sums import dice_sum, repeated
from hantei.commands.common.expression import D66, Chain, Expression, Pool
from hantei.commands.common.odds.parts import Seen, added
from hantei.commands.common.sums import Sum
from hantei.errors import CommandError
from hantei.words import Words

_D66_FACES = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


def sum_spread(command: Sum, of: str, seen: Seen, budget: Budget) -> Spread[Any]:
    _foresee_keeps(command.pools, budget)
    try:
        totals = _expression(command.expression, [seen.take(pool.draws) for pool in command.pools], budget)
    except ZeroDivisionError:
        raise CommandError(
            Words(
                f"{command.notation} has no odds: some dice lead to a division by zero.",
                f"{command.notation} は出目によってゼロ除算になるため、確率を計算できません。",
            )
        ) from None
    return totals.map(command.comparison.holds, budget) if command.comparison and of == "success" else totals


def _foresee_keeps(pools: Sequence[Pool], budget: Budget) -> None:
    """Many kept pools may each be affordable. Refuse them together, before any is worked out."""
    kept = [(pool, pool.keep) for pool in pools if pool.keep and 1 < pool.keep < pool.count]
    seconds = 0.0
    for pool, keep in kept if len(kept) > 1 else ():
        ladder = [Rung(face, 1) for face in range(pool.sides)]
        seconds += kept_sum_cost(ladder, pool.sides, pool.count, keep)[0]
        budget.foresee(seconds)


def _expression(
    expression: Expression, seen: Sequence[list[int]], budget: Budget, then: int = 0
) -> Spread[int]:
    """`seen` holds the known faces of each pool. The result will be combined with `then` values or more."""
    if isinstance(expression, int):
        return certain(expression)
    if isinstance(expression, Pool):
        return _pool(expression, seen[expression.index], budget)
    if expression.steps[0][0] in (operator.add, operator.sub):
        return _terms(expression, seen, budget)
    sizes = [*(_fewest(operand, seen) for _, operand in expression.steps), then]
    result = _expression(expression.first, seen, budget, sizes[0])
    for (operation, operand), following in zip(expression.steps, sizes[1:], strict=True):
        other = _expression(operand, seen, budget)
        if operation is operator.mul and _largest(result) * _largest(other) > limits.LARGEST_NUMBER:
            raise limits.DIGITS.error()
        result = combine(result, other, operation, budget, then=following)
    return result


def _fewest(expression: Expression, seen: Sequence[list[int]]) -> int:
    """No more than the number of values that it can have."""
    if not isinstance(expression, Pool) or seen[expression.index] or expression.sides == D66:
        return 1
    return (expression.count if expression.keep is None else expression.keep) * (expression.sides - 1) + 1


def _largest(numbers: Spread[int]) -> int:
    return max(map(abs, numbers.weights))


def _terms(chain: Chain, seen: Sequence[list[int]], budget: Budget) -> Spread[int]:
    """A chain of additions. Plain dice of one size and sign are one pool, however they are written."""
    terms: list[tuple[bool, Spread[int]]] = []
    plain: Counter[tuple[bool, int]] = Counter()
    for operation, term in [(operator.add, chain.first), *chain.steps]:
        minus = operation is operator.sub
        if isinstance(term, Pool) and term.keep is None and term.sides != D66 and not seen[term.index]:
            plain[minus, term.sides] += term.count
        else:
            terms.append((minus, _expression(term, seen, budget)))
    terms += [(minus, dice_sum(count, sides, budget)) for (minus, sides), count in plain.items()]
    return added([term.map(operator.neg, budget) if minus else term for minus, term in terms], budget)


def _pool(pool: Pool, seen: list[int], budget: Budget) -> Spread[int]:
    keep = pool.count if pool.keep is None else pool.keep
    if pool.sides != D66:
        return kept_dice_sum(pool.count, pool.sides, keep, budget, lowest=not pool.highest, seen=seen)
    if len(seen) % 2:
        return branch(die(6), lambda units: _pool(pool, [*seen, units], budget), budget)
    shown = [10 * tens + units for tens, units in zip(seen[::2], seen[1::2], strict=True)]
    left = pool.count - len(shown)
    if keep == pool.count:
        return repeated(Spread(dict.fromkeys(_D66_FACES, 1), 36), left, budget, sum(shown))
    ladder = [Rung(face, 1, shown.count(face)) for face in sorted(_D66_FACES, reverse=pool.highest)]
    return kept_sum(ladder, 36, left, keep, budget)
