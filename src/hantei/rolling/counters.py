"""Counters, carried from one roll of a check to the next."""

from hantei.rolling.checks import CheckRoll
from hantei.rules.attempt import Attempt


def carried_on(attempt: Attempt, roll: CheckRoll) -> Attempt:
    """The same check with the counters that this roll left. Named faces were for that roll alone."""
    counters, env = attempt.check.counters, roll.judgement.env
    if not counters and not attempt.picks:
        return attempt
    given = {name: value for name, value in attempt.given.items() if name not in attempt.picks}
    return Attempt(attempt.check, given | {name: env[counter.next] for name, counter in counters.items()})
