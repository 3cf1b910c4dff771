import sys
import threading
import zipfile

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QPushButton

from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.theme import SMALLEST_WINDOW
from clipferry.gui.shell.exception_hook import ExceptionHook
from clipferry.gui.shell.side_bar_view import SideBar
from clipferry.gui.shell.tray_view import Tray
from clipferry.gui.shell.window_lifecycle import WindowLifecycle
from clipferry.gui.shell.window_state_view import WindowState
from tests.gui.desk import button, dialog
from tests.support.videos import make_product

CONTROL = Qt.KeyboardModifier.ControlModifier


class Panel(Tray):
    """The tray icon, on a desktop that has a tray for as long as the test says."""

    is_there = True

    def __init__(self, window):
        super().__init__(window)
        self.said = []

    def supportsMessages(self):
        return True

    def showMessage(self, title, *_):
        self.said.append(title)

    def choose(self, label):
        (action,) = (each for each in self.contextMenu().actions() if each.text() == label)
        action.trigger()


def words(widget):
    return [label.text() for label in widget.findChildren(QLabel)]


def test_a_day_in_the_tray(desk, show, tmp_path, monkeypatch):
    window, finished = show(desk), []
    tray = Panel(window)
    lifecycle = WindowLifecycle(desk.shell, window, tray)
    lifecycle.finished.connect(lambda: finished.append(True))
    desk.set(upload__limit_mbps=0.001, desktop__start_at_login=True)
    desk.until(lambda: list(tmp_path.glob("config/autostart/*.desktop")))

    window.close()
    assert not window.isVisible()
    lifecycle.take_over(LaunchRequest(hidden=True))
    assert not window.isVisible()
    desk.shell.show(Screen.REPORTS)
    lifecycle.take_over(LaunchRequest((make_product(tmp_path / "fan", name="Fan"),)))
    assert (window.isVisible(), desk.screen) == (True, Screen.UPLOAD)
    desk.until(lambda: desk.upload.can_start)
    desk.shell.show(Screen.QUEUE)
    desk.shell.start_upload()
    assert (desk.screen, desk.tasks) == (Screen.UPLOAD, [])
    desk.until(lambda: desk.shell.start_upload() or desk.tasks)
    desk.until(lambda: "Uploading: 1" in tray.toolTip() and desk.clips_stopped_by_quitting)

    tray.is_there = False
    window.close()
    tray.choose("Quit Clipferry")
    assert [each.windowTitle() for each in window.findChildren(QDialog)] == ["Stop uploading and quit?"]
    button(dialog(window), "Go back").click()
    assert window.isVisible()

    tray.is_there = True
    window.close()
    tray.choose("Pause all")
    desk.until(lambda: "Paused: 1" in tray.toolTip())
    desk.set(upload__limit_mbps=0)
    tray.choose("Resume all")
    desk.until(lambda: len(tray.said) == 2)
    assert tray.said == ["Clipferry is still running", "Uploads are done"]
    desk.shell.show(Screen.REPORTS)
    tray.messageClicked.emit()
    assert (window.isVisible(), desk.screen, finished) == (True, Screen.QUEUE, [])

    desk.until_all(Status.COMPLETED)
    monkeypatch.setattr(QApplication, "isSavingSession", lambda _: True)
    assert window.close()
    lifecycle.leave()
    assert finished == [True]


def test_keys_the_side_bar_and_an_apology_in_the_smallest_thai_window(newcomer, show, tmp_path):
    newcomer.set(language="th")
    window, _ = show(newcomer), newcomer.words
    window.resize(*SMALLEST_WINDOW)
    QApplication.processEvents()
    side = window.findChild(SideBar)
    assert side.minimumSizeHint().height() <= side.height() == SMALLEST_WINDOW[1]
    assert min(each.height() for each in side.findChildren(QPushButton)) >= 30

    QApplication.sendEvent(window, QKeyEvent(QEvent.Type.KeyPress, ord("ภ"), CONTROL))
    assert newcomer.screen is Screen.PRODUCTS
    QApplication.sendEvent(window, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Slash, CONTROL))
    dialog(window).accept()
    newcomer.help.shortcuts_wanted.emit()
    assert {_("Quit Clipferry"), _("Search the queue"), _("Calendar")} <= set(words(dialog(window)))
    dialog(window).accept()

    lifecycle, hook = WindowLifecycle(newcomer.shell, window, Panel(window)), ExceptionHook()
    newcomer.shell.crashed.connect(hook.report)
    hook.happened.connect(lifecycle.report_crash)
    newcomer.session.compute(lambda: 1 / 0)
    newcomer.until(lambda: dialog(window))
    button(dialog(window), _("Save a support file")).click()
    dialog(window).fileSelected.emit(str(tmp_path / "support.zip"))
    dialog(window).reject()
    newcomer.until(lambda: newcomer.message and "support.zip" in newcomer.message.text)
    assert zipfile.is_zipfile(tmp_path / "support.zip")
    lifecycle.leave()


def test_a_storm_of_errors_is_told_once(qtbot):
    now, told, hooks = [0.0], [], (sys.excepthook, threading.excepthook)
    hook = ExceptionHook(lambda: now[0])
    hook.happened.connect(lambda: told.append(threading.current_thread()))

    def fail_on_a_thread():
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()

    def after(seconds, fail):
        now[0] += seconds
        fail()
        QApplication.processEvents()
        return len(told)

    with hook.caught():
        assert after(0, fail_on_a_thread) == 1
        assert after(1, lambda: sys.excepthook(KeyError, KeyError(), None)) == 1
        assert after(999, fail_on_a_thread) == 1
        assert after(0, lambda: sys.excepthook(KeyError, KeyError(), None)) == 2
    assert set(told) == {threading.main_thread()}
    assert (sys.excepthook, threading.excepthook) == hooks


@pytest.mark.parametrize("is_maximised", [False, True])
def test_a_window_comes_back_as_it_was_but_on_a_screen_that_is_there(qtbot, tmp_path, is_maximised):
    before, after = QLabel(), QLabel()
    for window in (before, after):
        qtbot.addWidget(window)
    before.setGeometry(9000, 9000, 500, 400)
    before.showMaximized() if is_maximised else before.show()
    WindowState(DataDir(tmp_path).window_state).remember(before)
    WindowState(DataDir(tmp_path, practice=True).window_state).restore(after)
    assert after.isMaximized() is is_maximised
    assert is_maximised or after.size().toTuple() == (500, 400)
    assert after.screen().geometry().contains(after.geometry().center())


def test_a_damaged_memory_is_forgotten(qtbot, tmp_path):
    DataDir(tmp_path).window_state.write_bytes(b"[General]\ngeometry=@ByteArray(\xff\x00)\n\x00[[")
    qtbot.addWidget(window := QLabel())
    size = window.size()
    WindowState(DataDir(tmp_path).window_state).restore(window)
    assert window.size() == size


def test_a_launch_for_practice_switches_the_window_and_a_plain_one_does_not(desk, show, tmp_path):
    window = show(desk)
    lifecycle = WindowLifecycle(desk.shell, window, Panel(window))
    desk.set(upload__limit_mbps=0.001)
    desk.start(make_product(tmp_path / "fan"))
    desk.until_all(Status.ACTIVE)
    trying = LaunchRequest((make_product(tmp_path / "mat", name="Mat"),), practice=True)

    lifecycle.take_over(trying)
    dialog(window).reject()
    assert (desk.is_practice, desk.upload.scanning, len(desk.upload.preview.clips)) == (False, "", 0)
    lifecycle.take_over(trying)
    button(dialog(window), "Practise").click()
    desk.until(lambda: desk.is_practice and desk.upload.can_start)
    lifecycle.take_over(LaunchRequest((make_product(tmp_path / "cup", name="Cup"),)))
    desk.until(lambda: len(desk.upload.preview.clips) == 2)
    assert desk.is_practice


@pytest.mark.parametrize(("spare", "is_maximised"), [(0, True), (100, False)])
def test_a_first_window_with_no_room_for_its_title_bar_is_maximised(qtbot, tmp_path, spare, is_maximised):
    qtbot.addWidget(window := QLabel())
    window.resize(400, window.screen().availableSize().height() - spare)
    WindowState(DataDir(tmp_path).window_state).restore(window)
    assert window.isMaximized() is is_maximised
