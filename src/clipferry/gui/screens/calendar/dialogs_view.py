"""A day's clips in full, a new time for one of them, and what that does to its text."""

from collections.abc import Sequence
from datetime import datetime
from string import Template

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, row, scrolling
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.inputs import DateTimeInput
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.calendar.calendar_viewmodel import CalendarViewModel
from clipferry.gui.screens.calendar.display_values import Chip
from clipferry.gui.screens.calendar.reschedule_viewmodel import ProposedMove

_LINE_HEIGHT = 32
# The usual blue would swallow a blue icon.
_SOFT_SELECTION = Template(
    "QListWidget::item:selected { background: $info_soft; color: $text; border: 1px solid $info; }"
)


def list_clips(
    parent: QWidget, look: Look, model: CalendarViewModel, name: str, chips: Sequence[Chip]
) -> None:
    _ = look.words
    count = _.plural("{count} clip", "{count} clips", len(chips))
    dialog = Dialog(parent, f"{name} · {count}", 720)
    clips = QListWidget()
    clips.setObjectName("rows")
    clips.setAccessibleName(dialog.windowTitle())
    clips.setUniformItemSizes(True)
    clips.setStyleSheet(_SOFT_SELECTION.substitute(look.colours))
    icons = {mark: look.icon(mark.icon, mark.tone) for mark in model.legend}
    for chip in chips:
        QListWidgetItem(icons[chip.mark], model.describe(chip), clips).setSizeHint(QSize(0, _LINE_HEIGHT))
    clips.setCurrentRow(0)
    clips.activated.connect(dialog.accept)
    dialog.accepted.connect(lambda: model.pick(chips[clips.currentRow()]))
    buttons = [
        Button(look, _("Close"), dialog.reject),
        Button(look, _("Move this clip…"), dialog.accept, role="main"),
    ]
    dialog.present([card(clips, margin=8)], buttons, min(560, 170 + _LINE_HEIGHT * len(chips)))
    clips.setFocus()


class TimeDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: CalendarViewModel, chip: Chip) -> None:
        _ = look.words
        super().__init__(parent, _("Move to another time"), 520)
        self._model, self._chip = model, chip
        self._at = model.wall_clock(chip)
        self._notes = Notes(look)
        self._move = Button(look, _("Move it"), self._finish, role="main")
        self._move.setDefault(True)
        moment = DateTimeInput(look)
        moment.show_value(self._at)
        moment.chosen.connect(self._choose)
        parts = [Text(model.describe(chip), "muted"), row(moment, STRETCH), self._notes, STRETCH]
        self.present(parts, [Button(look, _("Cancel"), self.reject), self._move], 260)

    def _choose(self, at: datetime) -> None:
        self._at = at
        self._notes.show_notes(self._model.objections(self._chip, at))

    def _finish(self) -> None:
        self._choose(self._at)
        if not self._model.objections(self._chip, self._at):
            self.accept()
            self._model.move(self._chip, self._at)


def confirm(parent: QWidget, look: Look, proposal: ProposedMove) -> None:
    _ = look.words
    dialog = Dialog(parent, proposal.title, 620)
    dialog.accepted.connect(proposal.accept)
    notes = Notes(look)
    body = column(notes)
    if proposal.lines:
        body.addWidget(Text(_("Its text holds the date or the time, so this changes too:")))
    for before, after in proposal.lines:
        body.addWidget(card(Text(before, "muted"), Text(f"→ {after}", "strong"), gap=0, margin=10))
    body.addStretch()
    notes.show_notes(proposal.notes)
    yes = Button(look, _("Move it"), dialog.accept, role="main")
    height = min(560, 180 + 90 * (len(proposal.lines) + len(proposal.notes)))
    dialog.present([scrolling(body)], [Button(look, _("Cancel"), dialog.reject), yes], height)
    yes.setDefault(True)
    yes.setFocus()
