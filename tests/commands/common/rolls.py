"""Rolling a common command as the tests need it."""

import json
from pathlib import Path

import pytest

from hantei.commands.common import read
from hantei.rolling.dice import GivenDice

ROOT = Path(__file__).parents[3]
_CASES = ROOT.parent / "shared" / "bcdice" / "cases.json"
FLAGS = ("secret", "success", "failure", "critical", "fumble")


def bcdice_cases():
    """BCDice's own test cases, which are kept outside the project."""
    if not _CASES.exists():
        pytest.skip("BCDice's cases are not beside the repository")
    return json.loads(_CASES.read_text(encoding="utf-8"))


def rolled(text, *faces):
    """The verdict of a line, given exactly these dice."""
    dice = GivenDice(faces)
    verdict = read(text).command.roll(dice)
    dice.finish()
    return verdict


def line(text, *faces, lang="ja"):
    return rolled(text, *faces).line(lang)
