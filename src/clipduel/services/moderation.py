"""Reports, and what moderators and admins may do about them."""

from sqlalchemy import Connection, select

from clipduel.rules import fields, life, roles
from clipduel.rules.refusals import Refusal
from clipduel.rules.shapes import REPORTABLE, ROLES, Duel, Person, Report
from clipduel.services import duels, limits, live, notifications, sessions
from clipduel.services.site import Site
from clipduel.store import lookups, tables
from clipduel.store.tables import comments, heartbeats, offers, people


def report(site: Site, me: Person, kind: str, target_id: int, reason: str) -> None:
    kind = fields.choice("kind", kind, REPORTABLE)
    reason = fields.text("reason", reason, site.settings.message_length, required=True)
    key = {"reporter_id": me.id, "kind": kind, "target_id": target_id, "closed_at": None}
    with site.database.write() as link:
        excerpt, path = _target(link, kind, target_id)
        limits.act(site, link, me)
        if not lookups.first(link, tables.reports, **key):
            lookups.add(
                link,
                tables.reports,
                **key,
                excerpt=excerpt,
                link=path,
                reason=reason,
                created_at=site.clock.now(),
            )


def reports(site: Site, me: Person, page: int = 1) -> list[Report]:
    """The open ones, oldest first."""
    roles.require(me, "moderator")
    query = select(tables.reports).where(tables.reports.c.closed_at.is_(None)).order_by(tables.reports.c.id)
    with site.database.read() as link:
        rows = lookups.page_of(link, query, page, site.settings)
        reporters = lookups.persons(link, (one.reporter_id for one in rows))
        return [Report(**one._mapping, reporter=reporters[one.reporter_id]) for one in rows]


def close_report(site: Site, me: Person, report_id: int) -> None:
    roles.require(me, "moderator")
    with site.database.write() as link:
        lookups.change(
            link, tables.reports, lookups.row(link, tables.reports, report_id).id, closed_at=site.clock.now()
        )


def take_down(site: Site, me: Person, duel_id: int, on: bool = True) -> None:
    """Stops it, and leaves it to be seen only by its sides and by moderators."""
    roles.require(me, "moderator")
    with site.database.write() as link:
        duel = lookups.duel(link, duel_id)
        lookups.change(link, tables.duels, duel_id, is_taken_down=on)
        if on and not duel.is_taken_down:
            _stop(site, link, duel)
            notifications.to_sides(site, link, duel, "taken_down")


def suspend(site: Site, me: Person, username: str, on: bool = True) -> None:
    roles.require(me, "moderator")
    with site.database.write() as link:
        person = lookups.named(link, username)
        roles.require_above(me, person)
        lookups.change(link, people, person.id, is_suspended=on)
        if on:
            sessions.revoke_all(site, link, person.id, "suspended")
            duels.close_offers(link, offers.c.guest_id == person.id)
            duels.call_off_all(site, link, lookups.involving(person.id), "moderator")
            if on_air := lookups.first(link, heartbeats, person_id=person.id):
                _stop(site, link, lookups.duel(link, on_air.duel_id))


def verify(site: Site, me: Person, username: str, on: bool = True) -> None:
    roles.require(me, "admin")
    with site.database.write() as link:
        lookups.change(link, people, lookups.named(link, username).id, is_verified=on)


def set_role(site: Site, me: Person, username: str, role: str) -> None:
    role = fields.choice("role", role, ROLES)
    with site.database.write() as link:
        # Read again, or two admins could demote each other at once and leave none.
        roles.require(lookups.person(link, me.id), "admin")
        person = lookups.named(link, username)
        if person.id == me.id:
            raise Refusal("yourself")
        lookups.change(link, people, person.id, role=role)


def make_admin(site: Site, username: str) -> Person:
    """For whoever runs the server."""
    with site.database.write() as link:
        person = lookups.named(link, username)
        lookups.change(link, people, person.id, role="admin", is_suspended=False)
        return lookups.person(link, person.id)


def _stop(site: Site, link: Connection, duel: Duel) -> None:
    if duel.state in life.WAITING:
        duels.call_off(site, link, duel, "moderator")
    elif duel.state == "live":
        live.complete(site, link, duel, site.clock.now(), "moderator")


def _target(link: Connection, kind: str, target_id: int) -> tuple[str, str]:
    """Its words as they are now, and where it is."""
    if kind == "person":
        person = lookups.person(link, target_id)
        return person.display_name, f"/people/{person.username}"
    if kind == "comment":
        comment = lookups.row(link, comments, target_id)
        return comment.text, f"/duels/{comment.duel_id}"
    return lookups.duel(link, target_id).title, f"/duels/{target_id}"
