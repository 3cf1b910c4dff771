"""The buttons for one clip, for a batch or all, and for fixing a problem.

The editors are imported on first use, since the queue is read from the start.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal

from clipferry.app.logging.text import name_in_words
from clipferry.bus.command import Command
from clipferry.bus.results import Changed
from clipferry.domain.problems import Level, Problem, accounts, automation, data, plans, steps, team, uploads
from clipferry.domain.queue import tasks
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.overview import DeadLetter
from clipferry.domain.queue.tasks import Status, StepStatus, TaskView
from clipferry.features.queueing import commands
from clipferry.features.recovery.commands import DismissNotice, SettleDeadLetter
from clipferry.features.team.problems import SENT_BACK
from clipferry.gui.common.display_values import Action, Note, Question, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.editing.recent_edits_viewmodel import RecentEditsViewModel
from clipferry.gui.screens.queue.bulk_actions_viewmodel import BulkActionsViewModel
from clipferry.gui.screens.queue.text import STAYS_AFTER_CANCEL

_API_PAGE = "https://console.cloud.google.com/apis/library/youtube.googleapis.com"
_VERIFY_PAGE = "https://www.youtube.com/verify"
_IN_DOUBT = {uploads.MAYBE_ARRIVED.code, uploads.MAYBE_UPLOADED.code}
_OF_TIME = {plans.TIME_PASSED.code, uploads.REFUSED_TIME.code}
_OF_SIGN_IN = {
    kind.code
    for kind in (accounts.SIGNED_OUT, accounts.CLIENT_DEAD, accounts.NO_CLIENT, accounts.PERMISSION_UNTICKED)
} | {data.CLIENT_DAMAGED.code, data.SIGN_IN_DAMAGED.code}
_OF_PACING = {kind.code for kind in (uploads.HOURLY_CAP, uploads.OUTSIDE_HOURS, uploads.REFUSALS_REPEAT)}
_FOR_STUDIO = {
    kind.code
    for kind in (
        steps.FORCED_PRIVATE,
        steps.REJECTED,
        steps.PROCESSING_FAILED,
        steps.VIDEO_GONE,
        steps.READ_BACK_FAILED,
        steps.PLAYLIST_MISSING,
    )
}
_WORTH_A_TRY = {
    kind.code
    for kind in (
        uploads.OFFLINE,
        uploads.PORTAL,
        uploads.UNTRUSTED_NETWORK,
        automation.PROXY_FAILED,
        accounts.API_DISABLED,
        accounts.SUSPENDED,
    )
}


class ActionsViewModel(ScreenViewModel):
    edit_wanted = Signal(object)
    bulk_edit_wanted = Signal(object)
    recent_edits_wanted = Signal(object)
    still_scheduled_found = Signal(object)
    dead_letters_wanted = Signal()
    folder_wanted = Signal()
    """Answered with `relink`."""

    def __init__(self, session: Session, chosen: Callable[[], TaskView | None]) -> None:
        super().__init__(session)
        self._chosen = chosen
        self.bulk = BulkActionsViewModel(session)

    def for_task(self, task: TaskView) -> tuple[Action, ...]:
        return tuple(Action(label, run, icon, task.id) for label, run, icon in self._task_offers(task))

    def _task_offers(self, task: TaskView) -> Iterator[tuple[str, Callable[[], object], str]]:
        _, session = self._session.words, self._session
        scope: dict[str, Any] = {"scope": "task", "target_id": task.id}
        steers, withdraws = session.may_publish(task.channel_id), self.may_withdraw(task)
        retry = self._sending(commands.Retry(task_ids=(task.id,)))
        if task.status is Status.AWAITING_APPROVAL:
            is_sent_back = SENT_BACK.among(task.problems)
            if steers and not is_sent_back:
                yield _("Go to Approvals"), self._go_to_approvals, "check"
            if withdraws and is_sent_back:
                yield _("Ask again"), retry, "send-outline"
        if task.video_id:
            yield _("Open the video"), self._opening(session.app.video_url(task.video_id)), "open-in-new"
        if steers and task.status in tasks.CAN_PAUSE:
            yield _("Pause"), self._sending(commands.Pause(**scope)), "pause"
        if steers and task.status in tasks.CAN_RESUME:
            yield _("Resume"), self._sending(commands.Resume(**scope)), "play"
        if _can_retry(task) and self._may_change(task):
            yield _("Retry"), retry, "refresh"
        if steers and task.status in tasks.CAN_GO_FIRST:
            to_front = commands.ActOnTasks(action="front", task_ids=(task.id,))
            yield _("Move to front"), self._sending(to_front), "arrow-collapse-up"
        if self._may_change(task) and (task.video_id or task.status is not Status.COMPLETED):
            yield _("Edit"), self._edit, "pencil-outline"
        if self._may_change(task):
            yield _("Change product"), partial(session.sorting_wanted.emit, [task.file]), "swap-horizontal"
        if withdraws and task.status in tasks.CAN_CANCEL:
            yield _("Cancel"), partial(self._cancel, scope, 1), "close"
        if withdraws:
            yield _("Delete"), partial(self.bulk.delete, [task.id]), "trash-can-outline"

    def may_withdraw(self, task: TaskView) -> bool:
        """An editor may, until it is approved."""
        is_draft = task.status in (Status.AWAITING_APPROVAL, Status.CANCELLED)
        return (self._session.may_edit if is_draft else self._session.may_publish)(task.channel_id)

    def _go_to_approvals(self) -> None:
        self._session.tab_wanted.emit(Screen.TEAM, "approvals")

    def _may_change(self, task: TaskView) -> bool:
        """An editor may not, once it can be on the channel."""
        is_out = task.status in (Status.COMPLETED, Status.NEEDS_REVIEW)
        return (self._session.may_publish if is_out else self._session.may_edit)(task.channel_id)

    def for_many(
        self, batch_id: str | None, counts: Mapping[Status, int], has_any_to_publish: bool
    ) -> tuple[Action, ...]:
        if not self._session.may_publish():
            return ()
        _ = self._session.words
        scope: dict[str, Any] = {"scope": "batch" if batch_id else "all", "target_id": batch_id}
        pause, resume, cancel = (
            (_("Pause batch"), _("Resume batch"), _("Cancel batch"))
            if batch_id
            else (_("Pause all"), _("Resume all"), _("Cancel all"))
        )

        def among(statuses: frozenset[Status]) -> int:
            return sum(counts.get(status, 0) for status in statuses)

        running, paused, unsent = map(among, (tasks.CAN_PAUSE, tasks.CAN_RESUME, tasks.CAN_CANCEL))
        is_all_sent = has_any_to_publish and not unsent
        name_scheduled = partial(self._name_still_scheduled, batch_id)
        offers = (
            (running, pause, partial(self._stop, commands.Pause(**scope), running), "pause"),
            (paused, resume, partial(self.bulk.batches.send, commands.Resume(**scope), paused), "play"),
            (counts.get(Status.FAILED), _("Retry failed"), partial(self._retry_failed, batch_id), "refresh"),
            (unsent, cancel, partial(self._cancel, scope, unsent), "close"),
            (is_all_sent, _("Stop scheduled clips…"), name_scheduled, "calendar-remove-outline"),
        )
        return tuple(
            Action(label, run, icon, batch_id or "") for applies, label, run, icon in offers if applies
        )

    def note(self, problem: Problem, task: TaskView | None = None) -> Note:
        if not self._session.may_publish(task.channel_id if task else None):
            return self._session.note(problem)
        fixes = self._fixes(problem.code) + (self._task_fixes(problem.code, task) if task else [])
        if task and not fixes and problem.level is Level.ERROR and _can_retry(task):
            fixes = [(self._session.words("Try again"), self._sending(commands.Retry(task_ids=(task.id,))))]
        return self._session.note(problem, *(Action(*fix, target=task.id if task else "") for fix in fixes))

    def notice(self, problem: Problem) -> Note:
        _ = self._session.words
        dismiss = Action(_("Got it"), self._sending(DismissNotice(code=problem.code)))
        return self._session.note(problem, *self.note(problem).actions, dismiss)

    def dead_letter(self, letter: DeadLetter) -> Note:
        _, settle = self._session.words, partial(SettleDeadLetter, message_id=letter.id)
        replay = Action(_("Try again"), self._sending(settle(action="replay")), target=letter.id)
        discard = Action(_("Discard"), self._sending(settle(action="discard")), target=letter.id)
        detail = f"{_.time(letter.at)} · {letter.error}"
        return Note(name_in_words(letter.type, _), Tone.ERROR, detail, (replay, discard))

    def edit_many(self, task_ids: Collection[str]) -> None:
        from clipferry.gui.screens.editing.bulk_edit_viewmodel import BulkEditViewModel

        self.bulk_edit_wanted.emit(BulkEditViewModel(self._session, tuple(task_ids)))

    def show_recent_edits(self) -> None:
        self.recent_edits_wanted.emit(RecentEditsViewModel(self._session))

    def relink(self, folder: Path) -> None:
        def tell(result: Changed) -> None:
            _ = self._session.words
            text = _.plural(
                "{count} clip was found again.", "{count} clips were found again.", result.changed
            )
            self._session.told.emit(Note(text, Tone.GOOD))

        self._session.send(commands.Relink(folder=folder), tell)

    def _fixes(self, code: str) -> list[tuple[str, Callable[[], object]]]:
        _, show = self._session.words, self._session.screen_wanted.emit
        send = self.bulk.batches.send
        offers = (
            (code == uploads.FILE_AWAY.code, _("Find the folder…"), self.folder_wanted.emit),
            (code == team.AWAITS_APPROVAL.code, _("Go to Approvals"), self._go_to_approvals),
            (code == data.RECOVERY_PAUSE.code, _("Resume all"), partial(send, commands.Resume(scope="all"))),
            (code in _OF_SIGN_IN, _("Go to Channels"), partial(show, Screen.CHANNELS)),
            (code in _OF_PACING, _("Go to Settings"), partial(show, Screen.SETTINGS)),
            (code == accounts.API_DISABLED.code, _("Open Google Cloud"), self._opening(_API_PAGE)),
            (code == steps.THUMBNAILS_FORBIDDEN.code, _("Verify the channel"), self._opening(_VERIFY_PAGE)),
            (code in _WORTH_A_TRY, _("Try now"), partial(send, commands.Retry())),
        )
        return [(label, run) for applies, label, run in offers if applies]

    def _task_fixes(self, code: str, task: TaskView) -> list[tuple[str, Callable[[], object]]]:
        _ = self._session.words
        studio = self._session.app.studio_url(task.channel_id)
        uploads_page = (_("Open the channel's uploads"), self._opening(studio))
        if code in _IN_DOUBT and task.status is Status.NEEDS_REVIEW:
            return [
                uploads_page,
                (_("It is there"), self._sending(commands.Review(task_id=task.id, verdict="it_is_there"))),
                (_("Send again"), self._sending(commands.Review(task_id=task.id, verdict="send_again"))),
            ]
        if code == data.PAUSED_BY_RECOVERY.code and task.status is Status.COMPLETED:
            return [(_("Resume"), self._sending(commands.Resume(scope="task", target_id=task.id)))]
        if code in (uploads.FILE_CHANGED.code, data.CLIP_RECORD_DAMAGED.code):
            add_again = partial(self._session.upload_wanted.emit, [task.file.parent])
            return [(_("Add the folder again"), add_again)]
        if code in _OF_TIME:
            return [(_("Give it a new time…"), self._edit)]
        if code.startswith("refused_"):
            return [(_("Edit the clip…"), self._edit)]
        return [uploads_page] if code in _FOR_STUDIO else []

    def _edit(self) -> None:
        """A button outlives the state it was made for, so the clip is taken as it is now."""
        from clipferry.gui.screens.clip_editor.clip_editor_viewmodel import ClipEditorViewModel

        if (task := self._chosen()) and task.video_id:
            self.edit_many([task.id])
        elif task:
            self.edit_wanted.emit(ClipEditorViewModel(self._session, task))

    def _stop(self, command: commands.Scoped, clips: int) -> None:
        def stopped(_result: object) -> None:
            if command.scope != "task":
                self._name_still_scheduled(command.target_id)

        self.bulk.batches.send(command, clips, stopped)

    def _name_still_scheduled(self, batch_id: str | None) -> None:
        from clipferry.gui.screens.editing.still_scheduled_viewmodel import StillScheduledViewModel

        def name(found: list[TaskView]) -> None:
            if found:
                self.still_scheduled_found.emit(StillScheduledViewModel(self._session, found))

        self._session.compute(partial(self._session.app.queries.still_to_publish, batch_id), name)

    def _retry_failed(self, batch_id: str | None) -> None:
        def read() -> commands.Retry:
            failed = self._session.app.queries.listed_ids(Listing([Status.FAILED], batch_id))
            return commands.Retry(task_ids=tuple(failed))

        self._session.compute(read, lambda retry: self.bulk.batches.send(retry, len(retry.task_ids or ())))

    def _cancel(self, scope: dict[str, Any], clips: int) -> None:
        _ = self._session.words
        title = {
            "task": _("Cancel this clip?"),
            "batch": _("Cancel what is left of this batch?"),
            "all": _("Cancel every clip that is not uploaded yet?"),
        }[scope["scope"]]
        yes = Action(_("Yes, cancel"), partial(self._stop, commands.Cancel(**scope), clips))
        self._session.asked.emit(Question(title, _(STAYS_AFTER_CANCEL), yes))

    def _sending(self, command: Command[Any]) -> Callable[[], object]:
        return partial(self._session.send, command)

    def _opening(self, link: str) -> Callable[[], object]:
        return partial(self._session.link_wanted.emit, link)


def _can_retry(task: TaskView) -> bool:
    return task.status in tasks.CAN_RETRY or any(step.status is StepStatus.FAILED for step in task.steps)
