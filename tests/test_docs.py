"""The docs run: `console` blocks as commands, `pycon` blocks as doctests. `...` matches anything.

A block whose info string has a file name, as in ```toml duel.toml, is written to that file first.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import hantei as library
from tests.cli.terminal import hantei

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^```(\w+)(?: +(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def page_id(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def run_console(block, page):
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        command, _, saved_as = command.partition(" > ")
        program, *arguments = shlex.split(command, comments=True)
        assert program == "hantei", command
        done = hantei(*arguments, LC_ALL="ja_JP.UTF-8" if ".ja." in page.name else "C.UTF-8")
        printed = done.stderr + done.stdout
        if saved_as:
            Path(saved_as).write_text(done.stdout, encoding="utf-8")
        if expected.strip():
            assert doctest.OutputChecker().check_output(expected, printed, FLAGS), f"{command}\n{printed}"
        else:
            assert done.returncode == 0, f"{command}\n{printed}"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if {"console", "pycon"} & {kind for kind, *_ in blocks(page)}],
    ids=page_id,
)
def test_every_example_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, file_name, block in blocks(page):
        if file_name:
            Path(file_name).write_text(block, encoding="utf-8")
        elif kind == "console":
            run_console(block, page)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=page_id)
def test_links_within_the_project_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_packages_own_example_runs():
    failed, attempted = doctest.testmod(library)
    assert attempted
    assert not failed
