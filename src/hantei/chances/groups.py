"""The odds of checks with several people.

Besides a group's own values, `2.hits` asks about the `hits` of the second side as written, and
`winner.3` or `place.3` about the third side's entry in `winners` or `places`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from hantei.chances import cost, rivals
from hantei.chances.checks import check_odds, source_of, unknown_value
from hantei.chances.planner import Plan, Planner, Wanted
from hantei.chances.question import Budget, Chances, Question
from hantei.chances.seen import Hands, Seen
from hantei.chances.spread import Spread, branch, certain
from hantei.chances.sums import add
from hantei.chances.times import added_up, cannot_add
from hantei.errors import CommandError, RuleError
from hantei.rules.attempt import Attempt
from hantei.rules.check import HELP
from hantei.rules.groups import Assist, Contest, Ranking, Rivalry
from hantei.words import Words

Side = Attempt | int
"""A side that rolls, or the number of one that does not."""


class _Party:
    """The sides of one question. Sides with the same inputs are worked out once, over a whole grid."""

    def __init__(self, sides: Sequence[Side], question: Question) -> None:
        self.sides, self.question, self.budget = sides, question, question.budget
        self.stand_ins: dict[str, None] = {}
        self.carries_on = False
        """Whether anything asked so far rests on a counter."""
        self._hands: list[Hands] = []

    def deal(self, seen: Seen) -> None:
        self._hands = [() if isinstance(side, int) else seen.deal(side) for side in self.sides]

    def of(self, at: int, wanted: Wanted, helped: Callable[[], Spread[int]] | None = None) -> Spread[Any]:
        side = self.sides[at]
        if isinstance(side, int):
            return certain(side if isinstance(wanted, str) else (side,) * len(wanted))
        key = side.check, frozenset(side.given.items()), wanted, self._hands[at]
        known: tuple[Plan, Spread[Any]] | None = None if helped else self.question.sides.get(key)
        if known is None:
            planner = Planner(side, wanted, self.budget)
            plan = self._noted(planner.plan(side), side)
            added = helped() if helped and HELP in plan.needs else None
            spread = planner.spread(side, self._hands[at], added)
            if not helped:
                self.question.sides.put(key, (plan, spread), cost.holding(len(spread) + 50, spread.bits))
            return spread
        self._noted(known[0], side)
        return known[1]

    def _noted(self, plan: Plan, side: Attempt) -> Plan:
        self.stand_ins |= dict.fromkeys(plan.stand_ins)
        self.carries_on |= not plan.needs.isdisjoint(side.check.counters)
        if self.carries_on and self.question.times > 1:
            raise _counters_refused(self.question.of)
        return plan

    def scores(self, rivalry: Rivalry) -> list[Spread[int]]:
        name = rivalry.check.gives[rivalry.compare]
        return [self.of(at, name) for at in self.budget.paced(range(len(self.sides)))]

    def answer(self, once: Callable[[], Spread[Any]]) -> Chances:
        def dealt(seen: Seen) -> Spread[Any]:
            self.deal(seen)
            return once()

        return self.repeating(dealt)

    def repeating(self, once: Callable[[Seen], Spread[Any]]) -> Chances:
        spread = added_up(once, self.question)
        return spread.chances(tuple(self.stand_ins))

    def numbered(self, number: str, first: int = 1) -> int:
        """The index of the side that a question names by its number."""
        if number not in map(str, range(first, len(self.sides) + 1)):
            last = len(self.sides)
            raise CommandError(
                Words(
                    f"A side's number here is from {first} to {last}.",
                    f"ここで指定できる番号は{first}～{last}です。",
                )
            )
        return int(number) - 1

    def own_value(self, number: str, of: str, compare: str | None = None) -> tuple[int, str]:
        """The side and the name behind a question such as `2.hits`."""
        at = self.numbered(number)
        side = self.sides[at]
        if isinstance(side, int):
            if of != compare:
                raise unknown_value(of, [compare or ""])
            return at, of
        name = source_of(side.check, of)
        if self.question.times > 1 and isinstance(side.check.type_of(name), frozenset):
            raise cannot_add(of)
        return at, name

    def once_only(self) -> None:
        if self.question.times > 1:
            raise cannot_add(self.question.of)

    def alone(self, number: str, of: str, compare: str | None = None) -> Chances:
        """A value of one side, in which the others have no part."""
        at, name = self.own_value(number, of, compare)
        side = self.sides[at]
        if isinstance(side, Attempt) and not self.question.seen:
            return check_odds(side, replace(self.question, of=of))
        return self.answer(lambda: self.of(at, name))


def contest_odds(contest: Contest, sides: Sequence[Side], tie: str, question: Question) -> Chances:
    party, budget = _Party(sides, question), question.budget
    head, _, tail = question.of.partition(".")
    compare = contest.check.gives[contest.compare]
    if head.isdecimal() and tie != "reroll":
        return party.alone(head, tail, contest.compare)
    if head in ("winner", "winners"):
        party.once_only()
    if question.of == "winners" and len(sides) > 2:
        return party.answer(lambda: rivals.winners(contest, party.scores(contest), tie, budget))

    def one_round() -> Spread[Any]:
        if head.isdecimal():
            at, name = party.own_value(head, tail, contest.compare)
            return rivals.unless_level(
                contest, party.of(at, (compare, name)), party.of(1 - at, compare), budget
            )
        if head not in ("winner", "margin") or not (tail or len(sides) == 2):
            raise unknown_value(
                question.of, ["winner", "margin"] if len(sides) == 2 else ["winners", "winner.2"]
            )
        responder = party.numbered(tail or "2", first=2)
        decide = rivals.winner if head == "winner" else rivals.margin
        return decide(contest, party.of(0, compare), party.of(responder, compare), tie, budget)

    return party.repeating(lambda seen: _until_decided(party, one_round, seen))


def _until_decided(party: _Party, one_round: Callable[[], Spread[Any]], seen: Seen) -> Spread[Any]:
    """The outcome of the first round that is not None. Seen dice go on into later rounds."""
    while True:
        before = len(seen)
        party.deal(seen)
        spread = one_round()
        if None not in spread.weights:
            return spread
        if party.carries_on:
            raise _counters_refused(party.question.of)
        if len(seen) == before:
            return _given_decided(spread)
        if not seen:
            break
    afresh = _until_decided(party, one_round, seen)
    return branch(spread, lambda outcome: afresh if outcome is None else certain(outcome), party.budget)


def _given_decided(spread: Spread[Any]) -> Spread[Any]:
    decided = {outcome: weight for outcome, weight in spread.weights.items() if outcome is not None}
    if spread.weights[None] == spread.total:
        raise RuleError(
            Words(
                "These sides can only tie, so a reroll would never end. Choose another tie rule.",
                "この組み合わせは必ず同点になるため、振り直しが終わりません。同点の扱いを変えてください。",
            )
        )
    return Spread(decided, spread.total - spread.weights[None], spread.depth)


def ranking_odds(ranking: Ranking, sides: Sequence[Side], question: Question) -> Chances:
    party, budget = _Party(sides, question), question.budget
    head, _, tail = question.of.partition(".")
    if head.isdecimal():
        return party.alone(head, tail, ranking.compare)
    if question.of != "places" and head != "place":
        raise unknown_value(question.of, ["places", "place.1"])
    party.once_only()

    def once() -> Spread[Any]:
        scores = party.scores(ranking)
        if head == "places":
            return rivals.places(ranking, scores, budget)
        return rivals.place(ranking, scores.pop(party.numbered(tail)), scores, budget)

    return party.answer(once)


def assist_odds(assist: Assist, lead: Attempt, helpers: Sequence[Attempt], question: Question) -> Chances:
    party = _Party([lead, *helpers], question)
    head, _, tail = question.of.partition(".")
    if head.isdecimal() and head != "1":
        return party.alone(head, tail)
    _, name = party.own_value("1", tail if head == "1" else question.of)

    def helped() -> Spread[int]:
        return _sum(
            [party.of(at, assist.helper.gives[assist.adds]) for at in range(1, len(helpers) + 1)],
            party.budget,
        )

    return party.answer(lambda: party.of(0, name, helped))


def _sum(parts: Sequence[Spread[int]], budget: Budget) -> Spread[int]:
    total = certain(0)
    for part in budget.paced(parts, growing=True):
        total = add(total, part, budget)
    return total


def _counters_refused(of: str) -> CommandError:
    return CommandError(
        Words(
            f"'{of}' rests on a counter, which is not followed over repeats or rerolls with several people. "
            "Ask about that person's check alone.",
            f"「{of}」はカウンターに左右されるため、複数人の判定の繰り返しや振り直しでは確率を求められません。"
            "1人の判定として計算してください。",
        )
    )
