"""`earnings` and `earnings import`."""

from collections.abc import Mapping
from typing import Any, TypeVar

from clipferry.cli import shapes
from clipferry.cli.console import Console, Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import has_error
from clipferry.features.earnings.commands import ImportOrders
from clipferry.features.earnings.model import CommissionTotals, Earnings, baht
from clipferry.features.earnings.service import EarningsService
from clipferry.features.earnings.text import hours, imported, money, publish_hour, template_name

K = TypeVar("K")


def import_report(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    result = call.do(ImportOrders(file=call.arguments.file.absolute()))
    problems = result.problems
    console.problems(problems)
    for line in filter(None, imported(result, _)):
        console.say(line)
    summary = call.app.service(EarningsService).summary()
    _say_total(console, summary)
    shown = [shapes.problem(problem, _) for problem in problems]
    console.answer(result.model_dump() | {"total": float(baht(summary.total.commission)), "problems": shown})
    return Exit.NEEDS_ATTENTION if has_error(problems) else Exit.DONE


def earnings(call: Invocation) -> None:
    console, _, summary = call.console, call.console.words, call.app.service(EarningsService).summary()
    if console.wants_json:
        console.answer(_document(summary))
    elif summary.has_orders:
        _say_total(console, summary)
        _say_list(console, _("By product"), [(p.name, t) for p, t in _ranked(summary.by_product)])
        _say_list(console, _("By clip"), [(clip.title, t) for clip, t in _ranked(summary.by_clip)])
        by_template, by_hour = _ranked(summary.by_template), _ranked(summary.by_publish_hour)
        _say_list(console, _("By template"), [(template_name(name, _), t) for name, t in by_template])
        _say_list(console, _("By publish hour"), [(publish_hour(hour, _), t) for hour, t in by_hour])
        if summary.untraced.orders:
            console.say("\n" + _("Not traced") + ": " + money(summary.untraced.commission))
        if summary.best_hours:
            console.say("\n" + _("Your buyers order most at {hours}", hours=hours(summary.best_hours)))
    else:
        how = _("In Shopee Affiliate, open the Conversion Report, choose the days, and export it.")
        console.say(f"{how} (clipferry earnings import FILE)")


def _say_total(console: Console, summary: Earnings) -> None:
    _, total = console.words, summary.total
    console.say(
        _(
            "Commission: {total} · Confirmed: {confirmed} · Pending: {pending} · Orders: {orders}",
            total=money(total.commission),
            confirmed=money(total.confirmed),
            pending=money(total.pending),
            orders=total.orders,
        )
    )


def _say_list(console: Console, heading: str, lines: list[tuple[str, CommissionTotals]]) -> None:
    if lines:
        console.say(f"\n{heading}")
    for name, takings in lines:
        orders = console.words.plural("{count} order", "{count} orders", takings.orders)
        pending = f" · {console.words('Pending')}: {money(takings.pending)}" if takings.pending else ""
        console.say(f"{money(takings.commission):>14}  {name} ({orders}{pending})")


def _ranked(groups: Mapping[K, CommissionTotals]) -> list[tuple[K, CommissionTotals]]:
    return sorted((pair for pair in groups.items() if pair[1].orders), key=lambda pair: -pair[1].commission)


def _document(summary: Earnings) -> dict[str, Any]:
    total = _figures(summary.total)
    return {
        "total": total.pop("commission"),
        **total,
        "by_product": [{"product": p.name, **_figures(t)} for p, t in _ranked(summary.by_product)],
        "by_clip": [
            {"task_id": clip.task_id, "title": clip.title, **_figures(t)}
            for clip, t in _ranked(summary.by_clip)
        ],
        "by_template": [{"template": name, **_figures(t)} for name, t in _ranked(summary.by_template)],
        "by_publish_hour": [{"hour": hour, **_figures(t)} for hour, t in _ranked(summary.by_publish_hour)],
        "unattributed": float(baht(summary.untraced.commission)),
        "best_hours": summary.best_hours,
    }


def _figures(takings: CommissionTotals) -> dict[str, float]:
    amounts = {"commission": takings.commission, "confirmed": takings.confirmed, "pending": takings.pending}
    return {"orders": takings.orders} | {name: float(baht(amount)) for name, amount in amounts.items()}
