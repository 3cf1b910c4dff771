from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from clipferry.gui.common.widgets.basics import clear
from clipferry.gui.common.widgets.text import Text


class FactList(QWidget):
    """Names, each with its value beside it."""

    def __init__(self, name_width: int = 104) -> None:
        super().__init__()
        self._name_width = name_width
        self._shown: tuple[tuple[str, str], ...] = ()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(1, 1)

    def show_facts(self, facts: Sequence[tuple[str, str]]) -> None:
        if tuple(facts) == self._shown:
            return
        self._shown = tuple(facts)
        clear(self._grid)
        for line, (name, value) in enumerate(facts):
            label = Text(name, "name")
            label.setFixedWidth(self._name_width)
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
            text = Text(value, "detail")
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(label, line, 0)
            self._grid.addWidget(text, line, 1)
