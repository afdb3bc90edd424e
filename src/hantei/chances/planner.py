"""From readings to values: work out only what a question rests on, and each part of it once."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement, groupby
from math import comb, factorial, prod
from operator import add, itemgetter
from typing import Any, NamedTuple

from hantei.chances import cost
from hantei.chances.question import Budget, Chances, Memo
from hantei.chances.readings import read_pool
from hantei.chances.seen import Hand, Hands, showing
from hantei.chances.spread import Spread, branch, certain, combine
from hantei.formula import Env, Watched
from hantei.rules.attempt import Attempt
from hantei.rules.check import CHANCE, HELP, Value

Row = tuple[Any, ...]
Wanted = str | tuple[str, ...]
"""One name, whose outcomes are its values, or several, whose outcomes are rows of values."""


def _getter(names: Wanted) -> Callable[[Env], Any]:
    if isinstance(names, str):
        return itemgetter(names)
    if len(names) > 1:
        return itemgetter(*names)
    return (lambda env: (env[names[0]],)) if names else lambda env: ()


class _Stage:
    """A run of values that rest on the same varying inputs. It turns rows of `takes` into `gives`."""

    def __init__(self, steps: Sequence[Value], takes: tuple[str, ...], gives: Wanted, rests_on: set[str]):
        self.steps = [(step.name, step.formula.evaluate) for step in steps]
        self.takes, self.give, self.key = takes, _getter(gives), _getter(tuple(rests_on))
        self.places = [*enumerate(takes)]
        self.seconds = cost.evaluating(step.formula for step in steps) + cost.STEP * (4 + len(takes))

    def judge(self, env: dict[str, Any]) -> Callable[[Row], Any]:
        """A function of a row, which uses `env` as its own."""
        takes, steps, give = self.places, self.steps, self.give

        def judged(row: Row) -> Any:
            for at, name in takes:
                env[name] = row[at]
            for name, evaluate in steps:
                env[name] = evaluate(env)
            return give(env)

        return judged


class _Source(NamedTuple):
    """The readings needed of the pool at `place`, and what tells one such pool from another."""

    place: int
    readings: tuple[str, ...]
    key: Callable[[Env], Hashable]


class Plan(NamedTuple):
    needs: set[str]
    stand_ins: tuple[str, ...]
    sources: list[_Source]
    stages: list[_Stage]


class Planner:
    """The odds of `wanted`, for attempts that differ from this one only in the inputs `varying`."""

    def __init__(
        self, attempt: Attempt, wanted: Wanted, budget: Budget, varying: Collection[str] = ()
    ) -> None:
        self._wanted, self._budget = wanted, budget
        self._varying = set(varying)
        settled = [value for name, value in attempt.check.values.items() if name in attempt.known]
        for value in settled:
            if value.formula.names & self._varying:
                self._varying.add(value.name)
        parts = 4 * len(attempt.check.inputs) + len(attempt.check.values) + len(attempt.check.readings)
        self._setting_up = cost.CALL * (10 + parts) + cost.evaluating(value.formula for value in settled)
        self._tables = {key: lru_cache(1024)(attempt.known[key]) for key in attempt.check.tables}
        self._steering: tuple[str, ...] = ()
        self._plan_key = _getter(())
        self._plans: Memo[Plan] = Memo()
        self._spreads: Memo[Spread[Any]] = Memo()
        self._of_chance: Planner | None = None

    def spread(self, attempt: Attempt, hands: Hands = (), helped: Spread[int] | None = None) -> Spread[Any]:
        """`helped` is the spread of `HELP`, which is the same at every call."""
        self._budget.spend(self._setting_up)
        plan = self.plan(attempt)
        return self._through(len(plan.stages) - 1, plan, attempt, hands, helped)

    def chances(self, attempt: Attempt) -> Chances:
        return self.spread(attempt).chances(self.plan(attempt).stand_ins)

    def plan(self, attempt: Attempt) -> Plan:
        """One plan serves all attempts that agree on the inputs that were read to make it."""
        if plan := self._plans.get(self._plan_key(attempt.known)):
            return plan
        known = Watched(attempt.known)
        wanted = (self._wanted,) if isinstance(self._wanted, str) else self._wanted
        needs = attempt.needs(wanted, lambda formula: formula.needs(known))
        behind, sources = needs, [*self._sources(attempt, needs, known.read)]
        if CHANCE in needs and (hidden := attempt.check.hidden):
            if self._of_chance is None:
                self._of_chance = Planner(attempt, hidden.chance_of, self._budget, self._varying)
            known.read |= self._varying
            behind = needs | self._of_chance.plan(attempt).needs
        if steering := (known.read & self._varying).difference(self._steering):
            self._steering += tuple(steering)
            self._plan_key = _getter(self._steering)
            self._plans.clear()
        takes = [name for source in sources for name in source.readings]
        takes += [name for name in (CHANCE, HELP) if name in needs and _is_late(attempt, name)]
        steps = [value for value in attempt.open_values if value.name in needs]
        plan = Plan(needs, attempt.stand_ins(behind), sources, self._stages(steps, takes, wanted))
        self._budget.spend(1e-4 + 5 * self._setting_up + 20 * sum(stage.seconds for stage in plan.stages))
        return self._plans.put(self._plan_key(known), plan, cost.holding(2 * len(needs), 0))

    def _sources(self, attempt: Attempt, needs: set[str], read: set[str]) -> Iterator[_Source]:
        """The pools that matter. The varying inputs that shape them are added to `read`."""
        for place, pool in enumerate(attempt.check.pools.values()):
            readings = {
                name: reading
                for name, reading in attempt.check.readings.items()
                if name in needs and name not in attempt.known and reading.pool == pool.name
            }
            if readings:
                formulas = chain(pool.formulas, *(reading.formulas for reading in readings.values()))
                rests_on = self._varying & {name for formula in formulas for name in formula.names}
                read |= rests_on
                yield _Source(place, tuple(readings), _getter(tuple(sorted(rests_on))))

    def _stages(self, steps: list[Value], takes: list[str], wanted: tuple[str, ...]) -> list[_Stage]:
        """Cut the steps wherever a new varying input comes in: all before it is shared by its values."""
        stages, start = [], 0
        rests_on = set(self._steering)
        for at, step in enumerate(steps):
            new = (step.formula.names & self._varying) - rests_on
            if new and at:
                later = set(wanted).union(*(step.formula.names for step in steps[at:]))
                gives = [name for name in (*takes, *(step.name for step in steps[start:at])) if name in later]
                stages.append(_Stage(steps[start:at], tuple(takes), tuple(gives), rests_on))
                start, takes = at, gives
            rests_on = rests_on | new
        rests_on |= self._varying.intersection(wanted)
        return [*stages, _Stage(steps[start:], tuple(takes), self._wanted, rests_on)]

    def _through(
        self, last: int, plan: Plan, attempt: Attempt, hands: Hands, helped: Spread[int] | None
    ) -> Spread[Any]:
        stage, budget = plan.stages[last], self._budget
        key = stage, hands, stage.key(attempt.known)
        if (spread := self._spreads.get(key)) is not None:
            return spread
        judge = stage.judge(attempt.known | self._tables)
        if last:
            parts = [self._through(last - 1, plan, attempt, hands, helped)]
        elif CHANCE in stage.takes and self._of_chance:
            parts = [self._with_chance(self._of_chance, plan, attempt, hands)]
        else:
            parts = [self._read(source, attempt, hands) for source in plan.sources]
        if not last and helped is not None and HELP in stage.takes:
            parts.append(helped.map(lambda added: (added,), budget))
        return self._remember(key, _judged(parts, judge, stage.seconds, budget))

    def _read(self, source: _Source, attempt: Attempt, hands: Hands) -> Spread[Row]:
        hand = hands[source.place] if hands else Hand()
        key = source.readings, hand, source.key(attempt.known)
        if (spread := self._spreads.get(key)) is not None:
            return spread
        self._budget.spend(1e-4)
        readers = [attempt.readers[name] for name in source.readings]
        return self._remember(key, read_pool(readers, hand, attempt.known, self._budget))

    def _with_chance(self, of_chance: "Planner", plan: Plan, attempt: Attempt, hands: Hands) -> Spread[Row]:
        """The readings of a hidden check's one pool, and the chance that its GM's dice leave."""
        (handful,), hidden = attempt.handfuls.values(), attempt.check.hidden
        assert hidden
        seen = [face for _, face in hands[0].stopped] if hands else []
        players, gms = seen[: hidden.player_dice], seen[hidden.player_dice :]

        def given(more: tuple[int, ...]) -> Spread[Row]:
            chance = percent(of_chance.spread(attempt, (showing([*gms, *more]),)))
            parts = [
                self._read(source, attempt, (showing([*players, *gms, *more]),)) for source in plan.sources
            ]
            return _judged(parts, lambda row: (*row, chance), cost.CALL, self._budget)

        unseen = max(0, handful.count - hidden.player_dice - len(gms))
        return branch(_sorted_rolls(unseen, handful.sides, self._budget), given, self._budget)

    def _remember(self, key: Hashable, spread: Spread[Any]) -> Spread[Any]:
        return self._spreads.put(key, spread, cost.holding(len(spread) + 3, spread.bits + 500))


def percent(yes_or_no: Spread[Any]) -> int:
    return 100 * yes_or_no.weights.get(True, 0) // yes_or_no.total


def _is_late(attempt: Attempt, name: str) -> bool:
    """Whether the name comes from outside the check, rather than being one of the game's own."""
    check = attempt.check
    return not (name in check.inputs or name in check.readings or name in check.values)


def _judged(
    parts: list[Spread[Row]], judge: Callable[[Row], Any], each: float, budget: Budget
) -> Spread[Any]:
    """The spread of a judgement on independent rows, laid end to end."""
    if len(parts) < 2:
        return (parts[0] if parts else certain(())).map(judge, budget, each)
    budget.foresee(min(prod(map(len, parts)), 10**15) * (each + cost.CALL))
    first, *middle, last = parts
    for part in middle:
        first = combine(first, part, add, budget)
    return combine(first, last, lambda row, more: judge(row + more), budget, each + cost.CALL)


def _sorted_rolls(count: int, sides: int, budget: Budget) -> Spread[tuple[int, ...]]:
    rolls = min(comb(count + sides - 1, count), 10**15)
    budget.foresee(rolls * 1e-4, cost.holding(rolls, 64 * count))  # each will be a question of its own
    budget.spend(rolls * (count + 5) * cost.CALL)
    orders = factorial(count)
    weights = {
        roll: orders // prod(map(factorial, _runs(roll)))
        for roll in combinations_with_replacement(range(1, sides + 1), count)
    }
    return Spread(weights, sides**count)


def _runs(roll: tuple[int, ...]) -> Iterable[int]:
    return (len(list(run)) for _, run in groupby(roll))
