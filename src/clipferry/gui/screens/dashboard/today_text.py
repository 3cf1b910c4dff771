"""Puts the answers of the Today tab into words."""

from collections.abc import Mapping
from datetime import date, timedelta

from clipferry.domain.text.dates import day_and_month, day_in_words
from clipferry.features.earnings.service import MonthSoFar
from clipferry.features.earnings.text import money
from clipferry.features.scheduling.model import CalendarEntry
from clipferry.gui.common.days import short_time, weekday_names
from clipferry.gui.screens.calendar.display_values import chip_of
from clipferry.gui.screens.dashboard.display_values import Answer, ClipLine, DayCount
from clipferry.gui.screens.dashboard.today_snapshot import MOST_CLIPS, TodaySnapshot
from clipferry.i18n.translator import Translator

_FEW_DAYS, _DAYS_WITHOUT_YEAR = 3, 182
_MOST_CHANNELS = 5


def public_today(today: TodaySnapshot, _: Translator) -> Answer:
    total, remarks = today.earlier.total + today.later.total, []
    if total > MOST_CLIPS:
        remarks.append(_("+{count} more", count=total - MOST_CLIPS))
    if waiting := today.ahead.public_on_upload:
        remarks.append(
            _.plural(
                "{count} clip with no publish time goes public as soon as it is uploaded.",
                "{count} clips with no publish time go public as soon as they are uploaded.",
                waiting,
            )
        )
    return Answer(_clips(total, _) if total else _("No clip is scheduled for today"), "\n".join(remarks))


def todays_clips(today: TodaySnapshot) -> list[CalendarEntry]:
    """In order of time. Where not all fit, those that are still to come."""
    later = today.later.first
    return [*today.earlier.first[: MOST_CLIPS - len(later)], *later]


def next_day_heading(today: TodaySnapshot, _: Translator) -> str:
    if not (today.next_day and today.next_day.first):
        return ""
    day, first = today.next_day.first[0].at.astimezone(_.zone).date(), today.now.date()
    name = _("Tomorrow") if (day - first).days == 1 else _day(day, first, _)
    return f"{name} · {_clips(today.next_day.total, _)}"


def clip_line(
    entry: CalendarEntry, channels: Mapping[str, str], picture: bytes | None, _: Translator
) -> ClipLine:
    chip, channel = chip_of(entry, _), channels.get(entry.channel_id) if len(channels) > 1 else None
    subtitle = " · ".join(filter(None, (channel, entry.product_name)))
    return ClipLine(chip.time, entry.title, subtitle, *chip.mark, picture)


def schedule_end(today: TodaySnapshot, channels: Mapping[str, str], _: Translator) -> Answer:
    """The day after the last clip, or the first of a long gap, on the channel where that comes first."""
    last_at, day, nothing = today.ahead.last_at, today.now.date(), _("Nothing is scheduled")
    if not last_at:
        advice = _("Give clips publish times, and they go public while you are away.")
        return Answer(nothing, advice, is_urgent=True)
    ends = {**last_at, **today.ahead.before_gap}
    dry_on = {
        channel: at.astimezone(_.zone).date() + timedelta(days=1) if at else day
        for channel, at in ends.items()
    }
    first = min(dry_on.values())
    left = (first - day).days
    soon = {0: _("Today"), 1: _("Tomorrow")}.get(left) or _.plural("In {count} day", "In {count} days", left)
    if len(channels) > 1:
        in_order = sorted(channels, key=lambda channel: dry_on.get(channel, date.max))
        lines = [
            f"{channels[each]}: {_day(dry_on[each], day, _) if each in dry_on else nothing}"
            for each in in_order[:_MOST_CHANNELS]
        ]
        if rest := in_order[_MOST_CHANNELS:]:
            lines.append(_("And {count} more.", count=len(rest)))
    else:
        lines = [_("Last clip: {time}", time=short_time(min(last_at.values()), today.now, _))]
        if today.ahead.before_gap:
            lines.insert(0, _("From then on, nothing is scheduled for two weeks or more."))
    return Answer(_day(first, day, _), "\n".join(lines), soon, is_urgent=left <= _FEW_DAYS)


def days_ahead(today: TodaySnapshot, _: Translator) -> tuple[DayCount, ...]:
    first = today.now.date()
    counts = (today.earlier.total + today.later.total, *today.ahead.per_day[1:])
    days = (first + timedelta(days=offset) for offset in range(len(counts)))
    return tuple(
        DayCount(str(day.day), clips, f"{_day(day, first, _)}: {_clips(clips, _)}")
        for day, clips in zip(days, counts, strict=True)
    )


def commission(month: MonthSoFar | None, _: Translator) -> Answer:
    if month is None:
        return Answer("–", _("Import Shopee's report in Earnings to see it here."))
    total, stored = month
    confirmed, pending = money(total.confirmed), money(total.pending)
    lines = [_("Confirmed {confirmed} · Pending {pending}", confirmed=confirmed, pending=pending)]
    if stored.are_samples:
        lines.append(_("Sample orders"))
    elif stored.known_until:
        lines.append(_("As of Shopee's report of {day}", day=day_in_words(stored.known_until, _.language)))
    orders = _.plural("{count} order", "{count} orders", total.orders)
    return Answer(money(total.commission), "\n".join(lines), orders)


def _day(day: date, today: date, _: Translator) -> str:
    in_words = day_in_words if (day - today).days > _DAYS_WITHOUT_YEAR else day_and_month
    return f"{weekday_names(_.language)[day.weekday()]} {in_words(day, _.language)}"


def _clips(count: int, _: Translator) -> str:
    return _.plural("{count} clip", "{count} clips", count)
