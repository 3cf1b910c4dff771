"""The public Python API, described in docs/api.md.

Every later release keeps what `__all__` names. Fields, keyword arguments and methods may be added.
"""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

from clipferry.app import api_arguments, api_backend
from clipferry.app.application import Application
from clipferry.data_dir import DataDir
from clipferry.domain import problems
from clipferry.domain.problems.uploads import CANCELLED_LATE, IN_DOUBT, UNKNOWN_TASK
from clipferry.domain.queue.tasks import UNDER_WAY, TaskView
from clipferry.domain.settings import Settings
from clipferry.features.queueing.commands import Cancel
from clipferry.i18n.translator import Translator, translator_for

__all__ = ["Clip", "Clipferry", "ClipferryError", "Problem", "Task"]

_LOOK_EVERY_SECONDS = 0.2
_UNSETTLED = IN_DOUBT | {CANCELLED_LATE.code}


@dataclass(frozen=True, kw_only=True)
class Problem:
    code: str
    is_error: bool
    message: str
    """The cause and the mend, in the user's language."""


@dataclass(frozen=True, kw_only=True)
class Clip:
    """What a video would be published as."""

    file: Path
    title: str
    description: str
    privacy: str
    publish_at: datetime | None
    will_upload: bool
    problems: tuple[Problem, ...]


@dataclass(frozen=True, kw_only=True)
class Task:
    """One clip on its way to one channel, as it stood when it was read."""

    id: str
    file: Path
    title: str
    privacy: str
    publish_at: datetime | None
    status: str
    bytes_sent: int
    bytes_total: int
    video_url: str | None
    problems: tuple[Problem, ...]
    may_have_arrived: bool = False
    """It is not `completed`, yet YouTube may have it, and has not said so either way."""


class ClipferryError(Exception):
    """Something was refused. `str()` gives the cause and the mend, and `code` names the kind."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


class Clipferry:
    """An open data folder. Any thread may use it, also while the window or a command has it open."""

    def __init__(self, data_folder: str | os.PathLike[str] | None = None, *, practice: bool = False) -> None:
        api_backend.log_as_a_library()
        self._closed = threading.Event()
        self._queueing = threading.Lock()
        with _in_words(translator_for(Settings().changed("language", "en"))):
            self._app = Application(DataDir(_base(data_folder), api_arguments.flag("practice", practice)))
            try:
                self._app.start()
                self._app.prepare_practice()
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check(
        self,
        path: str | os.PathLike[str],
        *,
        title: str | None = None,
        description: str | None = None,
        privacy: str | None = None,
        channel: str | None = None,
    ) -> list[Clip]:
        """What `queue` would publish. It needs no channel, and queues nothing."""
        with self._open() as app:
            planned = api_backend.check(app, _request(path, title, description, privacy, channel))
            return [
                Clip(
                    file=each.clip.path,
                    title=each.metadata.title,
                    description=each.metadata.description,
                    privacy=each.metadata.privacy.value,
                    publish_at=each.metadata.publish_at,
                    will_upload=each.will_upload,
                    problems=_told(each.problems, app.words),
                )
                for each in planned
            ]

    def queue(
        self,
        path: str | os.PathLike[str],
        *,
        title: str | None = None,
        description: str | None = None,
        privacy: str | None = None,
        channel: str | None = None,
    ) -> list[Task]:
        """Queues a product folder or a video. Content that was queued before gives its earlier task."""
        with self._open() as app, self._queueing:
            ids = api_backend.queue(app, _request(path, title, description, privacy, channel))
            views = {view.id: view for view in app.queries.tasks(ids=ids)}
            return [_task(views[task_id], app) for task_id in ids]

    def start(self) -> None:
        """Works the whole queue in the background until `close`, whenever no other process does."""
        with self._open() as app:
            app.work()

    def run(self, *, timeout: float | None = None) -> bool:
        """Starts, then waits until only long waits are left. True if nothing is left waiting."""
        seconds = api_arguments.seconds("timeout", timeout)
        self.start()
        for _ in self._looks(seconds):
            with self._open() as app:
                if halt := app.orchestrator.status.halted_by:
                    raise problems.Refusal(halt)
                outlook = app.queries.outlook()
            if outlook.has_only_long_waits(app.clock()):
                return not outlook.is_waiting
        return False

    def task(self, task_id: str) -> Task:
        with self._open() as app:
            for view in app.queries.tasks(ids=[api_arguments.text("task_id", task_id)]):
                return _task(view, app)
            raise problems.Refusal(UNKNOWN_TASK(id=task_id))

    def follow(self, task_id: str, *, timeout: float | None = None) -> Iterator[Task]:
        """Yields the task now and as it changes, until it is neither pending nor active."""
        last = None
        for _ in self._looks(api_arguments.seconds("timeout", timeout)):
            if (task := self.task(task_id)) != last:
                yield (last := task)
            if task.status not in UNDER_WAY:
                return

    def cancel(self, task_id: str) -> Task:
        """Stops a clip. It was stopped if it comes back `cancelled` and not `may_have_arrived`."""
        self.task(task_id)
        with self._open() as app:
            app.send(Cancel(scope="task", target_id=task_id), "api").result()
        return self.task(task_id)

    def set_privacy(self, task_id: str, privacy: str) -> Task:
        """Changes who may see a clip, queued or on the channel. `privacy` stays while YouTube must wait."""
        self.task(task_id)
        with self._open() as app:
            api_backend.set_privacy(app, task_id, api_arguments.text("privacy", privacy))
        return self.task(task_id)

    def close(self) -> None:
        """Stops within moments. An upload that is under way goes on at the next start."""
        if not self._closed.is_set():
            self._closed.set()
            self._app.close()

    @contextmanager
    def _open(self) -> Iterator[Application]:
        if self._closed.is_set():
            raise ValueError("This Clipferry is closed.")
        with _in_words(self._app.words):
            yield self._app

    def _looks(self, seconds: float) -> Iterator[None]:
        """One at once, and more until the time is up or another thread closes this."""
        end = time.monotonic() + seconds
        yield
        while (left := end - time.monotonic()) > 0 and not self._closed.wait(min(left, _LOOK_EVERY_SECONDS)):
            yield


@contextmanager
def _in_words(words: Translator) -> Iterator[None]:
    try:
        yield
    except problems.Refusal as refusal:
        raise ClipferryError(refusal.problem.code, words.problem(refusal.problem)) from None


def _base(data_folder: object) -> Path:
    if data_folder is None:
        return DataDir.find().base
    # Unlike `Path.expanduser`, this leaves a name such as "~new" as it is.
    return Path(os.path.expanduser(api_arguments.path("data_folder", data_folder))).absolute()  # noqa: PTH111


def _request(
    path: object, title: object, description: object, privacy: object, channel: object
) -> api_backend.QueueRequest:
    return api_backend.QueueRequest(
        api_arguments.path("path", path),
        api_arguments.optional_text("title", title),
        api_arguments.optional_text("description", description),
        api_arguments.optional_text("privacy", privacy),
        api_arguments.optional_text("channel", channel),
    )


def _told(found: Iterable[problems.Problem], words: Translator) -> tuple[Problem, ...]:
    return tuple(
        Problem(code=each.code, is_error=each.level is problems.Level.ERROR, message=words.problem(each))
        for each in found
    )


def _task(view: TaskView, app: Application) -> Task:
    return Task(
        id=view.id,
        file=view.file,
        title=view.metadata.title,
        privacy=view.metadata.privacy.value,
        publish_at=view.metadata.publish_at,
        status=view.status.value,
        bytes_sent=view.bytes_sent,
        bytes_total=view.bytes_total,
        video_url=app.video_url(view.video_id) if view.video_id else None,
        problems=_told(view.problems, app.words),
        may_have_arrived=any(problem.code in _UNSETTLED for problem in view.problems),
    )
