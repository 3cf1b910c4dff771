"""Draws the thumbnail styles with Qt, which shapes Thai on every system. `text_overlay` runs it as a process.

A wide layout leaves the bottom right corner free, where YouTube writes a clip's length. An upright one keeps
its words off the top and the bottom, which YouTube's lists crop, or cover with the title and the views.
"""

import json
import math
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt, QTextBoundaryFinder
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QGuiApplication,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPolygonF,
)

from clipferry.bundle import bundled
from clipferry.domain.text.length import ELLIPSIS, shorten
from clipferry.i18n.thai_line_breaks import BREAK, TWO_WORDS, with_thai_breaks

WIDTH, HEIGHT, MARGIN = 1280, 720, 48
UPRIGHT_WIDTH, UPRIGHT_HEIGHT = HEIGHT, WIDTH
SAFE_TOP, SAFE_BOTTOM = 110, 1080
INK, WHITE, YELLOW, RED, ORANGE = "#151b2e", "#ffffff", "#ffd83d", "#e01e37", "#f4600c"
_LEADING = 1.42
"""Room for a vowel and a tone mark above one line, and a vowel below the line before."""
_BASELINE = 1.06
_SMALLEST = 28
_FAST_PNG = 80


@dataclass(frozen=True)
class Block:
    """Text that was fitted to a box."""

    lines: list[str]
    size: int

    @property
    def width(self) -> float:
        return max((_width(line, self.size) for line in self.lines), default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * _LEADING

    def draw(self, painter: QPainter, x: float, y: float, colour: str, *, centred: bool = False) -> None:
        """`x` and `y` are its top left corner, or its centre."""
        top = y - self.height / 2 if centred else y
        painter.setFont(_font(self.size))
        painter.setPen(QColor(colour))
        for number, line in enumerate(self.lines):
            left = x - _width(line, self.size) / 2 if centred else x
            painter.drawText(QPointF(left, top + self.size * (number * _LEADING + _BASELINE)), line)


def fit(text: str, width: float, height: float, largest: int, smallest: int) -> Block:
    """As large as fits. It breaks at spaces if it can, else between words, and is cut short at last."""
    for pieces in (re.findall(r"\S+\s*", text), list(_words(text))):
        for size in range(largest, smallest - 1, -2):
            block = Block(_wrap(pieces, size, width), size)
            if block.width <= width and block.height <= height:
                return _balanced(pieces, block)
    *lines, last = block.lines[: max(1, int(height / (block.size * _LEADING)))]
    if len(lines) + 1 < len(block.lines):
        room = width - _width(ELLIPSIS, block.size) - 2
        last = _wrap(list(_words(last)), block.size, room)[0] + ELLIPSIS
    return Block([_cut(line, block.size, width) for line in (*lines, last)], block.size)


def one_line(text: str, width: float, largest: int) -> Block:
    size = max(_SMALLEST, min(largest, int(largest * (width - 2) / max(1, _width(text, largest)))))
    return Block([_cut(text, size, width)], size)


def banner(painter: QPainter, name: str, price: str, discount: str) -> None:
    title = fit(name, 1040, 166, 84, 56)
    top = HEIGHT - (title.height + 38 if name else MARGIN)
    if name:
        _fill(painter, _slab(0, top, WIDTH, HEIGHT - top), _gradient(INK, "#27356b"))
        _fill(painter, _slab(0, top - 8, WIDTH, 8), YELLOW)
        title.draw(painter, MARGIN, top + 20, WHITE)
    amount, saving = one_line(price, 500, 104), one_line(discount, 340, 62)
    edge = amount.width + MARGIN + 28 if price else 0
    if discount:
        left = edge + MARGIN + (16 if price else 0)
        _fill(painter, _slab(0, top - 100, left + saving.width + 24, 92, slant=26), RED)
        saving.draw(painter, left + saving.width / 2, top - 54, WHITE, centred=True)
    if price:
        _fill(painter, _slab(0, top - 134, edge, 134, slant=38), YELLOW)
        amount.draw(painter, MARGIN + amount.width / 2, top - 67, INK, centred=True)


def upright_banner(painter: QPainter, name: str, price: str, discount: str) -> None:
    room = UPRIGHT_WIDTH - 2 * MARGIN
    title = fit(name, room, 240, 84, 52)
    top = SAFE_BOTTOM - (title.height + 38 if name else 0)
    if name:
        _fill(painter, _slab(0, top, UPRIGHT_WIDTH, SAFE_BOTTOM - top), _gradient(INK, "#27356b"))
        top -= 8
        _fill(painter, _slab(0, top, UPRIGHT_WIDTH, 8), YELLOW)
        title.draw(painter, MARGIN, top + 28, WHITE)
    if price:
        amount = one_line(price, room - 40, 112)
        top -= 140
        _fill(painter, _slab(0, top, amount.width + MARGIN + 28, 141, slant=38), YELLOW)
        amount.draw(painter, MARGIN + amount.width / 2, top + 72, INK, centred=True)
    if discount:
        saving = one_line(discount, room - 40, 62)
        _fill(painter, _slab(0, top - 92, saving.width + MARGIN + 20, 92, slant=25), RED)
        saving.draw(painter, MARGIN + saving.width / 2, top - 46, WHITE, centred=True)


def price_tag(painter: QPainter, name: str, price: str, discount: str) -> None:
    _name_label(painter, fit(name, 640, 230, 72, 52))
    painter.translate(MARGIN - 4, 596)
    _tag_and_sticker(painter, price, discount)


def upright_price_tag(painter: QPainter, name: str, price: str, discount: str) -> None:
    painter.translate(0, SAFE_TOP - 24)
    _name_label(painter, fit(name, 588, 270, 80, 52))
    painter.resetTransform()
    painter.translate(MARGIN + 8, SAFE_BOTTOM - 100)
    _tag_and_sticker(painter, price, discount)


def _name_label(painter: QPainter, title: Block) -> None:
    step, labels = title.size * _LEADING, QPainterPath()
    for number, line in enumerate(title.lines):
        box = QRectF(MARGIN - 8, 32 + number * step, _width(line, title.size) + 52, step + 22)
        labels = labels.united(_rounded(box, 20))
    _fill(painter, labels, WHITE, shadow=True)
    title.draw(painter, MARGIN + 18, 46, INK)


def _tag_and_sticker(painter: QPainter, price: str, discount: str) -> None:
    """The tag's point is at the painter's origin."""
    amount = one_line(price, 440, 128)
    length = amount.width + 140 if price else 0
    painter.rotate(-6)
    if price:
        point = _polygon((0, 0), (68, -88), (length - 30, -88), (length - 30, 88), (68, 88))
        hole = _rounded(QRectF(40, -14, 28, 28), 14)
        tag = point.united(_rounded(QRectF(68, -88, length - 68, 176), 24)).subtracted(hole)
        _fill(painter, tag, YELLOW, shadow=True)
        amount.draw(painter, 98 + amount.width / 2, 0, INK, centred=True)
    if discount:
        painter.translate(136, -186 if price else -20)
        painter.rotate(-4)
        _fill(painter, _burst(112), RED, shadow=True)
        fit(discount, 152, 160, 56, 26).draw(painter, 0, -2, WHITE, centred=True)


def split(painter: QPainter, name: str, price: str, discount: str) -> None:
    _fill(painter, _slab(0, 0, 586, HEIGHT, slant=84), YELLOW, shadow=True)
    _fill(painter, _slab(0, 0, 572, HEIGHT, slant=84), _gradient(ORANGE, "#c8102e"))
    amount, saving = one_line(price, 510, 140), one_line(discount, 450, 54)
    below = (amount.height if price else 0) + (104 if discount else 0)
    title = fit(name, 506, min(420, HEIGHT - 2 * MARGIN - below), 104, 56)
    top = (HEIGHT - title.height - below) / 2
    title.draw(painter, MARGIN, top, WHITE)
    top += title.height
    if price:
        amount.draw(painter, MARGIN, top, YELLOW)
        top += amount.height
    if discount:
        pill = QRectF(MARGIN, top + 10, saving.width + 60, 86)
        _fill(painter, _rounded(pill, 43), WHITE)
        saving.draw(painter, pill.center().x(), pill.center().y(), RED, centred=True)


def upright_split(painter: QPainter, name: str, price: str, discount: str) -> None:
    for drop, colour in ((14, YELLOW), (0, _gradient(ORANGE, "#c8102e"))):
        panel = _polygon((0, 0), (UPRIGHT_WIDTH, 0), (UPRIGHT_WIDTH, 560 + drop), (0, 620 + drop))
        _fill(painter, panel, colour, shadow=bool(drop))
    room, centre = UPRIGHT_WIDTH - 2 * MARGIN, UPRIGHT_WIDTH / 2
    amount, saving = one_line(price, room, 136), one_line(discount, room - 60, 56)
    below, height = amount.height if price else 0, 430
    title = fit(name, room, height - below, 96, 52)
    top = SAFE_TOP + 8 + (height - title.height - below) / 2
    title.draw(painter, centre, top + title.height / 2, WHITE, centred=True)
    amount.draw(painter, centre, top + title.height + below / 2, YELLOW, centred=True)
    if discount:
        pill = QRectF(centre - saving.width / 2 - 30, 552, saving.width + 60, 90)
        _fill(painter, _rounded(pill, 45), WHITE, shadow=True)
        saving.draw(painter, centre, pill.center().y(), RED, centred=True)


_WIDE_LAYOUTS = {"banner": banner, "price_tag": price_tag, "split": split}
_UPRIGHT_LAYOUTS = {"banner": upright_banner, "price_tag": upright_price_tag, "split": upright_split}


def paint(style: str, words: dict[str, str], is_upright: bool) -> QImage:
    width, height = (UPRIGHT_WIDTH, UPRIGHT_HEIGHT) if is_upright else (WIDTH, HEIGHT)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    letters = QFontMetricsF(_font(40))
    # A letter that no font here has would be drawn as a box.
    known = {key: "".join(c for c in text if letters.inFontUcs4(ord(c))) for key, text in words.items()}
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw = (_UPRIGHT_LAYOUTS if is_upright else _WIDE_LAYOUTS)[style]
        draw(painter, **{key: " ".join(text.split()) for key, text in known.items()})
    return image


def main(folder: Path) -> int:
    """Reads `order.json`, and writes a PNG for each of its styles."""
    order = json.loads((folder / "order.json").read_bytes())
    _qt = QGuiApplication.instance() or QGuiApplication(["clipferry", "-platform", "offscreen"])
    if QFontDatabase.addApplicationFont(str(bundled("resources") / "fonts" / "Sarabun-ExtraBold.ttf")) < 0:
        return 1
    for style in order["styles"]:
        image = paint(style, order["words"], order.get("upright", False))
        image.save(str(folder / f"{style}.png"), quality=_FAST_PNG)
    return 0


def _font(size: int) -> QFont:
    font = QFont("Sarabun")
    font.setWeight(QFont.Weight.ExtraBold)
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


def _width(text: str, size: int) -> float:
    return QFontMetricsF(_font(size)).horizontalAdvance(text)


def _words(text: str) -> Iterator[str]:
    kind = QTextBoundaryFinder.BoundaryType.Line
    if QTextBoundaryFinder(kind, TWO_WORDS).toNextBoundary() == len(TWO_WORDS):
        text = with_thai_breaks(text)
    finder, start, units = QTextBoundaryFinder(kind, text), 0, text.encode("utf-16-le")
    while (end := finder.toNextBoundary()) > 0:
        yield units[2 * start : 2 * end].decode("utf-16-le").replace(BREAK, "")
        start = end


def _wrap(pieces: list[str], size: int, width: float) -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and _width((lines[-1] + piece).rstrip(), size) <= width:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip() for line in lines]


def _balanced(pieces: list[str], block: Block) -> Block:
    """As many lines, of more equal length, so that no word is left alone on the last."""
    while len(block.lines) > 1:
        narrower = Block(_wrap(pieces, block.size, block.width - 1), block.size)
        if len(narrower.lines) > len(block.lines) or narrower.width >= block.width:
            break
        block = narrower
    return block


def _cut(line: str, size: int, width: float) -> str:
    limit = len(line)
    while _width(kept := shorten(line, limit, len), size) > width:
        limit -= 1
    return kept


def _fill(painter: QPainter, shape: QPainterPath, paint: str | QBrush, *, shadow: bool = False) -> None:
    for drop in range(2, 12, 2) if shadow else ():
        painter.fillPath(shape.translated(drop / 2, drop), QColor(0, 0, 0, 20))
    painter.fillPath(shape, QColor(paint) if isinstance(paint, str) else paint)


def _gradient(start: str, end: str) -> QBrush:
    gradient = QLinearGradient(0, 0, 1, 1)
    gradient.setCoordinateMode(QLinearGradient.CoordinateMode.ObjectMode)
    gradient.setColorAt(0, QColor(start))
    gradient.setColorAt(1, QColor(end))
    return QBrush(gradient)


def _polygon(*corners: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    path.closeSubpath()
    return path


def _slab(x: float, y: float, width: float, height: float, slant: float = 0) -> QPainterPath:
    return _polygon((x, y), (x + width, y), (x + width + slant, y + height), (x, y + height))


def _rounded(box: QRectF, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(box, radius, radius)
    return path


def _burst(radius: float, points: int = 18) -> QPainterPath:
    reaches = ((radius - 14 * (n % 2), math.pi * n / points) for n in range(2 * points))
    return _polygon(*((reach * math.cos(angle), reach * math.sin(angle)) for reach, angle in reaches))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
