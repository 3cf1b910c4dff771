"""Counts what became of the clips between two moments."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Select, Text, case, cast, func, literal, null, select, union_all

from clipferry.domain.problems import Problem
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import NEEDS_PERSON, Status, StepStatus
from clipferry.features.reports import model
from clipferry.features.reports.model import ClipOutcome, ErrorKind, Group, UploadTotals
from clipferry.store.columns import ValidJson
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.queue import jobs, logs, tasks, upload_history

_Query: TypeAlias = "Select[*tuple[Any, ...]]"
_sent, _task = upload_history.c, tasks.c
_STOP_EVENTS = [status.value for status in NEEDS_PERSON]
_TITLES_OF_A_KIND = 5
# Logs are pruned, and then a task's last change is the best date that is left.
_STOPPED_AT = func.coalesce(
    select(func.max(logs.c.at))
    .where(logs.c.task_id == _task.id, logs.c.event.in_(_STOP_EVENTS))
    .correlate(tasks)
    .scalar_subquery(),
    _task.touched_at,
)


class Scope(NamedTuple):
    start: datetime
    end: datetime
    channel_id: str | None

    def holds(self, at: ColumnElement[datetime], channel: ColumnElement[str]) -> list[ColumnElement[bool]]:
        return [at >= self.start, at < self.end, *([channel == self.channel_id] if self.channel_id else [])]


class Reports(Repository):
    def knows(self, channel_id: str) -> bool:
        used = (select(table.c.id).filter_by(channel_id=channel_id) for table in (upload_history, tasks))
        return any(self._connection.scalar(query.limit(1)) for query in used)

    def uploaded(self, scope: Scope) -> int:
        return self._connection.scalar(_uploads(scope, func.count())) or 0

    def timeline(self, scope: Scope, starts: Sequence[datetime]) -> list[tuple[datetime, UploadTotals]]:
        stops = sorted(self._connection.scalars(_stops(scope, _STOPPED_AT)))

        def tally(start: datetime, end: datetime) -> UploadTotals:
            uploaded = self.uploaded(Scope(start, end, scope.channel_id))
            return UploadTotals(uploaded, bisect_left(stops, end) - bisect_left(stops, start))

        return [(start, tally(start, end)) for start, end in pairwise([*starts, scope.end])]

    def by_channel(self, scope: Scope) -> list[Group]:
        sent = _uploads(scope, _sent.channel_id.label("key"), literal(""))
        return self._groups(sent, _stops(scope, _task.channel_id.label("key"), literal("")))

    def by_product(self, scope: Scope) -> list[Group]:
        product = (
            func.coalesce(_task.product_key, "").label("key"),
            func.coalesce(func.max(_task.product_name), ""),
        )
        return self._groups(_with_tasks(_uploads(scope, *product)), _stops(scope, *product))

    def errors(self, scope: Scope) -> list[ErrorKind]:
        """The commonest first."""
        logged = (
            select(logs.c.task_id, logs.c.problem)
            .join(tasks)
            .where(logs.c.problem.is_not(None), logs.c.event.in_(["waiting", *_STOP_EVENTS]))
            .where(*scope.holds(logs.c.at, _task.channel_id))
        )
        stopped = _stops(scope, _task.id, _task.problem).where(_task.problem.is_not(None))
        met = union_all(logged, stopped).subquery()
        kind = _kind(met.c.problem)
        query = select(kind, func.max(cast(met.c.problem, Text)), func.count(met.c.task_id.distinct()))
        titles: dict[str, list[str]] = {}
        latest_first = _stops(scope, _kind(_task.problem), _task.title).order_by(_task.serial.desc())
        for key, title in self._connection.execute(latest_first):
            titles.setdefault(key, []).append(title)
        kinds = []
        for key, example, clips in self._grouped(query):
            failed = titles.get(key, [])
            problem = Problem.model_validate_json(example)
            if failed or problem.code not in model.ROUTINE_WAITS:
                kinds.append(ErrorKind(problem, clips, len(failed), failed[:_TITLES_OF_A_KIND]))
        return sorted(kinds, key=lambda kind: (-kind.clips, -kind.failed, kind.example.code))

    def outcomes(self, scope: Scope, most: int | None) -> list[ClipOutcome]:
        """The earliest first."""
        of_task = (
            func.coalesce(_task.product_name, ""),
            func.coalesce(_task.relative_path, ""),
            _task.visibility,
            _task.due_at,
        )
        status, title = literal(Status.COMPLETED, _task.status.type), func.coalesce(_task.title, _sent.title)
        of_upload = _sent["channel_id", "size", "speed_bps", "video_id"]
        when = _sent.uploaded_at.label("at")
        sent = _uploads(scope, _sent.task_id, when, status, title, *of_upload, *of_task, _task.problem)
        own = (_task.id, _STOPPED_AT, _task.status, _task.title, _task.channel_id, _task.size)
        stopped = _stops(scope, *own, literal(0), null(), *of_task, _task.problem)
        rows = self._connection.execute(union_all(_with_tasks(sent), stopped).order_by("at").limit(most))
        later = self._failed_steps()
        return [
            ClipOutcome._make((task_id, *facts, None if due == NEVER else due, problem or later.get(task_id)))
            for task_id, *facts, due, problem in rows
        ]

    def _failed_steps(self) -> dict[str, Problem]:
        query = select(jobs.c.task_id, jobs.c.problem).filter_by(status=StepStatus.FAILED)
        return dict(self._connection.execute(query).all())

    def _groups(self, sent: _Query, stopped: _Query) -> list[Group]:
        """Each query selects a key and a name. The largest group comes first."""
        is_timed = _sent.speed_bps > 0
        if_timed = (1, _sent.size, _sent.size / _sent.speed_bps)
        totals = (func.sum(_sent.size), *(func.sum(case((is_timed, each), else_=0)) for each in if_timed))
        uploads = self._grouped(sent.add_columns(func.count(), *totals))
        groups = {
            key: Group(key, name, UploadTotals(clips, 0, int(size), timed, int(timed_size), seconds))
            for key, name, clips, size, timed, timed_size, seconds in uploads
        }
        for key, name, clips in self._grouped(stopped.add_columns(func.count())):
            tally = groups[key].tally if key in groups else UploadTotals()
            groups[key] = Group(key, name, tally._replace(failed=clips))
        return sorted(groups.values(), key=lambda group: (-group.tally.clips, group.name, group.key))

    def _grouped(self, query: _Query) -> Sequence[Any]:
        return self._connection.execute(query.group_by("key")).all()


def _uploads(scope: Scope, *columns: Any) -> _Query:
    within = scope.holds(_sent.uploaded_at, _sent.channel_id)
    return select(*columns).select_from(upload_history).where(*within)


def _with_tasks(uploads: _Query) -> _Query:
    """History outlives its task, so the task may be missing."""
    return uploads.outerjoin(tasks, _task.id == _sent.task_id)


def _stops(scope: Scope, *columns: Any) -> _Query:
    within = scope.holds(_STOPPED_AT, _task.channel_id)
    return select(*columns).select_from(tasks).where(_task.status.in_(NEEDS_PERSON), *within)


def _kind(problem: ColumnElement[Any]) -> ColumnElement[str]:
    content = ValidJson(problem)
    kind: ColumnElement[str] = content["code"].as_string()
    for name in model.TELLING_VALUES:
        kind = kind + "|" + func.coalesce(cast(content["values", name].as_string(), Text), "")
    return kind.label("key")
