"""What Start will do, and Start."""

from functools import partial

from PySide6.QtWidgets import QFrame

from clipferry.gui.common.theme import GAP, PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, row
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.upload.upload_viewmodel import UploadViewModel

_TERMS = "https://www.youtube.com/t/terms"


class Footer(QFrame):
    def __init__(self, look: Look, model: UploadViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        self.setObjectName("card")
        self._tally = Text(role="strong", wraps=False)
        self._forecast = Text(role="detail")
        self._start = Button(look, _("Start upload"), model.start, "play", "start")
        notice = _(
            "By pressing Start you certify that your clips follow YouTube's Terms of Service and Community "
            "Guidelines. Be sure not to violate others' copyright or privacy."
        )
        terms = Button(look, "youtube.com/t/terms", partial(model.open_link, _TERMS), role="link")
        summary = row(self._tally, self._forecast, gap=PAD, grow=self._forecast)
        words = column(summary, Text(notice, "small"), gap=0)
        line = row(words, column(STRETCH, self._start, terms, STRETCH, gap=2), gap=PAD, grow=words)
        line.setContentsMargins(PAD, GAP, 12, GAP)
        self.setLayout(line)

    def refresh(self) -> None:
        model = self._model
        self._tally.setText(model.tally)
        self._forecast.say(model.forecast)
        self._start.relabel(model.start_label)
        self._start.setEnabled(model.can_start)
