"""A `/v2` roll under wrk on loopback, beside Starlette giving a canned reply of the same size."""

import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import httpx

from bench.peers import WORKERS, program
from bench.report import against, print_table
from tests.web.serving import serving

ROLLS = [("DiceBot", "2d6+3>=7"), ("dq", "DQ10L1M+2")]
TARGET = 0.6


def main() -> None:
    wrk = program("wrk")
    with TemporaryDirectory() as folder, serving(Path(folder)) as server:
        heads = ("Requests a second", "hantei", "Canned reply", "Share", "Target")
        print_table(heads, (_row(wrk, server.url, game, command) for game, command in ROLLS))


def _row(wrk: str, url: str, game: str, command: str) -> tuple[str, ...]:
    path = f"/v2/game_system/{game}/roll?command={quote(command)}"
    reply = httpx.get(url + path, trust_env=False).raise_for_status()
    with _canned(reply.text) as canned_url:
        runs = [(_rate(wrk, url + path), _rate(wrk, canned_url + path)) for _ in range(3)]
    ours, canned = map(max, zip(*runs, strict=True))
    verdict = against(f"{TARGET:.0%}", ours >= TARGET * canned)
    return f"`{command}` in `{game}`", f"{ours:,.0f}", f"{canned:,.0f}", f"{ours / canned:.0%}", verdict


@contextmanager
def _canned(body: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, str(WORKERS / "canned.py"), str(listener.fileno()), body]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as process:
            try:
                url = f"http://127.0.0.1:{listener.getsockname()[1]}"
                httpx.get(url, timeout=30, trust_env=False)  # answered once it has started
                yield url
            finally:
                process.kill()


def _rate(wrk: str, url: str) -> float:
    report = subprocess.run(
        [wrk, "-t1", "-c32", "-d3s", url], check=True, capture_output=True, text=True
    ).stdout
    rate = re.search(r"Requests/sec:\s*([\d.]+)", report)
    if not rate or "Non-2xx" in report or "Socket errors" in report:
        raise SystemExit(f"Some requests failed:\n{report}")
    return float(rate[1])
