"""What the window and the command line both say of earnings."""

from decimal import Decimal

from clipferry.features.earnings.commands import OrdersImported
from clipferry.features.earnings.model import baht
from clipferry.i18n.translator import Translator


def money(amount: Decimal) -> str:
    return f"฿{baht(amount):,}"


def hours(chosen: list[int]) -> str:
    return ", ".join(f"{hour:02}:00" for hour in chosen)


def template_name(label: str | None, _: Translator) -> str:
    return label or _("Own text, or an unknown template")


def publish_hour(hour: int | None, _: Translator) -> str:
    return _("No publish time") if hour is None else f"{hour:02}:00–{hour:02}:59"


def imported(result: OrdersImported, _: Translator) -> tuple[str, str]:
    """What an import did, and a remark that may be empty."""
    counts = {"new": result.new, "updated": result.updated, "unchanged": result.unchanged}
    not_counted = _("Cancelled or unpaid, and so not counted: {count}", count=result.not_counted)
    outdated = _("Orders that keep their status from a newer report: {count}", count=result.outdated)
    remarks = ((result.not_counted, not_counted), (result.outdated, outdated))
    text = _("New orders: {new} · Updated: {updated} · Unchanged: {unchanged}", **counts)
    return text, " · ".join(remark for count, remark in remarks if count)
