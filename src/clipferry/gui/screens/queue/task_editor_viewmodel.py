"""Changes a clip that is in the queue already."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from clipferry.domain.problems import Problem, plans, uploads
from clipferry.domain.queue.tasks import Status, TaskView
from clipferry.features.editing.commands import EditTask
from clipferry.features.queueing.commands import Retry
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import SCHEDULED, Form
from clipferry.gui.common.session import Session


class TaskEditorViewModel(QObject):
    saved = Signal()
    refused = Signal(object)

    def __init__(self, session: Session, task: TaskView) -> None:
        super().__init__()
        _, now = session.words, session.app.clock()
        self._session = session
        self._task = task
        self._typed: dict[str, Any] = {}
        self.will_retry = task.status is Status.FAILED
        draft = drafts.draft_of(task.metadata, task.kind, _, now)
        if plans.TIME_PASSED.among(task.problems) or uploads.REFUSED_TIME.among(task.problems):
            self._typed["publish_at"] = drafts.tomorrow(_, now)
            draft = draft._replace(**self._typed)
        self.form = Form(draft, drafts.visibilities(_), (), drafts.count)

    def edit(self, field: str, value: Any) -> None:
        self._typed[field] = value
        if field == "visibility" and value == SCHEDULED:
            self._typed.setdefault("publish_at", self.form.draft.publish_at)

    def save(self) -> None:
        command = EditTask(task_id=self._task.id, **drafts.changes(self._typed, self._session.words))
        self._session.send(command, self._edited, self._refuse)

    def _edited(self, _result: object) -> None:
        if self.will_retry:
            self._session.send(Retry(task_ids=(self._task.id,)))
        self.saved.emit()

    def _refuse(self, problem: Problem) -> None:
        self.refused.emit(self._session.note(problem))
