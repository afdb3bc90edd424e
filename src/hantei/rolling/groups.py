"""Rolling a check with several people. Sides roll in the order written."""

from collections.abc import Sequence
from typing import NamedTuple

from hantei import limits
from hantei.errors import RuleError
from hantei.rolling.checks import CheckRoll, judge, roll_check, throw_all
from hantei.rolling.counters import carried_on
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
        sides = [carried_on(it.roll.judgement.attempt, it.roll) if it.roll else it.score for it in rounds[-1]]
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
