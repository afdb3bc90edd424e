"""Each dice rule of the dq text, and each of our rulings on it."""

from fractions import Fraction
from itertools import product

import pytest

import hantei

dq = hantei.game("dq")


def check(dice, inputs="", ability=10, skill=1):
    return dq.roll(f"check ability={ability} skill={skill} {inputs}", dice=dice)


def luck(result):
    return "critical" if result.values["critical"] else "fumble" if result.values["fumble"] else None


def test_three_dice_are_added_up():
    assert check([2, 3, 6]).values["total"] == 11


@pytest.mark.parametrize("net", [1, 2, 3])
def test_a_bonus_adds_dice_and_keeps_the_highest_three(net):
    assert check([6, 4, 5, 2, 3, 2][: 3 + net], f"modifier=+{net}").values["total"] == 15


@pytest.mark.parametrize("net", [1, 2, 3])
def test_a_penalty_adds_dice_and_keeps_the_lowest_three(net):
    assert check([1, 3, 2, 5, 4, 6][: 3 + net], f"modifier=-{net}").values["total"] == 6


@pytest.mark.parametrize(
    ("modifiers", "net"),
    [("+2,-1", 1), ("+2,-2,-2", -2), ("+2,+2,+2,-2", 3), ("+9", 3), ("-2,-2", -3), ("+1,-1", 0)],
)
def test_modifiers_are_added_up_and_only_then_clamped(modifiers, net):
    faces = [2, 3, 4, 5, 3, 4][: 3 + abs(net)]
    kept = sorted(faces, reverse=net > 0)[:3]
    assert check(faces, f"modifier={modifiers}").values["total"] == sum(kept)


@pytest.mark.parametrize(
    ("modifier", "dice", "total", "expected"),
    [
        ("+2", [1, 1, 2, 6, 6], 14, "fumble"),
        ("+3", [1, 1, 1, 6, 6, 6], 18, "fumble"),
        ("+1", [1, 6, 1, 1], 8, "fumble"),
        ("+2", [1, 2, 2, 6, 6], 14, None),
        ("+2", [1, 3, 5, 6, 6], 17, "critical"),
        ("-2", [1, 2, 5, 6, 6], 8, "critical"),
        ("-3", [1, 1, 1, 6, 6, 6], 3, "critical"),
        ("-2", [1, 2, 5, 5, 6], 8, None),
        ("-1", [1, 1, 2, 6], 4, "fumble"),
    ],
)
def test_the_overrides_look_at_every_die_and_come_first(modifier, dice, total, expected):
    result = check(dice, f"modifier={modifier}")
    assert (result.values["total"], luck(result)) == (total, expected)


@pytest.mark.parametrize(
    ("ability", "skill", "dice", "expected", "grade"),
    [
        (1, 1, [5, 6, 6], "critical", "A"),
        (1, 1, [6, 6, 6], "critical", "A"),
        (20, 1, [1, 1, 1], "fumble", "E"),
        (20, 9, [1, 1, 2], "fumble", "E"),
        (10, 4, [4, 6, 6], "critical", "A"),
        (10, 3, [4, 6, 6], None, "A"),
        (10, 0, [1, 2, 2], "fumble", "E"),
        (10, 1, [1, 2, 2], None, "E"),
        (10, 1, [4, 4, 4], "critical", "A"),
        (10, 1, [5, 5, 5], "critical", "A"),
        (14, 1, [4, 4, 4], "critical", "A"),
        (10, 1, [3, 3, 3], None, "D"),
        (10, 1, [2, 2, 2], "fumble", "E"),
    ],
)
def test_every_way_to_a_critical_and_a_fumble(ability, skill, dice, expected, grade):
    result = check(dice, ability=ability, skill=skill)
    assert (luck(result), result.values["grade"]) == (expected, grade)


def test_a_triple_means_the_kept_dice():
    assert luck(check([4, 4, 4, 2], "modifier=+1")) == "critical"
    assert luck(check([4, 4, 4, 5], "modifier=+1")) is None


def test_the_stand_in_grades_go_by_ability_plus_total():
    plain = {6: [1, 2, 3], 9: [2, 3, 4], 12: [3, 4, 5], 15: [4, 5, 6]}
    for ability, (total, dice) in product(range(1, 21), plain.items()):
        expected = "EDCBA"[sum(ability + total >= start for start in (17, 20, 23, 26))]
        assert check(dice, ability=ability).values["grade"] == expected


@pytest.mark.parametrize(
    ("target", "outcomes"),
    [
        ("none", "great success success fair failure"),
        ("C", "great success success failure failure"),
        ("B", "great success failure failure failure"),
        ("A", "success failure failure failure failure"),
    ],
)
def test_a_target_is_the_grade_needed(target, outcomes):
    for ability, outcome in zip((17, 14, 11, 8, 5), outcomes.split(), strict=True):
        result = check([2, 3, 4], f"target={target}", ability=ability)
        assert result.values["outcome"] == outcome
        assert result.values["success"] is result.success is (outcome in ("great", "success"))
        assert result.failure is (outcome == "failure")


def test_a_gm_may_count_fair_and_great_as_plain_successes():
    house = hantei.game("dq", rulings={"fair_is_success": True, "great_is_success": True})
    for ability in (8, 17):
        assert house.roll("check", ability=ability, dice=[2, 3, 4]).values["outcome"] == "success"


def test_only_the_stand_ins_that_decided_are_marked():
    assert check([2, 3, 4]).stand_ins == ["grade", "outcome"]
    assert check([4, 4, 4]).stand_ins == ["grade", "outcome"]
    assert check([5, 6, 6]).stand_ins == ["outcome"]
    assert check([2, 3, 4]).line.ja.endswith("「仮」")
    assert check([2, 3, 4]).line.en.endswith("(stand-in)")


@pytest.mark.parametrize("dice", [[2, 3, 4], [6, 6, 6]])
def test_an_ability_outside_the_table_says_how_to_load_one(dice):
    with pytest.raises(hantei.RuleError, match=r"1\.\.20.*--table grade=FILE"):
        check(dice, ability=21)


def test_the_dice_alone_give_the_texts_chance_of_a_critical_and_a_fumble():
    rolls = [check(list(dice)) for dice in product(range(1, 7), repeat=3)]
    by_the_dice = [luck(result) for result in rolls if "grade" not in result.stand_ins]
    assert Fraction(by_the_dice.count("critical"), 216) == Fraction(1, 54)
    assert Fraction(by_the_dice.count("fumble"), 216) == Fraction(1, 54)


def test_the_sheet_has_eight_abilities_ten_kinds_and_110_skills():
    skills = dq.rules.sheet["skill"].traits.values()
    assert len(dq.rules.sheet["ability"].traits) == len({skill.under for skill in skills}) == 8
    assert len({skill.kind for skill in skills}) == 10
    assert len(skills) == 110


@pytest.mark.parametrize(
    ("skill", "ability", "kind"),
    [
        ("船乗り", "筋力", "力業判定"),
        ("統率", "体力", "耐久判定"),
        ("水泳", "素早さ", "運動判定"),
        ("トラップ", "器用さ", "作業判定"),
        ("彫塑", "器用さ", "作成判定"),
        ("聞き耳", "鋭敏さ", "知覚判定"),
        ("モンスター対策学", "賢さ", "知識判定"),
        ("話術", "賢さ", "交渉判定"),
        ("ガラス工芸", "魔力", "魔術判定"),
        ("料理", "幸運さ", "精神判定"),
    ],
)
def test_a_skill_finds_its_ability_and_kind(skill, ability, kind):
    assert dq.rules.sheet["skill"].traits[skill].kind.ja == kind
    assert dq.read(f"｛{skill}｝ ability=10").conditions.ja.startswith(f"｛{skill}／{ability}｝")


def test_every_skill_can_be_named_in_either_language():
    for skill in dq.rules.sheet["skill"].traits.values():
        for name in (skill.name, skill.label.en):
            assert skill.name in dq.read(f"｛{name}／{skill.under.name}｝ ability=10").conditions.ja


def test_a_skill_under_the_wrong_ability_is_refused():
    with pytest.raises(hantei.CommandError, match="素早さ, not 筋力"):
        dq.roll("｛水泳／筋力：C｝ ability=10")


@pytest.mark.parametrize(("modifier", "count"), [(0, 3), (1, 4), (-2, 5), (3, 6)])
def test_a_hidden_check_is_the_same_check_and_is_secret(modifier, count):
    dice = [5, 3, 4, 2, 6, 1][:count]
    hidden = dq.roll("hidden", ability=10, skill=1, modifier=modifier, dice=dice)
    assert hidden.values.items() > check(dice, f"modifier={modifier}").values.items()
    assert hidden.secret
    assert "[5,3|" in hidden.text


@pytest.mark.parametrize(("ability", "target"), [(10, "none"), (8, "C"), (12, "B"), (14, "A")])
def test_the_hint_goes_by_the_chance_that_the_gms_dice_leave(ability, target):
    for gm in range(1, 7):
        pairs = product(range(1, 7), repeat=2)
        wins = sum(check([*pair, gm], f"target={target}", ability=ability).success for pair in pairs)
        expected = "easy" if wins >= 24 else "normal" if wins >= 12 else "hard"
        for own in ([1, 1], [6, 5]):
            result = dq.roll("hidden", ability=ability, skill=1, target=target, dice=[*own, gm])
            assert result.values["hint"] == expected
            assert "hint" in result.stand_ins
