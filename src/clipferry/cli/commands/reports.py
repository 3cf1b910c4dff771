"""`report`."""

from clipferry.cli import shapes
from clipferry.cli.commands.earnings import sums
from clipferry.cli.console import Console
from clipferry.cli.invocation import Invocation
from clipferry.cli.shapes import Json
from clipferry.domain.scheduling.period import Period, Unit
from clipferry.features.earnings.model import baht
from clipferry.features.reports.digest import Digest
from clipferry.features.reports.model import ClipOutcome, ErrorKind, Report, UploadTotals
from clipferry.features.reports.service import ReportsService
from clipferry.features.reports.text import error_summary_of

_PRODUCTS_SHOWN = 20


def report(call: Invocation) -> None:
    console, _, arguments = call.console, call.console.words, call.arguments
    reports, period = call.app.service(ReportsService), period_of(call)
    file = arguments.out and arguments.out.absolute()
    if file:
        reports.export(period, arguments.channel, file)
    found = reports.read(period, arguments.channel, 0 if file and not console.wants_json else None)
    if console.wants_json:
        console.answer(_shape(found, call) | {"file": file and str(file)})
    else:
        _tell(reports.digest(found, _PRODUCTS_SHOWN), console)
    if file:
        console.say(_("The report is saved as {file}.", file=str(file)))


def period_of(call: Invocation) -> Period:
    return call.app.service(ReportsService).current(Unit(call.arguments.period)).turned(-call.arguments.back)


def _tell(digest: Digest, console: Console) -> None:
    lines = [f"{digest.title} · {digest.period} · {digest.scope}"]
    if digest.nothing:
        lines.append(digest.nothing)
    else:
        lines += [f"  {name}: {value} ({remark})" for name, value, remark in digest.figures + digest.earnings]
    for table in (table for table in digest.tables if table.shares):
        lines += ["", table.title]
        for share in table.shares:
            cells = (f"{heading}: {cell}" for heading, cell in zip(table.headings, share.cells, strict=True))
            lines += [f"  {share.name}", f"    {' · '.join(cells)}"]
        lines += [f"  {table.more}"] if table.more else []
    lines += ["", digest.troubles_title] if digest.troubles else []
    for trouble in digest.troubles:
        lines.append(
            f"  {trouble.clips_in_words}: {trouble.cause} {trouble.advice} {trouble.standing}".rstrip()
        )
        lines += [f"    {title}" for title in trouble.failed_titles]
    lines += ["", digest.entries_title] if digest.entries else []
    for entry in digest.entries:
        parts = (entry.time, entry.status, entry.title, entry.link, entry.problem)
        lines.append("  " + " · ".join(filter(None, parts)))
    console.say("\n".join(lines))


def _shape(found: Report, call: Invocation) -> Json:
    start, end = found.period.span(call.settings.zone)
    return {
        "period": found.period.unit,
        "start": shapes.time(start),
        "end": shapes.time(end),
        "timezone": call.settings.timezone,
        "channel_id": found.channel_id,
        **_tally(found.total),
        "earnings": sums(found.earnings.total) if found.earnings else None,
        "timeline": [
            {"start": shapes.time(at), "uploaded": tally.uploaded, "failed": tally.failed}
            for at, tally in found.timeline
        ],
        "by_channel": [
            {"channel_id": group.key, "title": found.channel_title(group.key), **_tally(group.tally)}
            for group in found.channels
        ],
        "by_product": [{"product": group.name, **_tally(group.tally)} for group in found.products],
        "errors": [_error(kind, call) for kind in found.errors],
        "clips": [_clip(clip, found, call) for clip in found.clips],
    }


def _tally(tally: UploadTotals) -> Json:
    return {
        "uploaded": tally.uploaded,
        "failed": tally.failed,
        "success_rate": tally.success_rate,
        "bytes": tally.size,
        "average_seconds": tally.average_seconds,
        "average_speed_bps": tally.average_speed,
    }


def _error(kind: ErrorKind, call: Invocation) -> Json:
    trouble = error_summary_of(kind, call.console.words)
    words = {"message": trouble.cause, "action": trouble.advice}
    return {"code": kind.example.code, **words, "clips": kind.clips, "failed": kind.failed}


def _clip(clip: ClipOutcome, found: Report, call: Invocation) -> Json:
    commission = found.commission_of(clip.task_id)
    return {
        "task_id": clip.task_id,
        "at": shapes.time(clip.at),
        "status": clip.status,
        "title": clip.title,
        "product": clip.product,
        "channel_id": clip.channel_id,
        "video_id": clip.video_id,
        "publish_at": shapes.time(clip.publish_at),
        "bytes": clip.size,
        "seconds": clip.seconds,
        "commission": None if commission is None else float(baht(commission)),
        "problems": [shapes.problem(clip.problem, call.console.words)] if clip.problem else [],
    }
