"""Lays a report out for a client: figures and charts first, then a row for each clip."""

import logging
from collections.abc import Callable
from datetime import datetime

from loguru import logger

from clipferry.domain.branding import OWN_BRAND, Branding
from clipferry.domain.colour_shades import within
from clipferry.features.reports.digest import Chart, ClipRow, Digest, ErrorSummary, ReportFigure, ReportTable
from clipferry.features.reports.pdf_document import (
    BOTTOM,
    LEFT,
    MUTED,
    SOFT,
    TOP,
    WHITE,
    WIDTH,
    PdfDocument,
    TextStyle,
)

_GOLD, _RED, _PINK = "#ffd45e", "#b02020", "#fbd0cd"
_BODY, _STRONG, _SMALL = TextStyle(), TextStyle(is_strong=True), TextStyle(7.5, MUTED)
_FIGURE_STYLES = (TextStyle(8.5, MUTED), TextStyle(16, is_strong=True), _SMALL)
_LOGO = 22
_HEADING = TextStyle(13, is_strong=True)
_BANNER, _PLOT, _AXIS, _CELL, _PAD = 38, 42, 10, 19, 1.3


def to_pdf(digest: Digest, footnote: str, language: str, now: datetime, brand: Branding = OWN_BRAND) -> bytes:
    paper = PdfDocument(footnote, brand.report_footer)
    paper.set_title(f"{digest.title} · {digest.period}")
    paper.set_creator(brand.name)
    paper.set_lang(language)
    paper.set_creation_date(now)
    _Layout(paper, brand).draw(digest)
    return bytes(paper.output())


class _Layout:
    def __init__(self, paper: PdfDocument, brand: Branding) -> None:
        self._paper, self._logo = paper, brand.logo
        # Dark enough to be read on white, and to carry the banner's light words.
        self._accent, self._banner_colour = within(brand.accent, 0, 0.175), within(brand.side_bar, 0, 0.08)
        self._y = 0.0

    def draw(self, digest: Digest) -> None:
        self._banner(digest)
        if digest.nothing:
            self._paper.put(digest.nothing, LEFT, self._y + 20, WIDTH, TextStyle(12, MUTED), align="C")
            return
        self._figures(digest.figures)
        self._chart(digest.chart)
        for table in digest.tables:
            self._table(table)
        if digest.troubles:
            self._heading(digest.troubles_title, 32)
            for trouble in digest.troubles:
                self._trouble(trouble, digest.troubles[0].clips)
        if digest.entries:
            self._heading(digest.entries_title, 24)
            for entry in digest.entries:
                self._entry(entry)
            self._remark(digest.more_entries)

    def _make_room(self, height: float, carry_over: Callable[[], None] | None = None) -> None:
        if self._y + height > BOTTOM:
            self._paper.add_page()
            self._y = TOP
            if carry_over:
                carry_over()

    def _banner(self, digest: Digest) -> None:
        paper = self._paper
        paper.box(0, 0, paper.w, _BANNER, self._banner_colour)
        self._draw_logo()
        width = WIDTH - _LOGO - 4
        y = paper.put(digest.title, LEFT, 7, width, TextStyle(10, _GOLD, True))
        y = paper.put(digest.period, LEFT, y, width, TextStyle(21, WHITE, True))
        paper.put(digest.scope, LEFT, y + 0.5, width, TextStyle(10.5, WHITE))
        self._y = _BANNER + 8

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

    def _remark(self, text: str) -> None:
        if text:
            self._make_room(_SMALL.height + _PAD)
            self._y = self._paper.put(text, LEFT, self._y + _PAD, WIDTH, _SMALL)

    def _figures(self, figures: list[ReportFigure]) -> None:
        paper, gap, height = self._paper, 2.5, 24
        width = (WIDTH + gap) / len(figures) - gap
        for place, figure in enumerate(figures):
            x = LEFT + place * (width + gap)
            paper.box(x, self._y, width, height, SOFT)
            y = self._y + 2.5
            for text, style in zip(figure, _FIGURE_STYLES, strict=True):
                y = paper.put(text, x + 2.5, y, width - 4, style)
        self._y += height

    def _chart(self, chart: Chart) -> None:
        paper, grid = self._paper, chart.grid
        self._heading(chart.title, _PLOT)
        for place, (name, colour) in enumerate(zip(chart.legend, (self._accent, _RED), strict=True)):
            x, y = LEFT + WIDTH - 48 + 26 * place, self._y - 6
            self._block(x, y + 0.7, 3, 3, colour)
            paper.put(name, x + 4.5, y, 21, _SMALL)
        floor, unit = self._y + 5 + _PLOT, _PLOT / grid[-1]
        for value in grid:
            paper.rule(floor - value * unit, LEFT + _AXIS, WIDTH - _AXIS)
            paper.put(f"{value:,}", LEFT - 5, floor - value * unit - 2, _AXIS + 3, _SMALL, align="R")
        slot = (WIDTH - _AXIS) / len(chart.bars)
        width = min(slot * 0.68, 13)
        for place, bar in enumerate(chart.bars):
            middle, y = LEFT + _AXIS + (place + 0.5) * slot, floor
            for clips, colour in ((bar.uploaded, self._accent), (bar.failed, _RED)):
                y -= clips * unit
                self._block(middle - width / 2, y, width, clips * unit, colour)
            if total := bar.uploaded + bar.failed:
                paper.put(f"{total:,}", middle - slot / 2, y - 4, slot, TextStyle(6.5), align="C")
            paper.put(bar.label, middle - slot / 2, floor + 1, slot, _SMALL, align="C")
        self._y = floor + 5

    def _block(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        """A failed one is pale, so that it can be told apart on a black and white printer."""
        if width and height:
            self._paper.box(x, y, width, height, _PINK if colour == _RED else colour, edge=colour)

    def _table(self, table: ReportTable) -> None:
        paper, bar_width = self._paper, 16
        cells_x = LEFT + WIDTH - _CELL * len(table.headings)
        name_width = cells_x - LEFT - bar_width - 3

        def cells(texts: tuple[str, ...], y: float, style: TextStyle) -> None:
            for place, text in enumerate(texts):
                paper.put(text, cells_x + place * _CELL, y, _CELL, style, align="R")

        def headings() -> None:
            cells(table.headings, self._y, _SMALL)
            self._y += _SMALL.height + _PAD
            paper.rule(self._y)

        if not table.shares:
            return
        self._heading(table.title, 14)
        self._y -= _SMALL.height + 2
        headings()
        for share in table.shares:
            height = max(paper.height_of(share.name, name_width, _BODY, 3), _BODY.height) + 2 * _PAD
            self._make_room(height, headings)
            y, x, unit = self._y + _PAD, cells_x - bar_width, bar_width / table.largest
            paper.put(share.name, LEFT, y, name_width, _BODY, lines=3)
            self._block(x, y + 1.2, share.uploaded * unit, 2.6, self._accent)
            self._block(x + share.uploaded * unit, y + 1.2, share.failed * unit, 2.6, _RED)
            cells(share.cells, y, _BODY)
            self._end_row(height)
        self._remark(table.more)

    def _trouble(self, trouble: ErrorSummary, most_clips: int) -> None:
        paper, width, bar_width = self._paper, WIDTH - 62, 38
        texts = [(trouble.cause, _STRONG, 3), (trouble.advice, _BODY, 3), (trouble.standing, _SMALL, 1)]
        texts += [(f"• {title}", _SMALL, 1) for title in trouble.failed_titles]
        height = sum(paper.height_of(text, width, style, lines) for text, style, lines in texts) + 3 * _PAD
        self._make_room(height)
        y = self._y + _PAD
        self._block(LEFT + width + 4, y + 1.2, bar_width * trouble.clips / most_clips, 2.6, _RED)
        paper.put(trouble.clips_in_words, LEFT + WIDTH - _CELL, y, _CELL, _STRONG, align="R")
        for text, style, lines in texts:
            y = paper.put(text, LEFT, y, width, style, lines=lines)
        self._end_row(height)

    def _entry(self, entry: ClipRow) -> None:
        paper, x, width, side = self._paper, LEFT + 27, 104, 45
        alarm = TextStyle(7.5, _RED)
        texts = [(entry.title, _BODY, 2), (entry.origin, _SMALL, 1), (entry.problem, alarm, 2)]
        needed = sum(paper.height_of(text, width, style, lines) for text, style, lines in texts)
        height = max(needed, _BODY.height + _SMALL.height) + 2 * _PAD
        self._make_room(height)
        top = y = self._y + _PAD
        paper.put(entry.time, LEFT, top + 0.5, 26, _SMALL)
        for text, style, lines in texts:
            y = paper.put(text, x, y, width, style, lines=lines)
        x = LEFT + WIDTH - side
        if entry.has_failed:
            paper.put(entry.status, x, top, side, TextStyle(9, _RED, True), align="R")
        else:
            y = paper.put(entry.visibility or entry.status, x, top + 0.3, side, TextStyle(8), align="R")
            paper.put(entry.link, x, y + 0.3, side, TextStyle(7.5, self._accent), align="R", link=entry.link)
        self._end_row(height)

    def _end_row(self, height: float) -> None:
        self._y += height
        self._paper.rule(self._y)
