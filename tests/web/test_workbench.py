"""The workbench's calls, over real HTTP."""

from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.client import done, http

HOUSE_RULE = 'format = 1\nid = "house"\nname = "家"\nextends = "{}"\n'


@pytest.fixture
def ask(server):
    return lambda path, **body: http.post(f"{server.url}/api/workbench/{path}", json=body)


def test_a_draft_is_rolled_reviewed_and_pictured(ask):
    draft = {"game_file": HOUSE_RULE.format("smr") + "[checks.check.inputs.dice]\ndefault = 1\n"}
    assert done(ask("load", **draft))["game"]["name"]["ja"] == "家"
    assert "1Hit" in done(ask("roll", **draft, command="check ability=3", dice="2"))["line"]["en"]
    assert done(ask("review", **draft))["examples"] == []
    commands = [{**draft, "command": "MF3"}, {"game": "smr", "command": "MF3"}]
    odds = done(ask("odds", commands=commands, looking={"of": "success", "lang": "en"}))
    assert [column["cells"] for column in odds["report"]["tables"][0]["columns"]] == [
        ["no", "yes"],
        ["50.00%", "50.00%"],
        ["25.00%", "75.00%"],
    ]


def test_a_wish_that_does_not_suit_gives_way_to_the_usual(ask):
    looking = {"of": "hits", "show": "great..", "view": "heat"}
    odds = done(ask("odds", commands=[{"game": "DiceBot", "command": "2d6"}], looking=looking))
    assert [odds[menu]["chosen"] for menu in looking] == ["total", "mean", "distribution"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_saved_file_is_read_in_any_usual_encoding(ask, encoding):
    text = HOUSE_RULE.format("smr") + "# わたしのハウスルール\n"
    assert done(ask("text", file=b64encode(text.encode(encoding)).decode())) == {"game_file": text}


def test_an_untouched_template_is_still_a_stand_in(ask):
    named = {"game_file": HOUSE_RULE.format("dq"), "name": "grade"}
    template = ask("lookup/template", **named).content
    answer = done(ask("lookup", **named, cells={"file": b64encode(template).decode()}))
    assert (answer["game_file"], answer["lookup"]["stand_in"]) == (named["game_file"], True)


def test_a_request_can_name_no_file(ask, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(HOUSE_RULE.format("smr"), encoding="utf-8")
    assert ask("load", game=str(path)).status_code == 400
    answer = done(ask("load", game_file=HOUSE_RULE.format(path.as_posix())))
    assert (answer["game"], answer["line"]) == (None, 4)
    assert "There is no game" in answer["mistake"]["en"]
    assert "one whole file" in answer["mistake"]["en"]


@pytest.mark.parametrize(("path", "command"), [("odds", "check ability=9000..9999"), ("csv", "2500d6")])
def test_costly_odds_are_refused_by_their_estimate(ask, path, command):
    refusal = ask(path, commands=[{"game": "ryu", "command": command}])
    assert (refusal.status_code, refusal.json()["error"]) == (400, "TooCostly")


def test_rolls_go_on_while_every_worker_is_busy(ask, gm):
    heavy = [{"game_file": HOUSE_RULE.format("ryu"), "command": "check ability=1..60 needed=1..60"}]
    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(ask, "odds", commands=heavy, looking={"of": "success"}) for _ in range(4)]
        rolls = 0
        while not any(it.done() for it in asked):
            rolls += "seq" in done(gm.post("/roll", {"command": "2d6"}))
    # Odds worked out on the event loop would let only the first roll or two through.
    assert rolls >= 5
    assert all("<svg" in done(it.result())["svg"] for it in asked)
