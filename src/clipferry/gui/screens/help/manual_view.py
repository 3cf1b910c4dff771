"""Sets a page of the manual in a column of readable width."""

from string import Template

from PySide6.QtCore import QRegularExpression, Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QResizeEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from clipferry.gui.common.theme import MARGIN, Look, font
from clipferry.gui.common.widgets.text import qt_finds_thai_words
from clipferry.i18n.thai_line_breaks import BREAK, with_thai_breaks

_TEXT_PX = 16
_WIDEST = 780
_SHEET = Template("""
h1 { font-weight: 600; margin: 0 0 10px 0; }
h2 { font-weight: 600; margin: 26px 0 6px 0; }
h3 { font-weight: 600; margin: 16px 0 2px 0; }
p, li { line-height: 125%; }
p { margin: 6px 0 8px 0; }
p.picture { line-height: 100%; margin: 10px 0 14px 0; }
li { margin-bottom: 4px; }
strong { font-weight: 600; }
a { color: $info; }
table { border-collapse: collapse; margin: 8px 0 12px 0; }
th, td { border-bottom: 1px solid $line; font-size: 15px; line-height: 115%; }
th { background: $plain_soft; font-weight: 600; text-align: left; }
td.code { border-bottom: none; background: $plain_soft; }
code { background: $plain_soft; font-family: Consolas, Menlo, "DejaVu Sans Mono", Sarabun; font-size: 14px; }
pre { margin: 0; white-space: pre-wrap; }
""")


class ManualView(QTextBrowser):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._shown: tuple[str, list[str]] = ("", [])
        self._pictures: dict[str, QImage] = {}
        self._fitted_width = 0
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the pictures' width, and so the need for it.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        frame = (
            "QTextBrowser { background: transparent; border: 1px solid transparent; border-radius: 10px; }"
        )
        self.setStyleSheet(f"{frame} QTextBrowser:focus {{ border-color: {look.colours['info']}; }}")
        self.setFont(font(_TEXT_PX))
        self.document().setDefaultStyleSheet(_SHEET.substitute(look.colours))
        self.document().setDocumentMargin(MARGIN)
        self.document().setIndentWidth(26)

    def show_page(self, html: str, pictures: dict[str, bytes], marked: list[str]) -> None:
        if (html, marked) != self._shown:
            self._shown = (html, marked)
            self._pictures = {source: QImage.fromData(data) for source, data in pictures.items()}
            self._fit_pictures()
            self.setHtml(html if qt_finds_thai_words() else with_thai_breaks(html))
            self._mark(marked)

    def go_to(self, anchor: str, scroll: int | None) -> None:
        # Qt lays a long page out bit by bit, and cannot scroll to what it has not reached.
        self.document().documentLayout().blockBoundingRect(self.document().lastBlock())
        self.verticalScrollBar().setValue(scroll or 0)
        if anchor and scroll is None:
            self.scrollToAnchor(anchor)
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() - MARGIN // 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max(0, self.width() - _WIDEST - 2 * MARGIN) // 2
        if side != self.viewportMargins().left():
            self.setViewportMargins(side, 0, side, 0)
        if self._fitted_width != self.viewport().width():
            self._fit_pictures()
        super().resizeEvent(event)

    def _mark(self, words: list[str]) -> None:
        # Not as extra selections, which clip the tone marks of the whole line.
        marked = QTextCharFormat()
        marked.setBackground(self._look.colour("band"))
        marked.setForeground(self._look.colour("on_band"))
        spelt = (f"{BREAK}?".join(map(QRegularExpression.escape, word)) for word in words)
        pattern, found = QRegularExpression("|".join(spelt)), QTextCursor(self.document())
        batch = QTextCursor(self.document())
        batch.beginEditBlock()
        while words and not (found := self.document().find(pattern, found)).isNull():
            found.mergeCharFormat(marked)
        batch.endEditBlock()

    def _fit_pictures(self) -> None:
        """Qt's own scaling drops pixels, which makes small Thai unreadable."""
        self._fitted_width, ratio = self.viewport().width(), self.devicePixelRatioF()
        for source, picture in self._pictures.items():
            width = max(1, min(picture.width(), self._fitted_width - 2 * MARGIN))
            fitted = picture.convertToFormat(QImage.Format.Format_RGB32).scaledToWidth(
                round(width * ratio), Qt.TransformationMode.SmoothTransformation
            )
            with QPainter(fitted) as painter:
                painter.setPen(self._look.colour("edge"))
                painter.drawRect(fitted.rect().adjusted(0, 0, -1, -1))
            fitted.setDevicePixelRatio(ratio)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(source), fitted)
