"""A label for Thai: lines far enough apart for stacked marks (น้ำ ที่ ผู้), and places to break them."""

import math
from functools import cache

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, QTextBoundaryFinder
from PySide6.QtGui import QPainter, QPaintEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QLabel

from clipferry.i18n.thai_line_breaks import TWO_WORDS, with_thai_breaks

_LINE_SPACING = 1.2
_NARROWEST, _UNLIMITED = 40, 100_000
_NEW_LINE = "\u2028"


class Text(QLabel):
    """Always plain text. A long path or link breaks anywhere, so it cannot widen its pane."""

    def __init__(self, text: str = "", role: str = "", *, wraps: bool = True, centred: bool = False) -> None:
        super().__init__()
        self._measured: tuple[object, dict[int, tuple[int, int]]] = (None, {})
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wraps)
        if centred:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setText(text)

    def say(self, text: str) -> None:
        """Takes no room while there is nothing to say."""
        self.setText(text)
        self.setVisible(bool(text))

    def sizeHint(self) -> QSize:
        return QSize(*self._measure(_UNLIMITED))

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return QSize(min(_NARROWEST, hint.width()), hint.height()) if self.wordWrap() else hint

    def heightForWidth(self, width: int) -> int:
        return self._measure(width)[1]

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measured = (None, {})
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        lines, height = self._lay_out(self.width())
        top = 0 if self.alignment() & Qt.AlignmentFlag.AlignTop else max(0, self.height() - height) // 2
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            lines.draw(painter, QPointF(0, top))

    def _measure(self, width: int) -> tuple[int, int]:
        """Remembered, since Qt's layouts ask the same many times over."""
        if (state := (self.text(), self.devicePixelRatio())) != self._measured[0]:
            self.ensurePolished()
            self._measured = (state, {})
        sizes = self._measured[1]
        if width not in sizes:
            if (natural := sizes.get(_UNLIMITED)) and natural[0] <= width:
                return natural
            lines, height = self._lay_out(width)
            widths = (lines.lineAt(number).naturalTextWidth() for number in range(lines.lineCount()))
            sizes[width] = (math.ceil(max(widths, default=0)) + 1, height)
        return sizes[width]

    def _lay_out(self, width: int) -> tuple[QTextLayout, int]:
        self.ensurePolished()
        text = self.text().replace("\n", _NEW_LINE)
        lines = QTextLayout(text if qt_finds_thai_words() else with_thai_breaks(text), self.font())
        option, modes = QTextOption(self.alignment()), QTextOption.WrapMode
        option.setWrapMode(modes.WrapAtWordBoundaryOrAnywhere if self.wordWrap() else modes.ManualWrap)
        lines.setTextOption(option)
        natural = self.fontMetrics().height()
        step, height = round(natural * _LINE_SPACING), 0
        lines.beginLayout()
        while (line := lines.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, height + (step - natural) // 2))
            height += step
        lines.endLayout()
        return lines, height


@cache
def qt_finds_thai_words() -> bool:
    finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, TWO_WORDS)
    return finder.toNextBoundary() < len(TWO_WORDS)
