import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from filelock import FileLock

from clipferry.app.home import Home
from clipferry.app.launching import Opening
from clipferry.gui.shell.doorbell import Doorbell

LAUNCH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from clipferry.app.home import Home
from clipferry.app.launching import Opening
from clipferry.gui.shell.doorbell import Doorbell
program, doorbell = QCoreApplication([]), Doorbell()
os._exit(0 if doorbell.hand_over(Home(Path(sys.argv[1])), Opening((Path(sys.argv[2]),))) else 7)
"""


@pytest.fixture
def doorbell(qtbot):
    with ExitStack() as cleanup:
        yield lambda: cleanup.enter_context(closing(Doorbell()))


def test_later_launches_hand_over_even_after_a_crash(qtbot, doorbell, tmp_path):
    home, first, heard = Home(tmp_path), doorbell(), []

    def launch(path):
        return subprocess.Popen([sys.executable, "-c", LAUNCH, tmp_path, path])

    assert launch("dies with its socket open").wait() == 7
    stale = Path(home.window_address.read_text())
    first.rung.connect(heard.append)
    assert not first.hand_over(home, Opening())
    assert not stale.exists()

    together = [launch("พัดลม 1"), launch("fan 2")]
    qtbot.waitUntil(lambda: all(each.poll() is not None for each in together), timeout=60_000)
    assert [each.returncode for each in together] == [0, 0]
    assert set(heard) == {Opening((Path("พัดลม 1"),)), Opening((Path("fan 2"),))}


def test_practice_has_its_own_window_and_a_window_that_moves_frees_its_folder(doorbell, tmp_path):
    real, practice, first, second = Home(tmp_path), Home(tmp_path, True), doorbell(), doorbell()
    assert first.answer_for(real)
    assert not second.answer_for(real)
    assert second.answer_for(practice)
    assert not first.answer_for(practice)
    assert second.answer_for(real)


def test_a_window_that_does_not_answer_keeps_nobody_out(doorbell, tmp_path):
    with FileLock(Home(tmp_path).window_lock):
        assert not doorbell().hand_over(Home(tmp_path), Opening(), patience=0.01)
