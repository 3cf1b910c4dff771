from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QSizePolicy, QStackedWidget, QWidget

from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.theme import GAP, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    CardColumn,
    card,
    column,
    panel,
    row,
    scrolling,
)
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.facts import FactList
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.editing.bulk_edit_viewmodel import BeforeAfter, BulkEditViewModel
from clipferry.gui.screens.editing.change_form_view import ChangeForm
from clipferry.gui.screens.editing.recent_edits_viewmodel import RecentEditsViewModel
from clipferry.gui.screens.editing.still_scheduled_viewmodel import StillScheduledViewModel

_FORM_WIDTH = 370
_NAME_WIDTH = 100
_TICK_WIDTH = 34
_OUTCOME_SIZE = QSize(720, 320)


def open_bulk_edit(parent: QWidget, look: Look, model: BulkEditViewModel) -> Dialog:
    return _BulkEditDialog(parent, look, model)


def open_recent_edits(parent: QWidget, look: Look, model: RecentEditsViewModel) -> Dialog:
    return _RecentEditsDialog(parent, look, model)


def open_still_scheduled(parent: QWidget, look: Look, model: StillScheduledViewModel) -> Dialog:
    _ = look.words
    dialog = Dialog(parent, model.title, 720)
    model.setParent(dialog)

    def unschedule() -> None:
        dialog.accept()
        open_bulk_edit(parent, look, model.unscheduling())

    def follow(recent: RecentEditsViewModel) -> None:
        dialog.accept()
        open_recent_edits(parent, look, recent)

    model.deleting.connect(follow)
    clips = FactList(name_width=150)
    clips.show_facts(model.clips)
    text = Text(
        _("They are on YouTube already, and go public at these times even while Clipferry is closed.")
    )
    buttons = [
        Button(look, _("Let them go public"), dialog.reject),
        Button(look, _("Delete from YouTube"), model.delete, "delete-outline"),
        Button(look, _("Unschedule and keep private"), unschedule, role="main"),
    ]
    listed = card(scrolling(column(clips, STRETCH, margin=12)), margin=2)
    dialog.present([text, listed], buttons, min(560, 260 + 26 * len(model.clips)))
    return dialog


class _BulkEditDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: BulkEditViewModel) -> None:
        _ = look.words
        super().__init__(parent, model.title, 1060 if model.has_form else 760)
        self._look, self._model = look, model
        model.setParent(self)
        self._summary, self._outcome = Notes(look), Notes(look)
        self._cards = CardColumn(self._card)
        self._more = Button(look, _("Show more"), model.show_more, role="quiet")
        self._form = ChangeForm(look, model)
        form = card(scrolling(column(self._form)), margin=2)
        form.setFixedWidth(_FORM_WIDTH)
        listed = scrolling(column(self._cards, self._more, STRETCH))
        self._fix = QCheckBox(_("Change the product too, so that new clips say the same"))
        self._fix.setAccessibleName(self._fix.text())
        self._fix.setChecked(model.products.is_wanted)
        self._fix.toggled.connect(model.products.want)
        self._fixed = Text(role="small")
        fixed = column(self._fixed)
        fixed.setContentsMargins(_TICK_WIDTH, 0, 0, 0)
        self._offer = card(self._fix, fixed, gap=0, margin=GAP)
        preview = column(self._summary, self._offer, listed, grow=listed)
        self._pages = QStackedWidget()
        self._choosing = panel(row(form, preview, gap=12, grow=preview))
        self._pages.addWidget(self._choosing)
        self._pages.addWidget(scrolling(column(self._outcome, STRETCH)))
        form.setVisible(model.has_form)
        self._close = Button(look, _("Go back"), self.reject)
        self._apply = Button(look, _("Make the changes"), model.apply, "check", "main")
        model.changed.connect(self._refresh)
        model.applied.connect(self._shrink)
        self.present([self._pages], [self._close, self._apply], 660)
        self._refresh()
        model.start()

    def _refresh(self) -> None:
        model, _ = self._model, self._look.words
        self._pages.setCurrentIndex(model.is_applied)
        self._apply.setVisible(not model.is_applied)
        self._apply.setEnabled(model.can_apply)
        if model.is_applied:
            self._close.relabel(_("Close"))
            self._outcome.show_notes(model.outcome)
            return
        self._form.refresh()
        self._summary.show_notes(model.summary)
        self._fixed.setText(model.products.offer)
        self._offer.setVisible(bool(model.products.offer))
        self._more.setVisible(model.has_more)
        self._cards.show_cards(model.comparisons)

    def _shrink(self) -> None:
        """The outcome is a few lines."""
        middle = self.geometry().center()
        # A stack is as wide as its widest page, which would push the outcome's Undo out of sight.
        self._choosing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumWidth(_OUTCOME_SIZE.width())
        self.resize(_OUTCOME_SIZE)
        self.setGeometry(self.rect().translated(middle - self.rect().center()))

    def _card(self, comparison: BeforeAfter) -> QFrame:
        _, grid = self._look.words, QGridLayout()
        grid.setSpacing(4)
        grid.setColumnMinimumWidth(0, _NAME_WIDTH)
        for place, heading in enumerate((_("Before"), _("After")) if comparison.lines else (), 1):
            grid.addWidget(Text(heading, "small"), 0, place)
            grid.setColumnStretch(place, 1)
        for line, (name, before, after) in enumerate(comparison.lines, 1):
            grid.addWidget(Text(name, "name", wraps=False), line, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(_tinted(before, Tone.WARNING), line, 1)
            grid.addWidget(_tinted(after, Tone.GOOD), line, 2)
        notes = Notes(self._look)
        frame = card(Text(comparison.heading, "strong"), grid, notes, gap=4, margin=12)
        notes.show_notes(comparison.notes)
        return frame


class _RecentEditsDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: RecentEditsViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Recent edits"), 720)
        self._model = model
        model.setParent(self)
        self._notes = Notes(look)
        model.changed.connect(self._refresh)
        close = Button(look, _("Close"), self.accept, role="main")
        self.present([scrolling(column(self._notes, STRETCH))], [close], 520)
        model.start()

    def _refresh(self) -> None:
        self._notes.show_notes(self._model.notes)


def _tinted(words: str, tone: Tone) -> QFrame:
    text = Text(words, "detail")
    text.setAlignment(Qt.AlignmentFlag.AlignTop)
    frame = panel(column(text), "note")
    frame.setContentsMargins(GAP, 2, GAP, 2)
    frame.setProperty("tone", tone.value)
    return frame
