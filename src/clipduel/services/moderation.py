"""What staff may do to people: suspend them, verify them and give them roles."""

from sqlalchemy import select

from clipduel.rules import fields, roles
from clipduel.rules.refusals import Refusal
from clipduel.rules.shapes import ROLES, Person
from clipduel.services import duels, sessions, takedowns
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import heartbeats, offers, people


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
                takedowns.stop(site, link, lookups.duel(link, on_air.duel_id))


def suspended(site: Site, me: Person, page: int = 1) -> list[Person]:
    roles.require(me, "moderator")
    query = select(people).where(people.c.is_suspended).order_by(people.c.username)
    with site.database.read() as link:
        rows = lookups.page_of(link, query, page, site.settings)
    return [lookups.as_person(one, unmasked=True) for one in rows]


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
