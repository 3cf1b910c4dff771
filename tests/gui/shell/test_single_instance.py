import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from filelock import FileLock

from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.gui.shell.single_instance import SingleInstance

LAUNCH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from clipferry.data_dir import DataDir as Home
from clipferry.desktop.launch import LaunchRequest as Opening
from clipferry.gui.shell.single_instance import SingleInstance as Doorbell
program, doorbell = QCoreApplication([]), Doorbell()
home = Home(Path(sys.argv[1]), practice="--practice" in sys.argv)
os._exit(0 if doorbell.hand_over(home, Opening((Path(sys.argv[2]),))) else 7)
"""


@pytest.fixture
def doorbell(qtbot):
    with ExitStack() as cleanup:
        yield lambda: cleanup.enter_context(closing(SingleInstance()))


def test_later_launches_hand_over_even_after_a_crash(qtbot, doorbell, tmp_path):
    home, first, heard = DataDir(tmp_path), doorbell(), []

    def launch(*arguments):
        return subprocess.Popen([sys.executable, "-c", LAUNCH, tmp_path, *arguments])

    assert launch("dies with its socket open").wait() == 7
    stale = Path(home.window_address.read_text())
    first.rung.connect(heard.append)
    assert not first.hand_over(DataDir(tmp_path, practice=True), LaunchRequest())
    assert not stale.exists()

    together = [launch("พัดลม 1"), launch("fan 2", "--practice")]
    qtbot.waitUntil(lambda: all(each.poll() is not None for each in together), timeout=60_000)
    assert [each.returncode for each in together] == [0, 0]
    assert set(heard) == {LaunchRequest((Path("พัดลม 1"),)), LaunchRequest((Path("fan 2"),), practice=True)}


def test_a_window_that_does_not_answer_keeps_nobody_out(doorbell, tmp_path):
    with FileLock(DataDir(tmp_path).window_lock):
        assert not doorbell().hand_over(DataDir(tmp_path), LaunchRequest(), timeout=0.01)
