"""Puts a report into the user's language."""

from collections.abc import Callable, Iterator
from datetime import datetime

from babel.dates import get_day_names

from clipferry.domain.queue.tasks import Status
from clipferry.domain.scheduling.period import Period, Unit
from clipferry.domain.text.dates import day_in_words, month_and_year
from clipferry.domain.text.spreadsheet import Cell
from clipferry.features.earnings.service import Commission, baht, money
from clipferry.features.reports import digest
from clipferry.features.reports.digest import Digest, ReportFigure, ReportTable
from clipferry.features.reports.model import ClipOutcome, ErrorKind, Group, Report, UploadTotals
from clipferry.i18n.translator import Translator

VideoUrl = Callable[[str], str]
_UNKNOWN = "–"
_MEGABYTE = 1024 * 1024


def period_in_words(period: Period, language: str) -> str:
    first = period.first_day
    if period.unit is Unit.MONTH:
        return month_and_year(first, language)
    return " – ".join(day_in_words(day, language) for day in sorted({first, period.last_day}))


def digest_of(report: Report, _: Translator, video_url: VideoUrl, most_products: int) -> Digest:
    total, unlisted = report.total, report.total.clips - len(report.clips)
    channels = [group._replace(name=report.channel_title(group.key)) for group in report.channels]
    products = [group._replace(name=group.name or _("Unknown product")) for group in report.products]
    has_orders = report.earnings and report.earnings.total.orders
    return Digest(
        title=_("YouTube upload report"),
        period=period_in_words(report.period, _.language),
        scope=report.channel_title(report.channel_id) if report.channel_id else _("All channels"),
        nothing=""
        if total.clips or report.errors or has_orders
        else _("No clip was uploaded in this period."),
        figures=_figures(total, report.uploaded_before, _),
        earnings=_earnings(report.earnings.total, _) if report.earnings else [],
        chart=digest.Chart(
            _("Clips each hour") if report.period.unit is Unit.DAY else _("Clips each day"),
            [_bar(report.period.unit, start, tally, _) for start, tally in report.timeline],
            (_("Uploaded"), _("Failed")),
        ),
        tables=[
            _table(_("Uploads by channel"), channels, len(channels), _),
            _table(_("Uploads by product"), products, most_products, _),
        ],
        troubles_title=_("Errors by kind"),
        troubles=[error_summary_of(kind, _) for kind in report.errors],
        entries_title=_("Every clip"),
        entries=[_entry(clip, report, _, video_url) for clip in report.clips],
        more_entries=_more(unlisted, _),
    )


def error_summary_of(kind: ErrorKind, _: Translator) -> digest.ErrorSummary:
    # The words stand for every clip of the kind, so they name none.
    general = {"file": _("The clip"), "title": _("its title"), "folder": _("its folder")}
    problem = kind.example.model_copy(update={"values": kind.example.values | general})
    return digest.ErrorSummary(
        cause=_.cause(problem),
        advice=_.fix(problem),
        clips=kind.clips,
        clips_in_words=_.plural("{count} clip", "{count} clips", kind.clips),
        standing=_("Still not uploaded: {count}", count=kind.failed) if kind.failed else "",
        failed_titles=kind.failed_titles,
    )


def spreadsheet_rows(report: Report, _: Translator, video_url: VideoUrl) -> Iterator[list[Cell]]:
    """The headings, then a row for each clip, with numbers and times that Excel can sum and sort."""

    def clock(at: datetime | None) -> str:
        return f"{at.astimezone(_.zone):%Y-%m-%d %H:%M:%S}" if at else ""

    yield [
        *(_("Time"), _("Status"), _("Title"), _("Name of the product"), _("Channel"), _("File")),
        *(_("Link to the video"), _("Privacy"), _("Publish time")),
        *(_("Size (MB)"), _("Upload time (seconds)"), _("Speed (MB/s)")),
        *(_("What went wrong"), _("Recommended action"), _("Clip id")),
        *([_("Commission") + " (฿)"] if report.earnings else []),
    ]
    for clip in report.clips:
        commission = report.commission_of(clip.task_id)
        yield [
            clock(clip.at),
            _.status(clip.status),
            clip.title,
            clip.product,
            report.channel_title(clip.channel_id),
            clip.file,
            clip.video_id and video_url(clip.video_id),
            clip.visibility and _.visibility(clip.visibility),
            clock(clip.publish_at),
            round(clip.size / _MEGABYTE, 2),
            clip.seconds and round(clip.seconds, 1),
            round(clip.speed_bps / _MEGABYTE, 2) if clip.speed_bps else None,
            _.cause(clip.problem) if clip.problem else None,
            _.fix(clip.problem) if clip.problem else None,
            clip.task_id,
            *([] if commission is None else [float(baht(commission))]),
        ]


def _figures(total: UploadTotals, uploaded_before: int, _: Translator) -> list[ReportFigure]:
    rate, time, speed = _averages(total, _)
    before = _("Period before: {count}", count=uploaded_before)
    return [
        ReportFigure(_("Uploaded"), f"{total.uploaded:,}", before),
        ReportFigure(_("Failed"), f"{total.failed:,}", _("or waiting for a review")),
        ReportFigure(_("Success rate"), rate, _("{sent} of {total}", sent=total.uploaded, total=total.clips)),
        ReportFigure(_("Average time"), time, _("to upload one clip")),
        ReportFigure(_("Average speed"), speed, _("{size} in all", size=_.size(total.size))),
    ]


def _earnings(total: Commission, _: Translator) -> list[ReportFigure]:
    return [
        ReportFigure(_("Total commission"), money(total.commission), _("from your Shopee report")),
        ReportFigure(_("Confirmed"), money(total.confirmed), _("completed orders")),
        ReportFigure(_("Pending"), money(total.pending), _("may still be cancelled")),
        ReportFigure(_("Orders"), f"{total.orders:,}", _("without cancelled and unpaid")),
    ]


def _averages(tally: UploadTotals, _: Translator) -> tuple[str, str, str]:
    # Only a clean record reads 100%.
    best = 99.9 if tally.failed else 100
    rate = f"{min(round(tally.uploaded * 100 / tally.clips, 1), best):g}%" if tally.clips else _UNKNOWN
    seconds, speed = tally.average_seconds, tally.average_speed
    return rate, _time_taken(seconds, _) if seconds else _UNKNOWN, _.speed(speed) if speed else _UNKNOWN


def _time_taken(seconds: float, _: Translator) -> str:
    if seconds < 60:
        return _("{seconds} s", seconds=max(round(seconds, 1), 0.1) if seconds < 10 else round(seconds))
    return _("{minutes} min", minutes=round(seconds / 60, 1))


def _bar(unit: Unit, start: datetime, tally: UploadTotals, _: Translator) -> digest.Bar:
    local = start.astimezone(_.zone)
    if unit is Unit.DAY:
        return digest.Bar(f"{local:%H}", f"{local:%H:%M}", tally.uploaded, tally.failed)
    weekday = get_day_names("abbreviated", locale=_.language)[local.weekday()]
    label = f"{weekday} {local.day}" if unit is Unit.WEEK else str(local.day)
    return digest.Bar(label, day_in_words(local, _.language), tally.uploaded, tally.failed)


def _table(title: str, groups: list[Group], most: int, _: Translator) -> ReportTable:
    shares = []
    for _key, name, tally in groups[:most]:
        cells = (f"{tally.uploaded:,}", f"{tally.failed:,}", *_averages(tally, _))
        shares.append(digest.ReportTableRow(name, tally.uploaded, tally.failed, cells))
    headings = (_("Uploaded"), _("Failed"), _("Success rate"), _("Average time"), _("Average speed"))
    return ReportTable(title, headings, shares, _more(len(groups) - most, _))


def _more(count: int, _: Translator) -> str:
    return _("And {count} more. The CSV file has every clip.", count=count) if count > 0 else ""


def _entry(clip: ClipOutcome, report: Report, _: Translator, video_url: VideoUrl) -> digest.ClipRow:
    visibility = _.visibility(clip.visibility) if clip.visibility else ""
    return digest.ClipRow(
        time=_.time(clip.at),
        title=clip.title,
        origin=" · ".join(filter(None, (report.channel_title(clip.channel_id), clip.product))),
        status=_.status(clip.status),
        has_failed=clip.status is not Status.COMPLETED,
        visibility=f"{visibility} {_.time(clip.publish_at)}" if clip.publish_at else visibility,
        link=video_url(clip.video_id) if clip.video_id else "",
        problem=_.cause(clip.problem) if clip.problem else "",
    )
