import json

import pytest

from hantei.errors import HanteiError
from hantei.table import copy_character
from tests.table.evening import AOI, GM, Evening

PIECE = {
    "name": "勇者",
    "memo": "一行目\n二行目",
    "initiative": 12,
    "externalUrl": "https://example.com/sheet",
    "color": "#12ab34",
    "somethingNew": {"a": [1]},
    "x": 3,
    "iconUrl": "data:image/png;base64,AAAA",
    "status": [{"label": "HP", "value": "１２", "max": 20}, {"label": "", "value": 0, "max": 0}],
    "params": [
        {"label": "素早さ", "value": 10},
        {"label": "Swimming", "value": "1"},
        {"label": "職業", "value": "戦士"},
    ],
    "commands": "2d6+{素早さ} 攻撃\r\n｛水泳／素早さ：C｝+2個修正\r\n:HP-1",
}


def paste(evening, data, **fields):
    return evening.do(AOI, "paste_character", text=json.dumps({"kind": "character", "data": data}), **fields)


def copied(evening, character):
    clipboard = json.loads(copy_character(evening.state, evening.state.members[AOI], character, evening.game))
    assert clipboard["kind"] == "character"
    return clipboard["data"]


def test_a_piece_comes_in_and_goes_out_with_ccfolias_types_and_its_unknown_fields():
    evening = Evening("dq")
    hero = paste(evening, PIECE).seq
    assert evening.state.characters[hero].sheet.traits == {"ability": {"素早さ": 10}, "skill": {"水泳": 1}}
    data = copied(evening, hero)
    assert data["status"] == [{"label": "HP", "value": 12, "max": 20}]
    assert {row["label"]: row["value"] for row in data["params"]} == {
        "素早さ": "10",
        "水泳": "1",
        "職業": "戦士",
    }
    for field in "name", "memo", "initiative", "externalUrl", "color", "somethingNew":
        assert data[field] == PIECE[field]
    assert not data.keys() & {"x", "iconUrl"}
    paste(evening, data, character=hero)
    assert copied(evening, hero) == data


def test_the_palette_goes_out_as_stock_dice_whose_result_gives_the_true_verdict():
    evening = Evening("dq")
    hero = paste(evening, PIECE).seq
    lines = copied(evening, hero)["commands"].splitlines()
    assert [line.split()[0] for line in lines] == ["2d6+{素早さ}", "5D6KH3", ":HP-1", "3D6", "3D6"]
    result = Evening("DiceBot").game.roll(lines[1], dice=[6, 1, 2, 1, 6], lang="ja").text
    assert evening.do(GM, "say", text="｛水泳｝+2個修正", character=hero, dice=result).roll.fumble


def test_the_games_counters_and_a_players_own_abilities_survive_the_trip():
    evening = Evening("smr")
    hero = evening.character(AOI, "Hero", ability={"技": 4})
    data = copied(evening, hero)
    data["status"][0]["value"] = 9
    assert "gear 0 → 9" in paste(evening, data, character=hero).text
    assert evening.state.characters[hero].sheet.traits == {"ability": {"技": 4}}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"status": [{"label": "HP", "value": 1.5}]}, "1.5"),
        ({"status": [{"label": "HP"}, {"label": "ｈｐ"}]}, "ｈｐ"),
        ({"status": [{"label": "ギア", "value": 14}]}, "0 to 13"),
        ({"params": [{"value": "7"}]}, "label"),
        ({"params": "none"}, "params"),
        ({"memo": "x" * 10_001}, "memo"),
        ({"other": "x" * 9_000}, "8,000"),
    ],
)
def test_a_piece_that_cannot_be_kept_whole_is_refused_by_its_cause(data, cause):
    with pytest.raises(HanteiError, match=cause):
        paste(Evening("smr"), data)


@pytest.mark.parametrize(
    "text", ["", "勇者", '{"kind":"room","data":{}}', '{"kind":"character","data":{"a":' + "[" * 9_999]
)
def test_other_text_is_no_piece(text):
    with pytest.raises(HanteiError, match="not a CCFOLIA character"):
        Evening().do(AOI, "paste_character", text=text)


def test_a_piece_is_read_as_a_chat_passes_it_on():
    evening = Evening("dq")
    piece = json.dumps({"kind": "Character", "data": {"name": " 勇者\0", "initiative": "１２"}})
    hero = evening.do(AOI, "paste_character", text=f"\ufeffこれです\n```json\n{piece}\n```\n").seq
    assert (copied(evening, hero)["name"], copied(evening, hero)["initiative"]) == ("勇者", 12)


@pytest.mark.parametrize(
    ("game", "traits"),
    [
        ("smr", {"ability": {"体": 2, "技": 4, "運、根性": 1}}),
        ("ryu", {"ability": {"龍力": 3}, "bonus": {"剣の紋章": 2, "呪い": -1}, "act": 2}),
    ],
)
def test_a_players_own_traits_come_back_as_traits_in_a_new_character(game, traits):
    evening = Evening(game)
    sheet = {"name": "Hero", "traits": traits, "params": {"年齢": "17"}, "secret": True}
    data = copied(evening, evening.do(AOI, "save_character", sheet=sheet).seq)
    twin = paste(evening, data).seq
    again = evening.state.characters[twin].sheet
    assert (again.traits, again.params, again.secret) == (traits, {"年齢": "17"}, True)


@pytest.mark.parametrize(
    ("game", "line", "stock", "dice"),
    [
        ("smr", "x2 MF3", "x2 2D6", [1, 2, 3, 4]),
        ("smr", "Sx2 MF3", "x2 S2D6", [1, 2, 3, 4]),
        ("smr", "contest ability=3 dice=3 vs hits=1", "3D6", [1, 2, 3]),
        ("ryu", "contest ability=1 vs ability=2", "1D6+2D6", [4, 2, 3]),
        ("ryu", "assist ability=1 with ability=2 bonus=-2 with ability=2", "1D6+2D6", [4, 2, 3]),
    ],
)
def test_repeats_and_checks_of_several_people_go_out_as_stock_dice_too(game, line, stock, dice):
    evening = Evening(game)
    (exported,) = copied(evening, evening.character(AOI, "Hero", line))["commands"].splitlines()
    assert exported == f"{stock} 【{line}】"
    result = Evening("DiceBot").game.roll(exported, dice=dice, lang="ja").text
    assert evening.do(GM, "say", text=line, dice=result).roll.dice == tuple(dice)


def test_a_label_goes_out_under_ccfolias_name_for_it_or_else_as_its_value():
    evening = Evening("smr")
    palette = "//腕力=4\n1D6+{腕力}+｛charge｝+{体}+{Body}\n{unknown}"
    lines = copied(evening, evening.character(AOI, "Hero", palette, ability={"体": 3}))["commands"]
    assert lines.splitlines()[:3] == ["//腕力=4", "1D6+4+{チャージ}+{体}+3", "{unknown}"]


def test_an_update_from_ccfolia_keeps_the_games_own_commands_in_the_palette():
    evening = Evening("dq")
    own = "｛水泳／素早さ：C｝+2個修正\n\nx2 DQ{素早さ}\n1D6+{Agility}"
    hero = evening.character(AOI, "Hero", own, ability={"素早さ": 10})
    data = copied(evening, hero)
    paste(evening, data | {"commands": "1D100 new\n" + data["commands"]}, character=hero)
    assert evening.state.characters[hero].sheet.palette == "1D100 new\n" + own
