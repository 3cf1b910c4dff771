"""The list of clips, its choices and Start. It is built when the first clips arrive."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from clipferry.gui.common.display_values import Action
from clipferry.gui.common.theme import TIGHT, Look
from clipferry.gui.common.widgets.basics import card, column, row, rule
from clipferry.gui.common.widgets.clip_list import ClipList
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.upload.details_view import ClipDetailsView
from clipferry.gui.screens.upload.footer_view import Footer
from clipferry.gui.screens.upload.upload_viewmodel import UploadViewModel


class ClipListPage(QWidget):
    def __init__(self, look: Look, model: UploadViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._for_all = {
            "channel": Choice(_("Channel for all clips"), 4),
            "privacy": Choice(_("Privacy for all clips"), 4),
            "template": Choice(_("Template for all clips"), 4),
        }
        choices = row(gap=TIGHT)
        choices.setContentsMargins(TIGHT, 0, TIGHT, 6)
        labels = (_("Channel"), _("Privacy"), _("Template"))
        for (name, choice), label in zip(self._for_all.items(), labels, strict=True):
            choice.chosen.connect(partial(model.choose_for_all, name))
            choices.addLayout(column(Text(label, "small", wraps=False), choice, gap=0), 1)
        self._schedule = Actions(look)
        choices.addWidget(self._schedule, 0, Qt.AlignmentFlag.AlignBottom)
        self._pane = ClipDetailsView(look, model)
        clips = ClipList(look, model.rows, _("Products and their clips"))
        clips.chosen.connect(model.select)
        self._warnings, self._footer = Notes(look), Footer(look, model)
        middle = row(
            listing := card(choices, rule(), clips, gap=2, margin=6), self._pane, gap=12, grow=listing
        )
        self.setLayout(column(middle, self._warnings, self._footer, gap=10, grow=middle))

    def refresh(self) -> None:
        model, _ = self._model, self._look.words
        for name, choice in self._for_all.items():
            choice.offer(*model.options_for_all(name))
        label = _("Scheduled…") if model.has_schedule else _("Schedule…")
        # The longer label takes the icon's room, or the choices beside it would be cut short.
        icon = "" if model.has_schedule else "calendar-clock"
        self._schedule.show_actions([Action(label, model.schedule, icon)])
        self._warnings.show_notes(model.warnings)
        self._footer.refresh()
        self._pane.refresh()
