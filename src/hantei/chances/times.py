"""One roll made several times: numbers add up, yeses are counted, and counters carry on."""

import ast
from collections.abc import Callable, Iterable
from math import lcm
from typing import Any

from hantei.chances import cost
from hantei.chances.planner import Planner
from hantei.chances.question import Budget, Question
from hantei.chances.seen import Seen
from hantei.chances.spread import Spread, certain
from hantei.chances.sums import add, repeated
from hantei.errors import CommandError
from hantei.rules.attempt import Attempt
from hantei.words import Words

_Counters = tuple[int, ...]
_Turn = tuple[_Counters, int]
"""The counters after a check, and what it gained."""


def cannot_add(name: str) -> CommandError:
    return CommandError(
        Words(
            f"'{name}' cannot be added up over several rolls. Ask about a number, or a yes or no.",
            f"「{name}」は複数回の合計を求められません。数値か、成否のような真偽の値を指定してください。",
        )
    )


def added_up(once: Callable[[Seen], Spread[Any]], question: Question) -> Spread[Any]:
    """The sum over `question.times` independent rolls, each of which takes its share of the seen dice."""
    seen, budget, left = Seen(question.seen), question.budget, question.times
    if left == 1:
        spread = once(seen)
        seen.finish()
        return spread
    total = certain(0)
    while left and (before := len(seen)):
        total, left = add(total, once(seen), budget), left - 1
        if len(seen) == before:
            break
    seen.finish()
    if not left:
        return total
    rest = repeated(once(seen).map(int, budget), left, budget)
    return add(total, rest, budget) if question.seen else rest


def names_behind(attempt: Attempt, names: Iterable[str]) -> set[str]:
    """All that can change these values, whatever the inputs, now or through a counter in a later check."""
    check = attempt.check
    waiting, found = [*names], set()
    while waiting:
        if (name := waiting.pop()) in found:
            continue
        found.add(name)
        if name in check.counters:
            waiting.append(check.counters[name].next)
        elif name in check.values:
            waiting += check.values[name].formula.names
        elif (reading := check.readings.get(name)) and name not in attempt.known:
            formulas = (*reading.formulas, *check.pools[reading.pool].formulas)
            waiting += (used for formula in formulas for used in formula.names)
    return found


def counters_behind(attempt: Attempt, name: str) -> list[str]:
    behind = names_behind(attempt, [name])
    return [counter for counter in attempt.check.counters if counter in behind]


class Chain:
    """Checks in a row whose counters carry on. `name` is a counter's next value, or a value to add up."""

    def __init__(self, attempt: Attempt, name: str, budget: Budget) -> None:
        check = attempt.check
        self._attempt, self._budget = attempt, budget
        self._asked = next((key for key, counter in check.counters.items() if counter.next == name), None)
        self._counters = counters_behind(attempt, self._asked or name)
        self._start = 0
        self._name = name
        if self._asked and self._only_adds(self._asked):
            # Nothing else reads it, so it can leave the state and be added up like any number.
            self._counters.remove(self._asked)
            self._start = attempt.known[self._asked]
            self._asked = None
        wanted = (*(check.counters[counter].next for counter in self._counters), name)
        self._planner = Planner(attempt, wanted, budget, self._counters)
        self._turns: dict[_Counters, Spread[_Turn]] = {}
        self.stand_ins: dict[str, None] = {}

    def after(self, times: int, seen: Seen) -> Spread[int]:
        budget = self._budget
        state = certain((tuple(self._attempt.known[name] for name in self._counters), self._start))
        while times and seen:
            # Only a check that was seen whole leaves dice for the next, so there is one outcome so far.
            (counters, gained), before = next(iter(state.weights)), len(seen)
            state, times = self._turn(counters, seen, gained), times - 1
            if len(seen) == before and next(iter(state.weights))[0] == counters:
                break
        seen.finish()
        if times > 1 and (gains := self._by_odometer(state, times)) is not None:
            return gains
        for _ in budget.paced(range(times), growing=True):
            state = self._onward(state)
        if self._asked:
            at = self._counters.index(self._asked)
            return state.map(lambda turn: turn[0][at], budget)
        return state.map(lambda turn: turn[1], budget)

    def _turn(self, counters: _Counters, seen: Seen, gained: int = 0) -> Spread[_Turn]:
        attempt = self._attempt.but(dict(zip(self._counters, counters, strict=True)))
        rows = self._planner.spread(attempt, seen.deal(attempt))
        self.stand_ins |= dict.fromkeys(self._planner.plan(attempt).stand_ins)
        return rows.map(
            lambda row: (row[:-1], 0 if self._asked else gained + row[-1] - self._start), self._budget
        )

    def _unseen_turn(self, counters: _Counters) -> Spread[_Turn]:
        if counters not in self._turns:
            self._turns[counters] = self._turn(counters, Seen(()))
        return self._turns[counters]

    def _onward(self, state: Spread[_Turn]) -> Spread[_Turn]:
        gains: dict[_Counters, dict[int, int]] = {}
        for (counters, gained), weight in state.weights.items():
            gains.setdefault(counters, {})[gained] = weight
        turns = [self._unseen_turn(counters) for counters in self._budget.paced(gains)]
        common = lcm(*(turn.total for turn in turns))
        each = 1.5 * cost.STEP + cost.multiplying(state.bits, common.bit_length()) + cost.adding(state.bits)
        moves = sum((len(so_far) + 2) * len(turn) for so_far, turn in zip(gains.values(), turns, strict=True))
        self._budget.spend(moves * each + (20 + 2 * len(state)) * cost.CALL)
        after: dict[_Counters, dict[int, int]] = {}
        for so_far, turn in zip(gains.values(), turns, strict=True):
            for (counters, gain), share in turn.weights.items():
                into, scale = after.setdefault(counters, {}), share * (common // turn.total)
                for gained, weight in so_far.items():
                    into[gained + gain] = into.get(gained + gain, 0) + weight * scale
            self._budget.foresee(0, cost.holding(3 * sum(map(len, after.values())), state.bits))
        weights = {
            (counters, gained): weight for counters in after for gained, weight in after[counters].items()
        }
        return Spread(weights, state.total * common, max([state.depth, *(turn.depth for turn in turns)]))

    def _by_odometer(self, state: Spread[_Turn], times: int) -> Spread[int] | None:
        """The gains, if they are the full turns of one wheel that moves alike wherever it stands.

        The whole distance is then a sum of independent moves. With no counter, so are the gains.
        """
        budget, places = self._budget, self._wheel_places(times)
        size = len(places)
        if not size:
            return None

        def moves_from(place: _Counters) -> Spread[int]:
            turn = self._unseen_turn(place)
            return turn.map(lambda turn: sum(turn[0]) + size * turn[1] - sum(place), budget)

        move = moves_from(places[0])
        for place in budget.paced(places):
            other = moves_from(place)
            stays_on = all(0 <= sum(counters) < size for counters, _ in self._turns[place].weights)
            if not stays_on or (other.weights, other.total) != (move.weights, move.total):
                return None
        start = state.map(lambda turn: sum(turn[0]) + size * turn[1], budget)
        distance = add(repeated(move, times, budget), start, budget)
        return distance.map(lambda moved: moved // size, budget, cost.STEP)

    def _wheel_places(self, times: int) -> list[_Counters]:
        """Every state, if the gains are wanted and the state is at most one wheel, small enough to try."""
        if self._asked or len(self._counters) != 1:
            return [] if self._counters else [()]
        check, (name,) = self._attempt.check, self._counters
        entry = check.inputs[name]
        if not check.counters[name].wheel or entry.least != 0 or not 0 < (entry.most or 0) < 100 * times:
            return []
        self._budget.foresee((entry.most or 0) * 100 * cost.CALL)
        return [(place,) for place in range((entry.most or 0) + 1)]

    def _only_adds(self, counter: str) -> bool:
        """Whether a counter's next value is itself plus a gain that it has no part in, without bounds."""
        check = self._attempt.check
        entry, value = check.inputs[counter], check.values[self._name]
        if entry.most is not None or entry.clamp != (None, None):
            return False
        gain = _without(value.formula.tree, counter)
        if gain is None:
            return False
        others = {node.id for part in gain for node in ast.walk(part) if isinstance(node, ast.Name)}
        return counter not in names_behind(self._attempt, others)


def _without(tree: ast.expr, name: str) -> list[ast.expr] | None:
    """The other terms of a sum that has `name` as a term."""
    match tree:
        case ast.Name(found) if found == name:
            return []
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            if (terms := _without(left, name)) is not None:
                return [*terms, right]
            if isinstance(sign, ast.Add) and (terms := _without(right, name)) is not None:
                return [left, *terms]
    return None
