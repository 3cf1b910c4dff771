"""`earnings` and `earnings import`."""

from datetime import date
from typing import Any

from clipferry.cli import shapes
from clipferry.cli.console import Console, Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import Refusal, has_error
from clipferry.domain.scheduling.day_range import DayRange
from clipferry.features.earnings import statement
from clipferry.features.earnings.advice import Advice, advise
from clipferry.features.earnings.commands import ImportOrders
from clipferry.features.earnings.model import CommissionTotals, Earnings, ProductEarnings, baht, ranked
from clipferry.features.earnings.orders import Commission
from clipferry.features.earnings.problems import DAYS_REVERSED
from clipferry.features.earnings.service import EarningsService
from clipferry.features.earnings.text import (
    days_in_words,
    hours,
    imported,
    money,
    publish_hour,
    sums_in_words,
    too_few_traced,
    undated,
)
from clipferry.i18n.translator import Translator

_ADVICE_SHOWN = 5


def import_report(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    result = call.do(ImportOrders(file=call.arguments.file.absolute()))
    problems = result.problems
    console.problems(problems)
    for line in filter(None, imported(result, _)):
        console.say(line)
    total = call.app.service(EarningsService).total() or Commission()
    console.say(sums_in_words(total, _))
    shown = [shapes.problem(problem, _) for problem in problems]
    console.answer(result.model_dump() | {"total": float(baht(total.commission)), "problems": shown})
    return Exit.NEEDS_ATTENTION if has_error(problems) else Exit.DONE


def earnings(call: Invocation) -> None:
    console, _, arguments = call.console, call.console.words, call.arguments
    service = call.app.service(EarningsService)
    summary = service.summary(_days(arguments.first_day, arguments.last_day, service), arguments.channel)
    if file := arguments.out:
        service.export(summary, file)
    if console.wants_json:
        console.answer(_document(summary) | {"file": file and str(file)})
    elif summary.stored.exist:
        _tell(console, summary)
    else:
        how = _("In Shopee Affiliate, open the Conversion Report, choose the days, and export it.")
        console.say(f"{how} (clipferry earnings import FILE)")
    if file:
        console.say(_("The report is saved as {file}.", file=str(file)))


def sums(total: Commission | CommissionTotals) -> dict[str, float]:
    amounts = {"commission": total.commission, "confirmed": total.confirmed, "pending": total.pending}
    return {"orders": total.orders} | {name: float(baht(amount)) for name, amount in amounts.items()}


def _days(first: date | None, last: date | None, service: EarningsService) -> DayRange | None:
    """An end that is not given takes in every order on that side."""
    if first and last:
        if first > last:
            raise Refusal(DAYS_REVERSED(first=first.isoformat(), last=last.isoformat()))
        return DayRange(first, last)
    known = service.stored().days or ()
    if first:
        return DayRange(first, max([first, service.today(), *known]))
    return DayRange(min([last, *known]), last) if last else None


def _tell(console: Console, summary: Earnings) -> None:
    _, days = console.words, summary.selection.days
    console.say(f"{days_in_words(days, _)} · {statement.scope_of(summary, _)}")
    console.say(sums_in_words(summary.total, _))
    if days:
        console.say(" ".join(statement.comparison(summary.period, _)).strip())
    if days and summary.stored.undated:
        console.say(undated(summary.stored.undated, _))
    _say_list(console, _("By product"), [(_with_clips(row, _), row.totals) for row in summary.products])
    _say_list(console, _("By clip"), statement.clip_lines(summary))
    if any(summary.by_channel):
        _say_list(console, _("By channel"), statement.channel_lines(summary, _))
    if any(summary.by_source):
        _say_list(console, _("By link followed"), statement.source_lines(summary, _))
    _say_list(console, _("By template"), statement.template_lines(summary, _))
    by_hour = [(publish_hour(hour, _), totals) for hour, totals in ranked(summary.by_publish_hour)]
    _say_list(console, _("By publish hour"), by_hour)
    if summary.untraced.orders:
        console.say("\n" + _("Not traced") + ": " + money(summary.untraced.commission))
    if summary.best_hours:
        console.say("\n" + _("Your buyers order most at {hours}", hours=hours(summary.best_hours)))
    titles = (_("Film more of these"), _("Clips, but no orders"), _("Buyers chose these"))
    advice = advise(summary)
    for title, names in zip(titles, _advised(advice).values(), strict=True):
        if names:
            console.say("\n  ".join([f"\n{title}", *names]))
    if advice.film_more is None:
        console.say(f"\n{titles[0]}\n  {too_few_traced(advice.traced_orders, _)}")


def _with_clips(row: ProductEarnings, _: Translator) -> str:
    if row.per_clip is None:
        return row.product.name
    clips = _.plural("{count} clip", "{count} clips", len(row.clips))
    return " · ".join((row.product.name, clips, _("{amount} a clip", amount=money(row.per_clip))))


def _say_list(console: Console, heading: str, lines: list[tuple[str, CommissionTotals]]) -> None:
    if lines:
        console.say(f"\n{heading}")
    for name, takings in lines:
        orders = console.words.plural("{count} order", "{count} orders", takings.orders)
        pending = f" · {console.words('Pending')}: {money(takings.pending)}" if takings.pending else ""
        console.say(f"{money(takings.commission):>14}  {name} ({orders}{pending})")


def _advised(advice: Advice) -> dict[str, list[str] | None]:
    def names(rows: list[ProductEarnings] | None) -> list[str] | None:
        return None if rows is None else [row.product.name for row in rows[:_ADVICE_SHOWN]]

    wanted = None if advice.wanted is None else [item.name for item in advice.wanted[:_ADVICE_SHOWN]]
    return {"film_more": names(advice.film_more), "no_orders": names(advice.no_orders), "wanted": wanted}


def _document(summary: Earnings) -> dict[str, Any]:
    total, before = sums(summary.total), summary.period.before
    return {
        "total": total.pop("commission"),
        **total,
        **_ends(summary.selection.days),
        "before": before and _ends(before.days) | sums(before.total),
        "trend": [_ends(days) | sums(t) for days, t in summary.period.trend],
        "products": [_product(row) for row in summary.products],
        "by_product": [{"product": p.name, **sums(t)} for p, t in ranked(summary.by_product)],
        "by_clip": [
            {"task_id": clip.task_id, "title": clip.title, **sums(t)} for clip, t in ranked(summary.by_clip)
        ],
        "by_channel": [
            {"channel_id": channel_id, "title": summary.attribution.channel_title(channel_id), **sums(t)}
            for channel_id, t in ranked(summary.by_channel)
            if channel_id
        ],
        "by_source": [{"source": source, **sums(t)} for source, t in ranked(summary.by_source)],
        "by_template": [{"template": name, **sums(t)} for name, t in ranked(summary.by_template)],
        "by_publish_hour": [{"hour": hour, **sums(t)} for hour, t in ranked(summary.by_publish_hour)],
        "unattributed": float(baht(summary.untraced.commission)),
        "undated_orders": summary.stored.undated,
        "best_hours": summary.best_hours,
        "advice": _advised(advise(summary)),
    }


def _ends(days: DayRange | None) -> dict[str, Any]:
    return {"from": days and days.first.isoformat(), "to": days and days.last.isoformat()}


def _product(row: ProductEarnings) -> dict[str, Any]:
    rate = row.product.commission_rate
    return {
        "product": row.product.name,
        "clips": len(row.clips),
        "commission_per_clip": None if row.per_clip is None else float(baht(row.per_clip)),
        "commission_rate": None if rate is None else float(rate),
        **sums(row.totals),
    }
