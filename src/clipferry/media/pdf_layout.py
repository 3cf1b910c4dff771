"""The parts that every PDF report shares, in the brand's colours: banner, figures, bar chart and tables."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime
from math import ceil

from loguru import logger

from clipferry.domain.colour_shades import within
from clipferry.i18n.translator import Translator
from clipferry.media.pdf_document import BOTTOM, LEFT, MUTED, SOFT, TOP, WHITE, WIDTH, PdfDocument, TextStyle

RED, PAD = "#b02020", 1.3
BODY, STRONG, SMALL = TextStyle(), TextStyle(is_strong=True), TextStyle(7.5, MUTED)
Column = tuple[str, Sequence[tuple[int, str]]]
"""A bar's label, and the value and colour of each block in it, from the bottom."""

_GOLD, _PINK = "#ffd45e", "#fbd0cd"
_FIGURE_STYLES = (TextStyle(8.5, MUTED), TextStyle(16, is_strong=True), SMALL)
_HEADING = TextStyle(13, is_strong=True)
_BANNER, _LOGO, _PLOT, _AXIS = 38, 22, 42, 10
_LETTER = 1.4
"""About as wide as one of a chart's digits."""


class PdfLayout:
    """Starts with the banner. A subclass draws the rest, from the top down."""

    def __init__(self, title: str, period: str, scope: str, _: Translator, now: datetime) -> None:
        made = _("Made on {time}. Times are in {zone}.", time=_.time(now), zone=_.zone.key)
        self._paper = paper = PdfDocument(f"{period} · {made}", _.brand.report_footer)
        paper.set_title(f"{title} · {period}")
        paper.set_creator(_.brand.name)
        paper.set_lang(_.language)
        paper.set_creation_date(now)
        self._logo = _.brand.logo
        # Dark enough to be read on white, and to carry the banner's light words.
        self._accent = within(_.brand.accent, 0, 0.175)
        paper.box(0, 0, paper.w, _BANNER, within(_.brand.side_bar, 0, 0.08))
        self._draw_logo()
        width = WIDTH - _LOGO - 4
        y = paper.put(title, LEFT, 7, width, TextStyle(10, _GOLD, True))
        y = paper.put(period, LEFT, y, width, TextStyle(21, WHITE, True))
        paper.put(scope, LEFT, y + 0.5, width, TextStyle(10.5, WHITE))
        self._y = _BANNER + 8.0

    def output(self) -> bytes:
        return bytes(self._paper.output())

    def _make_room(self, height: float, carry_over: Callable[[], None] | None = None) -> None:
        if self._y + height > BOTTOM:
            self._paper.add_page()
            self._y = TOP
            if carry_over:
                carry_over()

    def _draw_logo(self) -> None:
        if self._logo:
            x, y = LEFT + WIDTH - _LOGO, (_BANNER - _LOGO) / 2
            # It would remark on the terminal about each tag that it passes over.
            logging.getLogger("fpdf.svg").setLevel(logging.ERROR)
            try:
                self._paper.image(self._logo, x, y, _LOGO, _LOGO, keep_aspect_ratio=True)
            except Exception:
                # fpdf2 knows only a part of SVG, and fails on the rest in many ways. The report matters more.
                logger.exception("report.logo_left_out")

    def _heading(self, title: str, room_below: float) -> None:
        """Never left alone at the foot of a page."""
        self._y += 7
        self._make_room(_HEADING.height + room_below)
        self._paper.set_y(self._y)
        self._paper.start_section(title)
        self._y = self._paper.put(title, LEFT, self._y, WIDTH, _HEADING) + 1

    def _remark(self, text: str, style: TextStyle = SMALL) -> None:
        if text:
            self._make_room(style.height + PAD)
            self._y = self._paper.put(text, LEFT, self._y + PAD, WIDTH, style)

    def _figures(self, figures: Sequence[tuple[str, str, str]]) -> None:
        """Each has a name, a value and a remark."""
        paper, gap, height = self._paper, 2.5, 24
        width = (WIDTH + gap) / len(figures) - gap
        for place, figure in enumerate(figures):
            x = LEFT + place * (width + gap)
            paper.box(x, self._y, width, height, SOFT)
            y = self._y + 2.5
            for text, style in zip(figure, _FIGURE_STYLES, strict=True):
                y = paper.put(text, x + 2.5, y, width - 4, style)
        self._y += height

    def _chart_heading(self, title: str) -> None:
        self._heading(title, _PLOT)

    def _bar_chart(self, columns: Sequence[Column], grid: range) -> None:
        paper = self._paper
        floor, unit = self._y + 5 + _PLOT, _PLOT / grid[-1]
        for value in grid:
            paper.rule(floor - value * unit, LEFT + _AXIS, WIDTH - _AXIS)
            paper.put(f"{value:,}", LEFT - 5, floor - value * unit - 2, _AXIS + 3, SMALL, align="R")
        slot = (WIDTH - _AXIS) / len(columns)
        width = min(slot * 0.68, 13)
        totals = [sum(value for value, _colour in blocks) for _label, blocks in columns]
        totals_fit = len(f"{max(totals):,}") * _LETTER <= slot
        bars_per_label = ceil((max(len(label) for label, _blocks in columns) + 1) * _LETTER / slot)
        for place, (label, blocks) in enumerate(columns):
            middle, y = LEFT + _AXIS + (place + 0.5) * slot, floor
            for value, colour in blocks:
                y -= value * unit
                self._block(middle - width / 2, y, width, value * unit, colour)
            if totals[place] and totals_fit:
                paper.put(f"{totals[place]:,}", middle - slot / 2, y - 4, slot, TextStyle(6.5), align="C")
            if place % bars_per_label == 0:
                paper.put(label, middle - 12, floor + 1, 24, SMALL, align="C")
        self._y = floor + 5

    def _block(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        """A red one is pale, so that it can be told apart on a black and white printer."""
        if width and height:
            self._paper.box(x, y, width, height, _PINK if colour == RED else colour, edge=colour)

    def _table_heading(self, title: str, headings: Sequence[str], cell_width: float) -> Callable[[], None]:
        """Returns what repeats the headings on a new page."""

        def draw_headings() -> None:
            self._cells(headings, cell_width, self._y, SMALL)
            self._y += SMALL.height + PAD
            self._paper.rule(self._y)

        self._heading(title, 14)
        self._y -= SMALL.height + 2
        draw_headings()
        return draw_headings

    def _cells(self, texts: Sequence[str], width: float, y: float, style: TextStyle) -> None:
        """They end at the right margin."""
        for place, text in enumerate(texts):
            self._paper.put(text, LEFT + WIDTH - (len(texts) - place) * width, y, width, style, align="R")

    def _end_row(self, height: float) -> None:
        self._y += height
        self._paper.rule(self._y)
