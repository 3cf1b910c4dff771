import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QObject, Qt

from clipferry.desktop.launch import LaunchRequest
from clipferry.gui.shell.dock import Dock

State = Qt.ApplicationState

DROP = """
from PySide6.QtGui import QFileOpenEvent
from clipferry.gui.shell.qt_application import QtApplication
application = QtApplication([])
application.file_opened.connect(lambda path: print(path.name))
application.sendEvent(application, QFileOpenEvent("fan"))
"""


def test_a_click_or_a_drop_on_the_dock_is_a_launch_and_switching_programs_is_not(qtbot):
    parent, launches = QObject(), []
    dock = Dock(parent)
    dock.launched.connect(launches.append)
    for state in (State.ApplicationActive, State.ApplicationInactive, State.ApplicationActive):
        dock.follow_state(state)
    assert launches == []
    dock.follow_state(State.ApplicationActive)
    dock.open_file(Path("fan"))
    dock.open_file(Path("lamp"))
    qtbot.waitUntil(lambda: len(launches) == 2)
    assert launches == [LaunchRequest(), LaunchRequest((Path("fan"), Path("lamp")))]


def test_the_application_passes_on_what_is_dropped():
    assert subprocess.check_output([sys.executable, "-c", DROP], text=True).split() == ["fan"]
