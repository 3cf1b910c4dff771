"""What is stored about clips' whole content, for telling apart those with the same samples."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from sqlalchemy import BindParameter, bindparam, select, union

from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.identity import VARIANT_PREFIX, ContentRecord, FileVersion, FootageRecord
from clipferry.domain.queue.tasks import Status
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.tables.queue import clip_numbers, known_files, tasks, upload_history
from clipferry.store.team.file_locations import FileLocations

_RECENT_CLIPS = 5000
"""A preview is made again at every change on screen, so it cannot read a history of any length."""
_task, _upload, _file = tasks.c, upload_history.c, known_files.c
_PLACE = _task["root", "relative_path", "size", "mtime_ns"]
_WANTED: BindParameter[object] = bindparam("wanted")
_OF_TASKS = select(_task.fingerprint, _task.content_hash, *_PLACE).where(_task.fingerprint.in_(_WANTED))
_OF_UPLOADS = select(_upload.fingerprint, _upload.content_hash).where(_upload.fingerprint.in_(_WANTED))
_OF_FILES = select(*_file["fingerprint", "content_hash", "path", "size", "mtime_ns"]).where(
    _file.machine == bindparam("machine"), _file.fingerprint.in_(_WANTED)
)
_VARIANTS = union(*(select(c.fingerprint).where(c.fingerprint > VARIANT_PREFIX) for c in (_task, _upload)))
_IS_TAKEN = union(*(select(c.fingerprint).where(c.fingerprint == _WANTED) for c in (_task, _upload)))
_FOOTAGE = select(*_task["title", "product_key", "duration_s", "footage_hash", "status"], *_PLACE).where(
    _task.status.not_in([status for status in Status if status.can_be_replaced])
)


def _has_surrogates(text: str) -> bool:
    return any("\ud800" <= character <= "\udfff" for character in text)


class Identities(Repository):
    def records(self, fingerprints: Iterable[str]) -> dict[str, list[ContentRecord]]:
        """Of their tasks and uploads, on any channel."""
        found = defaultdict(list)
        for chunk in in_chunks(fingerprints):
            for fingerprint, content_hash, *place in self._connection.execute(_OF_TASKS, {"wanted": chunk}):
                found[fingerprint].append(ContentRecord(content_hash, self._version(*place)))
            for fingerprint, content_hash in self._connection.execute(_OF_UPLOADS, {"wanted": chunk}):
                found[fingerprint].append(ContentRecord(content_hash, None))
        return dict(found)

    def known_files(self, fingerprints: Iterable[str]) -> dict[str, list[ContentRecord]]:
        """The files that this computer has found to be these clips."""
        found = defaultdict(list)
        for chunk in in_chunks(fingerprints):
            rows = self._connection.execute(_OF_FILES, {"machine": self._machine, "wanted": chunk})
            for fingerprint, content_hash, path, size, mtime_ns in rows:
                version = FileVersion(Path(path), size, mtime_ns)
                found[fingerprint].append(ContentRecord(content_hash, version))
        return dict(found)

    def remember(self, clips: Iterable[Clip]) -> None:
        # A path that is not valid Unicode cannot be stored, nor can its clip be queued.
        for clip in (clip for clip in clips if not _has_surrogates(str(clip.path))):
            facts = clip.model_dump(include={"size", "mtime_ns", "fingerprint", "content_hash"})
            self._put(known_files, machine=self._machine, path=str(clip.path), **facts)

    def variants(self) -> set[str]:
        """The fingerprint of every variant. They are rare."""
        return set(self._connection.scalars(_VARIANTS))

    def is_taken(self, fingerprint: str) -> bool:
        return self._connection.scalar(_IS_TAKEN, {"wanted": fingerprint}) is not None

    def footage(self, product_keys: Collection[str]) -> list[FootageRecord]:
        """The clips that are on a channel or on their way: the latest, and all of these products."""
        rows = set(self._connection.execute(_FOOTAGE.order_by(_task.serial.desc()).limit(_RECENT_CLIPS)))
        for chunk in in_chunks(product_keys if len(rows) == _RECENT_CLIPS else ()):
            numbered = select(clip_numbers.c.fingerprint).where(clip_numbers.c.product_key.in_(chunk))
            rows.update(self._connection.execute(_FOOTAGE.where(_task.fingerprint.in_(numbered))))
        return [
            FootageRecord(title, key, self._version(*place), seconds, footage, status is Status.COMPLETED)
            for title, key, seconds, footage, status, *place in rows
            if footage or key in product_keys
        ]

    def _version(self, root: str, name: str, size: int, mtime_ns: int) -> FileVersion:
        folder = self._places.local(root) if self._machine else root
        return FileVersion(Path(folder, name), size, mtime_ns)

    @cached_property
    def _places(self) -> FileLocations:
        return FileLocations(self._connection, self._now)
