"""Starts the product as its command does, plays one story in its window, and prints what it measured."""

import json
import os
import sys
import time
import traceback
from itertools import pairwise
from pathlib import Path

import psutil
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QTableView

from benchmarks.performance import waiting_stories
from benchmarks.performance.story import TICK_MS, Story, until, wait
from clipferry.__main__ import main
from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.shell.qt_application import QtApplication
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel

_WATCHED_SECONDS = 8
_NOTCH_SECONDS, _NOTCH_PIXELS = 0.05, 120


def browse(window: MainWindow, shell: ShellViewModel, paths: list[Path]) -> Story:
    def sent() -> int:
        return sum(task.bytes_sent for task in shell.session.app.queries.tasks(statuses=[Status.ACTIVE]))

    yield from until(lambda: shell.queue.count([Status.ACTIVE]) == shell.queue.workers)
    shell.queue.filters.show_tab("all")
    # The tab that is drawn again each second.
    Screen.DASHBOARD.viewmodel(shell.session).show_tab("overview")
    seen = {}
    for screen in (Screen.QUEUE, Screen.DASHBOARD, Screen.UPLOAD):
        # A screen is built when it is first shown, which is measured apart.
        shell.show(screen)
        yield from wait(1)
        before, ticks, scrolled_at = sent(), [time.perf_counter()], 0.0
        bars = [each.verticalScrollBar() for each in window.findChildren(QTableView) if each.isVisible()]
        while ticks[-1] - ticks[0] < _WATCHED_SECONDS:
            if not shell.upload.scanning:
                shell.upload.add(paths)
            if ticks[-1] - scrolled_at > _NOTCH_SECONDS:
                scrolled_at = ticks[-1]
                for bar in bars:
                    bar.setValue(bar.value() + _NOTCH_PIXELS)
            yield
            ticks.append(time.perf_counter())
        seen[screen] = {
            "delays": [max(0, 1000 * (now - last) - TICK_MS) for last, now in pairwise(ticks)],
            "uploads": shell.queue.count([Status.ACTIVE]),
            "megabits": (sent() - before) * 8 / 1e6 / _WATCHED_SECONDS,
        }
    return seen


def queue(window: MainWindow, shell: ShellViewModel, paths: list[Path]) -> Story:
    shell.drop(paths)
    yield from until(lambda: shell.upload.can_start and not shell.upload.scanning)
    shell.upload.start()
    yield from until(lambda: not shell.upload.preview.clips)
    return (yield from look(window, shell, paths))


def look(_window: MainWindow, shell: ShellViewModel, _paths: list[Path]) -> Story:
    yield from wait(3)
    return {"queued": shell.session.app.queries.task_count(), "megabytes": _peak_bytes() / 1e6}


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _play(name: str, paths: list[Path]) -> Story:
    def windows() -> list[MainWindow]:
        return [each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow)]

    yield from until(windows)
    (window,) = windows()
    story = {"browse": browse, "queue": queue, "look": look}.get(name) or getattr(waiting_stories, name)
    print(json.dumps((yield from story(window, window._model, paths))), flush=True)
    QApplication.exit()
    yield from until(lambda: False)


def _step(story: Story) -> None:
    try:
        next(story)
    except Exception:
        # The window would apologise and stay open.
        traceback.print_exc()
        os._exit(1)


if __name__ == "__main__":
    program, playing = QtApplication(["clipferry"]), _play(sys.argv[1], list(map(Path, sys.argv[2:])))
    del sys.argv[1:]
    ticker = QTimer(program, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    ticker.timeout.connect(lambda: _step(playing))
    ticker.start()
    sys.exit(main())
