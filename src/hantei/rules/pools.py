"""Pools and their readings: first as the rules state them, then with the inputs filled in."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from hantei import limits
from hantei.errors import RuleError
from hantei.formula import Env, Formula
from hantei.words import Words

Die = tuple[int, int]
"""A finished die: its worth with any dice added to it, then its first face. Dice rank in this order."""

Kind = Literal["tally", "max", "min", "set_size", "set_face", "sets"]

_MOST_REMEMBERED = 256  # commands are cached, and must stay small


class Keep(Struct, frozen=True):
    count: Formula
    lowest: Formula


class RollOn(Struct, frozen=True):
    """A die is rolled again and added to `when` this holds; the face then counts as `counts_as`."""

    when: Formula
    counts_as: Formula


class Pool(Struct, frozen=True, eq=False):
    name: str
    label: Words | None
    dice: Formula
    sides: Formula
    keep: Keep | None = None
    roll_on: RollOn | None = None

    @property
    def formulas(self) -> list[Formula]:
        keep = (self.keep.count, self.keep.lowest) if self.keep else ()
        roll_on = (self.roll_on.when, self.roll_on.counts_as) if self.roll_on else ()
        return [self.dice, self.sides, *keep, *roll_on]


class Reading(Struct, frozen=True, eq=False, kw_only=True):
    """One number taken from a pool, whatever the order of its dice.

    Each die that `keep` lets through gets a `score`. A `tally` adds the scores up, to at most `cap`
    (a capped tally counts, so its scores are 0 or 1). `max` and `min` take one score. The rest look
    at sets of equal scores, largest and then highest first: the size or score of the `nth`, or how
    many `sets` hold `nth` dice or more. With nothing to read, a reading is 0.
    """

    name: str
    pool: str
    kind: Kind
    score: Formula
    cap: int | None = None
    nth: int = 1
    keep: Keep | None = None
    label: Words | None = None

    @property
    def formulas(self) -> list[Formula]:
        return [self.score, *((self.keep.count, self.keep.lowest) if self.keep else ())]


def _ranks(keep: Keep | None, count: int, known: Env) -> slice:
    """The places, among `count` sorted dice, of those kept."""
    kept = count if keep is None else min(count, max(0, keep.count.evaluate(known)))
    return slice(0, kept) if keep and keep.lowest.evaluate(known) else slice(count - kept, count)


class Handful:
    """A pool with its inputs filled in: `count` dice of `sides`, of which the ranks `kept` count."""

    def __init__(self, pool: Pool, known: Env) -> None:
        self.pool = pool
        self.count: int = max(0, pool.dice.evaluate(known))
        self.sides: int = pool.sides.evaluate(known)
        limits.DICE.check(self.count)
        limits.SIDES.check(self.sides)
        if self.sides < 1:
            raise RuleError(
                Words(f"A die cannot have {self.sides} sides.", f"{self.sides}面のダイスは振れません。")
            )
        self.kept = _ranks(pool.keep, self.count, known)
        self._known = known
        self._carries: dict[tuple[int, int], int | None] = {}

    def rolls_on(self, face: int, carried: int) -> int | None:
        """What a die carries into its next roll after this face, or None if it stops here.

        A die that stops is worth `carried + face`.
        """
        roll_on = self.pool.roll_on
        if roll_on is None:
            return None
        if (face, carried) in self._carries:
            return self._carries[face, carried]
        env = {**self._known, "face": face, "die": carried + face}
        carries = carried + roll_on.counts_as.evaluate(env) if roll_on.when.evaluate(env) else None
        if len(self._carries) < _MOST_REMEMBERED:
            self._carries[face, carried] = carries
        return carries


class _Scores(dict[Die, int]):
    """Each die's score, worked out when first asked for."""

    def __init__(self, formula: Formula, known: Env) -> None:
        self._formula, self._known = formula, known

    def __missing__(self, die: Die) -> int:
        score: int = self._formula.evaluate({**self._known, "die": die[0], "face": die[1]})
        if len(self) < _MOST_REMEMBERED:
            self[die] = score
        return score


class Reader:
    """A reading with its inputs filled in. It sees the dice of `ranks` in its sorted pool."""

    def __init__(self, reading: Reading, handful: Handful, known: Env) -> None:
        self.reading = reading
        self.handful = handful
        self.ranks = _ranks(reading.keep, handful.count, known)
        self.score: Callable[[Die], int] = _Scores(reading.score, known).__getitem__

    def read(self, ranked: Sequence[Die]) -> int:
        reading, scores = self.reading, map(self.score, ranked[self.ranks])
        match reading.kind:
            case "tally":
                return sum(scores) if reading.cap is None else min(reading.cap, sum(scores))
            case "max":
                return max(scores, default=0)
            case "min":
                return min(scores, default=0)
        return read_sets(reading, [(size, score) for score, size in Counter(scores).items()])


def read_sets(reading: Reading, sets: Sequence[tuple[int, int]]) -> int:
    """A reading of matching sets, from each set's size and score."""
    if reading.kind == "sets":
        return sum(size >= reading.nth for size, _ in sets)
    if len(sets) < reading.nth:
        return 0
    size, score = sorted(sets)[-reading.nth]
    return size if reading.kind == "set_size" else score
