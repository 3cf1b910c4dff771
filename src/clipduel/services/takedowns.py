"""Taking a duel down, with all that follows from it, and restoring it."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from clipduel.rules import lifecycle, roles
from clipduel.rules.models import Duel, Person, Publication
from clipduel.rules.refusals import Refusal
from clipduel.services import duels, earnings, jobs, live, notifications, offers, ratings
from clipduel.services.site import Site
from clipduel.store import lookups, tables
from clipduel.store.tables import recordings


def take_down(site: Site, me: Person, duel_id: int) -> None:
    """Stops the duel, its upload, its result and its money. Only its sides and staff can then see it."""
    with site.database.write() as link:
        duel = _duel_to_judge(link, me, duel_id)
        if duel.is_taken_down:
            return
        lookups.update_row(link, tables.duels, duel_id, is_taken_down=True, taken_down_by=me.id)
        offers.mark_pending(link, duel_id, "taken_down")
        stop(site, link, duel)
        ratings.unsettle(link, duel)
        earnings.withhold(link, duel_id)
        _sync_youtube(site, link, duel_id)
        notifications.send_to_sides(site, link, duel, "taken_down")


def restore(site: Site, me: Person, duel_id: int) -> Duel:
    """A duel that was live stays ended, and one that was waiting stays cancelled if it cannot be held."""
    with site.database.write() as link:
        duel = _duel_to_judge(link, me, duel_id)
        if not duel.is_taken_down:
            return duel
        lookups.update_row(link, tables.duels, duel_id, is_taken_down=False, taken_down_by=None)
        notifications.send_to_sides(site, link, duel, "restored")
        if (duel.state, duel.end_reason) == ("cancelled", "moderator") and _can_be_held(site, link, duel):
            _reopen(site, link, duel)
        if duel.rating_closes_at and duel.rating_closes_at <= site.clock.now():
            ratings.settle(site, link, duel_id)
            earnings.share_out(site, link, duel_id)
        _sync_youtube(site, link, duel_id)
        return lookups.duel(link, duel_id)


def stop(site: Site, link: Connection, duel: Duel) -> None:
    """Cancels a waiting duel or ends a live one, in a moderator's name."""
    if duel.state in lifecycle.WAITING:
        duels.mark_cancelled(site, link, duel, "moderator")
    elif duel.state == "live":
        live.complete(site, link, duel, site.clock.now(), "moderator")


def publication(site: Site, viewer: Person | None, duel_id: int) -> Publication:
    with site.database.read() as link:
        duel = lookups.visible_duel(link, viewer, duel_id)
        return _publication(site, duel, lookups.find_row(link, recordings, duel_id=duel_id))


def held(site: Site, me: Person, page: int = 1) -> list[Publication]:
    """The recordings that are not on YouTube yet, the first to go out first."""
    is_waiting = (recordings.c.state == "merged") & ~tables.duels.c.is_taken_down
    return _listed(site, me, is_waiting, recordings.c.publish_at.nulls_first(), page)


def taken_down(site: Site, me: Person, page: int = 1) -> list[Publication]:
    return _listed(site, me, tables.duels.c.is_taken_down, tables.duels.c.id.desc(), page)


def _listed(site: Site, me: Person, which: ColumnElement[bool], order: Any, page: int) -> list[Publication]:
    roles.require(me, "moderator")
    query = select(tables.duels).outerjoin(recordings).where(which).order_by(order, tables.duels.c.id)
    with site.database.read() as link:
        found = lookups.as_duels(link, lookups.paginate(link, query, page, site.settings))
        return [
            _publication(site, duel, lookups.find_row(link, recordings, duel_id=duel.id)) for duel in found
        ]


def _publication(site: Site, duel: Duel, recording: Any) -> Publication:
    if recording is None or recording.state not in ("merged", "published"):
        return Publication(duel=duel, stage="withheld" if duel.is_taken_down and duel.started_at else "none")
    if duel.is_taken_down:
        under_way = "not_withdrawn" if recording.problem else "withdrawing"
        stage = (recording.takedown_outcome or under_way) if recording.task_id else "withheld"
        return Publication(duel=duel, stage=stage)
    if site.clock.now() < (recording.publish_at or 0):
        return Publication(duel=duel, stage="held", publish_at=recording.publish_at)
    is_published = recording.state == "published" and not (recording.takedown_outcome or recording.problem)
    return Publication(duel=duel, stage="published" if is_published else "publishing")


def _duel_to_judge(link: Connection, me: Person, duel_id: int) -> Duel:
    roles.require(me, "moderator")
    duel = lookups.duel(link, duel_id)
    # Or a moderator could void her own defeat.
    if lifecycle.side_of(duel, me.id):
        raise Refusal("own_case")
    return duel


def _sync_youtube(site: Site, link: Connection, duel_id: int) -> None:
    """A recording that is still being made needs nothing: its merge schedules the same job."""
    recording = lookups.find_row(link, recordings, duel_id=duel_id)
    if recording and recording.state in ("merged", "published"):
        link.execute(recordings.update().where(recordings.c.duel_id == duel_id).values(problem=None))
        jobs.schedule(link, "publish", duel_id, site.clock.now())


def _can_be_held(site: Site, link: Connection, duel: Duel) -> bool:
    if any(side.is_suspended or side.is_anonymised for side in lifecycle.sides(duel)):
        return False
    if duel.opponent:
        try:
            lookups.check_not_blocked(link, duel.creator, duel.opponent)
            for side in lifecycle.sides(duel):
                offers.check_no_clash(site, link, duel, side)
        except Refusal:
            return False
    return True


def _reopen(site: Site, link: Connection, duel: Duel) -> None:
    """Undoes the cancellation. It bypasses `duels.change_state`, which allows no way out of that state."""
    settings, now = site.settings, site.clock.now()
    removal_at = max(duel.removal_at, now + settings.removal_seconds)
    state = "accepted" if duel.opponent else "pending"
    lookups.update_row(
        link, tables.duels, duel.id, state=state, end_reason=None, ended_at=None, removal_at=removal_at
    )
    jobs.schedule(link, "removal", duel.id, removal_at)
    if duel.scheduled_at and duel.scheduled_at - settings.reminder_seconds >= now:
        jobs.schedule(link, "reminder", duel.id, duel.scheduled_at - settings.reminder_seconds)
    offers.reopen(site, link, duel)
