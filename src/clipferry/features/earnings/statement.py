"""Earnings in the user's words, as the screen, the CSV file and the PDF share them."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from clipferry.domain.chart_axis import axis_ticks
from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.scheduling.period import Unit
from clipferry.domain.text.dates import day_in_words
from clipferry.domain.text.spreadsheet import Cell
from clipferry.features.earnings.model import CommissionTotals, Earnings, PeriodTotals, baht, ranked
from clipferry.features.earnings.orders import Commission
from clipferry.features.earnings.text import days_in_words, money, source_name, template_name
from clipferry.i18n.translator import Translator

Lines = list[tuple[str, CommissionTotals]]


class TrendBar(NamedTuple):
    label: str
    name: str
    commission: Decimal

    @property
    def height(self) -> int:
        return max(0, round(self.commission))


class Trend(NamedTuple):
    title: str
    bars: list[TrendBar]

    @property
    def grid(self) -> range:
        return axis_ticks(max((bar.height for bar in self.bars), default=0))


def trend_of(period: PeriodTotals, _: Translator) -> Trend:
    unit = period.days.unit if period.days else Unit.DAY
    titles = {
        Unit.DAY: _("Commission each day (฿)"),
        Unit.WEEK: _("Commission each week (฿)"),
        Unit.MONTH: _("Commission each month (฿)"),
    }
    bars = [
        TrendBar(_label(days, unit, _), days_in_words(days, _), totals.commission)
        for days, totals in period.trend
    ]
    return Trend(titles[unit], bars)


def _label(days: DayRange, unit: Unit, _: Translator) -> str:
    day, month, year = day_in_words(days.first, _.language).split()
    return {Unit.DAY: day, Unit.WEEK: f"{day} {month}", Unit.MONTH: f"{month} {year}"}[unit]


def comparison(period: PeriodTotals, _: Translator) -> tuple[str, str]:
    """The change in percent, and what it is measured from. Either may be empty."""
    if (before := period.before) is None:
        return "", ""
    days, known = days_in_words(before.days, _), period.stored.days
    if (change := period.change) is None:
        return "", _("No commission to compare with in {days}", days=days)
    measured_from = _("from {amount} in {days}", amount=money(before.total.commission), days=days)
    # Or a report that begins late in that period would pass for growth.
    if known and known.first > before.days.first:
        begin = _("the imported orders begin on {day}", day=day_in_words(known.first, _.language))
        measured_from += f" ({begin})"
    return f"{change:+,.0%}", measured_from


def scope_of(earnings: Earnings, _: Translator) -> str:
    channel_id = earnings.selection.channel_id
    scope = earnings.attribution.channel_title(channel_id) if channel_id else _("All channels")
    return " · ".join((scope, _("Sample orders"))) if earnings.stored.are_samples else scope


def clip_lines(earnings: Earnings) -> Lines:
    return [(clip.title, totals) for clip, totals in ranked(earnings.by_clip)]


def channel_lines(earnings: Earnings, _: Translator) -> Lines:
    unnamed = _("The link named no channel")
    return [
        (earnings.attribution.channel_title(channel_id) if channel_id else unnamed, totals)
        for channel_id, totals in ranked(earnings.by_channel)
    ]


def source_lines(earnings: Earnings, _: Translator) -> Lines:
    return [(source_name(source, _), totals) for source, totals in ranked(earnings.by_source)]


def template_lines(earnings: Earnings, _: Translator) -> Lines:
    return [(template_name(label, _), totals) for label, totals in ranked(earnings.by_template)]


def spreadsheet_rows(earnings: Earnings, _: Translator) -> Iterator[list[Cell]]:
    """One table for Excel to filter, whose first column says what each row adds up."""
    days = earnings.period.days

    def line(
        kind: str, name: str, sums: Commission | CommissionTotals, days: DayRange | None, *more: Cell
    ) -> list[Cell]:
        amounts = map(_number, (sums.commission, sums.confirmed, sums.pending))
        ends = (days.first.isoformat(), days.last.isoformat()) if days else (None, None)
        return [kind, name, *ends, sums.orders, *amounts, *(more or (None, None, None))]

    yield [
        *(_("Sum of"), _("Name"), _("First day"), _("Last day"), _("Orders")),
        *(f"{name} (฿)" for name in (_("Commission"), _("Confirmed"), _("Pending"))),
        *(_("Clips uploaded"), _("Per clip") + " (฿)", _("Commission rate") + " (%)"),
    ]
    yield line(_("Total commission"), scope_of(earnings, _), earnings.total, days)
    for row in earnings.products:
        rate = row.product.commission_rate
        more = len(row.clips), _number(row.per_clip), None if rate is None else float(rate)
        yield line(_("Product"), row.product.name, row.totals, days, *more)
    kinds = (
        (_("Not traced"), [(_("Not traced"), earnings.untraced)]),
        (_("Clip"), clip_lines(earnings)),
        (_("Channel"), channel_lines(earnings, _)),
        (_("Link followed"), source_lines(earnings, _)),
        (_("Template"), template_lines(earnings, _)),
    )
    for kind, lines in kinds:
        yield from (line(kind, name, totals, days) for name, totals in lines)
    for part, totals in earnings.period.trend:
        yield line(_("Part of the period"), days_in_words(part, _), totals, part)


def _number(amount: Decimal | None) -> float | None:
    return None if amount is None else float(baht(amount))
