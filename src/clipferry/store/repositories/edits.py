"""The record of each edit: what it asks of each clip, and what the clip was before."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from sqlalchemy import ColumnElement, and_, delete, exists, func, insert, or_, select, update

from clipferry.domain.editing.change import Change, Content, EditView, Purpose, Remark
from clipferry.domain.problems import Problem
from clipferry.domain.queue.gate import Gate
from clipferry.domain.queue.tasks import StepKind, StepStatus
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.edits import clip_edits, edits
from clipferry.store.tables.queue import jobs, tasks

_KEPT_FOR = timedelta(days=30)
"""YouTube's policies allow no longer for text that was read from it."""
_e, _c, _j = edits.c, clip_edits.c, jobs.c
_ITS_JOB = and_(_j.task_id == _c.task_id, _j.kind == StepKind.EDIT, _j.part == _e.serial)


@dataclass(frozen=True)
class Edit:
    id: str
    serial: int
    created_at: datetime
    purpose: Purpose
    asked: list[str]
    undoes: str | None
    is_undone: bool


_EDIT = [_e[field.name] for field in fields(Edit)]


@dataclass(frozen=True)
class ClipEdit:
    edit_id: str
    task_id: str
    change: Change | None = None
    before: Content | None = None
    """Stored, with `after`, before anything is written to YouTube."""
    after: Content | None = None
    done_at: datetime | None = None
    is_changed: bool = False
    warning: Problem | None = None


class Edits(Repository):
    def begin(self, purpose: Purpose, asked: Collection[str] = (), undoes: str | None = None) -> Edit:
        last = func.last_edit_serial() if self._machine else func.max(_e.serial)
        serial = (self._connection.scalar(select(last)) or 0) + 1
        edit = Edit(str(uuid4()), serial, self._now, purpose, list(asked), undoes, is_undone=False)
        self._connection.execute(insert(edits).values(vars(edit)))
        if undoes:
            self._connection.execute(update(edits).filter_by(id=undoes).values(is_undone=True))
        return edit

    def discard(self, edit: Edit) -> None:
        self._connection.execute(delete(edits).filter_by(id=edit.id))

    def prune(self) -> None:
        has_job = exists().where(_j.kind == StepKind.EDIT, _j.part == _e.serial)
        self._connection.execute(delete(edits).where(_e.created_at < self._now - _KEPT_FOR, ~has_job))

    def with_serial(self, serial: int) -> Edit | None:
        return next(iter(self._newest(_e.serial == serial, 1)), None)

    def starting_with(self, start: str) -> list[Edit]:
        """Two at most, which is enough to know whether it is the only one."""
        return self._newest(_e.id.startswith(start, autoescape=True), 2)

    def latest_to_undo(self) -> Edit | None:
        """In a team, of the member's own."""
        own = [func.team_made_edit(_e.id)] if self._machine else []
        return next(iter(self._newest(and_(_e.purpose == Purpose.CHANGE, ~_e.is_undone, *own), 1)), None)

    def recent(self, limit: int) -> list[Edit]:
        return self._newest(_e.created_at >= self._now - _KEPT_FOR, limit)

    def put(self, clip: ClipEdit) -> None:
        self._put(clip_edits, **vars(clip))

    def add(self, clips: Collection[ClipEdit]) -> None:
        """For an edit that has just begun."""
        self._insert(clip_edits, map(vars, clips))

    def clips(self, edit_id: str) -> list[ClipEdit]:
        return self._clips(select(clip_edits).filter_by(edit_id=edit_id))

    def clip(self, edit_id: str, task_id: str) -> ClipEdit | None:
        return next(iter(self._clips(select(clip_edits).filter_by(edit_id=edit_id, task_id=task_id))), None)

    def last_written(self, task_id: str, since: datetime) -> ClipEdit | None:
        is_written = and_(_c.task_id == task_id, _c.is_changed, _c.done_at >= since)
        query = select(clip_edits).join(edits).where(is_written)
        return next(iter(self._clips(query.order_by(_e.serial.desc()).limit(1))), None)

    def view(self, edit: Edit, gate: Gate) -> EditView:
        rows = clip_edits.join(edits).join(tasks).outerjoin(jobs, _ITS_JOB)
        of_edit, is_waiting = _c.edit_id == edit.id, _j.status == StepStatus.PENDING
        totals = (func.count(), func.count().filter(_c.is_changed), func.count().filter(is_waiting))
        clips, changed, waiting, title = self._connection.execute(
            select(*totals, func.min(tasks.c.title)).select_from(rows).where(of_edit)
        ).one()
        remarked = select(_c.task_id, tasks.c.title, _c.warning, _j.problem).select_from(rows)
        remarked = remarked.where(of_edit, or_(_c.warning.is_not(None), _j.status == StepStatus.FAILED))
        held = select(_j.channel_id, _j.cost, _j.problem).select_from(rows).where(of_edit, is_waiting)
        waits = [gate.offline if waiting else None]
        for channel_id, cost, problem in self._connection.execute(held):
            wait = gate.step_wait(channel_id, StepKind.EDIT, cost)
            waits.append(wait.problem if wait else problem)
        return EditView(
            id=edit.id,
            created_at=edit.created_at,
            purpose=edit.purpose,
            asked=tuple(edit.asked),
            is_undone=edit.is_undone,
            first_title=title or "",
            clips=clips,
            changed=changed,
            waiting=waiting,
            remarks=tuple(
                Remark(task_id=row.task_id, title=row.title, problem=row.problem or row.warning)
                for row in self._connection.execute(remarked.order_by(tasks.c.serial))
            ),
            waits=tuple({problem.code: problem for problem in waits if problem}.values()),
        )

    def _newest(self, condition: ColumnElement[bool], limit: int) -> list[Edit]:
        query = select(*_EDIT).where(condition).order_by(_e.serial.desc()).limit(limit)
        return [Edit(**row) for row in self._connection.execute(query).mappings()]

    def _clips(self, query: Any) -> list[ClipEdit]:
        return [ClipEdit(**row) for row in self._connection.execute(query).mappings()]
