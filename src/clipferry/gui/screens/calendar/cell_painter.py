"""Draws a cell of the calendar, and knows where in it each clip is."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap

from clipferry.gui.common.theme import SMALL_PX, Look, font
from clipferry.gui.common.widgets.small_picture import small_picture
from clipferry.gui.screens.calendar.display_values import CalendarCell, Chip, ChipLook

LINE, HEADING, EDGE = 38, 22, 2
_REST, _ICON, _NARROWEST_NAME = 20, 14, 36
_PICTURE = QSize(26, LINE - 6)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
# Told apart on a light and on a dark page.
_CHANNEL_COLOURS = ("#e0632b", "#1f9e9a", "#9a5bd6", "#d6457f", "#7d9a1f", "#3f86e0")


def channel_colour(number: int) -> QColor:
    return QColor(_CHANNEL_COLOURS[number % len(_CHANNEL_COLOURS)])


def height_for(cell: CalendarCell, most: int) -> int:
    """What it needs to show up to `most` clips, and to count the rest."""
    lines = max(1, min(cell.total, most))
    return 2 * EDGE + (HEADING if cell.number else 0) + lines * LINE + (_REST if cell.total > most else 0)


def chip_areas(cell: CalendarCell, area: QRect) -> tuple[list[tuple[Chip, QRect]], QRect | None]:
    """The chips that fit, and the line that counts the rest if there are any."""
    left, top, width = area.left() + 3, area.top() + EDGE + (HEADING if cell.number else 0), area.width() - 6
    room = area.bottom() + 1 - top
    fits_all = cell.total <= min(room // LINE, len(cell.chips))
    shown = cell.chips if fits_all else cell.chips[: max(0, room - _REST) // LINE]
    lines = [(chip, QRect(left, top + n * LINE, width, LINE - 2)) for n, chip in enumerate(shown)]
    return lines, None if fits_all else QRect(left, top + len(shown) * LINE, width, _REST)


class CellPainter:
    def __init__(self, look: Look, look_of: Callable[[Chip], ChipLook]) -> None:
        self._look, self._look_of = look, look_of
        self._plain, self._strong = font(SMALL_PX), font(SMALL_PX, strong=True)
        self._icons: dict[tuple[str, str, float], QPixmap] = {}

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
            self._heading(
                painter, cell, QRect(area.left() + 3, area.top() + 3, area.width() - 7, HEADING - 3)
            )
        chips, rest = chip_areas(cell, area)
        for chip, line in chips:
            self.chip(painter, chip, line)
        if rest:
            more = _("+{count} more", count=cell.total - len(chips))
            self._text(painter, rest.adjusted(5, 0, 0, 0), more, self._strong, "info")
        if is_marked:
            self.ring(painter, area)

    def ring(self, painter: QPainter, area: QRect) -> None:
        painter.setPen(QPen(self._look.colour("info"), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(area).adjusted(1, 1, -1, -1), 4, 4)

    def chip(self, painter: QPainter, chip: Chip, area: QRect, *, with_title: bool = False) -> None:
        """Its picture, beside its stage, time and channel, and under those its product."""
        mark, entry, shown = chip.mark, chip.entry, self._look_of(chip)
        self._pill(painter, area, "accent" if shown.is_selected else f"{mark.tone}_soft", 5)
        tone, text, muted = ("on_accent",) * 3 if shown.is_selected else (mark.tone, "text", "muted")
        picture = QRect(QPoint(area.left() + 2, area.center().y() + 1 - _PICTURE.height() // 2), _PICTURE)
        self._picture(painter, picture, shown.picture)
        words = area.adjusted(_PICTURE.width() + 6, 0, -3, 0)
        if shown.channel_number is not None:
            painter.setBrush(channel_colour(shown.channel_number))
            painter.drawRoundedRect(QRect(area.right() - 3, area.top(), 4, area.height()), 2, 2)
            words.adjust(0, 0, -3, 0)
        upper, lower = (
            words.adjusted(0, 0, 0, -words.height() // 2),
            words.adjusted(0, words.height() // 2, 0, -1),
        )
        self._icon(painter, upper, "checkbox-marked" if shown.is_selected else mark.icon, tone)
        used = (
            _ICON + 2 + self._text(painter, upper.adjusted(_ICON + 2, 0, 0, 0), chip.time, self._strong, tone)
        )
        if (rest := upper.adjusted(used + 4, 0, 0, 0)).width() >= _NARROWEST_NAME:
            self._text(painter, rest, shown.channel, self._plain, muted)
        name = entry.title if with_title else entry.product_name or entry.title
        self._text(painter, lower, name, self._plain, text)

    def _picture(self, painter: QPainter, area: QRect, jpeg: bytes | None) -> None:
        self._pill(painter, area, "line", 3)
        if jpeg:
            painter.drawPixmap(area, small_picture(jpeg, area.size(), painter.device().devicePixelRatioF()))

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
        ratio = painter.device().devicePixelRatioF()
        if (key := (name, token, ratio)) not in self._icons:
            self._icons[key] = self._look.icon(name, token).pixmap(square.size(), ratio)
        painter.drawPixmap(square, self._icons[key])

    def _text(self, painter: QPainter, area: QRect, text: str, chosen: QFont, token: str) -> int:
        metrics = QFontMetrics(chosen)
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.setFont(chosen)
        painter.setPen(self._look.colour(token))
        painter.drawText(area, _LEFT, shown)
        return metrics.horizontalAdvance(shown)
