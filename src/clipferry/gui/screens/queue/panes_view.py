"""Beside the list: the chosen clip, or what can be done with the selected ones."""

from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import PANE_WIDTH, Look
from clipferry.gui.common.widgets.basics import STRETCH, card, column, rule, scrolling
from clipferry.gui.common.widgets.facts import FactList
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.queue.queue_viewmodel import QueueViewModel


class DetailsPane(QWidget):
    def __init__(self, look: Look, model: QueueViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        self._title = Text(role="strong")
        self._notes = Notes(look, narrow=True)
        self._actions = Actions(look, abreast=2)
        self._facts, self._history = FactList(), FactList(name_width=132)
        activity = Text(_("What has happened"), "strong")
        parts = (self._title, self._notes, self._actions, self._facts, rule(), activity, self._history)
        self.setLayout(column(card(scrolling(column(*parts, STRETCH, margin=12)), margin=2)))
        self.setFixedWidth(PANE_WIDTH)

    def refresh(self) -> None:
        details = None if self._model.selection.is_on else self._model.details()
        self.setVisible(details is not None)
        if details:
            self._title.setText(details.title)
            self._notes.show_notes(details.notes)
            self._actions.show_actions(details.actions)
            self._facts.show_facts(details.facts)
            self._history.show_facts(details.history)


class SelectionPane(QWidget):
    def __init__(self, look: Look, model: QueueViewModel) -> None:
        super().__init__()
        _, self._look, self._model = look.words, look, model
        self._count = Text(role="heading")
        self._actions = Actions(look, abreast=2)
        self._choices = Actions(look, abreast=1)
        hint = Text(
            _("Click a clip to select it, and again to leave it out. Hold Shift to select a run."), "muted"
        )
        parts = column(self._count, self._actions, rule(), self._choices, hint, STRETCH, margin=12)
        self.setLayout(column(card(scrolling(parts), margin=2)))
        self.setFixedWidth(PANE_WIDTH)

    def refresh(self) -> None:
        model, _ = self._model, self._look.words
        self.setVisible(model.selection.is_on)
        self._count.setText(_("Selected: {count}", count=len(model.selection.ids)))
        self._actions.show_actions(model.selection_actions)
        self._choices.show_actions(model.selection_choices)
