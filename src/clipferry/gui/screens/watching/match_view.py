from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    CardColumn,
    Part,
    column,
    panel,
    row,
    scrolling,
    symbol,
)
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import TONE_ICONS, Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.watching.match_viewmodel import MatchRow, MatchViewModel


class MatchDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: MatchViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Find clips that are on the channel already"), 820)
        self._look, self._model = look, model
        self._rows, self._notes = CardColumn(self._row, gap=6), Notes(look)
        self._channel = Choice(_("Channel"))
        self._channel.setPlaceholderText(_("Choose…"))
        self._channel.chosen.connect(model.choose_channel)
        self._compare = Button(look, _("Compare with this channel"), model.compare, "magnify", "main")
        self._more = Button(look, _("Show more"), model.show_more, role="quiet")
        self._mark = Button(look, "", model.mark, role="main")
        why = _("Uploaded some with another tool? Mark them, and they will not go up twice.")
        cost = _("Reading the channel costs 2 quota units for every 50 videos.")
        parts: list[Part] = [
            Text(f"{why}\n{cost}", "muted"),
            row(self._channel, self._compare, grow=self._channel),
            self._notes,
            scrolling(column(self._rows, self._more, STRETCH)),
        ]
        model.changed.connect(self._refresh)
        self.finished.connect(model.stop)
        self.present(parts, [Button(look, _("Close"), self.accept), self._mark], 620)
        self._refresh()

    def _row(self, match: MatchRow) -> QFrame:
        look, (certainty, tone), watch = self._look, match.certainty, match.watch
        tick = QCheckBox()
        tick.setAccessibleName(match.clip)
        tick.setChecked(match.video_id in self._model.ticked)
        tick.toggled.connect(partial(self._model.tick, match.video_id))
        words = column(Text(match.clip, "strong"), Text(match.video), Text(match.evidence, "small"), gap=0)
        state = row(symbol(look, TONE_ICONS[tone], tone, 18), Text(certainty, "muted", wraps=False), gap=4)
        play = Button(look, watch.label, watch.run, watch.icon, "quiet")
        return panel(row(tick, words, state, play, margin=10, grow=words), "card")

    def _refresh(self) -> None:
        model, _ = self._model, self._look.words
        self._rows.show_cards(rows := model.rows)
        self._channel.offer(model.channels, model.channel)
        self._channel.setEnabled(not model.is_busy)
        self._compare.setEnabled(model.can_compare)
        self._notes.show_notes(model.notes)
        self._more.setVisible(model.has_more)
        self._mark.relabel(_("Mark as already uploaded ({count})", count=len(model.ticked)))
        self._mark.setVisible(bool(rows))
        self._mark.setEnabled(model.can_mark)
