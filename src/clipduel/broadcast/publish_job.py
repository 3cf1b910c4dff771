"""The job `publish`: makes YouTube agree with the duel, whether it is to be published or taken down."""

from typing import Any

from filelock import FileLock
from sqlalchemy import Connection, update

from clipduel.broadcast.publishing import Publisher, Withdrawal
from clipduel.rules.models import Duel
from clipduel.services import notifications
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import duels, recordings


def run(publisher: Publisher, site: Site, duel_id: int) -> float | None:
    """None when all is done, or else the time to go on."""
    # A take-down schedules this job anew while another server may still be in the last run.
    with FileLock(site.home / "locks" / f"publish-{duel_id}.lock"):
        with site.database.read() as link:
            duel, recording = lookups.duel(link, duel_id), lookups.find_row(link, recordings, duel_id=duel_id)
        step = _withdraw if duel.is_taken_down else _publish
        return step(publisher, site, duel, recording)


def _publish(publisher: Publisher, site: Site, duel: Duel, recording: Any) -> float | None:
    if site.clock.now() < (recording.publish_at or 0):
        return float(recording.publish_at)
    progress = publisher.advance(duel, recording.task_id)
    with site.database.write() as link:
        _update(link, duel, task_id=progress.task_id, problem=progress.problem, takedown_outcome=None)
        if progress.url:
            _update(link, duel, state="published")
            lookups.update_row(link, duels, duel.id, youtube_url=progress.url)
            return None
    return _next_try(site, progress.problem)


def _withdraw(publisher: Publisher, site: Site, duel: Duel, recording: Any) -> float | None:
    result = publisher.withdraw(duel, recording.task_id) if recording.task_id else Withdrawal("withheld")
    event = f"recording_{result.outcome or 'not_withdrawn'}"
    is_news = result.outcome or (result.problem and not recording.problem)
    with site.database.write() as link:
        _update(link, duel, takedown_outcome=result.outcome, problem=result.problem)
        if is_news and (moderator_id := lookups.get_row(link, duels, duel.id).taken_down_by):
            notifications.send_about_duel(site, link, moderator_id, event, duel)
    return None if result.outcome else _next_try(site, result.problem)


def _next_try(site: Site, problem: str | None) -> float:
    settings = site.settings
    return site.clock.now() + (settings.publish_retry_seconds if problem else settings.job_poll_seconds)


def _update(link: Connection, duel: Duel, **values: object) -> None:
    link.execute(update(recordings).where(recordings.c.duel_id == duel.id).values(values))
