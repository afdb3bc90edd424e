"""Contests, rankings and assists, as commands."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from hantei.chances.question import Chances, Outcome, Question
from hantei.commands.command import Measure, Verdict
from hantei.commands.own.check import CheckCommand, CheckVerdict, OwnCommand, measures_of, require_given_dice
from hantei.errors import CommandError
from hantei.explain import groups as explain
from hantei.explain.conditions import assignment, assignments, call_of
from hantei.explain.line import THEN, marked
from hantei.rolling.dice import Dice
from hantei.rolling.groups import AssistRoll, Turn, roll_assist, roll_round, roll_until_decided
from hantei.rules.attempt import Attempt
from hantei.rules.groups import Assist, Contest, Ranking
from hantei.words import Lang, Words

Entrant = CheckCommand | int
"""A side of a check: someone who rolls, or a fixed number."""


class _FixedVerdict(Verdict):
    def __init__(self, rivalry: Contest | Ranking, turn: Turn) -> None:
        self._rivalry, self._turn = rivalry, turn
        self.values = {rivalry.compare: turn.score}

    def line(self, lang: Lang) -> str:
        return explain.turn_text(self._rivalry, self._turn, lang)


def _stand_ins(turns: Sequence[Turn]) -> list[str]:
    return [*dict.fromkeys(name for turn in turns if turn.roll for name in turn.roll.judgement.stand_ins)]


class _RivalryVerdict(Verdict):
    def __init__(self, command: "RivalryCommand", rounds: Sequence[Sequence[Turn]]) -> None:
        self._command, self._rounds = command, rounds
        self._scores = [turn.score for turn in rounds[-1]]
        self.values = command.results(self._scores)
        self.stand_ins = _stand_ins([turn for turns in rounds for turn in turns])
        self.sides = [
            ([face for turn in turns for face in turn.faces], self._side(side, turns[-1]))
            for side, turns in zip(command.sides, zip(*rounds, strict=True), strict=True)
        ]

    def _side(self, side: Entrant, turn: Turn) -> Verdict:
        if isinstance(side, int) or turn.roll is None:
            return _FixedVerdict(self._command.procedure, turn)
        return CheckVerdict(side, turn.roll)

    def line(self, lang: Lang) -> str:
        command = self._command
        rounds = explain.rounds_text(command.procedure, self._rounds, lang)
        said = THEN.join([f"({command.conditions[lang]})", rounds, command.decision(self._scores, lang)])
        return marked(said, self.stand_ins, lang)

    def account(self, lang: Lang) -> list[str]:
        return [*explain.rounds_account(self._rounds, lang), self._command.decision(self._scores, lang)]


class GroupCommand(OwnCommand):
    sides: Sequence[Entrant]

    def _side_measures(self, first: int = 1) -> dict[str, Measure]:
        """`2.hits` is the second side's own `hits`."""
        return {
            f"{number}.{name}": replace(it, label=explain.side_name(number) + Words(": ", "の") + it.label)
            for number, side in enumerate(self.sides, 1)
            if number >= first and not isinstance(side, int)
            for name, it in side.measures.items()
            if name in side.attempt.check.gives
        }


class RivalryCommand(GroupCommand):
    procedure: Contest | Ranking

    def __init__(self, procedure: Contest | Ranking, sides: Sequence[Entrant]) -> None:
        self.procedure, self.sides = procedure, sides
        self._attempts = [side if isinstance(side, int) else side.attempt for side in sides]

    @abstractmethod
    def results(self, scores: Sequence[int]) -> dict[str, Outcome]: ...

    @abstractmethod
    def decision(self, scores: Sequence[int], lang: Lang) -> str: ...

    def _rounds(self, dice: Dice) -> Sequence[Sequence[Turn]]:
        return [roll_round(self.procedure, self._attempts, dice)]

    def _sides_after(self, verdict: Verdict) -> list[Entrant]:
        pairs = zip(self.sides, verdict.sides, strict=True)
        return [side if isinstance(side, int) else side.after(own) for side, (_, own) in pairs]

    def roll(self, dice: Dice) -> Verdict:
        require_given_dice([side for side in self._attempts if isinstance(side, Attempt)], dice)
        return _RivalryVerdict(self, self._rounds(dice))

    def typed(self, lang: Lang) -> str:
        sides = (self._typed_side(side, lang) for side in self.sides)
        return f"{call_of(self.procedure, lang)} {' vs '.join(sides)}"

    def _typed_side(self, side: Entrant, lang: Lang) -> str:
        if isinstance(side, CheckCommand):
            return " ".join(assignments(side.attempt, side.traits, lang))
        assert self.procedure.fixed
        return assignment(self.procedure.fixed, side, lang)


class ContestCommand(RivalryCommand):
    """With `one_round`, a tie that would be rerolled is reported instead, as the value `again`."""

    procedure: Contest

    def __init__(
        self, procedure: Contest, sides: Sequence[Entrant], tie: str, one_round: bool = False
    ) -> None:
        super().__init__(procedure, sides)
        self.tie, self.one_round = tie, one_round
        if len(sides) > 2 and not procedure.many:
            raise CommandError(
                Words(
                    f"{procedure.name} is between two sides, but {len(sides)} are given.",
                    f"{procedure.label.ja}は2人で行います（{len(sides)}人が指定されました）。",
                )
            )
        if len(sides) > 2 and tie == "reroll":
            raise CommandError(
                Words(
                    "With several responders everyone rolls once, so a tie cannot be rerolled.",
                    "対応側が複数のときは全員が1回だけ振るため、同点の振り直しは選べません。",
                )
            )

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        winner = Words("winner", "勝者")
        if len(self.sides) == 2:
            own = {"winner": Measure(winner, over_rolls="none"), "margin": Measure(Words("margin", "差"))}
        else:
            own = {"winners": Measure(Words("winners", "それぞれの勝者"), over_rolls="none")}
            for number in range(2, len(self.sides) + 1):
                own[f"winner.{number}"] = Measure(winner + Words.same(f" (1 vs {number})"), over_rolls="none")
        return own | self._side_measures()

    def results(self, scores: Sequence[int]) -> dict[str, Outcome]:
        winners = [self.procedure.winner(scores[0], score, self.tie) for score in scores[1:]]
        if len(winners) > 1:
            return {"winners": tuple(winner or 0 for winner in winners)}
        results: dict[str, Outcome] = {"winner": winners[0] or 0, "margin": self.procedure.margin(*scores)}
        return results | {"again": winners[0] is None} if self.one_round else results

    def decision(self, scores: Sequence[int], lang: Lang) -> str:
        return explain.bouts(self.procedure, scores, self.tie, lang)

    def _rounds(self, dice: Dice) -> Sequence[Sequence[Turn]]:
        if self.one_round:
            return super()._rounds(dice)
        return roll_until_decided(self.procedure, self._attempts, self.tie, dice)

    def typed(self, lang: Lang) -> str:
        tie = self.procedure.tie
        return super().typed(lang) + (
            "" if self.tie == tie.default else f" {assignment(tie, self.tie, lang)}"
        )

    def after(self, verdict: Verdict) -> "ContestCommand":
        return ContestCommand(self.procedure, self._sides_after(verdict), self.tie, self.one_round)

    def odds(self, question: Question) -> Chances:
        from hantei.chances.groups import contest_odds

        return contest_odds(self.procedure, self._attempts, self.tie, question)


class RankingCommand(RivalryCommand):
    procedure: Ranking

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        places = {
            f"place.{number}": Measure(
                explain.side_name(number) + Words(": place", "の順位"), over_rolls="none"
            )
            for number in range(1, len(self.sides) + 1)
        }
        return (
            {"places": Measure(Words("places", "順位"), over_rolls="none")} | places | self._side_measures()
        )

    def results(self, scores: Sequence[int]) -> dict[str, Outcome]:
        return {"places": self.procedure.places(scores)}

    def decision(self, scores: Sequence[int], lang: Lang) -> str:
        return explain.places_text(self.procedure.places(scores), lang)

    def after(self, verdict: Verdict) -> "RankingCommand":
        return RankingCommand(self.procedure, self._sides_after(verdict))

    def odds(self, question: Question) -> Chances:
        from hantei.chances.groups import ranking_odds

        return ranking_odds(self.procedure, self._attempts, question)


class _AssistVerdict(CheckVerdict):
    def __init__(self, command: "AssistCommand", roll: AssistRoll) -> None:
        super().__init__(command, roll.helped)
        self._assisted = roll
        self.stand_ins = _stand_ins([Turn(0, roll=roll.helped), *roll.turns[1:]])
        self.sides = [
            (turn.faces, CheckVerdict(side, turn.roll))
            for side, turn in zip(command.sides, roll.turns, strict=True)
            if turn.roll
        ]

    def line(self, lang: Lang) -> str:
        said = f"({self._command.conditions[lang]}){THEN}{explain.assist_text(self._assisted, lang)}"
        return marked(said, self.stand_ins, lang)

    def account(self, lang: Lang) -> list[str]:
        return explain.assist_account(self._assisted, lang)


class AssistCommand(GroupCommand):
    procedure: Assist
    sides: Sequence[CheckCommand]

    def __init__(self, procedure: Assist, sides: Sequence[CheckCommand]) -> None:
        self.procedure, self.sides = procedure, sides
        self._lead = Attempt(procedure.helped, sides[0].attempt.given)
        self._helpers = [side.attempt for side in sides[1:]]

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        return measures_of(self.procedure.helped) | self._side_measures(first=2)

    def typed(self, lang: Lang) -> str:
        sides = (" ".join(assignments(side.attempt, side.traits, lang)) for side in self.sides)
        return f"{call_of(self.procedure, lang)} {' with '.join(sides)}"

    def roll(self, dice: Dice) -> Verdict:
        require_given_dice([self._lead, *self._helpers], dice)
        return _AssistVerdict(self, roll_assist(self.procedure, self._lead, self._helpers, dice))

    def after(self, verdict: Verdict) -> "AssistCommand":
        verdicts = [verdict, *(own for _, own in verdict.sides[1:])]
        return AssistCommand(self.procedure, [*map(CheckCommand.after, self.sides, verdicts)])

    def odds(self, question: Question) -> Chances:
        from hantei.chances.groups import assist_odds

        return assist_odds(self.procedure, self._lead, self._helpers, question)
