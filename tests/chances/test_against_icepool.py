"""The three games, modelled again in icepool from their rule texts and rulings."""

from fractions import Fraction
from functools import cache

import pytest
from icepool import Die, Reroll, d6
from icepool import map as joint

import hantei

dq, ryu, smr = map(hantei.game, ("dq", "ryu", "smr"))


def odds_of(die):
    return {value: Fraction(weight, die.denominator()) for value, weight in die.items() if weight}


def assert_each(prepared, model, names):
    for at, name in enumerate(names):
        assert dict(prepared.odds(name)) == odds_of(model.marginals[at]), name


@cache
def rolls(count):
    return d6.pool(count).expand()


OUTCOMES = {
    "none": ["great", "success", "success", "fair", "failure"],
    "C": ["great", "success", "success", "failure", "failure"],
    "B": ["great", "success", "failure", "failure", "failure"],
    "A": ["success", "failure", "failure", "failure", "failure"],
}


def dq_luck(roll, kept, grade, skill, modifier):
    """1 for a critical and -1 for a fumble."""
    if modifier > 0 and roll[:3] in [(1, 1, 1), (1, 1, 2)]:
        return -1
    if modifier < 0 and roll[-3:] in [(5, 6, 6), (6, 6, 6)]:
        return 1
    if sum(kept) >= (16 if skill >= 4 else 17):
        return 1
    if sum(kept) <= (5 if skill == 0 else 4):
        return -1
    return {"D": 0, "E": -1}.get(grade, 1) if kept[0] == kept[2] else 0


def dq_check(roll, ability, skill, modifier, target):
    roll = tuple(sorted(roll))
    kept = roll[:3] if modifier < 0 else roll[-3:]
    grade = "ABCDE"[sum(ability + sum(kept) < needed for needed in (26, 23, 20, 17))]
    luck = dq_luck(roll, kept, grade, skill, modifier)
    grade = {1: "A", -1: "E"}.get(luck, grade)
    outcome = OUTCOMES[target]["ABCDE".index(grade)]
    return sum(kept), grade, outcome, outcome in ("great", "success"), luck == 1, luck == -1


@pytest.mark.parametrize("modifier", range(-3, 4))
@pytest.mark.parametrize(
    ("ability", "skill", "target"), [(1, 0, "none"), (8, 1, "C"), (13, 4, "B"), (20, 2, "A")]
)
def test_dq(ability, skill, modifier, target):
    model = rolls(3 + abs(modifier)).map(
        lambda roll: dq_check(roll, ability, skill, modifier, target), star=False
    )
    check = dq.prepare("check", ability=ability, skill=skill, modifier=modifier, target=target)
    assert_each(check, model, ["total", "grade", "outcome", "success", "critical", "fumble"])


@pytest.mark.parametrize(("ability", "modifier"), [(7, 0), (10, -2), (6, 3), (13, -3)])
def test_dq_hint(ability, modifier):
    def hint(gms):
        success = rolls(2).map(lambda own: dq_check((*own, *gms), ability, 1, modifier, "C")[3], star=False)
        chance = odds_of(success).get(True, 0)
        return "easy" if chance >= Fraction(2, 3) else "normal" if chance >= Fraction(1, 3) else "hard"

    hidden = dq.prepare("hidden", ability=ability, skill=1, modifier=modifier, target="C")
    assert dict(hidden.odds("hint")) == odds_of(rolls(1 + abs(modifier)).map(hint, star=False))


def ryu_successes(dice, difficulty=4):
    if difficulty <= 6:
        return dice @ d6.map(lambda face: 2 if face == 6 else int(face >= max(2, difficulty)))
    return dice @ (d6.explode(depth=difficulty // 6) >= difficulty).map(lambda reached: int(reached))


@pytest.mark.parametrize("difficulty", [1, 2, 4, 6, 7, 8, 12, 13, 19, 26])
@pytest.mark.parametrize("dice", [1, 5, 40])
def test_ryu(dice, difficulty):
    model = ryu_successes(dice, difficulty).map(lambda count: (count, count >= 2, max(0, count - 2)))
    check = ryu.prepare("check", ability=dice + 1, bonus=-1, difficulty=difficulty, needed=2)
    assert_each(check, model, ["successes", "success", "rank"])


@pytest.mark.parametrize("tie", ["responder", "reroll"])
@pytest.mark.parametrize(("first", "second", "difficulty"), [(3, 2, 4), (1, 7, 9), (30, 35, 5)])
def test_ryu_contest(first, second, difficulty, tie):
    def decide(one, other):
        return Reroll if one == other and tie == "reroll" else (1 if one > other else 2, abs(one - other))

    contest = ryu.read(f"contest ability={first} vs ability={second} difficulty={difficulty} tie={tie}")
    assert_each(
        contest, joint(decide, ryu_successes(first), ryu_successes(second, difficulty)), ["winner", "margin"]
    )


def test_ryu_assist():
    helped = ryu_successes(6, 8) + sum(
        ryu_successes(dice, 3).map(lambda count: min(2, count)) for dice in (1, 3, 3)
    )
    assist = ryu.read("assist ability=6 difficulty=8 needed=5 with ability=1 with ability=3 with ability=3")
    model = helped.map(lambda count: (count, count >= 5, max(0, count - 5)))
    assert_each(assist, model, ["successes", "success", "rank"])


def smr_check(ability, dice=2, bonus=0, gear=0):
    def judge(roll):
        critical, fumble = roll.count(1) >= 2, set(roll) == {6}
        hits = 0 if fumble else max(0, sum(face <= min(5, ability) for face in roll) + critical + bonus)
        charge, place = divmod(gear + sum(sorted(roll)[-2:]), 14)
        return hits, hits > 0, critical, fumble, place, charge

    return rolls(dice).map(judge, star=False)


@pytest.mark.parametrize("ability", range(7))
@pytest.mark.parametrize(("dice", "bonus", "gear"), [(1, 1, 13), (2, 0, 0), (5, -2, 7), (9, 1, 3)])
def test_smr(ability, dice, bonus, gear):
    check = smr.prepare("check", ability=ability, dice=dice, bonus=bonus, gear=gear)
    names = ["hits", "success", "critical", "fumble", "gear", "charge"]
    assert_each(check, smr_check(ability, dice, bonus, gear), names)


def test_smr_counters_over_many_checks():
    wound = 5 + 25 @ d6.highest(3, 2)
    check = smr.read("check ability=3 dice=3 gear=5 charge=1")
    assert dict(check.odds("charge", times=25)) == odds_of(1 + wound // 14)
    assert dict(check.odds("gear", times=25)) == odds_of(wound % 14)


def smr_winner(first, second, tie="responder"):
    if first == second:
        return {"responder": 2, "draw": 0, "reroll": Reroll}[tie] if first else 0
    return 1 if first > second else 2


@pytest.mark.parametrize("tie", ["responder", "draw", "reroll"])
def test_smr_contest(tie):
    model = joint(
        lambda *hits: smr_winner(*hits, tie), smr_check(2, 4).marginals[0], smr_check(4).marginals[0]
    )
    assert dict(smr.odds(f"contest ability=2 dice=4 vs ability=4 tie={tie}", of="winner")) == odds_of(model)


def test_smr_with_many_sides():
    sides = "ability=3 dice=4 vs ability=1 vs hits=2 vs ability=5 dice=3"
    hits = [smr_check(3, 4).marginals[0], smr_check(1).marginals[0], Die([2]), smr_check(5, 3).marginals[0]]
    winners = joint(lambda *all_hits: tuple(smr_winner(all_hits[0], other) for other in all_hits[1:]), *hits)
    places = joint(
        lambda *all_hits: tuple(own and sorted(all_hits)[::-1].index(own) + 1 for own in all_hits), *hits
    )
    assert dict(smr.odds(f"contest {sides}", of="winners")) == odds_of(winners)
    assert dict(smr.odds(f"ranking {sides}", of="places")) == odds_of(places)
