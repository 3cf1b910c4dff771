"""The dialogs of moving clips."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from clipferry.gui.common.display_values import Action
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, row, scrolling
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.inputs import NumberInput, Tabs
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.scheduling.reschedule_viewmodel import ProposedMove, RescheduleViewModel
from clipferry.gui.screens.scheduling.schedule_view import open_schedule_dialog
from clipferry.gui.screens.scheduling.schedule_viewmodel import ScheduleViewModel
from clipferry.gui.screens.scheduling.shift_viewmodel import ShiftViewModel


class RescheduleDialogs(QObject):
    """Opens them over a screen, for as long as that screen lives."""

    def __init__(self, screen: QWidget, look: Look, model: RescheduleViewModel) -> None:
        super().__init__(screen)
        self._screen, self._look = screen, look
        model.proposed.connect(self._confirm)
        model.schedule_asked.connect(self._ask_schedule)
        model.shift_asked.connect(self._ask_days)

    def _ask_schedule(self, model: ScheduleViewModel) -> None:
        open_schedule_dialog(self._screen, self._look, model)

    def _ask_days(self, model: ShiftViewModel) -> None:
        ShiftDialog(self._screen, self._look, model)

    def _confirm(self, proposal: ProposedMove) -> None:
        look, _ = self._look, self._look.words
        dialog, notes = Dialog(self._screen, proposal.title, 620), Notes(look)

        def answer(action: Action) -> None:
            dialog.accept()
            action.run()

        body = column(notes)
        if proposal.lines:
            body.addWidget(Text(_("Its text holds the date or the time, so this changes too:")))
        for before, after in proposal.lines:
            body.addWidget(card(Text(before, "muted"), Text(f"→ {after}", "strong"), gap=0, margin=10))
        body.addStretch()
        notes.show_notes(proposal.notes)
        answers = [
            Button(look, each.label, partial(answer, each), each.icon, "main" if each.is_main else "")
            for each in proposal.answers
        ]
        height = min(560, 130 + 80 * (len(proposal.lines) + len(proposal.notes)))
        dialog.present([scrolling(body)], [Button(look, _("Cancel"), dialog.reject), *answers], height)
        answers[-1].setDefault(True)
        answers[-1].setFocus()


class ShiftDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: ShiftViewModel) -> None:
        _ = look.words
        title = _.plural("Move {count} clip by days", "Move {count} clips by days", model.clip_count)
        super().__init__(parent, title, 520)
        self._model = model
        days = NumberInput(_("Days to move by"), 1, model.most_days)
        days.setKeyboardTracking(True)
        days.chosen.connect(model.set_days)
        self._direction = Tabs(look, model.directions)
        self._direction.chosen.connect(model.set_direction)
        self._before, self._after, self._notes = Text(role="muted"), Text(role="strong"), Notes(look)
        self._move = Button(look, _("Move"), self._finish, role="main")
        self._move.setDefault(True)
        parts = [
            row(self._direction, days, Text(_("days"), wraps=False), STRETCH),
            card(
                self._before,
                self._after,
                Text(_("Each clip keeps its time of day."), "small"),
                gap=0,
                margin=10,
            ),
            self._notes,
            STRETCH,
        ]
        model.changed.connect(self._refresh)
        self._refresh()
        self.present(parts, [Button(look, _("Cancel"), self.reject), self._move], 330)
        days.setFocus()
        days.selectAll()

    def _refresh(self) -> None:
        model = self._model
        before, after = model.spans
        self._before.setText(before)
        self._after.setText(f"→ {after}")
        self._direction.offer(model.directions, model.direction)
        self._notes.show_notes(model.notes)
        self._move.setEnabled(not model.objection)

    def _finish(self) -> None:
        if self._model.choose():
            self.accept()
