"""What each watch has seen, which stale clips were left, and uploads that were made elsewhere."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sqlalchemy import Select, delete, select

from clipferry.domain.problems import Problem
from clipferry.domain.queue.tasks import Status
from clipferry.features.watching.model import Watch, WatchedFile
from clipferry.features.watching.tables import stale_left, watched_contents, watched_files, watches
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.tables.queue import tasks, upload_history

_files = watched_files.c
_EVER_QUEUED = (select(tasks.c.fingerprint), select(upload_history.c.fingerprint))


class Watches(Repository):
    """A file's folder is given relative to the watched one."""

    def all(self) -> list[Watch]:
        own = select(watches).filter_by(machine=self._machine).order_by(watches.c.root)
        return [Watch(id=row.id, folder=row.root, terms=row.terms) for row in self._connection.execute(own)]

    def save(self, watch: Watch) -> None:
        self._put(watches, id=watch.id, root=str(watch.folder), terms=watch.terms, machine=self._machine)

    def remove(self, watch: Watch) -> None:
        self._connection.execute(delete(watches).filter_by(id=watch.id))

    def files(self, watch: Watch) -> dict[str, dict[str, WatchedFile]]:
        """By folder, then name."""
        found: dict[str, dict[str, WatchedFile]] = defaultdict(dict)
        for row in self._connection.execute(select(watched_files).filter_by(watch_id=watch.id)):
            found[row.folder][row.name] = WatchedFile(row.is_settled, row.stamp, row.problem)
        return dict(found)

    def save_files(self, watch: Watch, folder: str, files: Mapping[str, WatchedFile]) -> None:
        place = {"watch_id": watch.id, "folder": folder}
        self._connection.execute(delete(watched_files).filter_by(**place))
        rows = ({**place, "name": name, **seen._asdict()} for name, seen in files.items())
        self._insert(watched_files, rows)

    def stuck(self, watch: Watch) -> list[tuple[Path, Problem]]:
        query = select(watched_files).where(_files.watch_id == watch.id, _files.problem.is_not(None))
        rows = self._connection.execute(query.order_by(_files.folder, _files.name))
        return [(watch.folder / row.folder / row.name, row.problem) for row in rows]

    def leave_alone(self, watch: Watch, fingerprints: Collection[str]) -> None:
        self._insert(watched_contents, ({"watch_id": watch.id, "fingerprint": each} for each in fingerprints))

    def not_new(self, fingerprints: Iterable[str]) -> set[str]:
        """Those that were there before a watch, or were ever queued or uploaded, for any channel."""
        left_alone = select(watched_contents.c.fingerprint).join(watches).filter_by(machine=self._machine)
        return self._found_by(fingerprints, left_alone, *_EVER_QUEUED)

    def ever_queued(self, fingerprints: Iterable[str]) -> set[str]:
        return self._found_by(fingerprints, *_EVER_QUEUED)

    def _found_by(self, fingerprints: Iterable[str], *queries: Select[Any]) -> set[str]:
        wanted = list(fingerprints)
        return {row[0] for query in queries for row in self._among(query, query.selected_columns[0], wanted)}


class StaleClips(Repository):
    def task_ids(self, statuses: Collection[Status]) -> Iterator[list[str]]:
        """In the order in which they were added, a few at a time."""
        ids = select(tasks.c.id).where(tasks.c.status.in_(statuses)).order_by(tasks.c.serial)
        return in_chunks(self._connection.scalars(ids).all())

    def left(self) -> dict[str, str]:
        return dict(self._connection.execute(select(stale_left)).all())

    def leave(self, task_id: str, signature: str) -> None:
        self._put(stale_left, task_id=task_id, signature=signature)
