"""Hashes a clip from the blocks that are sent, and stops it if it is not what was queued or approved."""

from collections.abc import Callable
from typing import Any, Self

from clipferry.domain.clips.identity import FileVersion, variant_fingerprint
from clipferry.engine.clip_file import ClipFile, changed
from clipferry.engine.context import Context
from clipferry.media.content_hash import RunningHash
from clipferry.media.fingerprint import FULLY_SAMPLED_BYTES
from clipferry.store.repositories.identities import Identities
from clipferry.store.repositories.tasks import NO_SESSION, Task

_unfinished: dict[str, tuple[FileVersion, RunningHash]] = {}
"""By task, what an earlier try in this process has hashed."""


class ContentCheck:
    """For one try. What it has hashed when the try breaks off is kept for the next."""

    def __init__(
        self,
        context: Context,
        task: Task,
        file: ClipFile,
        check: Callable[[], None],
        save: Callable[..., None],
    ) -> None:
        """`check` may raise, to stop a long read. `save` writes columns of the task."""
        self.file = file
        self._context = context
        self._task = task
        self._check = check
        self._save = save
        self._sent = self._new_hash()
        self._digest_ahead = ""

    def __enter__(self) -> Self:
        version, running = _unfinished.pop(self._task.id, (None, self._sent))
        if version == self.file.version and bool(running.sha256) == bool(self._sent.sha256):
            self._sent = running
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error and self._sent.length:
            _unfinished[self._task.id] = self.file.version, self._sent

    def start_at(self, offset: int) -> None:
        """Reads what the server has and this process has not hashed."""
        if offset == 0:
            self._sent = self._new_hash()
        self.file.hash_up_to(offset, self._sent, self._check)

    def read(self, offset: int, size: int) -> memoryview:
        block = self.file.read(offset, size)
        self._sent.update(offset, block)
        return block

    def verify_ahead(self) -> str:
        """Reads the whole file before it is sent, at most once, and returns its SHA-256."""
        if not self._digest_ahead:
            whole = RunningHash(with_sha256=True)
            self.file.hash_up_to(self.file.size, whole, self._check)
            self._verify(whole)
            self._digest_ahead = whole.sha256.hexdigest() if whole.sha256 else ""
        return self._digest_ahead

    def verify_sent(self) -> dict[str, Any]:
        """Once the last block is read. Returns the task's new columns, or raises `UploadDeferred`."""
        self._verify(self._sent)
        return {"content_hash": self._sent.xxh3.hexdigest(), "footage_hash": self.file.footage_hash()}

    def _verify(self, whole: RunningHash) -> None:
        if whole.sha256:
            self._task = self._context.coordinator.verify_approval(
                self._task, whole.sha256.hexdigest(), self._save
            )
        if not self._is_queued_content(whole.xxh3.hexdigest()):
            # It may hold bytes of the other content. The server has said that it made no video of it.
            self._save(**NO_SESSION)
            raise changed(self._task.path)

    def _is_queued_content(self, content_hash: str) -> bool:
        task = self._task
        if task.content_hash:
            return content_hash == task.content_hash
        # Another export with the same samples may have been saved over it, and be a clip of its own.
        variant = variant_fingerprint(task.fingerprint, content_hash)
        if variant == task.fingerprint or self.file.size <= FULLY_SAMPLED_BYTES:
            return True
        with self._context.database.read() as tx:
            return not tx.using(Identities).is_taken(variant)

    def _new_hash(self) -> RunningHash:
        return RunningHash(with_sha256=self._task.approval is not None)
