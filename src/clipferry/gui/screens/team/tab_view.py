from collections.abc import Sequence
from typing import Any, TypeVar

from PySide6.QtWidgets import QFrame, QLayout, QStackedLayout

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import Button, clear, column, loading, panel, row, rule, symbol
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.team.tab_viewmodel import ListLine, TeamTabViewModel

M = TypeVar("M", bound=TeamTabViewModel[Any])


class TeamTabView(ScreenView[M]):
    """Shows a tab once it has been read."""

    def __init__(self, look: Look, model: M) -> None:
        super().__init__(look, model)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(loading(look))

    def fill(self, body: QLayout) -> None:
        self._stack.addWidget(panel(body))

    def refresh(self) -> None:
        """Draws what the tab knows."""

    def _refresh(self) -> None:
        if self._model.known is not None and self.isVisible():
            self.refresh()
            self._stack.setCurrentIndex(1)


class Lines(QFrame):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._shown: Sequence[ListLine] = ()
        self._box = column(margin=PAD)
        self.setObjectName("card")
        self.setLayout(self._box)

    def show_lines(self, lines: Sequence[ListLine]) -> None:
        self.setVisible(bool(lines))
        if lines == self._shown:
            return
        self._shown = lines
        clear(self._box)
        for line in lines:
            if self._box.count():
                self._box.addWidget(rule())
            said = ((line.title, "strong"), (line.detail, "detail"), (line.remark, "small"))
            words = column(*(Text(text, role) for text, role in said if text), gap=0)
            buttons = [Button.of(self._look, action) for action in line.actions]
            for button in buttons:
                button.setAccessibleDescription(line.title)
            self._box.addLayout(
                row(symbol(self._look, line.icon, "info", 28), words, *buttons, gap=12, grow=words)
            )
