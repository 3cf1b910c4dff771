"""The clips that wait for approval, and whose they are."""

import hashlib
from collections.abc import Collection

from sqlalchemy import ARRAY, JSON, Text, cast, func, select, type_coerce

from clipferry.domain.clips.extras import thumbnail_text_of
from clipferry.domain.problems import Problem, team
from clipferry.domain.queue.tasks import Status
from clipferry.features.team.model import Submission
from clipferry.features.team.problems import SENT_BACK
from clipferry.features.team.tables import team_clips, team_members
from clipferry.store.repositories.base import Repository
from clipferry.store.repositories.tasks import Task
from clipferry.store.tables.queue import tasks
from clipferry.store.team.queue import TeamTasks

_clip, _member = team_clips.c, team_members.c
_ASSIGNEES = select(_clip.task_id, _member.name).join(team_members, _member.login == _clip.assignee)


def mark_of(task: Task) -> str:
    parts = (task.metadata.model_dump_json(), task.extras.model_dump_json(), task.recipe.model_dump_json())
    changes = [task.approval.model_dump_json()] if task.approval and changed_since_approval(task) else []
    text = "\n".join((*parts, str(task.path), *changes))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def changed_since_approval(task: Task) -> Problem | None:
    return task.problem if task.problem and task.problem.code == team.CHANGED_SINCE_APPROVAL.code else None


class Approvals(Repository):
    def submissions(self) -> list[Submission]:
        """In the order in which they were added."""
        query = select(tasks).filter_by(status=Status.AWAITING_APPROVAL).order_by(tasks.c.serial)
        waiting = TeamTasks(self._connection, self._now).fetch(query)
        authors = select(_clip.task_id, _clip.queued_by)
        queued_by = dict(self._among(authors, _clip.task_id, (task.id for task in waiting)))
        assignees = self.assignees()
        return [
            Submission(
                task_id=task.id,
                mark=mark_of(task),
                channel_id=task.channel_id,
                file=task.path,
                product_name=task.product_name,
                metadata=task.metadata,
                extras=task.extras,
                duration_s=task.duration_s,
                offer=thumbnail_text_of(task.recipe, task.metadata, self._now),
                queued_by=queued_by[task.id],
                assignee=assignees.get(task.id),
                note=_note_of(task),
                problem=changed_since_approval(task),
            )
            for task in waiting
        ]

    def unanswered(self) -> dict[str, int]:
        """How many wait and have not been sent back, by channel id."""
        query = select(tasks.c.channel_id, func.count()).filter_by(status=Status.AWAITING_APPROVAL)
        code = type_coerce(tasks.c.problem, JSON)["code"].as_string()
        has_changed = code == team.CHANGED_SINCE_APPROVAL.code
        query = query.where(tasks.c.problem.is_(None) | has_changed).group_by(tasks.c.channel_id)
        return dict(self._connection.execute(query).all())

    def assignees(self) -> dict[str, str]:
        """Names, by task id."""
        return dict(self._connection.execute(_ASSIGNEES).all())

    def assign(self, task_ids: Collection[str], name: str | None) -> int:
        return self._connection.scalar(select(func.team_assign(cast(list(task_ids), ARRAY(Text)), name))) or 0


def _note_of(task: Task) -> str | None:
    is_sent_back = task.problem and task.problem.code == SENT_BACK.code
    return str(task.problem.values["note"]) if task.problem and is_sent_back else None
