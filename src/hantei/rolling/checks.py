"""Rolling one check: throw its pools, take the readings, and note which rules decided."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hantei.formula import Formula, Watched
from hantei.rolling.dice import Dice
from hantei.rolling.pools import Throw, throw
from hantei.rules.attempt import Attempt
from hantei.rules.pools import Die

Late = tuple[tuple[str, int], ...]
"""Numbers from outside the check, by name: what helpers add, or a hidden check's chance."""

_FEW_DICE = 7


class Judgement:
    """What the rules make of some dice."""

    def __init__(self, attempt: Attempt, readings: Sequence[int], late: Late) -> None:
        self.attempt = attempt
        self.env = env = attempt.judge(dict([*zip(attempt.readers, readings, strict=True), *late]))
        self.values = {name: env[source] for name, source in attempt.check.gives.items()}
        self.stand_ins = attempt.stand_ins(self.consulted()) if attempt.check.has_stand_ins else ()
        self.success, self.critical, self.fumble = (
            env.get(flag) is True for flag in ("success", "critical", "fumble")
        )
        self.failure = env.get("failure", env.get("success") is False) is True

    def consulted(self) -> set[str]:
        """All the names that the results rested on."""
        return self.attempt.needs(self.attempt.check.gives.values(), self._looked_at)

    def _looked_at(self, formula: Formula) -> Iterable[str]:
        formula.evaluate(watched := Watched(self.env))
        return watched.read


# Any pool gives the same readings again and again, and a small one the very same dice.
_of_readings = lru_cache(maxsize=2048)(Judgement)


def _of_dice(attempt: Attempt, ranked: Sequence[Sequence[Die]], late: Late) -> Judgement:
    pools = dict(zip(attempt.handfuls, ranked, strict=True))
    readings = [reader.read(pools[reader.reading.pool]) for reader in attempt.readers.values()]
    return _of_readings(attempt, tuple(readings), late)


_of_few_dice = lru_cache(maxsize=2048)(_of_dice)


class CheckRoll(NamedTuple):
    throws: Sequence[Throw]
    judgement: Judgement


def throw_all(attempt: Attempt, dice: Dice) -> list[Throw]:
    throws = [throw(handful, dice) for handful in attempt.handfuls.values()]
    if attempt.picks:
        attempt.check_picks(throws[0].faces)
    return throws


def judge(attempt: Attempt, throws: Sequence[Throw], late: Late = ()) -> CheckRoll:
    ranked = tuple([thrown.ranked for thrown in throws])
    few = sum(map(len, ranked)) <= _FEW_DICE
    return CheckRoll(throws, (_of_few_dice if few else _of_dice)(attempt, ranked, late))


def roll_check(attempt: Attempt, dice: Dice) -> CheckRoll:
    return judge(attempt, throw_all(attempt, dice))
