"""Runs the program as a user would: a process of its own."""

import os
import subprocess
import sys


def hantei(*arguments, stdin=None, cwd=None, encoding="utf-8", **variables):
    environment = os.environ | {"PYTHONIOENCODING": encoding} | variables
    return subprocess.run(
        [sys.executable, "-m", "hantei", *arguments],
        input=stdin or "",
        capture_output=True,
        encoding=encoding,
        cwd=cwd,
        env=environment,
        timeout=120,
        check=False,
    )
