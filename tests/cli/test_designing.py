"""`hantei new` and `hantei test`."""

import json

import pytest

from tests.cli.terminal import hantei


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_game_passes_until_it_is_broken(tmp_path):
    assert hantei("new", "duel").returncode == 0
    assert "2 of 2 pass" in hantei("test", "duel.toml").stdout
    path = tmp_path / "duel.toml"
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("rolled + skill", "rolled - skill"), encoding="utf-8")
    failed = hantei("test", "duel.toml", "--json")
    report = json.loads(failed.stdout)
    assert (failed.returncode, report["game"], report["warnings"][0]["kind"]) == (1, "duel", "reversal")
    assert "total is 5" in report["examples"][0]["faults"][0]["en"]
    path.write_text(text.replace("rolled + skill", "rolled + skil"), encoding="utf-8")
    refused = hantei("test", "duel.toml")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "duel.toml: checks.check.values.total" in refused.stderr


def test_new_never_overwrites(tmp_path):
    (tmp_path / "mine.toml").write_text("mine")
    done = hantei("new", "mine.toml")
    assert (done.returncode, (tmp_path / "mine.toml").read_text()) == (2, "mine")
    assert "already exists" in done.stderr


def test_a_house_rule_in_japanese_keeps_clear_of_its_bases_id(tmp_path):
    hantei("new", "smr.toml", "--from", "SMR", "--lang", "ja")
    assert "# ハウスルールです" in (tmp_path / "smr.toml").read_text(encoding="utf-8")
    assert json.loads(hantei("test", "smr.toml", "--json").stdout)["game"] == "my-smr"


@pytest.mark.parametrize(
    ("arguments", "said"), [(["a.toml", "--from", "coc"], "'coc7'"), (["no/a.toml"], "Cannot write")]
)
def test_new_refuses_and_writes_nothing(arguments, said, tmp_path):
    done = hantei("new", *arguments)
    assert (done.returncode, [*tmp_path.iterdir()]) == (2, [])
    assert said in done.stderr


def test_a_tables_template_is_written_for_excel_and_loads_again(tmp_path):
    assert hantei("new", "easy", "--from", "ryu", "--table", "easy", "--lang", "ja").returncode == 0
    assert (tmp_path / "easy.csv").read_bytes().decode("utf-8-sig").endswith("1以上,3\r\n")
    assert hantei("test", "ryu", "--table", "easy=easy.csv").returncode == 0
