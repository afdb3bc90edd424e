"""Reading, rolling and wording one command, beside d20 and the npm dice roller."""

import sys
from pathlib import Path
from typing import NamedTuple

from bench.peers import D20, DICE_ROLLER, WORKERS, ask, node_with, python_with
from bench.report import against, print_table, times

TOLERANCE = 0.35
"""How far apart two means of thousands of rolls may be: over five standard errors for every case here."""


class Case(NamedTuple):
    title: str
    target: int | None
    game: str
    ours: str
    d20: str
    npm: str
    same: tuple[str, ...] = ()
    """The peers whose mean total must equal ours. The others cannot state this roll, and make a like one."""


BOTH = ("d20", "npm")
CASES = [
    Case("`2d6+3>=7`", 2, "DiceBot", "2d6+3>=7", "2d6+3>=7", "2d6+3", ("npm",)),
    Case("`5d6kh3`", 4, "DiceBot", "5d6kh3", "5d6kh3", "5d6kh3", BOTH),
    Case("A count of ten dice", 4, "DiceBot", "10B6>=4", "10d6k>3", "10d6>=4", ("npm",)),
    Case("A `dq` check with its chat line", 2, "dq", "DQ10L1M+2", "5d6kh3", "5d6kh3", BOTH),
    Case("A `ryu` check with its chat line", 2, "ryu", "RY5", "5d6kh3", "5d6kh3"),
    Case("The same with 20 dice", 2, "ryu", "RY20", "5d6kh3", "5d6kh3"),
    Case("A `smr` check with its chat line", 2, "smr", "MF3D5", "5d6kh3", "5d6kh3"),
    Case("Never seen: `2d6+N`", None, "DiceBot", "2d6+{}", "2d6+{}", "2d6+{}", BOTH),
    Case("Never seen: a `smr` check", None, "smr", "MF3D5C{}", "5d6kh3+{}", "5d6kh3+{}"),
]


def main() -> None:
    d20, node = python_with(D20), node_with(DICE_ROLLER)
    heads = ("Rolls a second", "hantei", "d20", "Ratio", "Target", "npm roller", "Ratio")
    print_table(heads, (_row(case, d20, node) for case in CASES))


def _row(case: Case, python: Path, node: str) -> tuple[str, ...]:
    ours = ask(sys.executable, WORKERS / "rolls_hantei.py", case.ours, case.game)
    d20 = ask(python, WORKERS / "rolls_d20.py", case.d20)
    npm = ask(node, WORKERS / "rolls_npm.mjs", case.npm)
    peers = {"d20": d20, "npm": npm}
    if any(abs(peers[name]["mean"] - ours["mean"]) > TOLERANCE for name in case.same):
        raise SystemExit(f"The means differ: {case.title}")
    ratio = ours["rate"] / d20["rate"]
    verdict = against(f"{case.target}x", ratio >= case.target) if case.target else ""
    rates = [f"{run['rate']:,.0f}" for run in (ours, d20, npm)]
    return case.title, *rates[:2], times(ratio), verdict, rates[2], times(ours["rate"] / npm["rate"])
