"""What Start will do, and Start."""

from functools import partial

from PySide6.QtWidgets import QFrame

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, row, symbol
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.upload.upload_viewmodel import UploadViewModel

_TERMS = "https://www.youtube.com/t/terms"


class Footer(QFrame):
    def __init__(self, look: Look, model: UploadViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        self.setObjectName("card")
        self._tally = Text(role="strong", wraps=False)
        self._forecast, self._public = Text(role="detail"), Text(role="detail")
        self._icons = [symbol(look, name, "info", 16) for name in ("laptop", "earth")]
        self._start = Button(look, _("Start upload"), model.start, "play", "start")
        notice = _(
            "By pressing Start you certify that your clips follow YouTube's Terms of Service and Community "
            "Guidelines. Be sure not to violate others' copyright or privacy."
        )
        terms = Button(look, "youtube.com/t/terms", partial(model.open_link, _TERMS), role="link")
        uploading = row(self._icons[0], self._forecast, gap=6, grow=self._forecast)
        public = row(self._icons[1], self._public, gap=6, grow=self._public)
        summary = row(self._tally, uploading, gap=PAD, grow=uploading)
        words = column(summary, public, Text(notice, "small"), gap=0)
        line = row(words, column(STRETCH, self._start, terms, STRETCH, gap=2), gap=PAD, grow=words)
        line.setContentsMargins(PAD, 6, 12, 6)
        self.setLayout(line)
        model.start_progressed.connect(self._show_tally)

    def refresh(self) -> None:
        model = self._model
        self._show_tally()
        lines = ((self._forecast, model.forecast), (self._public, model.going_public))
        for icon, (label, text) in zip(self._icons, lines, strict=True):
            label.say(text)
            icon.setVisible(bool(text))
        self._start.relabel(model.start_label)
        self._start.setEnabled(model.can_start)

    def _show_tally(self) -> None:
        self._tally.setText(self._model.tally)
