"""Each dice rule of the ryu text, and each of our rulings on it."""

import pytest

import hantei

ryu = hantei.game("ryu")


@pytest.mark.parametrize(
    ("inputs", "dice", "successes"),
    [
        ("ability=3", [3, 4, 5], 2),  # difficulty 4 unless told, and a die that equals it succeeds
        ("ability=3", [1, 2, 3], 0),
        ("ability=3 difficulty=5", [3, 4, 5], 1),
        ("ability=4", [6, 4, 2, 1], 3),
        ("ability=2 difficulty=6", [6, 6], 4),
        ("ability=3 difficulty=1", [1, 1, 3], 1),
        ("ability=2 bonus=+2,-1", [4, 4, 4], 3),
        ("ability=2 bonus=-2", [], 0),
        ("ability=1 bonus=-5", [], 0),
        ("ability=12", [4] * 12, 12),
        ("ability=1 difficulty=7", [6, 1], 1),
        ("ability=1 difficulty=7", [5], 0),
        ("ability=3 difficulty=8", [6, 6, 5, 2, 1], 1),
        ("ability=1 difficulty=12", [6, 6], 1),
        ("ability=1 difficulty=13", [6, 6, 1], 1),
        ("ability=1 difficulty=13", [6, 5], 0),
        ("ability=3 difficulty=14", [6, 6, 6, 6, 3, 6, 1, 2], 1),  # added dice come round by round
    ],
)
def test_successes(inputs, dice, successes):
    assert ryu.roll(f"check {inputs}", dice=dice).values["successes"] == successes


@pytest.mark.parametrize(
    ("needed", "success", "rank"), [(1, True, 2), (2, True, 1), (3, True, 0), (4, False, 0)]
)
def test_the_rank_is_what_exceeds_the_needed_successes(needed, success, rank):
    values = ryu.roll("check", ability=4, needed=needed, dice=[6, 4, 2, 1]).values
    assert (values["success"], values["rank"]) == (success, rank)


@pytest.mark.parametrize(
    ("difficulty", "dice", "critical"),
    [(4, [6], True), (4, [5], False), (9, [6, 3], True), (9, [6, 2], False)],
)
def test_a_critical_is_a_six_that_counted(difficulty, dice, critical):
    assert ryu.roll("check", ability=1, difficulty=difficulty, dice=dice).values["critical"] is critical


@pytest.mark.parametrize(
    ("command", "dice", "winner", "margin"),
    [
        ("ability=2 vs ability=2", [6, 4, 4, 1], 1, 2),
        ("ability=2 vs ability=2", [1, 4, 4, 5], 2, 1),
        ("ability=2 vs ability=2", [1, 4, 4, 1], 2, 0),
        ("ability=1 vs ability=1", [1, 1], 2, 0),
        ("ability=1 difficulty=2 vs ability=1 difficulty=5", [3, 3], 1, 1),
        ("ability=1 difficulty=7 vs ability=1", [6, 1, 2], 1, 1),
        ("ability=1 vs ability=1 tie=reroll", [4, 5, 1, 2, 6, 3], 1, 2),
        ("tie=reroll ability=1 vs ability=1", [1, 1, 3, 4], 2, 1),
    ],
)
def test_contests(command, dice, winner, margin):
    assert ryu.roll(f"contest {command}", dice=dice).values == {"winner": winner, "margin": margin}


def test_sides_that_can_only_tie_are_an_error_not_a_loop():
    with pytest.raises(hantei.RuleError, match="only tie"):
        ryu.roll("contest ability=0 vs ability=0 tie=reroll")


def test_a_contest_has_two_sides():
    with pytest.raises(hantei.CommandError, match="two sides"):
        ryu.roll("contest ability=1 vs ability=1 vs ability=1")


@pytest.mark.parametrize(
    ("command", "dice", "successes", "success", "rank"),
    [
        ("ability=2 needed=3 with ability=2 with ability=1", [4, 2, 6, 6, 3], 4, True, 1),
        ("ability=1 needed=2 with ability=1", [4, 2], 1, False, 0),
        ("ability=1 needed=2 with ability=1", [4, 3], 2, True, 0),
        ("ability=1 with ability=1", [1, 3], 1, True, 0),
        ("ability=1 with ability=2", [1, 3, 3], 2, True, 1),
        ("ability=1 with ability=2 great=3", [1, 3, 3], 1, True, 0),
        ("ability=1 difficulty=6 act=3 with ability=1 bonus=+1", [5, 3, 2], 1, True, 0),
    ],
)
def test_assisted_checks(command, dice, successes, success, rank):
    result = ryu.roll(f"assist {command}", dice=dice)
    assert result.values == {"successes": successes, "success": success, "rank": rank}


def test_each_side_of_an_assist_has_its_own_dice_and_values():
    sides = ryu.roll("assist ability=2 needed=3 with ability=2 with ability=1", dice=[4, 2, 6, 6, 3]).sides
    assert [(side.dice, side.values["successes"]) for side in sides] == [([4, 2], 1), ([6, 6], 4), ([3], 1)]


def test_stand_ins_mark_assists_alone_and_go_when_given():
    assert ryu.roll("check ability=1", dice=[4]).stand_ins == []
    assert ryu.roll("assist ability=1 with ability=1", dice=[4, 4]).stand_ins == ["easy", "great"]
    assert ryu.roll("assist ability=1 with ability=1", dice=[4, 1]).stand_ins == ["easy"]
    assert ryu.roll("assist ability=1 with ability=1 great=2", dice=[4, 4]).stand_ins == ["easy"]


def test_a_loaded_table_sets_each_helpers_difficulty_by_act_level():
    loaded = ryu.with_table("easy", "1\t2\n2以上\t5\n").with_rulings({"great": 2})
    result = loaded.roll("assist ability=0 act=2 with ability=1 with ability=1 act=1", dice=[4, 2])
    assert [side.values["adds"] for side in result.sides[1:]] == [0, 1]
    assert result.stand_ins == []
