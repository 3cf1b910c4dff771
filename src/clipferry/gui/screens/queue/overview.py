"""The queue as a whole: read off the GUI thread, then put into words."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from clipferry.app.application import Application
from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.problems import Problem
from clipferry.domain.queue.forecast import Forecast
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.overview import Activity, BatchView, DeadLetter, Outlook, Summary
from clipferry.domain.queue.quota import Quota
from clipferry.domain.queue.tasks import NEEDS_PERSON, UNDER_WAY, UNFINISHED, Status, TaskView
from clipferry.features.queueing.service import QueueingService
from clipferry.features.scheduling.model import Upcoming
from clipferry.features.scheduling.service import SchedulingService
from clipferry.gui.common.days import time_span
from clipferry.gui.common.display_values import Tone
from clipferry.gui.screens.queue.page_cache import PAGE, Page
from clipferry.gui.screens.queue.text import countdown, transfer
from clipferry.i18n.translator import Translator

Counts = Mapping[Status, int]
_FORECAST_KEEPS = timedelta(seconds=30)


class Snapshot(NamedTuple):
    shown: Listing
    asked_id: str | None
    pages: Mapping[int, Page]
    listed: int | None
    """None while a new search is still to be counted."""
    total: int
    troubled: int
    """How many clips need a person."""
    summary: Summary
    outlook: Outlook
    quota: Quota
    forecast: Forecast | None
    batches: Sequence[BatchView]
    notices: Sequence[Problem]
    dead_letters: Sequence[DeadLetter]
    has_any_to_publish: bool
    upcoming: Upcoming | None
    """Read only once nothing is left to upload."""
    chosen: TaskView | None
    activity: Sequence[Activity]
    """The chosen clip's."""


class Headline(NamedTuple):
    text: str
    icon: str
    tone: Tone
    detail: str = ""
    progress: float | None = None
    counts_down: bool = False


def take_snapshot(
    app: Application,
    shown: Listing,
    pages: Sequence[int],
    chosen_id: str | None,
    since: datetime,
    last: Snapshot | None,
) -> Snapshot:
    """With no clip chosen, or a deleted one, the first one is."""
    queries = app.queries
    summary = queries.summary(since)
    read = {number: queries.listed(shown, number * PAGE, PAGE) for number in pages}
    found = [task for task in queries.tasks(ids=[chosen_id]) if not task.is_deleted] if chosen_id else []
    chosen = next(iter(found or (read[0] if 0 in read else queries.listed(shown, limit=1))), None)
    is_new_search = shown.text and last and last.shown.text != shown.text
    can_count_later = is_new_search and max(read) <= 1 and all(len(page) == PAGE for page in read.values())
    return Snapshot(
        shown=shown,
        asked_id=chosen_id,
        pages=read,
        listed=None if can_count_later else queries.listed_count(shown),
        troubled=queries.listed_count(Listing(needs_person=True)),
        total=queries.task_count(),
        summary=summary,
        outlook=queries.outlook(),
        quota=queries.quota(),
        forecast=forecast_for(app, summary.counts, (last.summary.counts, last.forecast) if last else None),
        batches=queries.batches(),
        notices=queries.notices(),
        dead_letters=queries.dead_letters(),
        has_any_to_publish=queries.has_any_to_publish(shown.batch_id),
        upcoming=None if summary.count(UNFINISHED) else app.service(SchedulingService).upcoming(),
        chosen=chosen,
        activity=queries.activity(chosen.id) if chosen else (),
    )


def with_pages(app: Application, last: Snapshot, pages: Sequence[int]) -> Snapshot:
    """For a list that was scrolled while nothing changed."""
    read = {
        number: last.pages.get(number) or app.queries.listed(last.shown, number * PAGE, PAGE)
        for number in pages
    }
    return last._replace(pages=read)


def forecast_for(
    app: Application, counts: Counts, last: tuple[Counts, Forecast | None] | None
) -> Forecast | None:
    """The `last` one is kept while only bytes move, so it is not made again for each second of progress."""
    if not counts.get(Status.PENDING):
        return None
    kept = last[1] if last and counts.get(Status.ACTIVE) and counts == last[0] else None
    is_fresh = kept and app.clock() - kept.made_at < _FORECAST_KEEPS
    return kept if is_fresh else app.service(QueueingService).forecast()


def headline(snapshot: Snapshot, _: Translator, now: datetime) -> Headline:
    summary, next_at = snapshot.summary, snapshot.outlook.next_at
    done, left = summary.count([Status.COMPLETED]), summary.count(UNFINISHED)
    if not left:
        return _with_upcoming(_finish(summary, _), snapshot.upcoming, _, now)
    so_far = _("{done} of {total} clips uploaded", done=done, total=done + left)
    detail = transfer(summary.bytes_sent, summary.bytes_total, summary.speed_bps, _)
    progress = (done + summary.clips_in_part) / (done + left)
    if summary.count([Status.ACTIVE]):
        return Headline(so_far, "cloud-upload-outline", Tone.INFO, detail, progress)
    if left == summary.count([Status.AWAITING_APPROVAL]):
        text = f"{_.status(Status.AWAITING_APPROVAL)} · {so_far}"
        return Headline(text, "account-clock-outline", Tone.INFO, detail, progress)
    if not summary.count(UNDER_WAY):
        text = f"{_.status(Status.PAUSED)} · {so_far}"
        return Headline(text, "pause-circle-outline", Tone.WARNING, detail, progress)
    if next_at and next_at > now:
        text = f"{so_far} · {countdown(next_at, _, now)}"
        return Headline(text, "timer-sand", Tone.INFO, detail, progress, counts_down=True)
    return Headline(f"{_.status(Status.PENDING)} · {so_far}", "timer-sand", Tone.INFO, detail, progress)


def changing(text: str, progress: float) -> Headline:
    return Headline(text, "timer-sand", Tone.INFO, progress=progress)


def quota_left(quota: Quota, _: Translator) -> str:
    return _(
        "Quota: {left} of {limit} uploads left until {time}",
        left=quota.uploads_left,
        limit=quota.uploads_limit,
        time=_.time(quota.resets_at),
    )


def _with_upcoming(finish: Headline, upcoming: Upcoming | None, _: Translator, now: datetime) -> Headline:
    """A queue with nothing left to upload is not empty while YouTube has clips to publish."""
    if not upcoming or finish.detail:
        return finish
    span = time_span(upcoming.first_at, upcoming.last_at, now, _)
    detail = _("Public {span}, even with the computer off", span=span)
    if finish.tone is not Tone.PLAIN:
        return finish._replace(detail=detail)
    text = _.plural(
        "{count} clip is scheduled on YouTube", "{count} clips are scheduled on YouTube", upcoming.clips
    )
    return Headline(text, "calendar-check", Tone.GOOD, detail)


def _finish(summary: Summary, _: Translator) -> Headline:
    stuck, uploaded = summary.count(NEEDS_PERSON), summary.uploaded
    needs_you = _.plural("{count} clip needs you.", "{count} clips need you.", stuck) if stuck else ""
    if not uploaded and not summary.held_back:
        if stuck:
            return Headline(needs_you, "alert-circle-outline", Tone.ERROR)
        return Headline(_("Nothing is waiting"), "check-circle-outline", Tone.PLAIN)
    warning = ""
    if set(uploaded) == {Visibility.PRIVATE}:
        warning = _("Nobody but you can see them: all are private. Select them, and edit their privacy.")
    elif uploaded and not {Visibility.PUBLIC, Visibility.SCHEDULED} & set(uploaded):
        warning = _(
            "Nobody will find them on your channel: none is public. Select them, and edit their privacy."
        )
    if warning or stuck or summary.held_back:
        icon = "eye-off-outline" if warning else "alert-outline"
        return Headline(_.uploaded(summary), icon, Tone.WARNING, f"{needs_you} {warning}".strip())
    return Headline(_.uploaded(summary), "check-circle", Tone.GOOD)
