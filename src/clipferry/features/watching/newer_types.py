"""Keeps a watch from sending old files whose type became a clip after the watch was added."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from clipferry.domain.clips.clip import FIRST_VIDEO_SUFFIXES, VIDEO_SUFFIXES
from clipferry.features.watching.folder_index import FolderSnapshot
from clipferry.features.watching.model import Watch, WatchedFile
from clipferry.features.watching.problems import CLIP_PASSED_OVER, CLIP_STUCK
from clipferry.features.watching.repository import Watches
from clipferry.media.fingerprint import fingerprint
from clipferry.store.database import Database
from clipferry.store.transaction import Transaction

WATCHED_TYPES_KEY = "place:watched_types:"
"""With a watch's id. In a team, each machine keeps its own keys that begin with "place:"."""


def known_suffixes(tx: Transaction, watch: Watch) -> set[str]:
    """The types whose old files the watch has taken stock of."""
    return set(tx.state.get(WATCHED_TYPES_KEY + watch.id) or FIRST_VIDEO_SUFFIXES)


def mark_all_known(tx: Transaction, watch: Watch) -> None:
    tx.state.put(WATCHED_TYPES_KEY + watch.id, VIDEO_SUFFIXES)


def offer_passed_over(
    database: Database,
    watch: Watch,
    snapshots: Iterable[FolderSnapshot],
    seen: Mapping[str, Mapping[str, WatchedFile]],
    known: Collection[str],
) -> dict[str, dict[str, WatchedFile]]:
    """Lists each such file as stuck, and leaves its content alone. Returns the places that changed."""
    changed: dict[str, dict[str, WatchedFile]] = {}
    contents, told = set(), None
    for snapshot in snapshots:
        before = seen.get(snapshot.place, {})
        for name, path in snapshot.videos.items():
            if name not in before and path.suffix.lower() not in known:
                offered = WatchedFile(False, problem=CLIP_PASSED_OVER(file=name))
                changed.setdefault(snapshot.place, dict(before))[name] = offered
                told = told or CLIP_STUCK(file=str(Path(snapshot.place, name)))
                with suppress(OSError):
                    if snapshot.files[path].size:
                        contents.add(fingerprint(path))
    if told:
        with database.write() as tx:
            watches = tx.using(Watches)
            if watch in watches.all():
                watches.leave_alone(watch, contents - watches.not_new(contents))
                for place, files in changed.items():
                    watches.save_files(watch, place, files)
                tx.state.add_notice(told)
    return changed
