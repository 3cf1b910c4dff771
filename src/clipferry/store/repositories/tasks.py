"""The queue itself."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Update, bindparam, exists, func, insert, select, update

from clipferry.domain.clips.approval import Approval
from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.extras import Extras
from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.problems import Problem, data
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import CAN_GO_FIRST, FINISHED, UNDER_WAY, Status
from clipferry.store.failures import DamagedRecord
from clipferry.store.repositories.base import AT_ONCE, Repository, in_chunks
from clipferry.store.repositories.listing import TaskList
from clipferry.store.repositories.tallies import Tallies
from clipferry.store.tables.listing import task_tallies
from clipferry.store.tables.queue import AT_FRONT, batches, tasks, with_session

_c = tasks.c
_Conditions = list[ColumnElement[bool]]
_LONGEST_GAP = timedelta(days=7)
"""A schedule may keep this far from a clip that is published already."""
_PENDING = _c.status == Status.PENDING
_PENDING_CHANNELS = select(task_tallies.c.channel_id).filter_by(status=Status.PENDING).distinct()
_ANY_STATUS = _c.status + ""
"""For a statement that names its tasks: it keeps SQLite off the indexes that begin with the status."""
_LISTED = {"metadata", "product_name", "relative_path", "size"}

_ONE = select(tasks).where(_c.id == bindparam("task_id"))
_COPIES = select(tasks).where(_c.fingerprint.in_(bindparam("wanted")))
_CLAIMS = select(_c.id, _c.claim, _c.channel_id, _c.session.is_(None)).where(_c.status == Status.ACTIVE)
_BATCH_HAS = select(
    *(exists().where(_c.batch_id == bindparam("batch"), _c.status == each) for each in Status)
)
_UPDATE = update(tasks).returning(_c.id)
_UPDATE_ONE = _UPDATE.where(_c.id == bindparam("task_id"))
_UPDATE_CLAIMED = _UPDATE_ONE.where(_c.claim == bindparam("own_claim"))
_UPDATE_ACTIVE = _UPDATE_CLAIMED.where(_c.status == Status.ACTIVE)
# The `+ ''` keeps SQLite on the index that is in the right order already.
_DUE = (
    select(tasks)
    .where((_c.channel_id + "").in_(bindparam("channels")), _c.not_before <= bindparam("now"))
    .limit(1)
)
NEXT_OPENED = [_DUE.where(with_session(Status.PENDING))]
NEXT_UNOPENED = [
    _DUE.where(_PENDING, _c.session.is_(None), AT_FRONT).order_by(_c.position),
    _DUE.where(_PENDING, _c.session.is_(None)).order_by(_c.due_at, _c.position),
]
_OPENED_WAITS = select(_c.channel_id, _c.not_before).where(with_session(Status.PENDING))
_UNOPENED_WAIT = (
    select(_c.not_before)
    .where(_PENDING, _c.session.is_(None), _c.channel_id == bindparam("channel"))
    .order_by(_c.not_before)
    .limit(1)
)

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


class Task(NamedTuple):
    id: str
    serial: int
    position: int
    """Its place in line among clips that are due equally soon. Below zero, it goes before them all."""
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
    is_deleted: bool = False
    content_hash: str | None = None
    """XXH3 of the whole file, known once its last block leaves, or sooner if its identity was in doubt."""
    footage_hash: str | None = None
    approval: Approval | None = None
    """In a team, for a clip that a manager approved."""

    @property
    def path(self) -> Path:
        return Path(self.root, self.relative_path)

    @property
    def short_name(self) -> str:
        return self.recipe.values.get("short_name") or self.product_name

    @property
    def is_damaged(self) -> bool:
        return (
            self.problem is not None
            and self.problem.code == data.CLIP_RECORD_DAMAGED.code
            and not self.recipe.title
        )


def _marked_if_damaged(task: Task) -> Task:
    """A task whose JSON cannot be read gets no text at all, so that it can still be listed."""
    if task.metadata and task.recipe and task.extras:
        return task
    metadata = task.metadata or Metadata(title=task.path.name)
    return blanked(task, metadata, data.CLIP_RECORD_DAMAGED(file=task.path.name))


def blanked(task: Task, metadata: Metadata, problem: Problem) -> Task:
    recipe = Recipe(title="", description="", values={}, timezone="UTC")
    return task._replace(metadata=metadata, recipe=recipe, extras=Extras(), problem=problem)


class Claim(NamedTuple):
    """The little that the engine asks about an active task, many times a second."""

    task_id: str
    number: int
    channel_id: str
    is_opening: bool


class Tasks(Repository):
    def fetch(self, query: Select[Any], **parameters: Any) -> list[Task]:
        rows = self._connection.execute(query, parameters).mappings()
        try:
            found = [Task._make([row[name] for name in Task._fields]) for row in rows]
        except (ValueError, LookupError) as error:
            raise DamagedRecord from error
        return found if self._machine else list(map(_marked_if_damaged, found))

    def damaged(self) -> list[Task]:
        """It reads every task."""
        serials = self._connection.scalars(select(_c.serial).where(~_c.is_deleted)).all()
        return [task for chunk in in_chunks(serials) for task in self.with_serials(chunk) if task.is_damaged]

    def get(self, task_id: str) -> Task | None:
        return next(iter(self.fetch(_ONE, task_id=task_id)), None)

    def with_ids(self, task_ids: Iterable[str]) -> list[Task]:
        """In the order in which they were added."""
        return sorted(self._with(_c.id, task_ids), key=lambda task: task.serial)

    def with_serials(self, serials: Sequence[int]) -> list[Task]:
        """In the order given."""
        found = {task.serial: task for task in self._with(_c.serial, serials)}
        return [found[serial] for serial in serials]

    def channels_of(self, task_ids: Iterable[str]) -> dict[str, str]:
        return dict(self._among(select(_c.id, _c.channel_id), _c.id, task_ids))

    def add_batch(self, batch_id: str, name: str) -> None:
        self._put(batches, id=batch_id, name=name, created_at=self._now)

    def add(self, new: Collection[Task]) -> None:
        # A few at a time, or the JSON of them all would be in memory at once.
        for chunk in in_chunks(new):
            rows = [self._with_derived(task._asdict()) for task in chunk]
            self._connection.execute(insert(tasks), rows)
            TaskList(self._connection, self._now).put(task.id for task in chunk)

    def update(self, task_id: str, **values: Any) -> None:
        self._change(_UPDATE_ONE, values, task_id=task_id)

    def update_many(self, values_by_id: Mapping[str, dict[str, Any]]) -> None:
        """As `update` for each, in one statement for all that change the same columns."""
        alike: dict[frozenset[str], list[dict[str, Any]]] = {}
        for task_id, values in values_by_id.items():
            alike.setdefault(frozenset(values), []).append(self._with_derived(values) | {"task_id": task_id})
        for rows in alike.values():
            self._connection.execute(update(tasks).where(_c.id == bindparam("task_id")), rows)
        listed = (task_id for task_id, values in values_by_id.items() if _LISTED & values.keys())
        TaskList(self._connection, self._now).put(listed)

    def update_claimed(self, task: Task, *, while_active: bool = False, **values: Any) -> bool:
        """A worker's write. It has no effect once the task has been claimed anew."""
        statement = _UPDATE_ACTIVE if while_active else _UPDATE_CLAIMED
        return bool(self._change(statement, values, task_id=task.id, own_claim=task.claim))

    def update_all(
        self, statuses: Collection[Status], scope: str = "all", target_id: str | None = None, **values: Any
    ) -> list[str]:
        """Changes those in `statuses` of one task, one batch or all, and returns their ids."""
        if scope == "task":
            return self.update_each(statuses, [target_id or ""], **values)
        within = {"all": [], "batch": [_c.batch_id == target_id]}[scope]
        return self._change(_UPDATE.where(_c.status.in_(statuses), *within), values)

    def update_each(self, statuses: Collection[Status], task_ids: Iterable[str], **values: Any) -> list[str]:
        """Changes those of them that are in `statuses`, and returns their ids."""
        fitting = _ANY_STATUS.in_([status.value for status in statuses])
        return self._update_among(task_ids, [fitting], values)

    def put_first(self, task_ids: Sequence[str]) -> list[str]:
        """Those that wait go before all others, in this order. Returns their ids."""
        query = select(_c.id).where(_ANY_STATUS.in_([status.value for status in CAN_GO_FIRST]))
        waiting = {row.id for row in self._among(query, _c.id, task_ids)}
        if moved := [task_id for task_id in dict.fromkeys(task_ids) if task_id in waiting]:
            first = (self._connection.scalar(select(func.min(_c.position)).where(AT_FRONT)) or 0) - len(moved)
            self.update_many({task_id: {"position": place} for place, task_id in enumerate(moved, first)})
        return moved

    def delete(self, task_ids: Iterable[str]) -> list[str]:
        """Takes the finished ones off every list, until their status next changes. Returns their ids."""
        listed = [_ANY_STATUS.in_([status.value for status in FINISHED]), ~_c.is_deleted]
        return self._update_among(task_ids, listed, {"is_deleted": True})

    def last_serial(self) -> int:
        last = func.last_task_serial() if self._machine else func.max(_c.serial)
        return self._connection.scalar(select(last)) or 0

    def counts(self, statuses: Collection[Status] = tuple(Status)) -> dict[Status, int]:
        return Tallies(self._connection, self._now).counts(statuses)

    def statuses_in_batch(self, batch_id: str) -> set[Status]:
        found = self._connection.execute(_BATCH_HAS, {"batch": batch_id}).one()
        return set(compress(Status, found))

    def touched_since(self, since: datetime, limit: int) -> list[str]:
        query = select(_c.id).where(_c.touched_at >= since).order_by(_c.touched_at.desc()).limit(limit)
        return list(self._connection.scalars(query))

    def claims(self) -> list[Claim]:
        return [Claim(*row) for row in self._connection.execute(_CLAIMS)]

    def in_review(self) -> list[Task]:
        return self._where(_c.status == Status.NEEDS_REVIEW)

    def in_doubt(self, statuses: Collection[Status]) -> list[Task]:
        """Those whose last block has left, with no answer yet."""
        return self._where(with_session(*statuses), _c.final_sent)

    def with_fingerprints(self, fingerprints: Iterable[str]) -> dict[tuple[str, str], Task]:
        """The latest copy of each, by channel and fingerprint."""
        found = [task for chunk in in_chunks(fingerprints) for task in self.fetch(_COPIES, wanted=chunk)]
        found.sort(key=lambda task: task.copy)
        return {(task.channel_id, task.fingerprint): task for task in found}

    def twins_of(self, task: Task) -> list[Task]:
        """Other clips, with no known video, that would look the same on the channel."""
        others = self._where(
            _c.video_id.is_(None),
            _c.channel_id == task.channel_id,
            _c.title == task.metadata.title,
            _c.id != task.id,
        )
        return [other for other in others if other.metadata.description == task.metadata.description]

    def next_due(self, channels: Collection[str], *, resuming: bool, claiming: bool = False) -> Task | None:
        """In a team, `claiming` locks the row, and passes over those that are locked."""
        if not channels:
            return None
        for query in NEXT_OPENED if resuming else NEXT_UNOPENED:
            if found := self.fetch(query, channels=list(channels), now=self._now):
                return found[0]
        return None

    def start(self, claimed: Task, lease_seconds: float) -> None:
        """Only a team's claims are leased."""
        self.update(
            claimed.id, status=claimed.status, claim=claimed.claim, worker=claimed.worker, speed_bps=0
        )

    def waiting_groups(self) -> list[tuple[str, bool, datetime]]:
        """(channel, whether they have a session, the soonest `not_before`) for the pending tasks."""
        soonest: dict[tuple[str, bool], datetime] = {}
        for channel, at in self._connection.execute(_OPENED_WAITS):
            soonest[channel, True] = min(at, soonest.get((channel, True), at))
        for channel in self._connection.scalars(_PENDING_CHANNELS).all():
            if at := self._connection.scalar(_UNOPENED_WAIT, {"channel": channel}):
                soonest[channel, False] = at
        return [(channel, resuming, at) for (channel, resuming), at in soonest.items()]

    def parked(self) -> list[tuple[str, Path]]:
        """The ids and files of those that wait for their file to come back."""
        query = select(_c.id, _c.root, _c.relative_path).where(
            _PENDING, _c.channel_id.in_(_PENDING_CHANNELS), _c.not_before == NEVER
        )
        return [(row.id, Path(row.root, row.relative_path)) for row in self._connection.execute(query)]

    def unpark(self, task_ids: Iterable[str]) -> None:
        self._update_among(task_ids, [_c.not_before == NEVER], {"not_before": AT_ONCE, "problem": None})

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

    def due_before(self, channel_id: str, at: datetime, limit: int) -> list[Task]:
        """The clips under way with an earlier publish time, the soonest first."""
        query = select(tasks).where(_c.status.in_(UNDER_WAY), _c.channel_id == channel_id, _c.due_at < at)
        return self.fetch(query.order_by(_c.due_at).limit(limit))

    def _where(self, *conditions: ColumnElement[bool]) -> list[Task]:
        return self.fetch(select(tasks).where(*conditions))

    def _with(self, column: ColumnElement[Any], values: Iterable[Any]) -> Iterator[Task]:
        return (task for chunk in in_chunks(values) for task in self._where(column.in_(chunk)))

    def _update_among(self, ids: Iterable[str], fitting: _Conditions, values: dict[str, Any]) -> list[str]:
        statements = (_UPDATE.where(_c.id.in_(chunk), *fitting) for chunk in in_chunks(ids))
        return [changed for statement in statements for changed in self._change(statement, values)]

    def _change(self, statement: Update, values: dict[str, Any], **parameters: Any) -> list[str]:
        changed = list(self._connection.scalars(statement, self._with_derived(values) | parameters).all())
        if _LISTED & values.keys():
            TaskList(self._connection, self._now).put(changed)
        return changed

    def _with_derived(self, values: dict[str, Any]) -> dict[str, Any]:
        """Adds the columns that repeat a part of the JSON so that it can be indexed."""
        derived: dict[str, Any] = {"touched_at": self._now}
        if "status" in values:
            derived["is_deleted"] = False
        if metadata := values.get("metadata"):
            derived |= {
                "title": metadata.title,
                "visibility": metadata.visibility,
                "due_at": metadata.publish_at or NEVER,
            }
        if extras := values.get("extras"):
            derived["step_units"] = extras.units
        return values | derived
