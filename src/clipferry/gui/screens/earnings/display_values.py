"""Earnings as tables. Each column of figures names its source."""

from collections.abc import Iterable

from clipferry.features.earnings.model import CommissionTotals, Earnings
from clipferry.features.earnings.orders import Views
from clipferry.features.earnings.text import money, publish_hour, template_name
from clipferry.gui.common.display_values import TableCell, TableData
from clipferry.i18n.translator import Translator

_UNKNOWN = "–"


def _clips(earnings: Earnings, _: Translator) -> TableData:
    ranked = sorted(earnings.by_clip.items(), key=lambda pair: -pair[1].commission)
    lines = [(_name(clip.title), *_shopee(takings), *_youtube(clip.views)) for clip, takings in ranked]
    headings = (*_headings(_("Clip"), _), *(f"{name}\nYouTube" for name in (_("Views"), _("Likes"))))
    remark = _("Orders and commission come from your Shopee report, not from YouTube.")
    if times := [clip.views.fetched_at for clip in earnings.by_clip if clip.views]:
        remark += " " + _("Views and likes come from YouTube, as of {time}.", time=_.time(min(times)))
    return TableData(headings, lines, remark)


def _products(earnings: Earnings, _: Translator) -> TableData:
    remark = _(
        "{amount} of this is traced only by the product's code or the item bought, and so to no clip.",
        amount=money(earnings.without_clip.commission),
    )
    groups = ((_name(product.name), takings) for product, takings in earnings.by_product.items())
    return _sheet(_("Product"), groups, remark if earnings.without_clip.orders else "", _)


def _templates(earnings: Earnings, _: Translator) -> TableData:
    groups = ((_name(template_name(label, _)), takings) for label, takings in earnings.by_template.items())
    return _sheet(_("Template"), groups, _("Only orders that are traced to a clip count here."), _)


def _publish_hours(earnings: Earnings, _: Translator) -> TableData:
    groups = ((_name(publish_hour(hour, _)), takings) for hour, takings in earnings.by_publish_hour.items())
    return _sheet(_("Publish hour"), groups, _("Only orders that are traced to a clip count here."), _)


def _untraced(earnings: Earnings, _: Translator) -> TableData:
    groups = (
        (_name(f"{name} · Sub_id {'-'.join(sub_ids)}" if sub_ids else name), takings)
        for (name, sub_ids), takings in earnings.untraced_by_item.items()
    )
    remark = _(
        "These came through links that name none of your clips. To trace new clips, enter your "
        "affiliate id in Settings, and give products their plain Shopee links."
    )
    return _sheet(_("Item bought"), groups, remark, _)


TABLES = {
    "clips": _clips,
    "products": _products,
    "templates": _templates,
    "publish_hours": _publish_hours,
    "untraced": _untraced,
}


def _sheet(
    subject: str, groups: Iterable[tuple[TableCell, CommissionTotals]], remark: str, _: Translator
) -> TableData:
    ranked = sorted(groups, key=lambda pair: -pair[1].commission)
    return TableData(_headings(subject, _), [(name, *_shopee(takings)) for name, takings in ranked], remark)


def _headings(subject: str, _: Translator) -> tuple[str, ...]:
    return subject, *(f"{name}\nShopee" for name in (_("Orders"), _("Confirmed"), _("Pending")))


def _name(text: str) -> TableCell:
    return TableCell(text, text.casefold())


def _shopee(takings: CommissionTotals) -> list[TableCell]:
    amounts = (takings.confirmed, takings.pending)
    return [_count(takings.orders), *(TableCell(money(amount), amount) for amount in amounts)]


def _youtube(views: Views | None) -> list[TableCell]:
    return [_count(views.views if views else None), _count(views.likes if views else None)]


def _count(count: int | None) -> TableCell:
    return TableCell(_UNKNOWN, -1) if count is None else TableCell(f"{count:,}", count)
