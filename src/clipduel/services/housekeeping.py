"""Registers the timed jobs of the rules, and the job that deletes expired rows and idle accounts."""

from sqlalchemy import Connection, delete, select

from clipduel.rules.settings import DAY
from clipduel.services import duels, earnings, jobs, live, notifications, offers, ratings
from clipduel.services.identity import account_deletion
from clipduel.services.site import Site
from clipduel.store import lookups, tables
from clipduel.store.tables import people

_AT_A_TIME = 100
"""Idle accounts in one transaction, since other writers wait for it."""


def create_job_runner(site: Site) -> jobs.JobRunner:
    runner = jobs.JobRunner(site)
    runner.register("lapse", offers.lapse)
    runner.register("reminder", duels.remind)
    runner.register("removal", duels.cancel_expired)
    runner.register("end", live.end_if_due)
    runner.register("settle", ratings.settle)
    runner.register("share_out", earnings.share_out)
    runner.register("tidy", _delete_expired)
    with site.database.write() as link:
        if not lookups.find_row(link, tables.jobs, kind="tidy"):
            jobs.schedule(link, "tidy", 0, site.clock.now())
    return runner


def _delete_expired(site: Site, link: Connection, _: int) -> float:
    settings, now = site.settings, site.clock.now()
    for column, before in (
        (tables.notifications.c.created_at, now - settings.notification_seconds),
        (tables.sessions.c.expires_at, now),
        (tables.rate_limits.c.resets_at, now),
        (tables.password_resets.c.expires_at, now),
        (tables.form_submissions.c.expires_at, now),
    ):
        link.execute(delete(column.table).where(column <= before))
    is_idle = (people.c.seen_at <= now - settings.idle_seconds) & ~people.c.is_anonymised
    idle = select(people.c.id).where(is_idle).limit(_AT_A_TIME)
    to_warn = link.scalars(idle.where(people.c.warned_at.is_(None))).all()
    for person_id in to_warn:
        lookups.update_row(link, people, person_id, warned_at=now)
        notifications.send(
            site, link, person_id, "idle", "/", days=round(settings.idle_warning_seconds / DAY)
        )
    to_forget = link.scalars(idle.where(people.c.warned_at <= now - settings.idle_warning_seconds)).all()
    for person_id in to_forget:
        account_deletion.anonymise(site, link, person_id)
    return now if _AT_A_TIME in (len(to_warn), len(to_forget)) else now + settings.tidy_seconds
