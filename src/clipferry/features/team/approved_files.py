"""Holds a team's clip, its picture and its captions to the bytes that a manager approved."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from clipferry.domain.clips.approval import CLIP
from clipferry.domain.clips.identity import sample_key
from clipferry.domain.problems import team
from clipferry.domain.queue.tasks import Status
from clipferry.engine.deferral import UploadDeferred
from clipferry.features.team import file_finder
from clipferry.media.content_hash import sha256_of
from clipferry.media.fingerprint import fingerprint
from clipferry.store.database import Database
from clipferry.store.repositories.tasks import NO_SESSION, Task

_COARSEST_TICK_NS = 2 * 10**9
"""A copy on FAT, or out of an archive, has its time rounded."""


def read_digests(database: Database, tasks: Sequence[Task]) -> dict[str, dict[str, str]]:
    """By task, the digests of those of its files that this computer can read."""
    found = file_finder.locate(database, tasks)
    digests: dict[str, dict[str, str]] = {}
    for task in (file_finder.placed(task, found) for task in tasks if task.id in found):
        with suppress(OSError):
            # This computer may have another video at the same path.
            if sample_key(fingerprint(task.path)) == sample_key(task.fingerprint):
                digests[task.id] = {CLIP: sha256_of(task.path), **sidecar_digests(task)}
    return digests


def sidecar_digests(task: Task) -> dict[str, str]:
    """Of its picture and captions, as far as they can be read."""
    digests = {}
    for key in _sidecar_keys(task):
        with suppress(OSError):
            digests[key] = sha256_of(path_of(task, key))
    return digests


def verify(task: Task, sha256: str, save: Callable[..., None]) -> Task:
    """Returns the task, with the digests that its approval lacked. Raises where a file is not as approved."""
    if task.approval is None:
        return task
    digests = {CLIP: sha256, **sidecar_digests(task)}
    seen = task.approval.model_copy(update={"digests": task.approval.digests | digests})
    unapproved = (key for key, digest in digests.items() if not _is_approved(task, key, digest))
    if path := next((path_of(task, key) for key in unapproved), None):
        # The session may hold bytes of the other content.
        save(**NO_SESSION)
        raise UploadDeferred(
            team.CHANGED_SINCE_APPROVAL(file=path.name),
            status=Status.AWAITING_APPROVAL,
            columns={"approval": seen},
        )
    if seen != task.approval:
        save(approval=seen)
    return task._replace(approval=seen)


def covers(task: Task, sidecar: Path | None, content: bytes | None = None) -> bool:
    """Whether a later step may use this picture or caption, or with None the video. Raises `OSError`."""
    if task.approval is None:
        return True
    key = str(sidecar) if sidecar else CLIP
    digest = sha256_of(path_of(task, key)) if content is None else hashlib.sha256(content).hexdigest()
    return _is_approved(task, _portable(key), digest)


def path_of(task: Task, key: str) -> Path:
    if key == CLIP:
        return task.path
    path = Path(task.root, _portable(key))
    return file_finder.FileFinder().find(path) or path


def _is_approved(task: Task, key: str, digest: str) -> bool:
    if task.approval is None:
        return True
    if key in task.approval.digests:
        return digest == task.approval.digests[key]
    # It was approved with no hash: by an earlier release, or on a computer that lacks the file.
    try:
        mtime_ns = path_of(task, key).stat().st_mtime_ns
    except OSError:
        return False
    is_as_queued = key != CLIP or abs(mtime_ns - task.mtime_ns) <= _COARSEST_TICK_NS
    return is_as_queued and mtime_ns / 1e9 <= task.approval.at.timestamp()


def _sidecar_keys(task: Task) -> Iterator[str]:
    extras = task.extras
    paths = (extras.thumbnail.picture if extras.thumbnail else None, *(each.path for each in extras.captions))
    return (_portable(str(path)) for path in paths if path)


def _portable(path: str) -> str:
    """It may have been queued on another system."""
    return path.replace("\\", "/")
