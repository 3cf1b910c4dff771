"""Star ratings, and settling the result that they give."""

from fractions import Fraction
from typing import Any

from sqlalchemy import Connection, insert, select

from clipduel.rules import lifecycle, results, validate
from clipduel.rules.models import SIDES, Duel, Person, Rating
from clipduel.rules.refusals import Refusal
from clipduel.services import jobs, notifications, throttling
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import duels, people, ratings


def rate(site: Site, me: Person, duel_id: int, side: str, stars: int, remark: str = "") -> None:
    key = {"duel_id": duel_id, "person_id": me.id, "side": validate.choice("side", side, SIDES)}
    stars = validate.integer("stars", stars, 1, site.settings.most_stars)
    remark = validate.text("remark", remark, site.settings.message_length)
    with site.database.write() as link:
        duel, now = lookups.visible_duel(link, me, duel_id), site.clock.now()
        lifecycle.check_state(duel, *lifecycle.WATCHABLE)
        if lifecycle.side_of(duel, me.id):
            raise Refusal("sides_cannot_rate")
        if duel.result or duel.is_taken_down or (duel.rating_closes_at and now >= duel.rating_closes_at):
            raise Refusal("rating_closed")
        if lookups.find_row(link, ratings, **key):
            raise Refusal("already_rated")
        # A block stops the words but not the stars, or a side could choose its judges.
        if remark:
            lookups.check_not_blocked(link, me, *lifecycle.sides(duel))
        throttling.spend_action(site, link, me)
        link.execute(insert(ratings).values(**key, stars=stars, remark=remark, created_at=now))
        lookups.increment(link, duels, duel_id, **{f"{side}_star_total": stars, f"{side}_star_count": 1})
        lookups.increment(link, people, getattr(duel, side).id, star_total=stars, star_count=1)


def listed(site: Site, viewer: Person | None, duel_id: int, page: int = 1) -> list[Rating]:
    query = select(ratings).where(
        ratings.c.duel_id == duel_id, lookups.not_blocked(viewer, ratings.c.person_id)
    )
    newest = query.order_by(ratings.c.created_at.desc(), ratings.c.person_id, ratings.c.side)
    with site.database.read() as link:
        lookups.visible_duel(link, viewer, duel_id)
        rows = lookups.paginate(link, newest, page, site.settings)
        viewers = lookups.persons(link, (one.person_id for one in rows))
        return [Rating(**one._mapping, viewer=viewers[one.person_id]) for one in rows]


def averages(duel_row: Any) -> tuple[Fraction, Fraction]:
    return (
        results.average(duel_row.creator_star_total, duel_row.creator_star_count),
        results.average(duel_row.opponent_star_total, duel_row.opponent_star_count),
    )


def settle(site: Site, link: Connection, duel_id: int) -> None:
    """Gives the result, the win and the Elo, once, unless the duel is taken down."""
    duel = lookups.duel(link, duel_id)
    if duel.result or duel.is_taken_down:
        return
    creator, opponent = lifecycle.sides(duel)
    outcome = results.result(*averages(lookups.get_row(link, duels, duel_id)))
    change = results.elo_change(creator.elo, opponent.elo, outcome, site.settings.elo_k)
    lookups.update_row(link, duels, duel_id, result=outcome, elo_change=change)
    for side, person, points in (("creator", creator, change), ("opponent", opponent, -change)):
        lookups.increment(link, people, person.id, elo=points, wins=int(outcome == side))
        notifications.send_about_duel(
            site, link, person.id, {side: "won", "draw": "draw"}.get(outcome, "lost"), duel
        )
    jobs.schedule(link, "share_out", duel_id, site.clock.now())


def unsettle(link: Connection, duel: Duel) -> None:
    """Takes back the win and the Elo. The stars stay, so the duel can be settled again."""
    if duel.result is None:
        return
    change = duel.elo_change or 0
    for side, person, points in zip(SIDES, lifecycle.sides(duel), (change, -change), strict=True):
        lookups.increment(link, people, person.id, elo=-points, wins=-int(duel.result == side))
    lookups.update_row(link, duels, duel.id, result=None, elo_change=None)
