"""What the window and the command line both say of earnings."""

from decimal import Decimal

from clipferry.app.words import Words
from clipferry.domain.earnings import baht
from clipferry.messages.responses import Result


def money(amount: Decimal) -> str:
    return f"฿{baht(amount):,}"


def hours(chosen: list[int]) -> str:
    return ", ".join(f"{hour:02}:00" for hour in chosen)


def imported(result: Result, _: Words) -> tuple[str, str]:
    """What an import did, and a remark that may be empty."""
    counts = {effect: result[effect] for effect in ("new", "updated", "unchanged")}
    remark = _("Orders that keep their status from a newer report: {count}", count=result["outdated"])
    text = _("New orders: {new} · Updated: {updated} · Unchanged: {unchanged}", **counts)
    return text, remark if result["outdated"] else ""
