import json
import re
import shlex
import subprocess
import sys

import pytest

from tests.cli.terminal import hantei

JAPANESE = re.compile("[ぁ-ん]")


def test_roll_prints_the_line_and_then_its_reason():
    line, *reason = hantei("roll", "-g", "smr", "check", "ability=3", "--dice", "1,1").stdout.splitlines()
    assert "3Hit" in line
    assert any("two 1s" in step for step in reason)


def test_json_is_the_same_in_either_language():
    command = ["roll", "-g", "smr", "contest ability=2 dice=3 gear=7 vs hits=1", "--dice", "6,5,3", "--json"]
    for lang in ("ja", "en"):
        result = json.loads(hantei(*command, "--lang", lang).stdout)
        assert (result["dice"], result["values"]["winner"], result["stand_ins"]) == ([6, 5, 3], 2, [])
        assert [(side["dice"], side["values"]["hits"]) for side in result["sides"]] == [
            ([6, 5, 3], 0),
            ([], 1),
        ]
        assert result["sides"][0]["values"]["gear"] == 4


def test_the_language_is_the_option_or_else_the_locale():
    assert "成功" in hantei("roll", "1d1>=1", LC_ALL="ja_JP.UTF-8").stdout
    assert "成功" in hantei("--lang=JA", "roll", "1d1>=1").stdout
    assert "成功" not in hantei("roll", "1d1>=1", "--lang", "en", LC_ALL="ja_JP.UTF-8").stdout


def test_dice_may_be_split_by_the_shell():
    answer = json.loads(hantei("odds", "--seen", "5", "6", "3d6", "--json").stdout)
    assert [row["value"] for row in answer["odds"]] == [12, 13, 14, 15, 16, 17]


def test_a_command_may_start_with_a_minus():
    assert json.loads(hantei("roll", "-2d6+1", "--dice", "3,4", "--json").stdout)["values"]["total"] == -6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rol 2d6", "'roll'"),
        ("roll 2d6 --sede 3", "'--seed'"),
        ("roll 2d6 -seed 3", "'--seed'"),
        ("roll 2d6 ーーdice 1,2", "'--dice'"),
        ("roll 2d6 —dice 1,2", "'--dice'"),
        ("roll 2d6 --dice 1,2 --dice 3,4", "once"),
        ("roll 2d6 --seed x", "--seed"),
        ("roll -g smrr 2d6", "'smr'"),
        ("roll check ability=3", "-g dq"),
        ("roll -g smr check abilty=3", "'ability'"),
        ("roll -g smr check ability=3 --dice 1,7", "7"),
        ("roll -g smr check ability=3 --dice 1,2 --seed 1", "not both"),
        ("roll -g dq check ability=3 --table grade", "NAME=FILE"),
        ("roll -g dq check ability=3 --table grade=missing.csv", "missing.csv"),
        ("odds -g smr check ability=3 --of hit", "'hits'"),
        ("games nowhere.toml", "nowhere.toml"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(arguments, cause):
    done = hantei(*shlex.split(arguments))
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("arguments", ["games dq", "roll -g dq DQ10M+1", "odds -g smr MF3", "roll --help"])
def test_a_cp932_console_shows_everything(arguments):
    done = hantei(*arguments.split(), "--lang", "ja", encoding="cp932")
    assert done.returncode == 0
    assert "?" not in done.stdout


def test_json_loses_nothing_on_a_cp932_console():
    assert "🎲" in json.loads(hantei("roll", "choice[🎲,🎲]", "--json", encoding="cp932").stdout)["text"]


@pytest.mark.parametrize("subcommand", ["", "roll", "odds", "games", "new", "test", "schema"])
def test_every_example_in_the_help_runs(subcommand, tmp_path):
    text = hantei(*subcommand.split(), "--help").stdout
    examples = re.findall(r"^  hantei (.*)$", text.partition("Examples:")[2], re.MULTILINE)
    assert examples
    if subcommand == "test":
        hantei("new", "mygame.toml", cwd=tmp_path)
    for example in examples:
        done = hantei(*shlex.split(example.partition(" > ")[0]), cwd=tmp_path)
        assert (example, done.returncode, done.stderr) == (example, 0, "")


def test_the_help_is_in_both_languages():
    assert JAPANESE.search(hantei("--help", "--lang", "ja").stdout)
    assert not JAPANESE.search(hantei("--help").stdout)


@pytest.mark.parametrize(
    ("typed", "offered"), [("ro", "roll"), ("roll -g sm", "smr"), ("roll -g dq check mod", "modifier=")]
)
def test_shell_completion(typed, offered):
    words = f"hantei {typed}"
    done = hantei(_HANTEI_COMPLETE="bash_complete", COMP_WORDS=words, COMP_CWORD=str(len(typed.split())))
    assert done.stdout.split() == [f"plain,{offered}"]


def test_a_roll_imports_nothing_heavy():
    script = "import hantei.cli.roll, sys; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert {"rich", "sqlalchemy", "starlette", "prompt_toolkit", "charset_normalizer"}.isdisjoint(
        modules.split()
    )
