"""One roll of each kind of common command, put to the kernels."""

from collections import Counter
from functools import singledispatch
from itertools import permutations
from math import perm
from typing import Any

from hantei.chances import cost
from hantei.chances.question import Budget
from hantei.chances.spread import Spread, certain, combine, die
from hantei.chances.sums import dice_sum
from hantei.commands.common.base import CommonCommand
from hantei.commands.common.choice import Choice
from hantei.commands.common.odds.parts import Seen
from hantei.commands.common.odds.separate import added_dice_spread, count_spread, roll_on_spread
from hantei.commands.common.odds.sums import sum_spread
from hantei.commands.common.random_table import RandomTable
from hantei.commands.common.separate import Handful, Tally
from hantei.commands.common.sums import Calculation, TensAndUnits


@singledispatch
def spread(command: CommonCommand, of: str, seen: Seen, budget: Budget) -> Spread[Any]:
    """The spread of the value `of` in one roll."""
    raise TypeError(command)


spread.register(sum_spread)
spread.register(count_spread)
spread.register(added_dice_spread)
spread.register(roll_on_spread)


@spread.register
def _calculation(command: Calculation, of: str, seen: Seen, budget: Budget) -> Spread[int]:
    return certain(command.total)


@spread.register
def _tens_and_units(command: TensAndUnits, of: str, seen: Seen, budget: Budget) -> Spread[int]:
    first = seen.take(1)
    return combine(
        certain(first[0]) if first else die(6), die(6), lambda *pair: command.number([*pair]), budget
    )


@spread.register
def _tally(command: Tally, of: str, seen: Seen, budget: Budget) -> Spread[int]:
    return _handful_sum(command.handful, seen, budget)


@spread.register
def _random_table(command: RandomTable, of: str, seen: Seen, budget: Budget) -> Spread[Any]:
    rolled = command.die
    totals = (
        _handful_sum(rolled, seen, budget)
        if isinstance(rolled, Handful)
        else spread(rolled, of, seen, budget)
    )
    return (
        totals if of == "total" else totals.map(lambda total: command.row(total).text, budget, 8 * cost.CALL)
    )


@spread.register
def _choice(command: Choice, of: str, seen: Seen, budget: Budget) -> Spread[str]:
    left = command.items.copy()
    picked = [left.pop(face - 1) for face in seen.take(command.picks)]
    more = command.picks - len(picked)
    orders = perm(len(left), more)
    budget.spend(orders * 3 * cost.CALL, cost.holding(orders, 32 * len(command.notation)))
    return Spread(Counter(command.joint.join([*picked, *rest]) for rest in permutations(left, more)), orders)


def _handful_sum(handful: Handful, seen: Seen, budget: Budget) -> Spread[int]:
    return dice_sum(*handful, budget, seen.take(handful.dice))
