import json
import subprocess
import sys
from dataclasses import dataclass
from datetime import timedelta

import pytest

from clipferry.cli.commands import running
from clipferry.cli.main import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def far_quota_reset(monkeypatch):
    """Or, in the last quarter of an hour of a real quota day, `run` would wait for the next."""
    monkeypatch.setattr(running, "_LONG_WAIT", timedelta(seconds=10))


@pytest.fixture
def windows():
    """What the window was opened with."""
    return []


@pytest.fixture
def clipferry(capsys, windows):
    def run(*arguments):
        try:
            status = main(list(map(str, arguments)), lambda *opened: windows.append(opened) or 0)
        except SystemExit as usage:
            status = usage.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def spawn():
    """Starts the real program in a process of its own."""
    started = []

    def start(*arguments, python=(), **options):
        command = [sys.executable, *python, "-m", "clipferry", *map(str, arguments)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
