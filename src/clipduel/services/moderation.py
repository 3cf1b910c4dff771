"""What staff may do to people: suspend them, verify them and give them roles."""

from sqlalchemy import select

from clipduel.rules import roles, validate
from clipduel.rules.models import ROLES, Person
from clipduel.rules.refusals import Refusal
from clipduel.services import duels, takedowns
from clipduel.services.identity import sessions
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import heartbeats, offers, people


def suspend(site: Site, me: Person, username: str, on: bool = True) -> None:
    roles.require(me, "moderator")
    with site.database.write() as link:
        person = lookups.person_by_username(link, username)
        roles.require_above(me, person)
        lookups.update_row(link, people, person.id, is_suspended=on)
        if on:
            sessions.revoke_all(site, link, person.id, "suspended")
            duels.close_offers(link, offers.c.guest_id == person.id)
            duels.mark_all_cancelled(site, link, lookups.involving(person.id), "moderator")
            if on_air := lookups.find_row(link, heartbeats, person_id=person.id):
                takedowns.stop(site, link, lookups.duel(link, on_air.duel_id))


def suspended(site: Site, me: Person, page: int = 1) -> list[Person]:
    roles.require(me, "moderator")
    query = select(people).where(people.c.is_suspended).order_by(people.c.username)
    with site.database.read() as link:
        rows = lookups.paginate(link, query, page, site.settings)
    return [lookups.as_person(one, unmasked=True) for one in rows]


def verify(site: Site, me: Person, username: str, on: bool = True) -> None:
    roles.require(me, "admin")
    with site.database.write() as link:
        lookups.update_row(link, people, lookups.person_by_username(link, username).id, is_verified=on)


def set_role(site: Site, me: Person, username: str, role: str) -> None:
    role = validate.choice("role", role, ROLES)
    with site.database.write() as link:
        # Read again, or two admins could demote each other at once and leave none.
        roles.require(lookups.person(link, me.id), "admin")
        person = lookups.person_by_username(link, username)
        if person.id == me.id:
            raise Refusal("yourself")
        lookups.update_row(link, people, person.id, role=role)


def make_admin(site: Site, username: str) -> Person:
    """For whoever runs the server."""
    with site.database.write() as link:
        person = lookups.person_by_username(link, username)
        lookups.update_row(link, people, person.id, role="admin", is_suspended=False)
        return lookups.person(link, person.id)
