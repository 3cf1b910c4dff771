"""The timed jobs of the rules, and the one that clears away what is old."""

from sqlalchemy import Connection, delete, select, update

from clipduel.rules.settings import DAY
from clipduel.services import duels, earnings, jobs, live, notifications, offers, ratings
from clipduel.services.site import Site
from clipduel.store import lookups, tables
from clipduel.store.tables import people

_AT_A_TIME = 100
"""Idle accounts in one transaction, since other writers wait for it."""
_PERSONAL = ("avatars", "sessions", "follows", "blocks", "views", "hidden", "searches", "notifications")


def rules_runner(site: Site) -> jobs.Runner:
    runner = jobs.Runner(site)
    runner.register("lapse", offers.lapse)
    runner.register("reminder", duels.remind)
    runner.register("removal", duels.remove_late)
    runner.register("end", live.end_if_due)
    runner.register("settle", ratings.settle)
    runner.register("share_out", earnings.share_out)
    runner.register("tidy", _tidy)
    with site.database.write() as link:
        if not lookups.first(link, tables.jobs, kind="tidy"):
            jobs.schedule(link, "tidy", 0, site.clock.now())
    return runner


def _tidy(site: Site, link: Connection, _: int) -> float:
    settings, now = site.settings, site.clock.now()
    for column, before in (
        (tables.notifications.c.created_at, now - settings.notification_seconds),
        (tables.sessions.c.expires_at, now),
        (tables.rate_limits.c.resets_at, now),
    ):
        link.execute(delete(column.table).where(column <= before))
    is_idle = (people.c.seen_at <= now - settings.idle_seconds) & ~people.c.is_anonymised
    idle = select(people.c.id).where(is_idle).limit(_AT_A_TIME)
    to_warn = link.scalars(idle.where(people.c.warned_at.is_(None))).all()
    for person_id in to_warn:
        lookups.change(link, people, person_id, warned_at=now)
        notifications.send(
            site, link, person_id, "idle", "/", days=round(settings.idle_warning_seconds / DAY)
        )
    to_forget = link.scalars(idle.where(people.c.warned_at <= now - settings.idle_warning_seconds)).all()
    for person_id in to_forget:
        _anonymise(site, link, person_id)
    return now if _AT_A_TIME in (len(to_warn), len(to_forget)) else now + settings.tidy_seconds


def _anonymise(site: Site, link: Connection, person_id: int) -> None:
    """Finished duels, their stars and the ledger stay as they are."""
    duels.call_off_all(site, link, lookups.involving(person_id), "withdrawn")
    duels.close_offers(link, tables.offers.c.guest_id == person_id)
    for table in (tables.metadata.tables[name] for name in _PERSONAL):
        link.execute(delete(table).where(table.c.person_id == person_id))
    link.execute(delete(tables.follows).where(tables.follows.c.other_id == person_id))
    link.execute(update(tables.offers).where(tables.offers.c.guest_id == person_id).values(message=""))
    # Nobody can sign up with a hyphen, so this name is free.
    name = f"former-{person_id}"
    blanks = dict.fromkeys(("password_hash", "bio", "country", "search_text"), "")
    reset = {"email": None, "role": "user", "avatar_version": 0, "is_verified": False, "is_anonymised": True}
    lookups.change(link, people, person_id, username=name, display_name=name, **blanks, **reset)
