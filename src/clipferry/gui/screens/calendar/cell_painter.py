"""Draws a cell of the calendar, and knows where in it each clip is."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen

from clipferry.gui.common.theme import SMALL_PX, Look, font
from clipferry.gui.screens.calendar.display_values import CalendarCell, Chip

LINE, EDGE = 22, 2
_ICON = 14
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


def chip_areas(cell: CalendarCell, area: QRect) -> tuple[list[tuple[Chip, QRect]], QRect | None]:
    """The chips that fit, and the line that counts the rest if there are any."""
    top = area.top() + EDGE + (LINE if cell.number else 0)
    room = max(1, (area.bottom() + 1 - top) // LINE)
    shown = cell.chips[: room if cell.total <= room else room - 1]
    lines = [
        QRect(area.left() + 3, top + n * LINE, area.width() - 7, LINE - 2) for n in range(len(shown) + 1)
    ]
    return list(zip(shown, lines, strict=False)), lines[-1] if cell.total > len(shown) else None


class CellPainter:
    def __init__(self, look: Look) -> None:
        self._look = look
        self._plain, self._strong = font(SMALL_PX), font(SMALL_PX, strong=True)

    def cell(self, painter: QPainter, cell: CalendarCell, area: QRect, *, is_marked: bool) -> None:
        look, _ = self._look, self._look.words
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(area, look.colour("page" if cell.is_dimmed else "card"))
        painter.setPen(look.colour("line"))
        painter.drawLine(area.topLeft(), area.topRight())
        if area.left() > 0:
            painter.drawLine(area.topLeft(), area.bottomLeft())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if cell.number:
            self._heading(painter, cell, QRect(area.left() + 3, area.top() + 3, area.width() - 7, LINE - 3))
        chips, rest = chip_areas(cell, area)
        for chip, line in chips:
            self.chip(painter, chip, line)
        if rest:
            more = _("+{count} more", count=cell.total - len(chips))
            self._text(painter, rest.adjusted(5, 0, 0, 0), more, self._strong, "info")
        if is_marked:
            painter.setPen(QPen(look.colour("info"), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(area).adjusted(1, 1, -1, -1), 4, 4)

    def chip(self, painter: QPainter, chip: Chip, area: QRect) -> None:
        mark = chip.mark
        self._pill(painter, area, f"{mark.tone}_soft", 5)
        self._icon(painter, area.adjusted(3, 0, 0, 0), mark.icon, mark.tone)
        words = area.adjusted(_ICON + 6, 0, -2, 0)
        used = self._text(painter, words, chip.time, self._strong, mark.tone)
        self._text(painter, words.adjusted(used + 4, 0, 0, 0), chip.entry.title, self._plain, "text")

    def _heading(self, painter: QPainter, cell: CalendarCell, area: QRect) -> None:
        number = QRect(area.topLeft(), area.size()).adjusted(0, 0, 26 - area.width(), 0)
        if cell.is_today:
            self._pill(painter, number, "accent", 9)
        painter.setFont(self._strong)
        painter.setPen(
            self._look.colour("on_accent" if cell.is_today else "muted" if cell.is_dimmed else "text")
        )
        painter.drawText(number, Qt.AlignmentFlag.AlignCenter, cell.number)
        if cell.campaign:
            wanted = QFontMetrics(self._plain).horizontalAdvance(cell.campaign) + _ICON + 14
            tag = area.adjusted(max(number.width() + 3, area.width() - wanted), 0, 0, 0)
            self._pill(painter, tag, "band", 9)
            self._icon(painter, tag.adjusted(4, 0, 0, 0), "sale", "on_band")
            self._text(painter, tag.adjusted(_ICON + 7, 0, -3, 0), cell.campaign, self._plain, "on_band")

    def _pill(self, painter: QPainter, area: QRect, token: str, radius: int) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._look.colour(token))
        painter.drawRoundedRect(area, radius, radius)

    def _icon(self, painter: QPainter, area: QRect, name: str, token: str) -> None:
        square = QRect(area.left(), area.top() + (area.height() - _ICON) // 2, _ICON, _ICON)
        self._look.icon(name, token).paint(painter, square)

    def _text(self, painter: QPainter, area: QRect, text: str, chosen: QFont, token: str) -> int:
        metrics = QFontMetrics(chosen)
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.setFont(chosen)
        painter.setPen(self._look.colour(token))
        painter.drawText(area, _LEFT, shown)
        return metrics.horizontalAdvance(shown)
