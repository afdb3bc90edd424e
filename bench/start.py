"""One roll as a whole process, beside a process that rolls with d20."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.peers import D20, program, python_with
from bench.report import against, milliseconds, print_table, times

ROLLS = ["2d6", "-g dq DQ10L1M+2", "-g ryu RY5", "-g smr MF3"]
TARGET = 1.5
RUNS = 15


def main() -> None:
    hantei = program("hantei", Path(sys.executable).parent)
    commands = [[python_with(D20), "-c", "import d20; d20.roll('2d6')"]]
    commands += [[hantei, "roll", *roll.split()] for roll in ROLLS]
    with TemporaryDirectory() as bytecode:
        env = compiled(bytecode)
        _, *runs = [[_wall_time(command, env) for command in commands] for _ in range(RUNS + 1)]
    d20, *ours = map(median, zip(*runs, strict=True))
    print_table(
        ("Whole process", "hantei", "d20", "Ratio", "Target"),
        (
            (
                f"`hantei roll {roll}`",
                milliseconds(seconds),
                milliseconds(d20),
                times(seconds / d20),
                against(f"within {TARGET}x", seconds <= TARGET * d20),
            )
            for roll, seconds in zip(ROLLS, ours, strict=True)
        ),
    )


def compiled(folder: str | Path) -> dict[str, str]:
    """An environment in which a program runs from compiled modules, as once installed, after its first run."""
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}


def _wall_time(command: list[str | Path], env: dict[str, str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=env)
    return time.perf_counter() - start
