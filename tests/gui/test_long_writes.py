"""Quitting and crashing in the middle of a Start, or of an action on many clips."""

import shutil
import threading

import pytest

from benchmarks.crowd import fill
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing import command_batches, start
from clipferry.features.queueing.commands import Cancel
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.queue.batched_command_sender import BatchedCommandSender
from clipferry.gui.shell.tray_view import Tray
from clipferry.gui.shell.window_lifecycle import WindowLifecycle
from tests.gui.desk import dialog, mends, press
from tests.support.videos import make_product


@pytest.fixture
def half_started(desk, tmp_path, monkeypatch):
    """Two of three clips are stored. Gives the function that lets the third follow."""
    may_go_on = threading.Event()
    monkeypatch.setattr(start, "SLICE", 2)
    monkeypatch.setattr(start.WritePacer, "rest", lambda _pacer: may_go_on.wait())
    desk.set(upload__limit_mbps=0.001)
    desk.add(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4", "3.mp4"]), clips=3)
    desk.upload.start()
    desk.until(lambda: len(desk.tasks) == 2)
    yield may_go_on.set
    may_go_on.set()


@pytest.fixture
def crowded(sit_down, monkeypatch):
    monkeypatch.setattr(command_batches, "SLICE", 4)
    desk = sit_down(working=False)
    fill(desk.session.app.services.context.database, 30, shares={Status.PENDING: 1})
    desk.until_all(Status.PENDING, 30)
    return desk


def lifecycle_of(desk, show):
    window, finished = show(desk), []
    lifecycle = WindowLifecycle(desk.shell, window, Tray(window))
    lifecycle.finished.connect(lambda: finished.append(True))
    return lifecycle, window, finished


def saved_now(desk, tmp_path):
    """A copy of what a crash would leave of the auto-saved file."""
    file = desk.session.app.home.folder / "unsaved.json"
    desk.until(file.exists)
    return file, shutil.copy(file, tmp_path / "at-the-crash.json")


def test_quitting_waits_for_a_start_and_then_asks_about_all_its_clips(desk, show, half_started):
    lifecycle, window, finished = lifecycle_of(desk, show)
    lifecycle.quit()
    assert "finishes with these clips first" in desk.message.text
    assert not dialog(window)

    half_started()
    desk.until(lambda: dialog(window))
    assert (dialog(window).windowTitle(), desk.clips_stopped_by_quitting) == ("Stop uploading and quit?", 3)
    assert not finished


def test_quitting_waits_for_cancel_all_and_then_has_nothing_to_ask(crowded, show):
    lifecycle, window, finished = lifecycle_of(crowded, show)
    crowded.session.shared(BatchedCommandSender).send(Cancel(scope="all"), 30)
    crowded.long_writes.changed.connect(lambda: crowded.long_writes.running and lifecycle.quit())

    crowded.until(lambda: finished)
    assert crowded.session.app.queries.counts() == {Status.CANCELLED: 30}
    assert not dialog(window)


def test_a_start_that_ends_leaves_the_user_on_the_screen_they_went_to(desk, half_started):
    desk.shell.show(Screen.SETTINGS)
    half_started()
    desk.until(lambda: not desk.long_writes.running)
    assert (len(desk.tasks), desk.screen) == (3, Screen.SETTINGS)


def test_a_crash_in_a_start_is_told_and_its_list_is_back(desk, sit_down, half_started, tmp_path):
    file, at_the_crash = saved_now(desk, tmp_path)
    half_started()
    desk.until(lambda: not desk.long_writes.running)
    desk.shell.close()
    assert not file.exists()
    shutil.copy(at_the_crash, file)

    again = sit_down(working=False)
    assert [note.text for note in again.banners] == [
        "Clipferry closed while it was adding clips to the queue."
    ]
    press(mends(again.banners), "Show me")
    assert (again.screen, again.banners) == (Screen.UPLOAD, [])
    again.upload.set_on_screen(True)
    again.until(lambda: len(again.upload.preview.clips) == 3)


def test_a_crash_in_an_action_on_many_is_told_until_it_is_seen(crowded, sit_down, tmp_path, monkeypatch):
    monkeypatch.setattr(start.WritePacer, "next_rest", lambda _pacer: 600)
    crowded.session.shared(BatchedCommandSender).send(Cancel(scope="all"), 30)
    file, at_the_crash = saved_now(crowded, tmp_path)
    crowded.shell.close()
    assert not file.exists()
    shutil.copy(at_the_crash, file)

    sit_down(working=False).shell.close()
    again = sit_down(working=False)
    assert "changing many clips" in again.banners[0].text
    press(mends(again.banners), "Show me")
    again.shell.close()
    assert not file.exists()
