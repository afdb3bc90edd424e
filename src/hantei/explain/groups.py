"""The words for a check with several people."""

from collections.abc import Sequence

from hantei.explain.account import account
from hantei.explain.line import THEN, dice_text, labelled, segments
from hantei.rolling.groups import AssistRoll, Turn
from hantei.rules.groups import Contest, Rivalry
from hantei.words import Lang, Words

_ROUNDS_SHOWN = 4
_TIED = Words("tie", "同点")
LEAD, HELPER = Words("lead", "行動者"), Words("helper", "協力者")


def side_name(number: int) -> Words:
    return Words(f"side {number}", f"{number}番")


def turn_text(rivalry: Rivalry, turn: Turn, lang: Lang) -> str:
    """A side's dice and score, and its counters, which it needs for its next command."""
    check = rivalry.check
    score = labelled(check, check.gives[rivalry.compare], turn.score, lang)
    if turn.roll is None:
        return score
    env = turn.roll.judgement.env
    counters = [labelled(check, counter.next, env[counter.next], lang) for counter in check.counters.values()]
    return f"{dice_text(turn.roll, lang)} {score}" + (f" ({', '.join(counters)})" if counters else "")


def rounds_text(rivalry: Rivalry, rounds: Sequence[Sequence[Turn]], lang: Lang) -> str:
    shown = [
        " vs ".join(turn_text(rivalry, turn, lang) for turn in turns) for turns in rounds[-_ROUNDS_SHOWN:]
    ]
    earlier = len(rounds) - len(shown)
    skipped = [Words(f"{earlier} earlier ties", f"同点{earlier}回")[lang]] if earlier else []
    return THEN.join([*skipped, f"{THEN}{_TIED[lang]}{THEN}".join(shown)])


def bout(contest: Contest, first: int, second: int, tie: str, responder: int = 2) -> Words:
    """Who won between the first side and one responder, and why."""
    winner = contest.winner(first, second, tie)
    if winner is None:
        return Words("tie: roll again", "同点のため振り直し")
    if contest.has_lost(max(first, second)):
        return Words("both lose", "両者とも敗北")
    if not winner:
        return Words("draw", "引き分け")
    wins = side_name(1 if winner == 1 else responder) + Words(" wins", "の勝ち")
    if first == second:
        rule = (contest.tie.scale or {})[tie]
        return wins + Words(f" (tie: {rule.en})", f" (同点は{rule.ja})")
    margin = contest.margin(first, second)
    return wins + Words(f" by {margin}", f" (差{margin})")


def bouts(contest: Contest, scores: Sequence[int], tie: str, lang: Lang) -> str:
    first, *responders = scores
    if len(responders) == 1:
        return bout(contest, first, responders[0], tie)[lang]
    return " / ".join(
        f"1 vs {number}: {bout(contest, first, score, tie, number)[lang]}"
        for number, score in enumerate(responders, 2)
    )


def places_text(places: Sequence[int], lang: Lang) -> str:
    def place(rank: int) -> Words:
        return Words(f"place {rank}", f"{rank}位") if rank else Words("lost", "敗北")

    return " / ".join(
        f"{side_name(number)[lang]}: {place(rank)[lang]}" for number, rank in enumerate(places, 1)
    )


def assist_text(roll: AssistRoll, lang: Lang) -> str:
    helpers = (
        f"{HELPER[lang]} {dice_text(turn.roll, lang)} {turn.score:+}" for turn in roll.turns[1:] if turn.roll
    )
    dice = " / ".join([f"{LEAD[lang]} {dice_text(roll.helped, lang)}", *helpers])
    return THEN.join([dice, *segments(roll.helped.judgement, lang)])


def turn_account(name: str, turn: Turn, lang: Lang) -> list[str]:
    if turn.roll is None:
        return [f"{name}: " + Words(f"{turn.score}, with no roll", f"{turn.score}（判定なし）")[lang]]
    return [f"{name}:", *(f"  {step}" for step in account(turn.roll, lang))]


def rounds_account(rounds: Sequence[Sequence[Turn]], lang: Lang) -> list[str]:
    steps = []
    for count, turns in enumerate(rounds, 1):
        when = Words(f", round {count}", f"（{count}回目）")[lang] if len(rounds) > 1 else ""
        for number, turn in enumerate(turns, 1):
            steps += turn_account(side_name(number)[lang] + when, turn, lang)
    return steps


def assist_account(roll: AssistRoll, lang: Lang) -> list[str]:
    steps = []
    for number, turn in enumerate(roll.turns[1:], 1):
        steps += turn_account(f"{HELPER[lang]} {number}", turn, lang)
    return steps + turn_account(LEAD[lang], Turn(0, roll=roll.helped), lang)
