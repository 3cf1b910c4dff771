"""Where a task's file is for this computer. The task's own row says only where it was queued from."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from sqlalchemy import bindparam, delete, select, union

from clipferry.domain.clips.drives import MARK, Drive, drive_of, for_here, for_team, spelling
from clipferry.domain.queue.tasks import FINISHED
from clipferry.domain.roles import Role
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.repositories.state import DRIVES_KEY, State
from clipferry.store.tables.queue import tasks
from clipferry.store.team.access import Access
from clipferry.store.team.tables import ME, places

_c = places.c
_OWN = select(places).where(_c.machine == ME, _c.task_id.in_(bindparam("ids")))
_UNFINISHED = tasks.c.status.not_in(FINISHED)


class FileLocations(Repository):
    def stored(self, folder: str) -> str:
        return for_team(Path(folder), self._drives)

    def local(self, stored: str) -> str:
        """A folder on a drive that is unknown here stays as it is stored, and so cannot be opened."""
        return str(for_here(stored, self._drives) or stored) if drive_of(stored) else stored

    def own(self, task_ids: Iterable[str]) -> dict[str, tuple[str, str]]:
        """The stored folder and the name, of those that this computer has found somewhere else."""
        return {
            row.task_id: (row.root, row.relative_path)
            for chunk in in_chunks(task_ids)
            for row in self._connection.execute(_OWN, {"me": self._machine, "ids": chunk})
        }

    def leads(self, task_ids: Iterable[str]) -> dict[str, list[tuple[str, str]]]:
        """Folders and names worth a look: where each was queued from, and where others have it on a drive."""
        found: dict[str, list[tuple[str, str]]] = {}
        for chunk in in_chunks(task_ids):
            queued = select(*tasks.c["id", "root", "relative_path"]).where(tasks.c.id.in_(chunk))
            shared = select(*_c["task_id", "root", "relative_path"]).where(
                _c.task_id.in_(chunk), _c.root.startswith(MARK)
            )
            for task_id, root, name in self._connection.execute(union(queued, shared)):
                found.setdefault(task_id, []).append((self.local(root), name))
        return found

    def put(self, task_id: str, channel_id: str, path: Path) -> None:
        where = {"root": self.stored(str(path.parent)), "relative_path": path.name}
        self._put(places, machine=self._machine, task_id=task_id, channel_id=channel_id, **where)

    def forget(self, task_ids: Iterable[str]) -> None:
        for chunk in in_chunks(task_ids):
            self._connection.execute(delete(places).where(_c.task_id.in_(chunk), _c.machine == self._machine))

    def set_drive(self, name: str, folder: Path | None) -> None:
        others = {
            known: str(path) for known, path in self._drives.items() if spelling(known) != spelling(name)
        }
        State(self._connection, self._now).put(DRIVES_KEY, others | ({name: str(folder)} if folder else {}))
        del self._drives
        if folder:
            self._share_what_is_on_drives()

    def all_drives(self) -> list[Drive]:
        queued = select(tasks.c.root).where(tasks.c.root.startswith(MARK))
        found = select(_c.root).join(tasks, tasks.c.id == _c.task_id).where(_c.root.startswith(MARK))
        roots = union(queued.where(_UNFINISHED), found.where(_UNFINISHED))
        names = [*filter(None, map(drive_of, self._connection.scalars(roots))), *self._drives]
        distinct = {spelling(name): name for name in names}
        return [Drive(name=name, folder=self._drives.get(name)) for _, name in sorted(distinct.items())]

    def _share_what_is_on_drives(self) -> None:
        """Clips that were queued before their drive had a name."""
        columns = tasks.c["id", "channel_id", "root", "relative_path"]
        waiting = self._connection.execute(select(*columns).where(_UNFINISHED)).all()
        own = self.own(task.id for task in waiting)
        rights = Access(self._connection, self._now).rights()
        for task in (task for task in waiting if rights.has(Role.EDITOR, task.channel_id)):
            root, name = own.get(task.id, (task.root, task.relative_path))
            if self.stored(root).startswith(MARK) and not root.startswith(MARK):
                self.put(task.id, task.channel_id, Path(root, name))

    @cached_property
    def _drives(self) -> dict[str, Path]:
        known = State(self._connection, self._now).get(DRIVES_KEY) or {}
        return {name: Path(folder) for name, folder in known.items()}
