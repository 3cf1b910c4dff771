"""Other people: their profiles, following, blocking and the leaderboard."""

from sqlalchemy import Connection, func, select

from clipduel.rules import roles, validate
from clipduel.rules.models import Person, Profile
from clipduel.rules.refusals import Refusal
from clipduel.services import duels, notifications, throttling
from clipduel.services.site import Site
from clipduel.store import lookups, tables
from clipduel.store.tables import blocks, follows, offers, people


def profile(site: Site, viewer: Person | None, username: str) -> Profile:
    with site.database.read() as link:
        person = lookups.person_by_username(link, username, unmasked=roles.has(viewer, "moderator"))
        pair = {"person_id": viewer.id if viewer else 0, "other_id": person.id}
        return Profile(
            person=person,
            followers=link.execute(select(func.count()).where(follows.c.other_id == person.id)).scalar_one(),
            following=link.execute(select(func.count()).where(follows.c.person_id == person.id)).scalar_one(),
            is_followed=lookups.find_row(link, follows, **pair) is not None,
            is_blocked=lookups.find_row(link, blocks, **pair) is not None,
        )


def follow(site: Site, me: Person, username: str, on: bool = True) -> None:
    with site.database.write() as link:
        other = _another(site, link, me, username)
        if on:
            lookups.check_not_blocked(link, me, other)
        if lookups.set_row_exists(link, follows, on, person_id=me.id, other_id=other.id) and on:
            notifications.send(site, link, other.id, "follow", f"/people/{me.username}", actor=me)


def block(site: Site, me: Person, username: str, on: bool = True) -> None:
    with site.database.write() as link:
        other = _another(site, link, me, username)
        lookups.set_row_exists(link, blocks, on, person_id=me.id, other_id=other.id)
        if not on:
            return
        for one, another in ((me.id, other.id), (other.id, me.id)):
            lookups.set_row_exists(link, follows, False, person_id=one, other_id=another)
            own_duels = select(tables.duels.c.id).where(tables.duels.c.creator_id == one)
            duels.close_offers(link, offers.c.duel_id.in_(own_duels) & (offers.c.guest_id == another))
            between = lookups.matching(tables.duels, creator_id=one, opponent_id=another)
            duels.mark_all_cancelled(site, link, between, "blocked")


def blocked(site: Site, me: Person) -> list[Person]:
    query = select(people).join(blocks, blocks.c.other_id == people.c.id).where(blocks.c.person_id == me.id)
    with site.database.read() as link:
        return [lookups.as_person(one) for one in link.execute(query.order_by(people.c.username))]


def leaderboard(site: Site, country: str = "", page: int = 1) -> list[Person]:
    query = select(people).where(people.c.duels > 0, ~people.c.is_anonymised, ~people.c.is_suspended)
    if country := validate.country(country):
        query = query.where(people.c.country == country)
    best_first = query.order_by(people.c.elo.desc(), people.c.wins.desc(), people.c.id)
    with site.database.read() as link:
        return [lookups.as_person(one) for one in lookups.paginate(link, best_first, page, site.settings)]


def _another(site: Site, link: Connection, me: Person, username: str) -> Person:
    throttling.spend_action(site, link, me)
    other = lookups.person_by_username(link, username)
    if other.id == me.id:
        raise Refusal("yourself")
    return other
