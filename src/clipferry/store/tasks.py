"""The queue itself."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Select, func, insert, select, update

from clipferry.domain.clip import Kind
from clipferry.domain.extras import Extras
from clipferry.domain.forecast import Work
from clipferry.domain.gate import NEVER
from clipferry.domain.metadata import Metadata
from clipferry.domain.problems import Problem
from clipferry.domain.recipe import Recipe
from clipferry.domain.tasks import UNDER_WAY, Status
from clipferry.store.repository import AT_ONCE, Repository, in_chunks
from clipferry.store.tables.queue import batches, tasks

_c = tasks.c
_LONGEST_GAP = timedelta(days=7)
"""A schedule may keep this far from a clip that is published already."""
_PENDING = _c.status == Status.PENDING

NO_SESSION: dict[str, Any] = {
    "session": None,
    "session_opened_at": None,
    "final_sent": False,
    "bytes_sent": 0,
    "bytes_confirmed": 0,
}
FRESH_START: dict[str, Any] = {"attempts": 0, "sessions_opened": 0, "not_before": AT_ONCE, "problem": None}


def located_at(path: Path) -> dict[str, Any]:
    return {"root": str(path.parent), "relative_path": path.name}


@dataclass(frozen=True, kw_only=True)
class Task:
    id: str
    serial: int
    position: int
    """Its place in line among clips that are due equally soon."""
    batch_id: str
    channel_id: str
    fingerprint: str
    copy: int
    root: str
    relative_path: str
    size: int
    mtime_ns: int
    duration_s: float
    kind: Kind
    product_key: str
    product_name: str
    video_number: int
    metadata: Metadata
    recipe: Recipe
    extras: Extras
    created_at: datetime
    status: Status = Status.PENDING
    not_before: datetime = AT_ONCE
    problem: Problem | None = None
    claim: int = 0
    worker: int | None = None
    attempts: int = 0
    """Failures in a row without progress."""
    session: bytes | None = None
    """The session URI, sealed by the vault."""
    session_opened_at: datetime | None = None
    sessions_opened: int = 0
    final_sent: bool = False
    reviewed: bool = False
    """A person has said that it is not on the channel."""
    bytes_sent: int = 0
    bytes_confirmed: int = 0
    speed_bps: float = 0
    video_id: str | None = None

    @property
    def path(self) -> Path:
        return Path(self.root, self.relative_path)


_FIELDS = [field.name for field in fields(Task)]


class Tasks(Repository):
    def fetch(self, query: Select[Any]) -> list[Task]:
        rows = self._connection.execute(query).mappings()
        return [Task(**{name: row[name] for name in _FIELDS}) for row in rows]

    def get(self, task_id: str) -> Task | None:
        return next(iter(self._where(_c.id == task_id)), None)

    def with_ids(self, task_ids: Iterable[str]) -> list[Task]:
        """In the order in which they were added."""
        found = (task for chunk in in_chunks(task_ids) for task in self._where(_c.id.in_(chunk)))
        return sorted(found, key=lambda task: task.serial)

    def add_batch(self, batch_id: str, name: str) -> None:
        self._put(batches, id=batch_id, name=name, created_at=self._now)

    def add(self, new: Collection[Task]) -> None:
        if new:
            rows = [self._with_derived({name: getattr(task, name) for name in _FIELDS}) for task in new]
            self._connection.execute(insert(tasks), rows)

    def update(self, task_id: str, **values: Any) -> None:
        self._update([_c.id == task_id], values)

    def update_claimed(self, task: Task, *, while_active: bool = False, **values: Any) -> bool:
        """A worker's write. It has no effect once the task has been claimed anew."""
        still_active = [_c.status == Status.ACTIVE] if while_active else []
        return bool(self._update([_c.id == task.id, _c.claim == task.claim, *still_active], values))

    def update_all(
        self, statuses: Collection[Status], scope: str = "all", target_id: str | None = None, **values: Any
    ) -> list[str]:
        """Changes those in `statuses` of one task, one batch or all, and returns their ids."""
        within = {"all": [], "batch": [_c.batch_id == target_id], "task": [_c.id == target_id]}[scope]
        return self._update([_c.status.in_(statuses), *within], values)

    def last_serial(self) -> int:
        return self._connection.scalar(select(func.max(_c.serial))) or 0

    def counts(self, statuses: Collection[Status] = tuple(Status)) -> dict[Status, int]:
        query = select(_c.status, func.count()).where(_c.status.in_(statuses)).group_by(_c.status)
        return dict(self._connection.execute(query).all())

    def touched_since(self, since: datetime, limit: int) -> list[str]:
        query = select(_c.id).where(_c.touched_at >= since).order_by(_c.touched_at.desc()).limit(limit)
        return list(self._connection.scalars(query))

    def active(self) -> list[Task]:
        return self._where(_c.status == Status.ACTIVE)

    def in_doubt(self, statuses: Collection[Status]) -> list[Task]:
        """Those whose last block has left, with no answer yet."""
        return self._where(_c.session.is_not(None), _c.status.in_(statuses), _c.final_sent)

    def with_fingerprints(self, fingerprints: Iterable[str]) -> dict[tuple[str, str], Task]:
        """The latest copy of each, by channel and fingerprint."""
        found = [task for chunk in in_chunks(fingerprints) for task in self._where(_c.fingerprint.in_(chunk))]
        return {
            (task.channel_id, task.fingerprint): task for task in sorted(found, key=lambda task: task.copy)
        }

    def twins_of(self, task: Task) -> list[Task]:
        """Other clips, with no known video, that would look the same on the channel."""
        others = self._where(
            _c.video_id.is_(None),
            _c.channel_id == task.channel_id,
            _c.title == task.metadata.title,
            _c.id != task.id,
        )
        return [other for other in others if other.metadata.description == task.metadata.description]

    def next_due(self, channels: Collection[str], *, resuming: bool) -> Task | None:
        if not channels:
            return None
        query = select(tasks).where(
            _PENDING,
            _c.session.is_not(None) if resuming else _c.session.is_(None),
            # The `+ ''` keeps SQLite on the index that is in the right order already.
            (_c.channel_id + "").in_(channels),
            _c.not_before <= self._now,
        )
        ordered = query if resuming else query.order_by(_c.due_at, _c.position)
        return next(iter(self.fetch(ordered.limit(1))), None)

    def waiting_groups(self) -> list[tuple[str, bool, datetime]]:
        """(channel, whether they have a session, the soonest `not_before`) for the pending tasks."""
        query = select(_c.channel_id, func.min(_c.not_before)).where(_PENDING).group_by(_c.channel_id)
        return [
            (channel, resuming, soonest)
            for resuming, condition in ((True, _c.session.is_not(None)), (False, _c.session.is_(None)))
            for channel, soonest in self._connection.execute(query.where(condition))
        ]

    def parked(self) -> list[tuple[str, Path]]:
        """The ids and files of those that wait for their file to come back."""
        query = select(_c.id, _c.root, _c.relative_path).where(_PENDING, _c.not_before == NEVER)
        return [(row.id, Path(row.root, row.relative_path)) for row in self._connection.execute(query)]

    def unpark(self, task_ids: Iterable[str]) -> None:
        for chunk in in_chunks(task_ids):
            self._update([_c.id.in_(chunk), _c.not_before == NEVER], {"not_before": AT_ONCE, "problem": None})

    def move(self, task_id: str, path: Path) -> None:
        self.update(task_id, **located_at(path))
        self.unpark([task_id])

    def unsent_sizes(self) -> set[int]:
        return set(self._connection.scalars(select(_c.size).where(_c.status != Status.COMPLETED)))

    def taken_times(self) -> dict[str, set[datetime]]:
        live = set(Status) - {Status.CANCELLED, Status.FAILED}
        query = select(_c.channel_id, _c.due_at).where(
            _c.status.in_(live), _c.due_at > self._now - _LONGEST_GAP, _c.due_at < NEVER
        )
        taken: dict[str, set[datetime]] = {}
        for channel, at in self._connection.execute(query):
            taken.setdefault(channel, set()).add(at)
        return taken

    def work_ahead(self, free_at: Callable[[str], datetime]) -> list[Work]:
        """`free_at` tells it for a channel."""
        query = select(_c.title, _c.due_at, _c.step_units, _c.channel_id)
        rows = self._connection.execute(query.where(_c.status.in_(UNDER_WAY), _c.session.is_(None)))
        return [
            Work(title, None if due == NEVER else due, units, free_at(channel))
            for title, due, units, channel in rows
        ]

    def _where(self, *conditions: ColumnElement[bool]) -> list[Task]:
        return self.fetch(select(tasks).where(*conditions))

    def _update(self, conditions: list[ColumnElement[bool]], values: dict[str, Any]) -> list[str]:
        change = update(tasks).where(*conditions).values(self._with_derived(values)).returning(_c.id)
        return list(self._connection.scalars(change))

    def _with_derived(self, values: dict[str, Any]) -> dict[str, Any]:
        """Adds the columns that repeat a part of the JSON so that it can be indexed."""
        derived: dict[str, Any] = {"touched_at": self._now}
        if metadata := values.get("metadata"):
            derived |= {
                "title": metadata.title,
                "visibility": metadata.visibility,
                "due_at": metadata.publish_at or NEVER,
            }
        if extras := values.get("extras"):
            derived["step_units"] = extras.units
        return values | derived
