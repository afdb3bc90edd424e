"""Throwing a pool: all its dice at once, and then the added dice round by round."""

from collections.abc import Sequence
from typing import NamedTuple

from hantei.rolling.dice import Dice
from hantei.rules.pools import Die, Handful


class Throw(NamedTuple):
    """A pool as it fell. `added` holds, by a die's place, the faces that were rolled on to it."""

    handful: Handful
    faces: Sequence[int]
    added: dict[int, list[int]]
    ranked: tuple[Die, ...]


def throw(handful: Handful, dice: Dice) -> Throw:
    faces = dice.roll(handful.count, handful.sides)
    added: dict[int, list[int]] = {}
    worths = faces if handful.pool.roll_on is None else _roll_on(handful, faces, added, dice)
    return Throw(handful, faces, added, tuple(sorted(zip(worths, faces, strict=True))))


def _roll_on(handful: Handful, faces: list[int], added: dict[int, list[int]], dice: Dice) -> list[int]:
    worths = faces.copy()
    goes_on = {face: handful.rolls_on(face, 0) for face in set(faces)}
    rolling = [(place, carried) for place, face in enumerate(faces) if (carried := goes_on[face]) is not None]
    while rolling:
        this_round, rolling = rolling, []
        for (place, carried), face in zip(this_round, dice.roll(len(this_round), handful.sides), strict=True):
            added.setdefault(place, []).append(face)
            worths[place] = carried + face
            if (further := handful.rolls_on(face, carried)) is not None:
                rolling.append((place, further))
    return worths
