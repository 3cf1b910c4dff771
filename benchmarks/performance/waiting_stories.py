"""The clicks that `waiting` times, as `seller` plays them."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from benchmarks.performance.story import Story, until, wait
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing.commands import Pause, Resume
from clipferry.gui.common.display_values import Action
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel

_TRIES = 3


def edit_and_start(window: MainWindow, shell: ShellViewModel, paths: list[Path]) -> Story:
    shell.drop(paths)
    yield from until(lambda: shell.upload.can_start and not shell.upload.scanning)
    yield from wait(2)
    return {"edits": (yield from _edit(window, shell)), "start": (yield from _start(shell))}


def _edit(window: MainWindow, shell: ShellViewModel) -> Story:
    """Each is timed until its preview is painted."""
    upload, table = shell.upload, shell.upload.table
    edits: dict[str, Callable[[int], object]] = {
        "title": lambda row: table.set_title(table.path_at(row), f"พัดลมตัวนี้ลมแรงมาก {row}"),
        "description": lambda row: upload.pane.edit("description", f"ลมแรง {row}\n{{shopee_link}}"),
        "tags": lambda row: upload.pane.edit("tags", f"พัดลม, รุ่น {row}"),
        "privacy": lambda _row: upload.pane.edit("visibility", "unlisted"),
    }
    seconds: dict[str, list[float]] = {name: [] for name in edits}
    shown = [upload.preview]

    def note(name: str, began: float) -> None:
        if upload.preview is not shown[-1]:
            shown.append(upload.preview)
            window.repaint()
            seconds[name].append(time.perf_counter() - began)

    for row, (name, edit) in enumerate([*edits.items()] * _TRIES):
        table.select(row)
        yield from wait(0.3)
        noting = upload.changed.connect(partial(note, name, time.perf_counter()))
        edit(row)
        yield from until(lambda row=row: len(shown) > row + 1)
        upload.disconnect(noting)
    return seconds


def _start(shell: ShellViewModel) -> Story:
    """A clip that was queued before is paused and resumed by turns, for as long as the Start takes."""
    upload, (other,) = shell.upload, shell.session.app.queries.tasks()
    pauses, texts, ended = [], set(), []

    def pause_or_resume() -> None:
        began = time.perf_counter()

        def answered(_result: object) -> None:
            pauses.append(1000 * (time.perf_counter() - began))
            QTimer.singleShot(50, lambda: ended or pause_or_resume())

        shell.session.send((Pause, Resume)[len(pauses) % 2](scope="task", target_id=other.id), answered)

    def has_ended() -> object:
        texts.add(upload.tally)
        return ended and pauses

    began = time.perf_counter()
    upload.started.connect(lambda: ended.append(time.perf_counter()))
    QTimer.singleShot(0, upload.start)
    QTimer.singleShot(50, pause_or_resume)
    worst = yield from until(has_ended)
    steps = sum(text.startswith("Adding") for text in texts)
    return {"seconds": ended[0] - began, "pauses": pauses, "steps": steps, "worst_delay": worst}


def act_on_all(_window: MainWindow, shell: ShellViewModel, _paths: list[Path]) -> Story:
    """Each is timed until the Queue screen counts every clip as changed."""
    queue, seen = shell.queue, {}
    shell.asked.disconnect()
    shell.asked.connect(lambda question: question.yes.run())
    shell.show(Screen.QUEUE)
    yield from until(lambda: queue.is_loaded)
    clips = queue.count(Status)

    def timed(actions: Iterable[Action], label: str, status: Status) -> Story:
        counts, began = set(), time.perf_counter()

        def has_ended() -> bool:
            counts.add(queue.count([status]))
            return clips in counts

        QTimer.singleShot(0, next(action.run for action in actions if action.label == label))
        worst = yield from until(has_ended)
        seen[label] = {"seconds": time.perf_counter() - began, "steps": len(counts) - 1, "worst_delay": worst}
        yield from wait(1)

    yield from wait(2)
    yield from timed(queue.actions, "Pause all", Status.PAUSED)
    yield from timed(queue.actions, "Cancel all", Status.CANCELLED)
    queue.filters.show_tab("all")
    queue.selection.begin()
    queue.selection.take_all()
    yield from until(lambda: len(queue.selection.ids) == clips)
    yield from timed(queue.selection_actions, "Retry", Status.PENDING)
    return seen


def open_each(_window: MainWindow, shell: ShellViewModel, paths: list[Path]) -> Story:
    """The longest that the window is held in the second after each click, which covers its first data."""

    def keep_importing() -> None:
        if not shell.upload.scanning:
            shell.upload.add(paths)

    def is_working() -> bool:
        return shell.queue.count([Status.ACTIVE]) == shell.queue.workers

    seen = {"engine starts": (yield from until(is_working))}
    keep_importing()
    seen["before any click"] = yield from wait(3)
    first = shell.screen
    for screen in [*(each for each in shell.screens if each is not first), first]:
        keep_importing()
        QTimer.singleShot(0, partial(shell.show, screen))
        seen[screen] = yield from wait(1)
    return seen
