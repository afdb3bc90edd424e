"""A table's own rules: replaced tables, rulings and uploaded games."""

from functools import partial
from importlib.resources import files

import pytest

from hantei.errors import HanteiError
from hantei.library import stored_game, uploaded_game
from hantei.library.describe import describe
from hantei.rolling.dice import SeededDice
from hantei.table.errors import Conflict
from tests.table.evening import AOI, BEN, GM, Evening

OMEN = """
format = 1
id = "omen"
name = "Omen"

[checks.peek]
pool = { dice = "2 + extra", sides = 8 }
gives = ["total"]
hidden = { player_dice = 1, secret = ["extra", "needed"], chance_of = "success", hint = "feel" }
inputs = { extra = { default = 0 }, needed = { default = 9 }, doom = { default = 0, min = 0 } }
readings = { total = { sum = "face" } }
values = { success = "total >= needed", feel = "chance / 50" }
counters = { doom = { next = "doom + total" } }
"""


def test_a_replaced_table_decides_later_rolls_and_earlier_ones_keep_their_rules():
    evening = Evening("ryu")
    command = {"command": "RYA1 with 1", "rolls": [1, 4]}
    before, stored = evening.do(GM, "roll_command", **command), evening.game.stored
    changed = evening.do(GM, "replace_table", name="easy", text="1-9,5")
    after = evening.do(GM, "roll_command", **command)
    assert (before.roll.success, after.roll.success) == (True, False)
    assert ("easy" in before.roll.stand_ins, "easy" in after.roll.stand_ins) == (True, False)
    assert stored_game(stored).fingerprint == before.rules != after.rules == changed.changed.settings.rules


def test_a_ruling_holds_for_the_table():
    evening = Evening("dq")
    evening.do(GM, "set_rulings", rulings={"fair_is_success": True})
    assert evening.do(GM, "say", text="DQ10L1", rolls=[3, 3, 3]).roll.success


def test_rules_do_not_change_under_an_open_check():
    evening = Evening("dq")
    evening.do(GM, "order", conditions={"sides": [{"inputs": {"ability": 9}}]})
    with pytest.raises(Conflict):
        evening.do(GM, "set_rulings", rulings={"fair_is_success": True})


def test_characters_keep_their_sheets_and_counters_in_another_game():
    evening = Evening("smr")
    hero = evening.character(AOI, "Hero", ability={"体": 3})
    evening.do(AOI, "say", text=":gear=5", character=hero)
    evening.do(GM, "change_game", text=OMEN)
    assert evening.counters(hero) == {"doom": 0, "gear": 5, "charge": 0}
    evening.do(
        AOI, "save_character", character=hero, sheet={"name": "Seer", "traits": {"ability": {"体": 3}}}
    )
    assert evening.replayed() == evening.state


def test_an_uploaded_game_cannot_name_a_file(tmp_path):
    (tmp_path / "omen.toml").write_text(OMEN)
    with pytest.raises(HanteiError):
        Evening().do(GM, "change_game", text=f"format = 1\nid = 'x'\nextends = '{tmp_path / 'omen.toml'}'")


def test_a_hidden_check_moves_no_counter_until_it_is_revealed():
    evening = Evening("DiceBot")
    hero = evening.character(AOI, "Hero")
    evening.do(GM, "change_game", text=OMEN)
    side = {"character": hero, "inputs": {"extra": 1}}
    card = evening.do(GM, "order", conditions={"sides": [side]}, rolls=[7, 8]).seq
    assert evening.card(GM, card).screen.hint.en == "2"
    evening.do(GM, "send_hint", card=card)
    rolled = evening.do(AOI, "roll_card", card=card, rolls=[2])
    assert evening.counters(hero) == {"doom": 0}
    assert evening.entry(BEN, evening.do(GM, "reveal", seq=rolled.seq).seq).changes[0].after == 17


def test_a_description_has_what_forms_and_sheets_need():
    dq, smr = (describe(Evening(game).game.rules) for game in ("dq", "smr"))
    abilities, skills = dq.sheet
    assert (len(abilities.traits), len(skills.traits)) == (8, 110)
    assert next(trait.under for trait in skills.traits if trait.name == "水泳") == "素早さ"
    assert [entry.name for entry in dq.procedures[1].inputs if entry.secret] == ["modifier", "target"]
    assert [(one.kind, one.most_sides) for one in smr.procedures] == [
        ("check", 1),
        ("contest", None),
        ("ranking", None),
    ]
    assert [entry.name for entry in smr.counters] == ["gear", "charge"]


TEMPLATES = [path for path in (files("hantei") / "templates").iterdir() if path.name.endswith(".toml")]


@pytest.mark.parametrize("path", sorted(TEMPLATES, key=str), ids=lambda path: path.name)
def test_a_card_for_any_game_is_made_from_its_description_and_judged_as_its_command(path):
    evening = Evening(uploaded_game(path.read_bytes(), {}))
    for procedure in describe(evening.game.rules).procedures:
        inputs = {entry.name: (entry.typical or (3, 3))[1] for entry in procedure.inputs if entry.required}
        sides = [{"member": who, "inputs": inputs} for who in (AOI, BEN)[: procedure.least_sides]]
        card = evening.do(GM, "order", conditions={"procedure": procedure.name, "sides": sides}).seq
        command = evening.question(AOI, card).command
        while card in evening.state.cards:
            dice = partial(SeededDice, evening.state.seq)
            roll = evening.decide(GM, {"type": "roll_card", "card": card}, dice)[-1].roll
        assert evening.game.roll(command, dice=roll.dice).line == roll.line
