"""Work on other threads stands back for the window, and never holds up quitting."""

import threading
from concurrent.futures import CancelledError

from clipferry.gui.screens.upload.clip_list_view import ClipListPage


def test_a_held_window_reads_and_gets_ready_once_it_works(sit_down, show):
    desk = sit_down(working=False, held=True)
    window, is_working, seen = show(desk), threading.Event(), []
    desk.session.compute(is_working.is_set, seen.append)
    window.grab()
    assert not window.findChildren(ClipListPage)
    is_working.set()
    desk.shell.work()
    desk.until(lambda: seen and desk.queue.is_loaded and window.findChildren(ClipListPage))
    assert seen == [True]
    assert not window.findChild(ClipListPage).isVisible()


def test_a_window_that_is_closed_while_held_does_no_work(sit_down):
    desk, done = sit_down(working=False, held=True), []
    desk.session.compute(lambda: done.append(True))
    desk.shell.close()
    assert not done


def test_closing_ends_long_work(newcomer):
    checkpoint, has_begun, ends = newcomer.session.checkpoint, threading.Event(), []

    def endless():
        has_begun.set()
        try:
            while True:
                checkpoint()
        except CancelledError as end:
            ends.append(end)

    newcomer.session.compute(endless)
    newcomer.until(has_begun.is_set)
    newcomer.shell.close()
    assert len(ends) == 1
