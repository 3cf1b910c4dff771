"""All about one clip, for the pane beside the list."""

from collections.abc import Sequence
from typing import NamedTuple

from clipferry.domain.queue.overview import Activity
from clipferry.domain.queue.tasks import CAN_PAUSE, CAN_RESUME, TaskView
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import Action, Note
from clipferry.gui.common.session import Session
from clipferry.gui.screens.queue import text
from clipferry.gui.screens.queue.actions_viewmodel import ActionsViewModel


class TaskDetails(NamedTuple):
    title: str
    notes: tuple[Note, ...]
    actions: tuple[Action, ...]
    facts: tuple[tuple[str, str], ...]
    history: tuple[tuple[str, str], ...]


def details_of(
    task: TaskView, activity: Sequence[Activity], controls: ActionsViewModel, session: Session
) -> TaskDetails:
    _ = session.words
    facts = (
        (_("Status"), _.status(task.status)),
        *text.steps(task, _),
        *([(_("Assigned to"), name)] if (name := session.assignee_of(task.id)) else []),
        (_("Product"), task.product_name),
        (_("Channel"), session.channel_title(task.channel_id)),
        (_("Privacy"), drafts.visibility_badge(task.metadata, _).text),
        (_("File"), f"{task.file.name} · {_.size(task.bytes_total)}"),
    )
    notes = tuple(controls.note(problem, task) for problem in task.problems)
    if task.status in CAN_PAUSE | CAN_RESUME and not session.may_publish(task.channel_id):
        notes += (Note(_("It is approved. If you edit it, it needs approval again.")),)
    return TaskDetails(task.metadata.title, notes, controls.for_task(task), facts, text.history(activity, _))
