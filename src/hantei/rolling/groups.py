"""Rolling a check with several people. Sides roll in the order written."""

from collections.abc import Sequence
from typing import NamedTuple

from hantei import limits
from hantei.errors import RuleError
from hantei.rolling.checks import CheckRoll, judge, roll_check, throw_all
from hantei.rolling.dice import Dice
from hantei.rules.attempt import Attempt
from hantei.rules.check import HELP
from hantei.rules.groups import Assist, Contest, Rivalry
from hantei.words import Words


class Turn(NamedTuple):
    """One side's part in one round. A fixed side has no roll."""

    score: int
    faces: Sequence[int] = ()
    roll: CheckRoll | None = None


class AssistRoll(NamedTuple):
    """`turns` has the lead alone and then each helper; `helped` is the lead's roll with their help."""

    turns: Sequence[Turn]
    helped: CheckRoll


def roll_round(rivalry: Rivalry, sides: Sequence[Attempt | int], dice: Dice) -> list[Turn]:
    return [Turn(side) if isinstance(side, int) else _turn(side, rivalry.compare, dice) for side in sides]


def roll_until_decided(
    contest: Contest, sides: Sequence[Attempt | int], tie: str, dice: Dice
) -> list[list[Turn]]:
    rounds = [roll_round(contest, sides, dice)]
    while contest.winner(rounds[-1][0].score, rounds[-1][1].score, tie) is None:
        if not any(turn.faces for turn in rounds[-1]):
            raise RuleError(
                Words(
                    "These two sides can only tie, so a reroll would never end.",
                    "この両者は必ず同点になるため、振り直しても決着しません。",
                )
            )
        limits.ROUNDS.check(len(rounds) + 1)
        sides = [_carried_on(turn) for turn in rounds[-1]]
        rounds.append(roll_round(contest, sides, dice))
    return rounds


def roll_assist(assist: Assist, lead: Attempt, helpers: Sequence[Attempt], dice: Dice) -> AssistRoll:
    """`lead` is an attempt at the assist's `helped` check."""
    start = len(dice.faces)
    throws = throw_all(lead, dice)
    alone = Turn(0, dice.faces[start:], judge(lead, throws, ((HELP, 0),)))
    turns = [_turn(helper, assist.adds, dice) for helper in helpers]
    return AssistRoll([alone, *turns], judge(lead, throws, ((HELP, sum(turn.score for turn in turns)),)))


def _turn(attempt: Attempt, value: str, dice: Dice) -> Turn:
    start = len(dice.faces)
    roll = roll_check(attempt, dice)
    return Turn(int(roll.judgement.values[value]), dice.faces[start:], roll)


def _carried_on(turn: Turn) -> Attempt | int:
    """The side for the next round, with its counters wound on. Named faces were for the roll just made."""
    if turn.roll is None:
        return turn.score
    attempt, env = turn.roll.judgement.attempt, turn.roll.judgement.env
    if not attempt.check.counters and not attempt.picks:
        return attempt
    given = {name: value for name, value in attempt.given.items() if name not in attempt.picks}
    return Attempt(attempt.check, given | {name: env[it.next] for name, it in attempt.check.counters.items()})
