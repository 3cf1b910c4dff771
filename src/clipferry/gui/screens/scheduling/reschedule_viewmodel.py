"""Moves clips to other times, and back. The calendar and the queue each have one."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.editing.change import Change, EditPreview
from clipferry.domain.problems import Level, Problem, edits, team
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.features.editing.commands import EditClips, EditResult, UndoEdit
from clipferry.features.editing.service import EditingService
from clipferry.features.scheduling.model import CalendarEntry, ClipToSchedule, PublishStage
from clipferry.features.scheduling.service import SchedulingService
from clipferry.gui.common.days import time_with_weekday
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.scheduling.selected_clips import SelectedClips, read_selected
from clipferry.gui.screens.scheduling.shift_viewmodel import ShiftViewModel

_SAME_TIME = timedelta(minutes=30)
"""A schedule may vary its times by some minutes."""
_MOST_LINES = 4


class ProposedMove(NamedTuple):
    """A move that waits for a yes."""

    title: str
    answers: Sequence[Action]
    notes: Sequence[Note]
    lines: Sequence[tuple[str, str]] = ()
    """Lines of text that change: before and after."""


class _Move(NamedTuple):
    task_ids: tuple[str, ...]
    change: Change
    question: str
    done: str
    is_all_or_nothing: bool = True


class RescheduleViewModel(ScreenViewModel):
    proposed = Signal(object)
    schedule_asked = Signal(object)
    shift_asked = Signal(object)
    moved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._note: Note | None = None
        session.settings_changed.connect(self.dismiss)

    @property
    def notes(self) -> list[Note]:
        return [self._note] if self._note else []

    def dismiss(self) -> None:
        self._tell(None)

    def refuse(self, problem: Problem) -> None:
        self._tell(self._session.note(problem, self._got_it()))

    # One clip

    def drop(self, entry: CalendarEntry, target: datetime, onto: CalendarEntry | None = None) -> None:
        """Offers a swap with the clip that it was dropped `onto`, or with one that has the target time."""
        if problem := entry.why_fixed(self._session.app.clock()) or self._why_not_mine(entry):
            self.refuse(problem)
        elif onto and self._can_swap(entry, onto):
            self._offer_swap(entry, target, [onto])
        elif target != entry.at:
            agenda = self._session.app.service(SchedulingService).agenda
            span = target - _SAME_TIME, target + _SAME_TIME
            self._session.compute(
                lambda: agenda([span], entry.channel_id)[0].first, partial(self._offer_swap, entry, target)
            )

    def _why_not_mine(self, entry: CalendarEntry) -> Problem | None:
        is_out = entry.stage in (PublishStage.UPLOADED, PublishStage.PUBLISHED)
        may = self._session.may_publish if is_out else self._session.may_edit
        return None if may(entry.channel_id) else team.NOT_ALLOWED()

    def _can_swap(self, entry: CalendarEntry, other: CalendarEntry) -> bool:
        is_ahead = min(entry.at, other.at) > self._session.app.clock()
        is_rival = other.channel_id == entry.channel_id and other.at != entry.at
        return is_ahead and is_rival and not self._why_not_mine(other)

    def _offer_swap(self, entry: CalendarEntry, target: datetime, near: Sequence[CalendarEntry]) -> None:
        _, rivals = self._session.words, [other for other in near if self._can_swap(entry, other)]
        if not rivals:
            self._move(entry, target)
            return
        other = min(rivals, key=lambda rival: abs(rival.at - target))
        times = {entry.task_id: other.at, other.task_id: entry.at}
        swap = _Move(tuple(times), Change(times=times), _("Swap them?"), _("The two clips swap times."))
        answers = [Action(_("Swap them"), partial(self._weigh, swap), "swap-horizontal", is_main=True)]
        if target != entry.at:
            label = _("Move it there, at {time}", time=f"{target.astimezone(_.zone):%H:%M}")
            answers.insert(0, Action(label, partial(self._move, entry, target)))
        notes = [
            Note(each.title, Tone.PLAIN, f"{_.time(each.at)} → {_.time(times[each.task_id])}")
            for each in (entry, other)
        ]
        self.proposed.emit(ProposedMove(_("That time is taken. Swap the two clips?"), answers, notes))

    def _move(self, entry: CalendarEntry, target: datetime) -> None:
        _ = self._session.words
        if problem := entry.why_not_to(target, self._session.app.clock()):
            self.refuse(problem)
            return
        time = time_with_weekday(target, _)
        done = _("“{title}” moves to {time}.", title=entry.title, time=time)
        self._weigh(
            _Move((entry.task_id,), Change(publish_at=target), _("Move it to {time}?", time=time), done)
        )

    # A selection

    def actions(self, ids: Collection[str]) -> tuple[Action, ...]:
        """They act on `ids` as it is when they are pressed."""
        _ = self._session.words
        return (
            Action(_("Schedule anew"), partial(self._read, ids, self._ask_schedule), "calendar-clock"),
            Action(_("Move by days"), partial(self._read, ids, self._ask_days), "calendar-arrow-right"),
        )

    def _read(self, ids: Collection[str], then: Callable[[SelectedClips], object]) -> None:
        self._session.compute(partial(read_selected, self._session.app, tuple(ids)), then)

    def _ask_schedule(self, selected: SelectedClips) -> None:
        # The queue is built before the first paint, which must not wait for this dialog.
        from clipferry.gui.screens.scheduling.schedule_viewmodel import ScheduleViewModel

        if not selected.clips:
            self._refuse_all(selected)
            return
        remarks = selected.remarks(self._session.words)
        model = ScheduleViewModel(self._session, selected.clips, None, remarks)
        model.chosen.connect(lambda schedule: self._schedule(schedule, model.order.clips))
        self.schedule_asked.emit(model)

    def _schedule(self, schedule: Schedule, clips: Sequence[ClipToSchedule]) -> None:
        def weigh(found: Sequence[datetime]) -> None:
            times = {clip.task_id: at for clip, at in zip(clips, found, strict=False)}
            self._weigh_many(tuple(times), Change(times=times))

        try_out = self._session.app.service(SchedulingService).try_out
        self._session.compute(lambda: try_out(schedule, clips).times, weigh, self.refuse)

    def _ask_days(self, selected: SelectedClips) -> None:
        timed = selected.with_times()
        if not timed.clips:
            self._refuse_all(timed)
            return
        model, ids = ShiftViewModel(self._session, timed), tuple(clip.task_id for clip in timed.clips)
        model.chosen.connect(lambda days: self._weigh_many(ids, Change(shift_days=days)))
        self.shift_asked.emit(model)

    def _refuse_all(self, selected: SelectedClips) -> None:
        _ = self._session.words
        why = " ".join(remark.text for remark in selected.remarks(_))
        self._tell(Note(_("None of the selected clips can be moved."), Tone.WARNING, why, (self._got_it(),)))

    def _weigh_many(self, ids: tuple[str, ...], change: Change) -> None:
        _ = self._session.words
        question = _.plural("Move {count} clip?", "Move {count} clips?", len(ids))
        self._weigh(_Move(ids, change, question, done="", is_all_or_nothing=False))

    # Making a move

    def _weigh(self, move: _Move) -> None:
        look = partial(self._session.app.service(EditingService).preview, move.task_ids, move.change)
        self._session.compute(look, partial(self._ask_or_send, move), self.refuse)

    def _ask_or_send(self, move: _Move, preview: EditPreview) -> None:
        """It asks only where the move does more than change times."""
        _ = self._session.words
        found = (*(problem for clip in preview.clips for problem in clip.problems), *preview.problems)
        # The schedule's dialog has said that already.
        problems = {each.code: each for each in reversed(found) if each.code != edits.WILL_GO_PUBLIC.code}
        changed = (
            line for clip in preview.clips for line in _changed(clip.before.metadata, clip.after.metadata)
        )
        lines = list(islice(changed, _MOST_LINES))
        error = next((problem for problem in found if problem.level is Level.ERROR), None)
        send = partial(self._send, move._replace(task_ids=preview.worth_sending))
        if error and (move.is_all_or_nothing or not preview.worth_sending):
            self.refuse(error)
        elif lines or problems:
            notes = [self._session.note(problem) for problem in problems.values()]
            self.proposed.emit(
                ProposedMove(move.question, [Action(_("Move"), send, is_main=True)], notes, lines)
            )
        else:
            send()

    def _send(self, move: _Move) -> None:
        command = EditClips(task_ids=move.task_ids, change=move.change)
        self._session.send(command, partial(self._moved, move), self.refuse)

    def _moved(self, move: _Move, result: EditResult) -> None:
        _, count = self._session.words, result.changed + result.waiting
        if result.refused and not count:
            self.refuse(result.refused[0].problem)
            return
        undo = partial(self._session.send, UndoEdit(edit_id=result.edit_id), self._undone, self.refuse)
        actions = [Action(_("Undo"), undo, "undo", result.edit_id)] if result.edit_id else []
        counted = _.plural("{count} clip gets its new time.", "{count} clips get their new times.", count)
        self._report(counted if result.refused else move.done or counted, Tone.GOOD, result, *actions)
        self.moved.emit()

    def _undone(self, result: EditResult) -> None:
        _, count = self._session.words, result.changed + result.waiting
        text = _.plural(
            "{count} clip goes back to its earlier time.",
            "{count} clips go back to their earlier times.",
            count,
        )
        self._report(text, Tone.INFO, result)

    def _report(self, text: str, tone: Tone, result: EditResult, *actions: Action) -> None:
        _ = self._session.words
        detail = _("The calendar shows it there once YouTube has the new time.") if result.waiting else ""
        if result.refused:
            why = _.problem(result.refused[0].problem)
            tone, detail = (
                Tone.WARNING,
                _("Left as they were: {count}. {why}", count=len(result.refused), why=why),
            )
        self._tell(Note(text, tone, detail, (*actions, self._got_it())))

    def _got_it(self) -> Action:
        _ = self._session.words
        return Action(_("Got it"), self.dismiss)

    def _tell(self, note: Note | None) -> None:
        self._note = note
        self.changed.emit()


def _changed(before: Metadata, after: Metadata) -> list[tuple[str, str]]:
    old, new = ([each.title, *each.description.splitlines()] for each in (before, after))
    return [pair for pair in zip_longest(old, new, fillvalue="") if pair[0] != pair[1]]
