"""The file of a task, held to the content that was queued."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from io import BufferedReader
from pathlib import Path

from clipferry.domain.clips.drives import drive_of
from clipferry.domain.clips.identity import FileVersion, sample_key
from clipferry.domain.clock import Clock
from clipferry.domain.problems import Problem, machines, uploads
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import Status
from clipferry.engine.deferral import UploadDeferred
from clipferry.media.content_hash import RunningHash
from clipferry.media.fingerprint import fingerprint_of
from clipferry.media.footage_hash import mp4_footage_hash
from clipferry.shared_file import open_shared
from clipferry.store.repositories.tasks import Task

_DIGEST_BLOCK = 1024**2
_QUIET = timedelta(seconds=3)
"""How long a file that has changed since it was queued must rest before it is judged."""


def _away(path: Path) -> UploadDeferred:
    return UploadDeferred(uploads.FILE_AWAY(file=path.name, folder=str(path.parent)), until=NEVER)


def not_here(path: Path) -> Problem:
    if drive := drive_of(path.as_posix()):
        return machines.DRIVE_UNKNOWN(file=path.name, drive=drive)
    return uploads.FILE_AWAY(file=path.name, folder=str(path.parent))


def changed(path: Path) -> UploadDeferred:
    return UploadDeferred(uploads.FILE_CHANGED(file=path.name), status=Status.FAILED)


def is_readable(path: Path) -> bool:
    try:
        path.open("rb").close()
    except (OSError, UnicodeError):
        return False
    return True


class ClipFile:
    """Raises a `UploadDeferred`, and never an OSError, which requests would take for a network fault."""

    def __init__(self, task: Task, file: BufferedReader, clock: Clock) -> None:
        self._task = task
        self._file = file
        self._clock = clock
        self._buffer = bytearray()
        self.size, self.mtime_ns = self._stamp()

    @classmethod
    @contextmanager
    def open(cls, task: Task, clock: Clock) -> Iterator["ClipFile"]:
        with ExitStack() as stack:
            try:
                clip = cls(task, stack.enter_context(open_shared(task.path)), clock)
                clip._check()
            except (OSError, UnicodeError):
                raise _away(task.path) from None
            yield clip

    @property
    def version(self) -> FileVersion:
        return FileVersion(self._task.path, self.size, self.mtime_ns)

    def read(self, offset: int, size: int) -> memoryview:
        """The block is good until the next is read."""
        if size > len(self._buffer):
            self._buffer = bytearray(size)
        block = memoryview(self._buffer)[:size]
        try:
            self._file.seek(offset)
            length = self._file.readinto(block)
            # After the read, so that no byte of newer content can leave.
            is_same = self._stamp() == (self.size, self.mtime_ns)
        except OSError:
            raise _away(self._task.path) from None
        if not is_same or length != size:
            raise self._busy()
        return block

    def hash_up_to(self, end: int, running: RunningHash, check: Callable[[], None]) -> None:
        """Reads only what `running` lacks. `check` may raise, to stop it."""
        for offset in range(running.length, end, _DIGEST_BLOCK):
            check()
            running.update(offset, self.read(offset, min(_DIGEST_BLOCK, end - offset)))

    def footage_hash(self) -> str | None:
        try:
            return mp4_footage_hash(self._file, self.size)
        except OSError:
            raise _away(self._task.path) from None

    def _check(self) -> None:
        task = self._task
        age = timedelta(seconds=self._clock().timestamp() - self.mtime_ns / 1e9)
        if (self.size, self.mtime_ns) != (task.size, task.mtime_ns) and abs(age) < _QUIET:
            raise self._busy()
        sampled = fingerprint_of(self._file, self.size)
        if self.size != task.size or sample_key(sampled) != sample_key(task.fingerprint):
            raise changed(task.path)

    def _busy(self) -> UploadDeferred:
        return UploadDeferred(uploads.FILE_BUSY(file=self._task.path.name), until=self._clock() + _QUIET)

    def _stamp(self) -> tuple[int, int]:
        found = os.fstat(self._file.fileno())
        return found.st_size, found.st_mtime_ns
