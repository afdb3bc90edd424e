"""Each dice rule of the smr text, and each of our rulings on it."""

import pytest

import hantei

smr = hantei.game("smr")


@pytest.mark.parametrize(
    ("inputs", "dice", "hits", "critical", "fumble"),
    [
        ("ability=3", [5, 3], 1, False, False),
        ("ability=3", [4, 5], 0, False, False),
        ("ability=3", [2, 3], 2, False, False),
        ("ability=3 dice=2+2", [1, 2, 3, 4], 3, False, False),
        ("ability=3 dice=2-3", [2], 1, False, False),
        ("ability=5+1", [6, 5], 1, False, False),
        ("ability=1-3", [1, 2], 0, False, False),
        ("ability=3", [1, 1], 3, True, False),
        ("ability=3 dice=4", [1, 1, 1, 1], 5, True, False),
        ("ability=0", [1, 1], 1, True, False),
        ("ability=0 dice=3", [1, 1, 1], 1, True, False),
        ("ability=3 dice=1", [1], 1, False, False),
        ("ability=5+1", [6, 6], 0, False, True),
        ("ability=3 dice=1", [6], 0, False, True),
        ("ability=3 dice=3", [6, 6, 5], 0, False, False),
        ("ability=3 bonus=+2", [6, 6], 0, False, True),
        ("ability=3 bonus=+2", [6, 5], 2, False, False),
        ("ability=3 bonus=-3", [2, 5], 0, False, False),
    ],
)
def test_hits(inputs, dice, hits, critical, fumble):
    values = smr.roll(f"check {inputs}", dice=dice).values
    assert (values["hits"], values["critical"], values["fumble"]) == (hits, critical, fumble)
    assert values["success"] is (hits > 0)


@pytest.mark.parametrize(
    ("inputs", "dice", "gear", "charge"),
    [
        ("dice=3 gear=7 charge=2", [6, 5, 3], 4, 3),
        ("dice=3 gear=7 charge=2 take=3,5", [6, 5, 3], 1, 3),
        ("dice=3 gear=7 charge=2 take=3", [6, 5, 3], 10, 2),
        ("dice=3 gear=7 charge=2 take=none", [6, 5, 3], 7, 2),
        ("dice=4", [6, 6, 6, 6], 12, 0),
        ("dice=1 gear=1", [5], 6, 0),
        ("gear=11", [1, 2], 0, 1),
        ("gear=10", [1, 2], 13, 0),
    ],
)
def test_the_gear_takes_up_to_two_faces_whatever_the_verdict(inputs, dice, gear, charge):
    values = smr.roll(f"check ability=2 {inputs}", dice=dice).values
    assert (values["gear"], values["charge"]) == (gear, charge)


@pytest.mark.parametrize(
    ("take", "dice", "cause"),
    [
        ("6,5,3", [6, 5, 3], "at most 2"),
        ("6,6", [6, 5, 3], "the dice show"),
        ("4", [6, 5, 3], "the dice show"),
        ("6", None, "only when the dice are given"),
    ],
)
def test_faces_for_the_gear_must_have_been_rolled(take, dice, cause):
    with pytest.raises(hantei.HanteiError, match=cause):
        smr.roll(f"check ability=2 dice=3 take={take}", dice=dice)


@pytest.mark.parametrize(
    ("command", "dice", "winner"),
    [
        ("ability=3 vs ability=3", [2, 3, 2, 5], 1),
        ("ability=2 vs ability=4", [2, 3, 3, 4], 2),
        ("ability=3 vs ability=3", [2, 4, 2, 5], 2),
        ("ability=3 vs ability=3", [4, 4, 5, 5], 0),
        ("ability=3 vs ability=3 tie=draw", [2, 4, 2, 5], 0),
        ("ability=3 vs ability=3 tie=reroll", [2, 4, 2, 5, 2, 2, 2, 5], 1),
        ("ability=3 vs ability=3 tie=reroll", [4, 4, 5, 5], 0),
        ("ability=3 vs hits=1", [2, 3], 1),
        ("hits=2 vs ability=3", [2, 3], 2),
        ("ability=3 vs hits=1 tie=reroll", [2, 4, 5, 5], 2),
        ("hits=0 vs hits=0 tie=reroll", [], 0),
    ],
)
def test_contests(command, dice, winner):
    assert smr.roll(f"contest {command}", dice=dice).values["winner"] == winner


def test_every_side_that_rolls_winds_its_own_gear_in_every_round():
    result = smr.roll("contest ability=3 gear=5 vs ability=3 tie=reroll", dice=[2, 4, 2, 5, 2, 2, 2, 5])
    assert [(side.values["gear"], side.values["charge"]) for side in result.sides] == [(1, 1), (0, 1)]
    assert [side.dice for side in result.sides] == [[2, 4, 2, 2], [2, 5, 2, 5]]


def test_one_roll_meets_each_responder():
    command = "contest ability=3 vs ability=3 vs hits=1 vs hits=2"
    assert smr.roll(command, dice=[2, 5, 4, 4]).values == {"winners": [1, 2, 2]}
    assert smr.roll(command, dice=[5, 5, 4, 4]).values == {"winners": [0, 2, 2]}
    with pytest.raises(hantei.CommandError, match="rolls once"):
        smr.roll(f"{command} tie=reroll")


def test_a_ranking_shares_places_and_no_hits_has_lost():
    result = smr.roll("ranking ability=3 vs hits=2 vs ability=3 vs ability=3", dice=[2, 3, 2, 5, 4, 4])
    assert result.values == {"places": [1, 1, 3, 0]}


@pytest.mark.parametrize(
    ("sides", "cause"),
    [
        ("hits=1 vs hits=1 tie=reroll", "only tie"),
        ("ability=3 vs hits=1 dice=3", "does not roll"),
        ("ability=3 vs hits=-1", "0 or more"),
    ],
)
def test_an_npc_never_rolls(sides, cause):
    with pytest.raises(hantei.HanteiError, match=cause):
        smr.roll(f"contest {sides}")


def test_a_repeat_carries_the_gear_on_in_rolls_and_odds():
    result = smr.roll("x3 MF3G7", dice=[5, 3, 6, 6, 1, 2])
    assert [side.values["gear"] for side in result.sides] == [1, 13, 2]
    assert (result.values["gear"], result.values["charge"], result.values["hits"]) == (2, 2, 3)
    assert smr.odds("x3 MF3G7", of="charge") == smr.odds("MF3G7", of="charge", times=3)
    contests = smr.roll("x2 MFV3G7 vs N1", dice=[5, 3, 6, 6])
    assert contests.sides[1].sides[0].values["gear"] == 13
    assert "winner" not in contests.values
