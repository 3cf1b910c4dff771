"""A report as a column of cards."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QVBoxLayout

from clipferry.gui.common.theme import GAP, PAD, TIGHT, Look
from clipferry.gui.common.widgets.bar_chart import BarChart, Meter
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, empty_state, row, rule
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.reports.reports_viewmodel import (
    Chart,
    Digest,
    ErrorSummary,
    ReportFigure,
    ReportsViewModel,
    ReportTable,
    bars_of,
    short_name,
)

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CELL_WIDTH, _BETWEEN = 100, GAP + TIGHT


def cards_of(look: Look, model: ReportsViewModel, digest: Digest) -> QVBoxLayout:
    _ = look.words
    if digest.nothing:
        lesson = _("Once clips are uploaded, their results show here. The arrows lead to earlier periods.")
        if not model.may_edit:
            return empty_state(look, "chart-box-outline", digest.nothing, lesson)
        upload = Button(look, _("Go to Upload"), model.go_to_upload, "cloud-upload-outline", "main")
        return empty_state(look, "chart-box-outline", digest.nothing, lesson, upload)
    return column(
        _figures(digest.figures),
        *([_figures(digest.earnings)] if digest.earnings else []),
        _chart(look, digest.chart),
        *([_troubles(look, model, digest)] if digest.troubles else []),
        *(_table(look, model, table) for table in digest.tables if table.shares),
        STRETCH,
        gap=_BETWEEN,
    )


def _figures(figures: list[ReportFigure]) -> QHBoxLayout:
    line = row(gap=_BETWEEN)
    for name, value, remark in figures:
        texts = (Text(name, "name"), Text(value, "title"), Text(remark, "small"))
        line.addWidget(card(*texts, STRETCH, gap=0, margin=_BETWEEN), 1)
    return line


def _chart(look: Look, chart: Chart) -> QFrame:
    legend = (
        row(Meter(look, 1 - failed, failed, 1, 12), Text(name, "small", wraps=False), gap=6)
        for failed, name in enumerate(chart.legend)
    )
    heading = row(Text(chart.title, "heading", wraps=False), STRETCH, *legend, gap=PAD)
    bars = BarChart(look, chart.title)
    bars.setFixedHeight(190)
    bars.show_bars(bars_of(chart), chart.grid)
    return card(heading, bars, gap=0)


def _troubles(look: Look, model: ReportsViewModel, digest: Digest) -> QFrame:
    _ = look.words
    heading = row(Text(digest.troubles_title, "heading", wraps=False), STRETCH)
    if model.may_edit and any(trouble.standing for trouble in digest.troubles):
        heading.addWidget(Button(look, _("Mend them in the queue"), model.go_to_queue, "wrench-outline"))
    most_clips = digest.troubles[0].clips
    parts = (part for each in digest.troubles for part in (rule(), _trouble(look, each, most_clips)))
    return card(heading, *parts)


def _trouble(look: Look, trouble: ErrorSummary, most_clips: int) -> QVBoxLayout:
    cause = Text(trouble.cause, "strong")
    count = _cell(trouble.clips_in_words, "strong")
    top = row(cause, Meter(look, 0, trouble.clips, most_clips, 240), count, gap=PAD, grow=cause)
    lines = column(top, Text(trouble.advice, "detail"), gap=0)
    if trouble.standing:
        standing = Text(trouble.standing, "detail")
        standing.setProperty("tone", "error")
        lines.addWidget(standing)
    for title in trouble.failed_titles:
        lines.addWidget(Text(f"• {title}", "small"))
    return lines


def _table(look: Look, model: ReportsViewModel, table: ReportTable) -> QFrame:
    _, grid = look.words, QGridLayout()
    grid.setHorizontalSpacing(GAP)
    grid.setVerticalSpacing(6)
    grid.setColumnStretch(0, 1)
    grid.addWidget(Text(table.title, "heading"), 0, 0, 1, 2)
    for place, heading in enumerate(table.headings, 2):
        grid.addWidget(_cell(heading, "small"), 0, place)
    for number, share in enumerate(table.shares, 1):
        grid.addWidget(rule(), 2 * number - 1, 0, 1, 2 + len(table.headings))
        grid.addWidget(Text(short_name(share.name)), 2 * number, 0)
        grid.addWidget(Meter(look, share.uploaded, share.failed, table.largest, 130), 2 * number, 1)
        for place, text in enumerate(share.cells, 2):
            grid.addWidget(_cell(text), 2 * number, place)
    if not table.more:
        return card(grid)
    if model.can_show_more:
        return card(grid, row(Button(look, _("Show more"), model.show_more, role="quiet"), STRETCH))
    return card(grid, Text(table.more, "small"))


def _cell(text: str, role: str = "") -> Text:
    cell = Text(text, role, wraps=False)
    cell.setAlignment(_RIGHT)
    cell.setFixedWidth(_CELL_WIDTH)
    return cell
