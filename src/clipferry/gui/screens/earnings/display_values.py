"""Earnings as tables. Where YouTube's figures stand beside Shopee's, each column names its source."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from clipferry.features.earnings import statement
from clipferry.features.earnings.attribution import LinkedClip
from clipferry.features.earnings.model import CommissionTotals, Earnings, ranked
from clipferry.features.earnings.orders import OrderStatus, Sale
from clipferry.features.earnings.text import (
    UNKNOWN,
    days_in_words,
    money,
    percent,
    publish_hour,
    sums_in_words,
)
from clipferry.gui.common.display_values import TableCell, TableData
from clipferry.gui_yield import yielding
from clipferry.i18n.translator import Translator

_MOST_ORDERS_LISTED = 2000


class EarningsFigure(NamedTuple):
    name: str
    value: str


class RowDetails(NamedTuple):
    """What a row opens to."""

    title: str
    summary: str
    tables: dict[str, TableData]
    """By the name of its tab."""


def _products(earnings: Earnings, _: Translator) -> TableData:
    lines: list[tuple[TableCell, ...]] = []
    for row in yielding(earnings.products):
        product, rate = row.product, row.product.commission_rate
        shown_rate = TableCell(percent(rate), -1 if rate is None else rate)
        counts = _count(len(row.clips)), _count(row.totals.orders)
        amounts = _money(row.per_clip), _money(row.totals.commission)
        lines.append((_name(product.name, product.key), shown_rate, *counts, *amounts))
    # Short, so that the smallest window has room for the names.
    headings = (_("Rate"), _("Clips"), _("Orders"), _("Per clip"), _("Commission"))
    remark = _("Press a row to see its clips and orders.")
    if earnings.untraced.orders:
        remark += " " + _(
            "Another {amount} is traced to no product.", amount=money(earnings.untraced.commission)
        )
    return TableData((_("Product"), *headings), lines, remark)


def _clips(earnings: Earnings, _: Translator) -> TableData:
    return _clip_sheet(list(earnings.by_clip), earnings, _)


def _channels(earnings: Earnings, _: Translator) -> TableData:
    remark = _("A tracked link names its channel. Any other link does not.")
    return _sheet(_("Channel"), statement.channel_lines(earnings, _), remark, _)


def _sources(earnings: Earnings, _: Translator) -> TableData:
    remark = _("An order through the link page counts for its product, and for no clip.")
    return _sheet(_("Link followed"), statement.source_lines(earnings, _), remark, _)


def _templates(earnings: Earnings, _: Translator) -> TableData:
    remark = _("Only orders that are traced to a clip count here.")
    return _sheet(_("Template"), statement.template_lines(earnings, _), remark, _)


def _publish_hours(earnings: Earnings, _: Translator) -> TableData:
    lines: list[tuple[TableCell, ...]] = [
        (_name(publish_hour(hour, _)), _count(totals.orders), _money(totals.commission))
        for hour, totals in ranked(earnings.by_publish_hour)
    ]
    remark = _("Shopee orders in each hour of the day ({zone}).", zone=earnings.zone.key)
    return TableData((_("Publish hour"), _("Orders"), _("Commission")), lines, remark)


def _untraced(earnings: Earnings, _: Translator) -> TableData:
    groups = (
        (f"{name} · Sub_id {'-'.join(sub_ids)}" if sub_ids else name, totals)
        for (name, sub_ids), totals in ranked(earnings.untraced_by_item)
    )
    remark = _("These came through links that name none of your clips. Turn on tracked links under Products.")
    return _sheet(_("Item bought"), groups, remark, _)


TABLES = {
    "products": _products,
    "clips": _clips,
    "channels": _channels,
    "sources": _sources,
    "templates": _templates,
    "hours": _publish_hours,
    "untraced": _untraced,
}


def product_details(key: str, earnings: Earnings, _: Translator) -> RowDetails:
    row = next(row for row in earnings.products if row.product.key == key)
    clips = _clip_sheet(row.clips, earnings, _)
    if direct := row.totals.commission - sum(earnings.by_clip[clip].commission for clip in row.clips):
        remark = _("Another {amount} came through links that name no uploaded clip.", amount=money(direct))
        clips = clips._replace(remark=remark)
    tables = {_("By clip"): clips, _("Orders"): _orders(row.totals.sales, _)}
    return RowDetails(row.product.name, _summary(row.totals, earnings, _), tables)


def clip_details(task_id: str, earnings: Earnings, _: Translator) -> RowDetails:
    clip, totals = next(pair for pair in earnings.by_clip.items() if pair[0].task_id == task_id)
    orders = _orders(totals.sales, _)
    return RowDetails(clip.title, _summary(totals, earnings, _), {_("Orders"): orders})


def _summary(totals: CommissionTotals, earnings: Earnings, _: Translator) -> str:
    return f"{days_in_words(earnings.selection.days, _)} · {sums_in_words(totals.sums, _)}"


def _clip_sheet(clips: Sequence[LinkedClip], earnings: Earnings, _: Translator) -> TableData:
    has_several = len({clip.channel_id for clip in clips}) > 1
    lines: list[tuple[TableCell, ...]] = []
    for clip in yielding(sorted(clips, key=lambda clip: -earnings.by_clip[clip].commission)):
        title = (
            f"{earnings.attribution.channel_title(clip.channel_id)} · {clip.title}"
            if has_several
            else clip.title
        )
        totals, youtubes = earnings.by_clip[clip], clip.views[:2] if clip.views else (None, None)
        shopees = _count(totals.orders), _money(totals.commission)
        lines.append((_name(title, clip.task_id), *shopees, *map(_count, youtubes)))
    shopee = (f"{name}\nShopee" for name in (_("Orders"), _("Commission")))
    youtube = (f"{name}\nYouTube" for name in (_("Views"), _("Likes")))
    remark = _("Orders and commission come from your Shopee report, not from YouTube.")
    if times := [clip.views.fetched_at for clip in clips if clip.views]:
        remark += " " + _("Views and likes come from YouTube, as of {time}.", time=_.time(min(times)))
    return TableData((_("Clip"), *shopee, *youtube), lines, remark)


def _orders(sales: Sequence[Sale], _: Translator) -> TableData:
    def moment(sale: Sale) -> int:
        return int(sale.ordered_at.timestamp()) if sale.ordered_at else 0

    lines: list[tuple[TableCell, ...]] = []
    for sale in sorted(sales, key=moment, reverse=True)[:_MOST_ORDERS_LISTED]:
        time = TableCell(_.time(sale.ordered_at) if sale.ordered_at else UNKNOWN, moment(sale))
        status = _("Confirmed") if sale.status is OrderStatus.COMPLETED else _("Pending")
        lines.append((time, _name(sale.order_id), _name(sale.name), _name(status), _money(sale.commission)))
    headings = (_("Time"), _("Order number"), _("Item bought"), _("Status"), _("Commission"))
    remark = _("The latest {count} are listed.", count=len(lines)) if len(lines) < len(sales) else ""
    return TableData(headings, lines, remark, worded=3)


def _sheet(
    subject: str, groups: Iterable[tuple[str, CommissionTotals]], remark: str, _: Translator
) -> TableData:
    lines = [(_name(name), *_sums(totals)) for name, totals in yielding(groups)]
    return TableData((subject, _("Orders"), _("Confirmed"), _("Pending"), _("Commission")), lines, remark)


def _sums(totals: CommissionTotals) -> list[TableCell]:
    return [_count(totals.orders), *map(_money, (totals.confirmed, totals.pending, totals.commission))]


def _name(text: str, opens: str = "") -> TableCell:
    return TableCell(text, text.casefold(), opens)


def _money(amount: Decimal | None) -> TableCell:
    return TableCell(UNKNOWN, -1) if amount is None else TableCell(money(amount), amount)


def _count(count: int | None) -> TableCell:
    return TableCell(UNKNOWN, -1) if count is None else TableCell(f"{count:,}", count)
