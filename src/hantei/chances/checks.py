"""The odds of one person's check."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod

from hantei import limits
from hantei.chances.grids import fill
from hantei.chances.planner import Planner, percent
from hantei.chances.question import Budget, Chances, Question
from hantei.chances.seen import Seen, showing
from hantei.chances.times import Chain, added_up, cannot_add, counters_behind, names_behind
from hantei.errors import CommandError, quoted, suggestion
from hantei.rules.attempt import Attempt
from hantei.rules.check import Check
from hantei.rules.inputs import Given
from hantei.words import Words


def source_of(check: Check, of: str) -> str:
    """The value, reading or input behind the name that a question uses."""
    if of in check.gives:
        return check.gives[of]
    if of in check.counters:
        return check.counters[of].next
    if of in check.values or of in check.readings or of in check.inputs:
        return of
    raise unknown_value(of, [*check.gives])


def unknown_value(of: str, known: Sequence[str]) -> CommandError:
    message = Words(
        f"This roll has no value '{quoted(of)}'.", f"この判定に「{quoted(of)}」という値はありません。"
    )
    return CommandError(message + suggestion(of, known))


def check_odds(attempt: Attempt, question: Question) -> Chances:
    name = source_of(attempt.check, question.of)
    return _odds(attempt, name, question, Planner(attempt, name, question.budget))


def check_grid(
    attempt: Attempt,
    axes: Mapping[str, Sequence[Given]],
    question: Question,
    progress: Callable[[int], None] | None = None,
) -> list[Chances]:
    """The odds for each combination of the axes' values, with the last axis turning fastest.

    `progress` is told how many cells are done.
    """
    limits.GRID_CELLS.check(prod(map(len, axes.values())))
    name, budget = source_of(attempt.check, question.of), question.budget
    planner = Planner(attempt, name, budget, axes)
    is_plain = question.times == 1 and not question.seen and not attempt.picks

    def odds(values: tuple[Given, ...]) -> Chances:
        changed = attempt.but(dict(zip(axes, values, strict=True)))
        return planner.chances(changed) if is_plain else _odds(changed, name, question, planner)

    of_dice = names_behind(attempt, attempt.check.readings)
    leading = {*product(*(values if axis in of_dice else values[:1] for axis, values in axes.items()))}
    return fill([*product(*axes.values())], odds, budget, progress, leading.__contains__)


def hidden_chance(attempt: Attempt, gm_dice: Sequence[int], budget: Budget) -> int:
    """The percent chance, rounded down, that a hidden check's GM's dice leave."""
    assert attempt.check.hidden
    planner = Planner(attempt, attempt.check.hidden.chance_of, budget)
    return percent(planner.spread(attempt, (showing(gm_dice),)))


def _odds(attempt: Attempt, name: str, question: Question, planner: Planner) -> Chances:
    if question.times > 1:
        if isinstance(attempt.check.type_of(name), frozenset):
            raise cannot_add(question.of)
        if counters_behind(attempt, name) or any(name == c.next for c in attempt.check.counters.values()):
            chain = Chain(attempt, name, question.budget)
            return chain.after(question.times, Seen(question.seen)).chances(tuple(chain.stand_ins))
    spread = added_up(lambda seen: planner.spread(attempt, seen.deal(attempt)), question)
    return spread.chances(planner.plan(attempt).stand_ins)
