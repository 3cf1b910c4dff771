"""What the window and the command line both say of earnings."""

from decimal import Decimal

from clipferry.domain.scheduling.day_range import DayRange
from clipferry.domain.text.dates import day_and_month, day_in_words, month_and_year
from clipferry.domain.text.sub_ids import Source
from clipferry.features.earnings.advice import ORDERS_FOR_ADVICE
from clipferry.features.earnings.commands import OrdersImported
from clipferry.features.earnings.model import baht
from clipferry.features.earnings.orders import Commission
from clipferry.i18n.translator import Translator

UNKNOWN = "–"


def money(amount: Decimal) -> str:
    return f"฿{baht(amount):,}"


def sums_in_words(total: Commission, _: Translator) -> str:
    return _(
        "Commission: {total} · Confirmed: {confirmed} · Pending: {pending} · Orders: {orders}",
        total=money(total.commission),
        confirmed=money(total.confirmed),
        pending=money(total.pending),
        orders=total.orders,
    )


def percent(rate: Decimal | None) -> str:
    return UNKNOWN if rate is None else f"{rate.normalize():f}%"


def days_in_words(days: DayRange | None, _: Translator) -> str:
    if days is None:
        return _("All time")
    if days.month:
        return month_and_year(days.first, _.language)
    first, last = (day_in_words(day, _.language) for day in days)
    if days.first.year == days.last.year:
        is_one_month = days.first.month == days.last.month
        first = str(days.first.day) if is_one_month else day_and_month(days.first, _.language)
    return last if days.first == days.last else f"{first} – {last}"


def source_name(source: Source | None, _: Translator) -> str:
    names = {
        Source.DESCRIPTION: _("A clip's description"),
        Source.LINK_PAGE: _("The link page"),
        Source.TEST: _("A test link"),
    }
    return names[source] if source else _("Other links")


def undated(count: int, _: Translator) -> str:
    return _("Orders with no readable time, which count only for all time: {count}", count=count)


def too_few_traced(count: int, _: Translator) -> str:
    return _(
        "Too few orders to say: {count} of the {needed} that must be traced to your products.",
        count=count,
        needed=ORDERS_FOR_ADVICE,
    )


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
