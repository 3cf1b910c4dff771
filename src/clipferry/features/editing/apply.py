"""Edits, their undoing, and deleting. A queued clip changes at once; a published one gets a job."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from clipferry.bus.results import RefusedTask
from clipferry.domain.editing.change import Change, Purpose
from clipferry.domain.editing.edit_rules import EditOutcome, EditTarget, checked
from clipferry.domain.planning.plan_text import unknown_template
from clipferry.domain.problems import Problem, Refusal, edits, team, uploads
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.tasks import Status
from clipferry.domain.roles import Rights, Role
from clipferry.domain.settings import Settings
from clipferry.features.editing import commands
from clipferry.features.editing.commands import DeleteVideos, EditClips, EditResult, UndoEdit
from clipferry.features.editing.problems import BEING_SENT, NOT_ON_YOUTUBE, NOTHING_TO_UNDO, UNKNOWN_EDIT
from clipferry.features.templates.service import Templates
from clipferry.store.repositories.edits import ClipEdit, Edit, Edits
from clipferry.store.repositories.task_content import columns_for, subject_of
from clipferry.store.repositories.tasks import FRESH_START, NO_SESSION, Task
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction


def edit_clips(tx: Transaction, command: EditClips, settings: Settings) -> EditResult:
    change = checked(command.change, settings.zone)
    change_for = clip_changes(tx, change)
    batch = _Batch(tx, tx.using(Edits).begin(Purpose.CHANGE, change.asked))

    def take(task: Task) -> None:
        own, subject = change_for(task), editable(task, tx)
        batch.revise(task, subject, subject.revised(own), own)

    return batch.take_each(command.task_ids, take)


def undo(tx: Transaction, command: UndoEdit) -> EditResult:
    record = tx.using(Edits)
    edit = _to_undo(record, command.edit_id)
    clips = {clip.task_id: clip for clip in record.clips(edit.id)}
    batch = _Batch(tx, record.begin(Purpose.UNDO, edit.asked, undoes=edit.id))

    def take(task: Task) -> None:
        clip = clips[task.id]
        was_waiting = tx.jobs.remove_edits(task.id, range(edit.serial, edit.serial + 1))
        if clip.before and clip.after and (clip.is_changed or not clip.done_at):
            subject = editable(task, tx)
            batch.revise(task, subject, subject.undone(clip.before, clip.after))
        elif was_waiting:
            batch.call_off(task)

    return batch.take_each(clips, take)


def delete(tx: Transaction, command: DeleteVideos) -> EditResult:
    batch = _Batch(tx, tx.using(Edits).begin(Purpose.DELETE))

    def take(task: Task) -> None:
        if not task.video_id:
            raise Refusal(NOT_ON_YOUTUBE(file=task.path.name))
        batch.defer(task, None)

    return batch.take_each(command.task_ids, take)


def require_right(rights: Rights, task: Task) -> None:
    if not rights.has(Role.MANAGER if task.status is Status.COMPLETED else Role.EDITOR, task.channel_id):
        raise Refusal(team.NOT_ALLOWED())


def editable(task: Task, tx: Transaction) -> EditTarget:
    if task.status is Status.COMPLETED:
        if not task.video_id:
            is_deleted = task.problem and task.problem.code == edits.DELETED.code
            raise Refusal((NOT_ON_YOUTUBE if is_deleted else uploads.TOO_LATE_TO_EDIT)(file=task.path.name))
    elif task.final_sent or (task.problem and task.problem.code in uploads.IN_DOUBT):
        raise Refusal(BEING_SENT(file=task.path.name))
    return subject_of(task, tx.now)


def clip_changes(tx: Transaction, change: Change) -> Callable[[Task], Change]:
    """Gives each clip its own share of a change."""
    if change.template is not None:
        library = tx.using(Templates).library()
        if not (template := library.find(change.template)):
            raise Refusal(unknown_template(change.template, library))
        change = change.model_copy(update={"template_as_read": template})

    def change_for(task: Task) -> Change:
        own = {task.id: change.recipes[task.id]} if task.id in change.recipes else {}
        at = change.times.get(task.id, change.publish_at)
        return change.model_copy(update={"recipes": own, "times": {}, "publish_at": at})

    return change_for


def in_turn(tasks: Iterable[Task]) -> list[Task]:
    """Those that YouTube publishes soonest go first, since the quota may not reach them all today."""
    return sorted(tasks, key=lambda task: (task.metadata.publish_at or NEVER, task.serial))


def _to_undo(record: Edits, id_or_start: str | None) -> Edit:
    if id_or_start is None:
        edit = record.latest_to_undo()
    elif id_or_start and len(found := record.starting_with(id_or_start)) == 1:
        edit = found[0]
    else:
        raise Refusal(UNKNOWN_EDIT(id=id_or_start))
    if not edit or edit.is_undone or edit.purpose is not Purpose.CHANGE:
        raise Refusal(NOTHING_TO_UNDO())
    return edit


class _Batch:
    def __init__(self, tx: Transaction, edit: Edit) -> None:
        self._tx = tx
        self._edit = edit
        self._record = tx.using(Edits)
        self._clips: list[ClipEdit] = []
        self._columns: dict[str, dict[str, Any]] = {}
        self._deferred: list[Task] = []
        self._refused: list[RefusedTask] = []

    def take_each(self, task_ids: Iterable[str], take: Callable[[Task], None]) -> EditResult:
        wanted = dict.fromkeys(task_ids)
        tasks = self._tx.tasks.with_ids(wanted)
        for unknown in wanted.keys() - {task.id for task in tasks}:
            self._refuse(unknown, "", uploads.UNKNOWN_TASK(id=unknown))
        rights = self._tx.using(Access).rights()
        for task in tasks:
            try:
                require_right(rights, task)
                take(task)
            except Refusal as refusal:
                self._refuse(task.id, str(task.path), refusal.problem)
        self._tx.tasks.update_many(self._columns)
        self._record.add(self._clips)
        changed = [clip.task_id for clip in self._clips if clip.is_changed]
        self._tx.activity.add([task_id for task_id in changed if task_id in self._columns], "edited")
        self._tx.jobs.add_edits(in_turn(self._deferred), self._edit.serial)
        if not self._clips:
            self._record.discard(self._edit)
        self._record.prune()
        return EditResult(
            edit_id=self._edit.id if self._clips else None,
            changed=len(changed),
            waiting=len(self._deferred),
            refused=self._refused,
        )

    def revise(
        self, task: Task, subject: EditTarget, revision: EditOutcome, change: Change | None = None
    ) -> None:
        """A published clip is revised anew when its turn comes, from what is on YouTube then."""
        if subject.is_published:
            return self.defer(task, change)
        before, after = subject.content, revision.content
        if before == after and not revision.warnings:
            return None
        values = columns_for(task, after, self._tx.now)
        if values["metadata"] != task.metadata:
            # A session holds the text that it was opened with, and a new claim number stops its worker.
            values |= NO_SESSION | {"claim": task.claim + 1}
            if task.status in (Status.ACTIVE, Status.NEEDS_REVIEW):
                values |= FRESH_START | {"status": Status.PENDING, "worker": None}
        self._columns[task.id] = values
        clip = ClipEdit(self._edit.id, task.id, None, before, after, self._tx.now, before != after)
        self._clips.append(replace(clip, warning=next(reversed(revision.warnings), None)))
        return None

    def defer(self, task: Task, change: Change | None) -> None:
        self._clips.append(ClipEdit(self._edit.id, task.id, change))
        self._deferred.append(task)

    def call_off(self, task: Task) -> None:
        """Nothing had reached YouTube yet."""
        self._clips.append(ClipEdit(self._edit.id, task.id, done_at=self._tx.now, is_changed=True))

    def _refuse(self, task_id: str, file: str, problem: Problem) -> None:
        self._refused.append(RefusedTask(task_id=task_id, file=file, problem=problem))


def edit_task(tx: Transaction, command: commands.EditTask, settings: Settings) -> None:
    """An edit of one clip, which is refused as a whole where that clip is."""
    change = Change(**command.model_dump(exclude={"task_id"}))
    if change.asked:
        edit = EditClips(task_ids=(command.task_id,), change=change)
        for refused in edit_clips(tx, edit, settings).refused:
            raise Refusal(refused.problem)
