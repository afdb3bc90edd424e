"""The odds of B, R and U."""

from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from math import inf, log, log2

from hantei.chances import cost
from hantei.chances.keeps import extreme
from hantei.chances.question import Budget
from hantei.chances.rollon import NEGLIGIBLE, rolled_on
from hantei.chances.spread import Spread, certain, die
from hantei.chances.sums import repeated, shifted
from hantei.commands.common.odds.parts import Seen, added, higher
from hantei.commands.common.parser import Comparison
from hantei.commands.common.separate import AddedDice, Count, Handful, RollOn


def _separate(
    of: str, known: list[int], unknown: Counter[int], one: Callable[[int], Spread[int]], budget: Budget
) -> Spread[int]:
    """The highest or the sum of `known` scores and of `unknown` dice, counted by size. `one` scores a die."""
    dice = [(one(sides), count) for sides, count in unknown.items() if count]
    if of != "highest":
        return added([certain(sum(known)), *(repeated(*each, budget) for each in dice)], budget)
    best = certain(max(known, default=0))
    for scores, count in dice:
        best = higher(best, extreme(scores, count, budget), budget)
    return best


def _foresee_rolling_on(
    dice: Counter[int], again: Comparison, score: Callable[[int], int], budget: Budget, most: float = inf
) -> None:
    """Refuse at once dice that roll on too readily to be followed. One stops when its score passes `most`."""
    seconds = 0.0
    for sides in +dice:
        seconds += sides * cost.CALL
        scores = [score(face) for face in range(1, sides + 1) if again.holds(face)]
        if scores:
            rolls = min(log(NEGLIGIBLE) / log(sides / len(scores)), max(most, 0) / max(min(scores), 1))
            states = rolls * max(min(rolls * (max(scores) - min(scores)), most) / 4, 1)
            bits = rolls * log2(sides) / 2
            seconds += states * sides * (2 * cost.CALL + cost.adding(bits))
            budget.foresee(seconds, cost.holding(states, bits))


def _score(command: Count | AddedDice | RollOn, of: str, modifier: int = 0) -> Callable[[int], int]:
    """What one die's number adds to the value `of`."""
    comparison = command.comparison
    if comparison and of == "successes":
        return lambda number: int(comparison.holds(number + modifier))
    return int


def count_spread(command: Count, of: str, seen: Seen, budget: Budget) -> Spread[int]:
    score = _score(command, of)
    known: list[int] = []
    unknown: Counter[int] = Counter()
    for count, sides in command.handfuls:
        faces = seen.take(count)
        known += map(score, faces)
        unknown[sides] += count - len(faces)
    return _separate(of, known, unknown, lambda sides: die(sides).map(score, budget), budget)


def added_dice_spread(command: AddedDice, of: str, seen: Seen, budget: Budget) -> Spread[int]:
    score, waiting = _score(command, of), deque(command.handfuls)
    known: list[int] = []
    unknown: Counter[int] = Counter()
    while waiting:
        count, sides = waiting.popleft()
        faces = seen.take(count)
        known += map(score, faces)
        unknown[sides] += count - len(faces)
        if earned := command.again.count(faces):
            waiting.append(Handful(earned, sides))

    def step(so_far: int, face: int) -> tuple[int, bool]:
        return so_far + score(face), command.again.holds(face)

    _foresee_rolling_on(unknown, command.again, score, budget)
    return _separate(
        of, known, unknown, lambda sides: rolled_on(0, sides, step, budget, each=3 * cost.CALL), budget
    )


def roll_on_spread(command: RollOn, of: str, seen: Seen, budget: Budget) -> Spread[int]:
    score = _score(command, of, command.modifier)
    # A sum only grows, so once past the target its verdict is settled and nothing need be left over.
    settled = inf
    if command.comparison and of == "successes":
        settled = command.comparison.target - command.modifier
    sizes = Counter(sides for count, sides in command.handfuls if count)
    _foresee_rolling_on(sizes, Comparison(">=", command.threshold), int, budget, settled)

    def step(so_far: int, face: int) -> tuple[int, bool]:
        return so_far + face, face >= command.threshold and so_far + face <= settled

    def one(start: int, sides: int) -> Spread[int]:
        return rolled_on(start, sides, step, budget, may_end=settled < inf).map(score, budget)

    known: list[int] = []
    unknown: Counter[int] = Counter()
    begun = certain(0)
    for count, sides in command.handfuls:
        unknown[sides] += count
        so_far = 0
        while count and (faces := seen.take(1)):
            so_far += faces[0]
            if faces[0] < command.threshold:
                known.append(score(so_far))
                count, so_far = count - 1, 0
                unknown[sides] -= 1
        if so_far:
            begun = one(so_far, sides)
            unknown[sides] -= 1
    rest = _separate(of, known, unknown, partial(one, 0), budget)
    result = higher(begun, rest, budget) if of == "highest" else added([begun, rest], budget)
    return result if of == "successes" else shifted(result, command.modifier)
