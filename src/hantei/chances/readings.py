"""The joint spread of some readings of one pool, by the kernel that suits their shape."""

from collections.abc import Sequence

from msgspec.structs import replace

from hantei.chances import cost, tallies
from hantei.chances.keeps import Rung, kept_sum
from hantei.chances.ladder import Ladder, Scores, build_ladder, is_dense
from hantei.chances.question import Budget
from hantei.chances.seen import Hand
from hantei.chances.spread import Spread, certain
from hantei.chances.walk import Walk
from hantei.formula import Env
from hantei.rules.pools import Kind, Reader, Reading


def read_pool(readers: Sequence[Reader], hand: Hand, known: Env, budget: Budget) -> Spread[Scores]:
    count = readers[0].handful.count
    if len(hand.stopped) == count:
        scoring = cost.evaluating(reader.reading.score for reader in readers)
        budget.spend(count * (scoring + len(readers) * cost.CALL))
        ranked = sorted(hand.stopped)
        return certain(tuple([reader.read(ranked) for reader in readers]))
    readings = [reader.reading for reader in readers]
    windows = [range(count)[reader.ranks] for reader in readers]
    whole = all(len(window) == count for window in windows)
    highest_first = any(window.start for window in windows)
    if highest_first:
        windows = [range(count - window.stop, count - window.start) for window in windows]
    ranked_matters = not whole or any(reading.kind.startswith("set") for reading in readings)
    ladder = build_ladder(readers, hand, known, budget, highest_first=highest_first, ranked=ranked_matters)
    bits = sum(batch.dice * batch.total.bit_length() for batch in ladder.batches)
    budget.spend(cost.multiplying(bits / 2, bits / 2))
    for at, column in enumerate(zip(*ladder.scores, strict=True)):
        if kind := _as_extreme(readings[at], windows[at], count, column):
            readings[at], windows[at] = replace(readings[at], kind=kind), range(count)
    whole = all(len(window) == count for window in windows)
    spread = _kept(readings, windows[0], whole, ladder, budget)
    if spread is None and whole and tallies.suits(readings, ladder):
        spread = tallies.tally(readings, ladder, budget)
    if spread is None:
        spread = Walk(readings, windows, ladder, budget).spread()
    return Spread(spread.weights, spread.total, ladder.depth)


def _as_extreme(reading: Reading, window: range, count: int, scores: Sequence[int]) -> Kind | None:
    """`max` or `min`, if the reading of some dice is that of them all: the best die's worth, say."""
    if not 0 < len(window) < count or reading.cap is not None or reading.kind not in ("tally", "max", "min"):
        return None
    inward = [*scores] if window.start == 0 else [*reversed(scores)]
    kind: Kind = "max" if inward[0] > inward[-1] else "min"
    is_the_end_die = reading.kind == kind or len(window) == 1
    return kind if is_the_end_die and inward == sorted(inward, reverse=kind == "max") else None


def _kept(
    readings: Sequence[Reading], window: range, whole: bool, ladder: Ladder, budget: Budget
) -> Spread[Scores] | None:
    """A lone kept sum, or a lone highest or lowest score, which is the sum of one kept die."""
    if len(readings) > 1 or len(ladder.batches) > 1:
        return None
    (reading,), (batch,) = readings, ladder.batches
    scores = [score for (score,) in ladder.scores]
    rungs, keep = [*map(Rung, scores, batch.weights, ladder.seen)], len(window)
    if whole and reading.kind in ("max", "min"):
        rungs, keep = sorted(rungs, reverse=reading.kind == "max"), 1
    elif whole or reading.kind != "tally" or reading.cap is not None or not (keep == 1 or is_dense(scores)):
        return None
    return kept_sum(rungs, batch.total, batch.dice, keep, budget).map(lambda total: (total,), budget)
