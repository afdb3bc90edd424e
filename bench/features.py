"""Each feature through each interface, at its usual size and at ten times that. Wall time, on loopback."""

import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import hantei
from bench.peers import Unavailable
from bench.report import milliseconds, print_table, times
from bench.start import compiled
from tests.browser.conftest import QUIET
from tests.browser.watching import PHONE
from tests.web.client import Seat, done, http, import_archive
from tests.web.serving import Server, serving

Work = Callable[[], object]
Row = tuple[str, str, Callable[[int], Work]]
"""A feature with its usual size, an interface, and what makes its work at a scale of 1 or 10."""


def main() -> None:
    if not (chromium := shutil.which("chromium")):
        raise Unavailable("chromium is not on PATH")
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder, "data")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport=PHONE, bypass_csp=True)
        rows = chain(_library(), _terminal(Path(folder)), _http(server), _page(server, page))
        print_table(
            ("Feature, at its usual size", "Through", "Usual", "Ten times", "Ratio"), map(_timed, rows)
        )


def _timed(row: Row) -> tuple[str, ...]:
    feature, interface, at_scale = row
    usual, large = (_median(at_scale(scale)) for scale in (1, 10))
    return feature, interface, milliseconds(usual), milliseconds(large), times(large / usual)


def _median(work: Work) -> float:
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def _grades(scale: int) -> str:
    heads = ",".join(map(str, range(3, 19)))
    rows = (
        f"{ability}," + ",".join("EDCBA"[min(4, (ability // scale + total) // 8)] for total in range(3, 19))
        for ability in range(1, 20 * scale + 1)
    )
    return "\n".join([f"ability/total,{heads}", *rows])


def _assist(scale: int) -> str:
    return "RYA6N4" + "".join(f" with {2 + helper % 5}" for helper in range(3 * scale))


def _matrix(scale: int) -> str:
    return f"contest ability=1..{6 * scale} vs ability=1..6 tie=reroll"


def _library() -> Iterator[Row]:
    dq, ryu, smr = map(hantei.game, ("dq", "ryu", "smr"))
    yield "Explain an assist of 3 helpers", "library", lambda n: lambda: ryu.roll(_assist(n)).explanation
    yield "Odds of that assist", "library", lambda n: lambda: ryu.odds(_assist(n))
    yield "A contest matrix of 36 cells", "library", lambda n: lambda: ryu.grid(_matrix(n))
    yield (
        "Charge after 20 checks of 3 dice",
        "library",
        lambda n: lambda: smr.odds("MF4D3", of="charge", times=20 * n),
    )
    yield "A grade table of 20 rows", "library", lambda n: lambda: dq.with_table("grade", _grades(n))


def _terminal(folder: Path) -> Iterator[Row]:
    def run(*arguments: object, lines: str = "") -> Work:
        command = [sys.executable, "-m", "hantei", *map(str, arguments)]
        return lambda: subprocess.run(
            command, input=lines.encode(), capture_output=True, check=True, env=compiled(folder)
        )

    def with_grades(scale: int) -> Work:
        (path := folder / f"{scale}.csv").write_text(_grades(scale))
        return run("roll", "-g", "dq", "DQ12", "--table", f"grade={path}")

    picture = folder / "odds.svg"
    yield "100 checks from a pipe", "terminal", lambda n: run("roll", "-g", "ryu", lines="RY7@5\n" * 100 * n)
    yield "Odds of 12d8", "terminal", lambda n: run("odds", f"{12 * n}d8")
    yield (
        "The matrix as a picture",
        "terminal",
        lambda n: run("odds", "-g", "ryu", _matrix(n), "--plot", picture),
    )
    yield "A roll on the grade table", "terminal", with_grades


def _played(server: Server, rolls: int) -> Seat:
    gm = Seat.open(server, "smr")
    for number in range(rolls):
        gm.roll(f"MF{1 + number % 5}D{2 + number % 3}")
    return gm


def _http(server: Server) -> Iterator[Row]:
    def post(path: str, **how: object) -> Work:
        return lambda: done(http.post(server.url + path, **how))

    def on_a_log(work: Callable[[Seat], object]) -> Callable[[int], Work]:
        return lambda scale: partial(work, logs[scale])

    def matrix(scale: int) -> Work:
        return post("/api/workbench/odds", json={"commands": [{"game": "ryu", "command": _matrix(scale)}]})

    logs = {scale: _played(server, 200 * scale) for scale in (1, 10)}
    yield (
        "10 repeats",
        "`/v2`",
        lambda n: post("/v2/game_system/dq/roll", data={"command": f"x{10 * n} DQ9M-1"}),
    )
    yield "The matrix as a picture", "API", matrix
    yield (
        "Preview the grade table",
        "API",
        lambda n: post("/api/games/dq/lookups/grade/preview", json={"text": _grades(n)}),
    )
    yield (
        "Export 200 rolls as HTML",
        "API",
        on_a_log(lambda gm: gm.get("/export", format="html").raise_for_status()),
    )
    yield (
        "Archive and import them",
        "API",
        on_a_log(lambda gm: done(import_archive(server, gm.get("/archive").content))),
    )


def _page(server: Server, page: Page) -> Iterator[Row]:
    def visit(gm: Seat) -> None:
        page.goto("about:blank")
        page.goto(f"{server.url}/t/{gm.table}#token={gm.token}")
        page.locator(".log .roll").last.wait_for()

    def arriving(scale: int) -> Work:
        visit(gm := _played(server, 200 * scale))

        def work() -> None:
            gm.roll(f"MF3 {(comment := f'#{time.time_ns()}')}")
            page.wait_for_function("text => document.body.textContent.includes(text)", arg=comment)

        return work

    yield "Open a table of 200 rolls", "page", lambda n: partial(visit, _played(server, 200 * n))
    yield "See a new roll there", "page", arriving
