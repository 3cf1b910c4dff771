"""Consent, going live, heartbeats and the end of a duel."""

from sqlalchemy import Connection, delete, insert, select, update

from clipduel.rules import lifecycle
from clipduel.rules.models import Duel, Person
from clipduel.rules.refusals import Refusal
from clipduel.services import duels, jobs, notifications, studios
from clipduel.services.site import Site
from clipduel.store import lookups, tables
from clipduel.store.tables import heartbeats, people


def agree(site: Site, me: Person, duel_id: int) -> Duel:
    """To the recording being published."""
    with site.database.write() as link:
        duel = lookups.visible_duel(link, me, duel_id)
        column = f"{lifecycle.own_side(duel, me)}_agreed_at"
        if getattr(duel, column) is None:
            lifecycle.check_state(duel, *lifecycle.WAITING)
            lookups.update_row(link, tables.duels, duel_id, **{column: site.clock.now()})
        return lookups.duel(link, duel_id)


def start(site: Site, me: Person, duel_id: int) -> Duel:
    """Goes live, once both have agreed and while the other side is in the studio."""
    with site.database.write() as link:
        duel, now = lookups.visible_duel(link, me, duel_id), site.clock.now()
        lifecycle.own_side(duel, me)
        if duel.state == "live":
            return duel
        lifecycle.check_transition(duel.state, "live")
        duels.check_not_expired(site, duel)
        if duel.creator_agreed_at is None or duel.opponent_agreed_at is None:
            raise Refusal("no_consent")
        duels.check_not_live(link, *lifecycle.sides(duel))
        studios.check_peer_present(site, link, duel, me)
        duels.change_state(link, duel, "live", started_at=now)
        for side in lifecycle.sides(duel):
            link.execute(insert(heartbeats).values(person_id=side.id, duel_id=duel_id, beat_at=now))
        jobs.unschedule(link, duel_id, "reminder", "removal")
        jobs.schedule(link, "end", duel_id, lifecycle.automatic_end(now, [now], site.settings)[0])
        notifications.send_to_sides(site, link, duel, "live")
        return lookups.duel(link, duel_id)


def heartbeat(site: Site, me: Person, duel_id: int) -> Duel:
    """Keeps a live duel going, and before the start marks the side as present. Harmless after the end."""
    with site.database.write() as link:
        duel = lookups.visible_duel(link, me, duel_id)
        side = lifecycle.own_side(duel, me)
        if duel.state == "accepted":
            studios.mark_present(site, link, duel, side)
        mine = lookups.matching(heartbeats, person_id=me.id, duel_id=duel_id)
        link.execute(update(heartbeats).where(mine).values(beat_at=site.clock.now()))
        return duel


def end(site: Site, me: Person, duel_id: int) -> Duel:
    with site.database.write() as link:
        duel = lookups.visible_duel(link, me, duel_id)
        lifecycle.own_side(duel, me)
        if duel.state != "completed":
            complete(site, link, duel, site.clock.now(), "ended")
        return lookups.duel(link, duel_id)


def end_if_due(site: Site, link: Connection, duel_id: int) -> float | None:
    duel = lookups.duel(link, duel_id)
    if duel.state != "live" or duel.started_at is None:
        return None
    beats = link.scalars(select(heartbeats.c.beat_at).where(heartbeats.c.duel_id == duel_id))
    at, reason = lifecycle.automatic_end(duel.started_at, beats, site.settings)
    if at > site.clock.now():
        return at
    complete(site, link, duel, at, reason)
    return None


def complete(site: Site, link: Connection, duel: Duel, at: float, reason: str) -> None:
    closes_at = at + site.settings.rating_seconds
    duels.change_state(link, duel, "completed", ended_at=at, end_reason=reason, rating_closes_at=closes_at)
    link.execute(delete(heartbeats).where(heartbeats.c.duel_id == duel.id))
    for side in lifecycle.sides(duel):
        lookups.increment(link, people, side.id, duels=1)
    jobs.unschedule(link, duel.id, "end")
    jobs.schedule(link, "merge", duel.id, at)
    jobs.schedule(link, "settle", duel.id, closes_at)
    notifications.send_to_sides(site, link, duel, "ended")
