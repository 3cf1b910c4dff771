import json
import os
import signal
from contextlib import ExitStack

import pytest
from PySide6.QtWidgets import QLabel

from clipferry.data_dir import DataDir
from clipferry.desktop import watchdog_client
from clipferry.desktop.launch import LaunchRequest
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.launch import run
from clipferry.gui.shell.restart import Restarter
from clipferry.gui.shell.tray_view import Tray
from clipferry.gui.shell.window_lifecycle import WindowLifecycle
from clipferry.practice.faults import Stall
from tests.gui.desk import button, dialog, press
from tests.support import feeds
from tests.support.videos import make_product

publisher = feeds.publisher


@pytest.fixture
def started(monkeypatch):
    """The programs that the window would start."""
    commands = []
    monkeypatch.setattr(watchdog_client, "_start", lambda command, *_: commands.append(command))
    return commands


def renewed(desk, show, at_end, after=""):
    window, ended = show(desk), []
    habits = WindowLifecycle(desk.shell, window, Tray(window))
    habits.finished.connect(lambda: ended.append(True))
    Restarter(desk.shell, window, habits, after, at_end)
    at_end.callback(habits.leave)
    return window, ended


def says(window, text):
    return any(text in label.text() for label in window.findChildren(QLabel) if label.isVisible())


def test_from_consent_to_a_restart_that_waits_for_the_upload(desk, show, publisher, started, tmp_path):
    publisher.publish_stand_in("1.1.0", "raise SystemExit(1)")
    with ExitStack() as at_end:
        window, ended = renewed(desk, show, at_end)
        assert publisher.requests == []
        button(dialog(window), "Check once a day").click()
        desk.until(lambda: says(window, "Version 1.1.0 is available."))
        press(desk.message.actions, "See what is new")
        assert desk.screen is Screen.SETTINGS
        desk.until(lambda: says(window, feeds.NOTES["en"]))

        button(window, "Update Clipferry").click()
        desk.until(lambda: says(window, "1.1.0 does not start") and says(window, "was not updated"))
        assert not button(window, "Update Clipferry")

        desk.server.faults.add("upload.send", Stall())
        desk.start(make_product(tmp_path / "fan"))
        desk.until(lambda: desk.session.app.orchestrator.status.workers_busy)
        publisher.publish_stand_in("1.2.0")
        desk.shell.show(Screen.SETTINGS)
        button(window, "Check now").click()
        desk.until(lambda: button(window, "Update Clipferry"))
        button(window, "Update Clipferry").click()
        desk.until(lambda: says(window, "The update is ready."))
        current = desk.session.app.home.versions / "current.json"
        assert not current.exists()

        desk.server.faults.end_stalls()
        desk.until(lambda: ended)
        assert (json.loads(current.read_text())["version"], started) == ("1.2.0", [])
    assert started[0][1:] == ["open", "--data-folder", str(tmp_path / "data")]


def test_a_no_is_kept_and_nothing_is_asked_of_the_feed(newcomer, show, publisher):
    with ExitStack() as at_end:
        window, _ = renewed(newcomer, show, at_end, after="update")
        assert "is updated" in newcomer.message.text
        dialog(window).close()
        newcomer.until(lambda: newcomer.session.settings.updates.check == "never")
    assert publisher.requests == []


def test_after_a_crash_it_says_so_and_sigterm_is_a_goodbye(newcomer, show, monkeypatch):
    reading, writing = os.pipe()
    monkeypatch.setattr(watchdog_client, "_take_standard_input", lambda: writing)
    with ExitStack() as at_end, os.fdopen(reading) as pipe:
        window, ended = renewed(newcomer, show, at_end, after="crash")
        assert "started again by itself" in newcomer.message.text
        assert not dialog(window)
        newcomer.settings.show_tab("updates")
        newcomer.shell.show(Screen.SETTINGS)
        newcomer.until(lambda: says(window, "pip install"))
        window.hide()
        signal.raise_signal(signal.SIGTERM)
        assert ended
        shown, hidden, goodbye = map(json.loads, pipe)
        assert (hidden, goodbye) == ([*shown, "--hidden"], [])


def test_a_trial_draws_every_screen_and_ends(qtbot, tmp_path, prepare_home):
    home = prepare_home(DataDir(tmp_path / "data"))
    assert run(home, LaunchRequest(trial=True)) == 0
    assert not home.workers_lock.exists()
