"""Lays earnings out for a client: figures and the trend first, then a table for each way to add them up."""

from collections.abc import Sequence
from datetime import datetime

from clipferry.features.earnings import statement
from clipferry.features.earnings.model import CommissionTotals, Earnings
from clipferry.features.earnings.text import UNKNOWN, days_in_words, money, percent
from clipferry.i18n.translator import Translator
from clipferry.media.pdf_document import LEFT, WIDTH
from clipferry.media.pdf_layout import BODY, PAD, PdfLayout

_MOST_PRODUCTS, _MOST_LINES = 1000, 30
_CELL, _HEADING, _ROWS_KEPT_TOGETHER = 23, 17, 5
_Row = tuple[str, Sequence[str]]


def to_pdf(earnings: Earnings, _: Translator, now: datetime) -> bytes:
    title, period = _("Shopee commission report"), days_in_words(earnings.period.days, _)
    layout = _Layout(title, period, statement.scope_of(earnings, _), _, now)
    layout.draw(earnings, _)
    return layout.output()


class _Layout(PdfLayout):
    def draw(self, earnings: Earnings, _: Translator) -> None:
        total = earnings.total
        change, measured_from = statement.comparison(earnings.period, _)
        self._figures(
            [
                (_("Total commission"), money(total.commission), _("confirmed and pending")),
                (_("Confirmed"), money(total.confirmed), _("completed orders")),
                (_("Pending"), money(total.pending), _("may still be cancelled")),
                (_("Orders"), f"{total.orders:,}", _("without cancelled and unpaid")),
            ]
        )
        self._remark(f"{change} {measured_from}".strip(), BODY)
        if total.orders and (trend := statement.trend_of(earnings.period, _)).bars:
            self._trend(trend)
        self._products(earnings, _)
        tables = (
            (_("By channel"), statement.channel_lines(earnings, _)),
            (_("By link followed"), statement.source_lines(earnings, _)),
            (_("By clip"), statement.clip_lines(earnings)),
            (_("By template"), statement.template_lines(earnings, _)),
        )
        headings = (_("Orders"), _("Confirmed"), _("Pending"), _("Commission"))
        for title, lines in tables:
            self._table(title, headings, [(name, _sums(totals)) for name, totals in lines], _MOST_LINES, _)
        self._y += 4
        self._remark(_("Orders and commission come from your Shopee report, not from YouTube."))

    def _trend(self, trend: statement.Trend) -> None:
        self._chart_heading(trend.title)
        columns = [(bar.label, [(bar.height, self._accent)]) for bar in trend.bars]
        self._bar_chart(columns, trend.grid)

    def _products(self, earnings: Earnings, _: Translator) -> None:
        rows: list[_Row] = []
        for row in earnings.products:
            per_clip = UNKNOWN if row.per_clip is None else money(row.per_clip)
            rate, totals = percent(row.product.commission_rate), row.totals
            cells = rate, f"{len(row.clips):,}", f"{totals.orders:,}", per_clip, money(totals.commission)
            rows.append((row.product.name, cells))
        headings = (_("Commission rate"), _("Clips uploaded"), _("Orders"), _("Per clip"), _("Commission"))
        self._table(_("By product"), headings, rows, _MOST_PRODUCTS, _)
        if earnings.untraced.orders:
            amount = money(earnings.untraced.commission)
            self._remark(_("Another {amount} is traced to no product.", amount=amount))

    def _table(self, title: str, headings: Sequence[str], rows: list[_Row], most: int, _: Translator) -> None:
        if not rows:
            return
        name_width = WIDTH - _CELL * len(headings) - 3
        # A short table is not split between two pages.
        self._make_room(_HEADING + min(len(rows), _ROWS_KEPT_TOGETHER) * (BODY.height + 2 * PAD))
        repeat_headings = self._table_heading(title, headings, _CELL)
        for name, cells in rows[:most]:
            height = max(self._paper.height_of(name, name_width, BODY, 3), BODY.height) + 2 * PAD
            self._make_room(height, repeat_headings)
            self._paper.put(name, LEFT, self._y + PAD, name_width, BODY, lines=3)
            self._cells(cells, _CELL, self._y + PAD, BODY)
            self._end_row(height)
        if len(rows) > most:
            self._remark(_("And {count} more. The CSV file has them all.", count=len(rows) - most))


def _sums(totals: CommissionTotals) -> tuple[str, ...]:
    return f"{totals.orders:,}", *map(money, (totals.confirmed, totals.pending, totals.commission))
