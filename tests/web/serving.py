"""Start a real `hantei serve` on a free loopback port.

with serving(tmp_path) as server:
    httpx.get(server.url + "/api/health")
"""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count

PROGRAM = [sys.executable, "-c", "from hantei.cli import main; main()"]
_numbers = count(1)


class Server:
    """`options` are those of `hantei serve`. Without `--database`, tables are kept in `folder`."""

    def __init__(self, folder, *options, port=0, **popen):
        folder.mkdir(parents=True, exist_ok=True)
        self._log = folder / f"server-{next(_numbers)}.log"
        place = [] if "--database" in options else ["--data", folder]
        with self._log.open("wb") as log:
            arguments = [*PROGRAM, "serve", "--port", port, *place, *options]
            self.process = subprocess.Popen(list(map(str, arguments)), stdout=log, stderr=log, **popen)
        deadline = time.monotonic() + 60
        while "Ctrl+C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"hantei serve did not start:\n{self.output}")
            time.sleep(0.02)
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        key = re.search(r"#key=([\w-]+)", self.output)
        self.key = key and key[1]

    @property
    def output(self):
        """All that the server has printed and logged."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(folder, *options, **more):
    server = Server(folder, *options, **more)
    try:
        yield server
    finally:
        server.stop()
