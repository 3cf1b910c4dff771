"""Each task's activity, the commands that were carried out, and the dead letters. All are pruned."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, delete, insert, select

from clipferry.bus.envelope import Message
from clipferry.domain.problems import Problem
from clipferry.domain.queue.overview import Activity, DeadLetter
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.tables.queue import logs, messages, tasks

_ENTRY = logs.c["at", "event", "problem"]
_LOG_EACH = insert(logs).from_select(
    [logs.c.task_id, *_ENTRY],
    select(tasks.c.id, *(bindparam(each.name, type_=each.type) for each in _ENTRY)).where(
        tasks.c.id.in_(bindparam("task_ids"))
    ),
)


class ActivityLog(Repository):
    def add(self, task_ids: Collection[str], event: str, problem: Problem | None = None) -> None:
        entry = {"at": self._now, "event": event, "problem": problem}
        for chunk in in_chunks(task_ids):
            self._connection.execute(_LOG_EACH, entry | {"task_ids": chunk})

    def of(self, task_id: str) -> list[Activity]:
        query = select(logs.c.at, logs.c.event, logs.c.problem).filter_by(task_id=task_id).order_by(logs.c.id)
        return [Activity(**row) for row in self._connection.execute(query).mappings()]

    def remarks(self, task_ids: Collection[str]) -> dict[str, dict[str, Problem]]:
        """By task and code, the latest of what was noted when it was edited or completed."""
        query = select(logs.c.task_id, logs.c.problem).order_by(logs.c.id)
        noted = query.where(logs.c.event.in_(("edited", "completed")), logs.c.problem.is_not(None))
        found: dict[str, dict[str, Problem]] = {task_id: {} for task_id in task_ids}
        for task_id, problem in self._among(noted, logs.c.task_id, task_ids):
            found[task_id] |= {problem.code: problem} if problem else {}
        return found

    def prune(self, before: datetime) -> None:
        self._connection.execute(delete(logs).where(logs.c.at < before))


class Messages(Repository):
    def result_of(self, message_id: str) -> dict[str, Any] | None:
        done = select(messages.c.content).filter_by(id=message_id, is_dead=False)
        result: dict[str, Any] | None = self._connection.scalar(done)
        return result

    def mark_done(self, message: Message, result: dict[str, Any]) -> None:
        self._keep(message, is_dead=False, error=None, content=result)

    def bury(self, message: Message, error: str) -> None:
        self._keep(message, is_dead=True, error=error, content=message.model_dump(mode="json"))

    def dead_letters(self) -> list[DeadLetter]:
        columns = (messages.c.id, messages.c.type, messages.c.at, messages.c.error)
        query = select(*columns).filter_by(is_dead=True, machine=self._machine).order_by(messages.c.at)
        return [DeadLetter(**row) for row in self._connection.execute(query).mappings()]

    def take_dead_letter(self, message_id: str) -> Message | None:
        taken = delete(messages).filter_by(id=message_id, is_dead=True, machine=self._machine)
        content = self._connection.scalar(taken.returning(messages.c.content))
        return None if content is None else Message.model_validate(content)

    def prune(self, before: datetime) -> None:
        self._connection.execute(delete(messages).where(messages.c.at < before))

    def _keep(self, message: Message, **outcome: object) -> None:
        about = {"id": message.envelope.id, "type": message.envelope.type}
        self._put(messages, **about, at=self._now, machine=self._machine, **outcome)
