"""Hostile game files and table files at the size limits: the time and memory to load or refuse them."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from time import process_time

import hantei
from bench.report import against, milliseconds, print_table
from tests.gamefile.files import load
from tests.gamefile.hostile import GAMES, TABLES


def replace_grades(source: str | bytes) -> None:
    hantei.game("dq").with_table("grade", source)


def measure(is_game: bool, source: str | bytes) -> tuple[float, float]:
    start = process_time()
    with suppress(hantei.HanteiError):
        (load if is_game else replace_grades)(source)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return process_time() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    rows = []
    # Each file gets a new process, forked from one that has never held the others.
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        pool.submit(int).result()
        for kind, files in (("game files", GAMES), ("table files", TABLES)):
            costs = [pool.submit(measure, files is GAMES, make()).result() for make in files.values()]
            seconds, megabytes = map(max, zip(*costs, strict=True))
            target = against("1 s and 200 MB", seconds < 1 and megabytes < 200)
            rows.append((f"{len(files)} {kind}", milliseconds(seconds), f"{megabytes:.0f} MB", target))
    print_table(("Hostile files", "Most CPU time", "Most memory", "Target"), rows)
