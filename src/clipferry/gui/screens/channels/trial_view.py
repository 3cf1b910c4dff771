"""The trial upload, as the guide's last page and as a dialog of the Channels screen."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import MARGIN, PAD, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    CardColumn,
    column,
    panel,
    progress_bar,
    row,
    scrolling,
    symbol,
)
from clipferry.gui.common.widgets.dialogs import Dialog, pick_save_file
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.channels.trial_viewmodel import StepLine, TrialViewModel

_STEPS_WIDTH = 440


class TrialPanel(ScreenView[TrialViewModel]):
    def __init__(self, look: Look, model: TrialViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._consent, self._notes = Text(), Notes(look, narrow=True)
        self._busy = progress_bar(_("Trial upload"), 0)
        self.start = Button(look, _("Send the trial clip"), model.run, "cloud-upload-outline", "main")
        self._report = Button(look, _("Save the report…"), self._ask_where, "content-save-outline", "quiet")
        self._lines = CardColumn(self._line, gap=12)
        steps = panel(column(self._lines, STRETCH, margin=PAD), "card")
        steps.setFixedWidth(_STEPS_WIDTH)
        buttons = row(self.start, self._report, STRETCH)
        words = scrolling(column(self._notes, self._consent, buttons, self._busy, STRETCH, gap=12))
        self.setLayout(row(words, steps, gap=MARGIN, grow=words))
        self._refresh()

    def _line(self, line: StepLine) -> QWidget:
        name, state = Text(line.text), Text(line.state, "muted", wraps=False)
        return panel(row(symbol(self._look, line.icon, line.tone, 22), name, state, gap=10, grow=name))

    def _ask_where(self) -> None:
        _ = self._look.words
        pick_save_file(self, _("Trial upload"), Path("trial-upload.json"), self._model.save_report)

    def _refresh(self) -> None:
        model = self._model
        self._consent.setText(model.consent)
        self._consent.setHidden(model.has_passed)
        self._lines.show_cards(model.lines)
        self._notes.show_notes(model.notes)
        self._busy.setVisible(model.is_running)
        self._report.setVisible(model.has_report)
        self.start.setEnabled(not model.is_running)
        self.start.setHidden(model.has_passed)


def open_trial(parent: QWidget, look: Look, model: TrialViewModel, channel_id: str) -> None:
    _ = look.words
    model.choose(channel_id)
    dialog = Dialog(parent, _("Trial upload"), 940)
    dialog.present([TrialPanel(look, model)], [Button(look, _("Close"), dialog.accept)], 440)
