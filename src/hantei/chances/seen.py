"""Dice that are already on the table, dealt out to pools in the order in which they are rolled."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from hantei import limits
from hantei.errors import DiceError, impossible_face
from hantei.rules.attempt import Attempt
from hantei.rules.pools import Die, Handful
from hantei.words import Words

UNROLLED: Die = (0, 0)


class Hand(NamedTuple):
    """What is seen of one pool: the dice that have stopped, and those that are still to roll on."""

    stopped: tuple[Die, ...] = ()
    rolling: tuple[Die, ...] = ()


Hands = tuple[Hand, ...]
"""One for each pool of a check, or none at all if nothing is seen."""


def showing(faces: Sequence[int]) -> Hand:
    return Hand(tuple((face, face) for face in faces))


class Seen:
    """The seen faces that no pool has taken yet. It is true while there are any."""

    def __init__(self, faces: Sequence[int]) -> None:
        limits.DICE.check(len(faces))
        self._given = len(faces)
        self._left = deque(faces)

    def __len__(self) -> int:
        return len(self._left)

    def deal(self, attempt: Attempt) -> Hands:
        if not self._left and not attempt.picks:
            return ()
        hands = tuple(map(self._take, attempt.handfuls.values()))
        if attempt.picks:
            _check_picks(attempt, hands[0])
        return hands

    def finish(self) -> None:
        if self._left:
            given, used = self._given, self._given - len(self._left)
            raise DiceError(
                Words(
                    f"Too many dice: {given} seen, but this roll uses {used}.",
                    f"ダイスが多すぎます。見えている出目は{given}個ですが、使うのは{used}個です。",
                )
            )

    def _take(self, handful: Handful) -> Hand:
        stopped: list[Die] = []
        waiting: deque[Die] = deque([UNROLLED] * handful.count)
        while waiting and self._left:
            face = self._left.popleft()
            if type(face) is not int or not 1 <= face <= handful.sides:
                raise impossible_face(face, handful.sides)
            die, goes_on = after_face(handful, waiting.popleft(), face)
            (waiting if goes_on else stopped).append(die)
        return Hand(tuple(stopped), tuple(die for die in waiting if die != UNROLLED))


def after_face(handful: Handful, die: Die, face: int) -> tuple[Die, bool]:
    """A die after one more roll, and whether it rolls on."""
    worth, first = die
    carried = handful.rolls_on(face, worth)
    return (worth + face if carried is None else carried, first or face), carried is not None


def _check_picks(attempt: Attempt, hand: Hand) -> None:
    if len(hand.stopped) < next(iter(attempt.handfuls.values())).count:
        name = next(iter(attempt.picks))
        raise DiceError(
            Words(
                f"{name} names faces, so all the dice must be seen. Leave {name} out, or give the dice.",
                f"{attempt.check.label_of(name).ja}を指定するには、すべての出目が見えている必要があります。"
                "指定を外すか、出目を渡してください。",
            )
        )
    attempt.check_picks([face for _, face in hand.stopped])
