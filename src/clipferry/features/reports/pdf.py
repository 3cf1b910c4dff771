"""Lays a report out for a client: figures and charts first, then a row for each clip."""

from datetime import datetime

from clipferry.features.reports.digest import Chart, ClipRow, Digest, ErrorSummary, ReportTable
from clipferry.i18n.translator import Translator
from clipferry.media.pdf_document import LEFT, MUTED, WIDTH, TextStyle
from clipferry.media.pdf_layout import BODY, PAD, RED, SMALL, STRONG, PdfLayout

_CELL = 19


def to_pdf(digest: Digest, words: Translator, now: datetime) -> bytes:
    layout = _Layout(digest.title, digest.period, digest.scope, words, now)
    layout.draw(digest)
    return layout.output()


class _Layout(PdfLayout):
    def draw(self, digest: Digest) -> None:
        if digest.nothing:
            self._paper.put(digest.nothing, LEFT, self._y + 20, WIDTH, TextStyle(12, MUTED), align="C")
            return
        self._figures(digest.figures)
        if digest.earnings:
            self._y += 2.5
            self._figures(digest.earnings)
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

    def _chart(self, chart: Chart) -> None:
        self._chart_heading(chart.title)
        for place, (name, colour) in enumerate(zip(chart.legend, (self._accent, RED), strict=True)):
            x, y = LEFT + WIDTH - 48 + 26 * place, self._y - 6
            self._block(x, y + 0.7, 3, 3, colour)
            self._paper.put(name, x + 4.5, y, 21, SMALL)
        columns = [(bar.label, [(bar.uploaded, self._accent), (bar.failed, RED)]) for bar in chart.bars]
        self._bar_chart(columns, chart.grid)

    def _table(self, table: ReportTable) -> None:
        if not table.shares:
            return
        paper, bar_width = self._paper, 16
        cells_x = LEFT + WIDTH - _CELL * len(table.headings)
        name_width = cells_x - LEFT - bar_width - 3
        headings = self._table_heading(table.title, table.headings, _CELL)
        for share in table.shares:
            height = max(paper.height_of(share.name, name_width, BODY, 3), BODY.height) + 2 * PAD
            self._make_room(height, headings)
            y, x, unit = self._y + PAD, cells_x - bar_width, bar_width / table.largest
            paper.put(share.name, LEFT, y, name_width, BODY, lines=3)
            self._block(x, y + 1.2, share.uploaded * unit, 2.6, self._accent)
            self._block(x + share.uploaded * unit, y + 1.2, share.failed * unit, 2.6, RED)
            self._cells(share.cells, _CELL, y, BODY)
            self._end_row(height)
        self._remark(table.more)

    def _trouble(self, trouble: ErrorSummary, most_clips: int) -> None:
        paper, width, bar_width = self._paper, WIDTH - 62, 38
        texts = [(trouble.cause, STRONG, 3), (trouble.advice, BODY, 3), (trouble.standing, SMALL, 1)]
        texts += [(f"• {title}", SMALL, 1) for title in trouble.failed_titles]
        height = sum(paper.height_of(text, width, style, lines) for text, style, lines in texts) + 3 * PAD
        self._make_room(height)
        y = self._y + PAD
        self._block(LEFT + width + 4, y + 1.2, bar_width * trouble.clips / most_clips, 2.6, RED)
        paper.put(trouble.clips_in_words, LEFT + WIDTH - _CELL, y, _CELL, STRONG, align="R")
        for text, style, lines in texts:
            y = paper.put(text, LEFT, y, width, style, lines=lines)
        self._end_row(height)

    def _entry(self, entry: ClipRow) -> None:
        paper, x, width, side = self._paper, LEFT + 27, 104, 45
        alarm = TextStyle(7.5, RED)
        texts = [(entry.title, BODY, 2), (entry.origin, SMALL, 1), (entry.problem, alarm, 2)]
        needed = sum(paper.height_of(text, width, style, lines) for text, style, lines in texts)
        height = max(needed, BODY.height + SMALL.height) + 2 * PAD
        self._make_room(height)
        top = y = self._y + PAD
        paper.put(entry.time, LEFT, top + 0.5, 26, SMALL)
        for text, style, lines in texts:
            y = paper.put(text, x, y, width, style, lines=lines)
        x = LEFT + WIDTH - side
        if entry.has_failed:
            paper.put(entry.status, x, top, side, TextStyle(9, RED, True), align="R")
        else:
            y = paper.put(entry.visibility or entry.status, x, top + 0.3, side, TextStyle(8), align="R")
            paper.put(entry.link, x, y + 0.3, side, TextStyle(7.5, self._accent), align="R", link=entry.link)
        self._end_row(height)
