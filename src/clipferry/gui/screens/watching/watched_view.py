from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    CardColumn,
    card,
    column,
    empty_state,
    panel,
    row,
    scrolling,
)
from clipferry.gui.common.widgets.dialogs import Dialog, pick
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.watching.watched_viewmodel import WatchCard, WatchedViewModel


class WatchedDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: WatchedViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Watched folders"), 780)
        self._look, self._model = look, model
        self._cards, self._notes = CardColumn(self._card), Notes(look)
        self._folder = Text(role="strong")
        self._choices: dict[str, Choice] = {}
        self._form = self._terms_form()
        how = _("Put a new clip in a watched folder, and it is queued and uploaded while Clipferry is open.")
        self._empty = panel(empty_state(look, "folder-eye-outline", _("No folder is watched yet"), how))
        self._how = Text(how, "muted")
        self._list = scrolling(column(self._cards, STRETCH))
        browse = partial(pick, self, self.windowTitle(), lambda folders: model.propose(folders[0]))
        self._browse = Button(look, _("Watch a folder…"), browse, "plus", "main")
        self._agree = Button(look, _("Start watching"), model.add, role="main")
        self._back = Button(look, _("Go back"), model.withdraw)
        self._close = Button(look, _("Close"), self.accept)
        for not_yet in (self._form, self._empty, self._agree, self._back):
            not_yet.hide()
        model.changed.connect(self._refresh)
        self.finished.connect(model.stop)
        parts = [self._how, self._notes, self._form, self._empty, self._list]
        self.present(parts, [self._close, self._back, self._browse, self._agree], 580)
        self._refresh()
        model.start()

    def _terms_form(self) -> QFrame:
        _ = self._look.words
        questions = {
            "channel": _("Which channel do new clips go to?"),
            "privacy": _("Who may see your clips?"),
            "made_for_kids": _("Are your clips made for children?"),
        }
        lines = []
        for term, question in questions.items():
            choice = self._choices[term] = Choice(question)
            choice.setPlaceholderText(_("Choose…"))
            choice.chosen.connect(partial(self._model.choose, term))
            lines.append(column(Text(question, "name"), choice, gap=2))
        promise = _(
            "New clips are uploaded without asking. Clips that are there now are left alone. "
            "A product that names its own channel, privacy or schedule keeps it."
        )
        return panel(column(card(self._folder, *lines, Text(promise, "muted"), gap=10), STRETCH))

    def _card(self, watch: WatchCard) -> QFrame:
        notes = Notes(self._look)
        words = column(Text(watch.folder, "strong"), Text(watch.terms, "muted"), gap=0)
        buttons = (Button.of(self._look, action) for action in watch.actions)
        made = card(row(words, *buttons, grow=words), notes)
        notes.show_notes(watch.notes)
        return made

    def _refresh(self) -> None:
        model = self._model
        self._cards.show_cards(cards := model.cards)
        is_asking, is_empty = model.proposed is not None, model.is_loaded and not cards
        for widget in (self._form, self._agree, self._back):
            widget.setVisible(is_asking)
        for button in (self._browse, self._close):
            button.setVisible(not is_asking)
        self._empty.setVisible(is_empty and not is_asking)
        self._list.setVisible(not is_empty and not is_asking)
        self._how.setVisible(not is_empty and not is_asking)
        self._notes.show_notes(model.notes)
        self._folder.setText(str(model.proposed or ""))
        self._agree.setEnabled(model.can_add)
        self._back.setEnabled(not model.is_adding)
        for term, choice in self._choices.items():
            choice.offer(model.options(term), model.terms.get(term))
