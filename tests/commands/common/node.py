"""Running a script under Node, where npm's bcdice is installed."""

import json
import os
import shutil
import subprocess

import pytest

from tests.commands.common.rolls import ROOT


def node(script, data):
    """What `script`, an async function of one argument, gives for `data`."""
    if not (shutil.which("node") and (ROOT / "tests" / "node_modules" / "bcdice").exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs node, and `npm install` in tests/")
    program = f"({script})(JSON.parse(fs.readFileSync(0, 'utf8'))).then(r => console.log(JSON.stringify(r)))"
    done = subprocess.run(
        ["node", "-e", program], input=json.dumps(data).encode(), cwd=ROOT / "tests", capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)
