"""A computer passes on a task or job that it cannot do itself, which leaves it free for the others."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, delete, exists, func, select
from sqlalchemy.dialects.postgresql import insert

from clipferry.domain.queue.gate import NEVER, Wait
from clipferry.domain.queue.tasks import Status
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.tables.queue import jobs, tasks
from clipferry.store.team.tables import ME, passes

_c = passes.c
_CODE = func.json_extract_path_text(_c.problem, "code")
_NEW = insert(passes)
_PUT = _NEW.on_conflict_do_update(
    index_elements=[_c.machine, _c.subject],
    set_={name: _NEW.excluded[name] for name in ("problem", "until", "tries", "at_byte")},
)


def own_skip_of(subject: ColumnElement[Any]) -> ColumnElement[bool]:
    return and_(_c.subject == subject, _c.machine == ME)


def is_skipped(subject: ColumnElement[Any]) -> ColumnElement[bool]:
    """Takes the parameters `me` and `now`."""
    return exists().where(own_skip_of(subject), _c.until > bindparam("now"))


class MachineSkips(Repository):
    def put(self, subject: str, channel_id: str, wait: Wait, tries: int = 0, at_byte: int = 0) -> None:
        self._connection.execute(_PUT, self._row(subject, channel_id, wait, tries, at_byte))

    def put_all(self, passed: Collection[tuple[str, str, Wait]]) -> None:
        self._connection.execute(_PUT, [self._row(*each, 0, 0) for each in passed])

    def tries(self, subject: str, at_byte: int = 0) -> int:
        """This computer's failures in a row, since the upload last got further."""
        own = select(_c.tries).filter_by(machine=self._machine, subject=subject, at_byte=at_byte)
        return self._connection.scalar(own) or 0

    def on(self, subjects: Iterable[str]) -> dict[str, dict[str, Wait]]:
        """By subject, then by computer."""
        found: dict[str, dict[str, Wait]] = {}
        for row in self._among(select(passes).where(_c.until > self._now), _c.subject, subjects):
            until = None if row.until == NEVER else row.until
            found.setdefault(row.subject, {})[row.machine] = Wait(row.problem, until)
        return found

    def sample(self, codes: Collection[str], most: int) -> list[str]:
        """Some of the waiting tasks that this computer has passed on, with one of these problems."""
        own = select(_c.subject).filter_by(machine=self._machine).join(tasks, tasks.c.id == _c.subject)
        chosen = own.where(tasks.c.status == Status.PENDING, _CODE.in_(codes))
        return list(self._connection.scalars(chosen.order_by(func.random()).limit(most)))

    def withdraw(self, task_ids: Iterable[str] | None) -> None:
        """Every computer looks again at these tasks and their jobs, or at all."""
        if task_ids is None:
            self._connection.execute(delete(passes))
        for chunk in in_chunks(task_ids or ()):
            of_jobs = _c.subject.in_(select(jobs.c.id).where(jobs.c.task_id.in_(chunk)))
            self._connection.execute(delete(passes).where(_c.subject.in_(chunk) | of_jobs))

    def withdraw_own(self, subjects: Iterable[str] | None) -> None:
        own = delete(passes).filter_by(machine=self._machine)
        if subjects is None:
            self._connection.execute(own)
        for chunk in in_chunks(subjects or ()):
            self._connection.execute(own.where(_c.subject.in_(chunk)))

    def _row(self, subject: str, channel_id: str, wait: Wait, tries: int, at_byte: int) -> dict[str, Any]:
        key = {"machine": self._machine, "subject": subject, "channel_id": channel_id}
        progress = {"tries": tries, "at_byte": at_byte}
        return key | progress | {"problem": wait.problem, "until": wait.until or NEVER}
