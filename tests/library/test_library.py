import pickle
from fractions import Fraction

import pytest

import hantei
from hantei.library import stored_game

dq, ryu, smr = (hantei.game(game_id) for game_id in ("dq", "ryu", "smr"))


def test_a_result_has_its_values_dice_and_text():
    result = smr.roll("check ability=3", dice=[5, 3], lang="ja")
    assert result.values == {
        "hits": 1,
        "success": True,
        "critical": False,
        "fumble": False,
        "gear": 8,
        "charge": 0,
    }
    assert result.dice == [5, 3]
    assert "成功" in result.text
    assert "\n" not in result.text


def test_changing_a_result_changes_no_later_one():
    smr.roll("check ability=3", dice=[5, 3]).values["hits"] = 9
    assert smr.roll("check ability=3", dice=[5, 3]).values["hits"] == 1


@pytest.mark.parametrize(
    ("lang", "steps"),
    [
        (
            "en",
            ["+2 +2 +2 -2 = +4 → +3 (the upper limit)", "kept [5,6,6], dropped [1,1,2]", "1-1-2", "stand-in"],
        ),
        ("ja", ["+2 +2 +2 -2 = +4 → +3（上限）", "採用 [5,6,6]、除外 [1,1,2]", "1・1・2", "「仮」"]),
    ],
)
def test_the_account_has_the_clamp_the_dice_the_rule_and_the_stand_in(lang, steps):
    result = dq.roll("check ability=10 modifier=+2,+2,+2,-2", dice=[6, 1, 5, 2, 6, 1], lang=lang)
    assert [step for step in steps if step not in result.explanation] == []


def test_the_account_tells_of_a_clamped_value_and_an_empty_pool():
    assert "-2 before its limit" in smr.roll("MF3H-3", dice=[2, 5]).explanation
    assert "none left" in ryu.roll("RY1B-1").explanation


def test_keywords_stand_in_for_a_string():
    assert (
        dq.roll("check", ability=10, modifier=[2, -1], target="B", dice=[1, 4, 5, 6]).values["grade"] == "B"
    )
    assert smr.prepare("check", ability=3, dice=3).roll(dice=[1, 2, 6]).values["hits"] == 2
    assert smr.odds("check", ability=3, dice=1, of="hits") == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    contest = ryu.prepare("contest", {"ability": 1}, {"ability": 1}, tie="reroll")
    assert contest.odds()[1] == Fraction(1, 2)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: smr.roll("check", ability=3, dice=3),
        lambda: smr.roll("check", ability=3.0),
        lambda: smr.roll("check", ability=True),
        lambda: smr.roll("check", ability=None),
        lambda: smr.roll("check", ability=10**5000),
        lambda: smr.roll("chek", ability=3),
        lambda: smr.roll("MF3", dice=[1, 2], seed=1),
        lambda: smr.roll("MF3", dice=["1", "2"]),
        lambda: smr.roll("MF3", lang="fr"),
        lambda: smr.odds("MF3", of="hit points"),
        lambda: smr.odds("MF3", times=0),
        lambda: smr.odds("MF3", seen=[7]),
        lambda: hantei.game("smrr"),
        lambda: hantei.game("nowhere/game.toml"),
        lambda: hantei.game("dq", tables={"grades": "grade.csv"}),
        lambda: hantei.game("dq", tables={"grade": "nowhere.csv"}),
        lambda: hantei.game("ryu", rulings={"great": 0}),
    ],
)
def test_every_refusal_is_a_hantei_error_that_crosses_processes(mistake):
    with pytest.raises(hantei.HanteiError) as refusal:
        mistake()
    assert pickle.loads(pickle.dumps(refusal.value)).words == refusal.value.words


def test_a_refusal_speaks_the_language_asked_for():
    with pytest.raises(hantei.HanteiError, match="ダイスが足りません"):
        smr.roll("MF3", dice=[1], lang="ja")
    with pytest.raises(hantei.HanteiError, match="ではありませんか"):
        smr.roll("check abilty=3", lang="ja")


def test_odds_are_a_mapping_to_fractions_with_no_zero_entries():
    odds = smr.odds("check ability=3", of="hits")
    assert dict(odds) == {0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(2, 9), 3: Fraction(1, 36)}
    assert {value: Fraction(weight, odds.total) for value, weight in odds.weights.items()} == odds
    assert odds.at_least(2) == Fraction(1, 4)
    assert odds.mean == Fraction(37, 36)
    assert 4 not in odds


def test_words_are_ordered_from_worst_to_best():
    odds = dq.odds("check ability=10", of="成功評価")
    assert [*odds] == ["E", "D", "C", "B", "A"]
    assert odds.at_least("B") == odds["B"] + odds["A"]
    assert odds.mean is None


def test_a_grid_has_the_odds_of_each_cell():
    grid = ryu.grid("contest ability=1..2 vs ability=1..3")
    assert [axis.name for axis in grid.axes] == ["1.ability", "2.ability"]
    assert grid[2, 3] == ryu.odds("contest ability=2 vs ability=3")
    assert dq.grid("check ability=9 target=none..A")["B"] == dq.odds("check ability=9 target=B")


def test_exact_odds_print_past_pythons_limit_on_digits():
    rare = ryu.odds("check ability=6000", of="success").as_json()["odds"][0]
    assert rare["exact"].startswith("1/")
    assert len(rare["exact"]) == len("1/") + 1807  # 2**6000
    rarer = smr.odds("check ability=3 dice=6000", of="fumble").as_json()["odds"][1]
    assert len(rarer["exact"]) == len("1/") + 4669  # 6**6000


def test_notebook_html_keeps_text_as_text():
    assert "&lt;b&gt;" in hantei.roll("choice[<b>,<b>]")._repr_html_()
    assert "<td>25.00%</td>" in smr.odds("MF3")._repr_html_()
    assert "<td>25.00%</td>" in smr.grid("MF2..3")._repr_html_()


def test_stored_rules_make_the_same_game_again():
    house = ryu.with_rulings({"tie": "reroll"})
    again = stored_game(house.stored)
    assert again.fingerprint == house.fingerprint != ryu.fingerprint
    assert again.roll("RYV1 vs 1", dice=[1, 1, 4, 1]).values["winner"] == 1


@pytest.mark.parametrize("lang", ["ja", "en"])
@pytest.mark.parametrize("game", [dq, ryu, smr])
def test_every_example_in_a_games_help_runs(game, lang):
    examples = game.help(lang).split("■ 例\n" if lang == "ja" else "■ Examples\n")[1].split("\n\n")[0]
    procedures = {game.read(line).procedure.name for line in examples.splitlines()}
    assert procedures == game.rules.procedures.keys()
    assert all(game.roll(line).dice for line in examples.splitlines())


@pytest.mark.parametrize(
    "call",
    [
        hantei.roll,
        hantei.odds,
        hantei.game,
        smr.help,
        dq.table,
        lambda odd: hantei.game("dq", tables=odd),
        lambda odd: hantei.game("dq", tables={"grade": odd}),
        lambda odd: hantei.game("ryu", rulings=odd),
        lambda odd: dq.with_table("grade", odd),
        lambda odd: dq.read("｛水泳｝", odd),
        lambda odd: dq.odds("DQ10").at_least(odd),
        lambda odd: ryu.prepare("contest", {"ability": 2}, odd),
        lambda odd: smr.read("MF3").but(ability=odd),
        lambda odd: smr.roll(odd, ability=3),
        *(lambda odd, name=name: smr.roll("MF3", **{name: odd}) for name in ("dice", "seed", "lang", "gear")),
        *(
            lambda odd, name=name: smr.odds("MF3", **{name: odd})
            for name in ("of", "seen", "times", "seconds")
        ),
    ],
)
@pytest.mark.parametrize("odd", [object(), [[1]], {5, 3}, {1: 2}, "x\0"], ids=lambda odd: type(odd).__name__)
def test_an_argument_of_the_wrong_kind_is_refused(call, odd):
    with pytest.raises(hantei.HanteiError):
        call(odd)


def test_none_leaves_an_input_out_and_a_stray_keyword_is_named():
    assert dq.prepare("check", ability=10, target=None).text == "check ability=10"
    with pytest.raises(hantei.CommandError, match="takes no keyword lang="):
        hantei.odds("3d6", lang="ja")


def test_a_pasted_line_is_seen_as_it_would_be_rolled():
    line = "(2U6[6]) ＞ 7[6,1],5 ＞ 7/12(最大/合計)"
    assert ryu.roll("RY2@8", dice=line).values["successes"] == 0
    assert dict(ryu.odds("RY2@8", seen=line)) == {0: 1}
    with pytest.raises(hantei.DiceError, match="d10"):
        dq.odds("DQ10", seen="(2D10) ＞ 7[3,4] ＞ 7")


def test_a_ruling_is_set_by_its_japanese_name_too():
    lenient = hantei.game("dq", rulings={"可を成功にする": "はい"})
    assert lenient.roll("DQ10", dice=[1, 3, 4]).success


def test_a_table_goes_by_its_label_too():
    assert not ryu.with_table("難易度「易」の表", "1..\t4").table("easy").stand_in


def test_a_file_named_without_its_ending_is_suggested(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").touch()
    with pytest.raises(hantei.GameError, match=r"Did you mean 'mine\.toml'"):
        hantei.game("mine")


def test_odds_over_several_rolls_say_whether_they_add_up_or_carry_on():
    assert smr.odds("MF3", of="hits", times=4).label.en == "Hits over 4 rolls"
    assert smr.odds("MF3", of="charge", times=4).label.en == "charge after 4 rolls"
