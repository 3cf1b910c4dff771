"""Watch time, likes and hidden duels."""

from sqlalchemy import delete, insert, select

from clipduel.rules import lifecycle, validate
from clipduel.rules.models import Duel, Person, Standing
from clipduel.services import notifications, throttling
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import duels, hidden, offers, people, ratings, reactions, views


def watch(site: Site, me: Person, duel_id: int, seconds: int = 0, is_finished: bool = False) -> None:
    """`seconds` is the whole time watched so far, so a repeat does no harm. A side's view is not counted."""
    seconds = min(validate.integer("seconds", seconds, 0), int(site.settings.duel_seconds))
    key = {"person_id": me.id, "duel_id": duel_id}
    with site.database.write() as link:
        duel = lookups.visible_duel(link, me, duel_id)
        lifecycle.check_state(duel, *lifecycle.WATCHABLE)
        if before := lookups.find_row(link, views, **key):
            seconds, is_finished = max(seconds, before.seconds), is_finished or before.is_finished
            link.execute(delete(views).where(lookups.matching(views, **key)))
        elif lifecycle.side_of(duel, me.id) is None and not duel.is_taken_down:
            lookups.increment(link, duels, duel_id, views=1)
            for side in lifecycle.sides(duel):
                lookups.increment(link, people, side.id, views=1)
        link.execute(
            insert(views).values(**key, seconds=seconds, is_finished=is_finished, seen_at=site.clock.now())
        )


def react(site: Site, me: Person, duel_id: int, value: int) -> None:
    """1 likes, -1 dislikes and 0 takes either back."""
    value, key = validate.integer("value", value, -1, 1), {"person_id": me.id, "duel_id": duel_id}
    with site.database.write() as link:
        duel = lookups.visible_duel(link, me, duel_id)
        if value:
            lookups.check_not_blocked(link, me, *lifecycle.sides(duel))
        throttling.spend_action(site, link, me)
        before = lookups.find_row(link, reactions, **key)
        old = before.value if before else 0
        link.execute(delete(reactions).where(lookups.matching(reactions, **key)))
        link.execute(insert(reactions).values(**key, value=value))
        lookups.increment(
            link, duels, duel_id, likes=(value > 0) - (old > 0), dislikes=(value < 0) - (old < 0)
        )
        if value > 0 and before is None:
            notifications.send_to_sides(site, link, duel, "like", me)


def hide(site: Site, me: Person, duel_id: int, on: bool = True) -> None:
    with site.database.write() as link:
        lookups.visible_duel(link, me, duel_id)
        throttling.spend_action(site, link, me)
        lookups.set_row_exists(link, hidden, on, person_id=me.id, duel_id=duel_id)


def hidden_duels(site: Site, me: Person, page: int = 1) -> list[Duel]:
    query = select(duels).join(hidden).where(hidden.c.person_id == me.id, ~duels.c.is_taken_down)
    with site.database.read() as link:
        rows = lookups.paginate(link, query.order_by(duels.c.id.desc()), page, site.settings)
        return lookups.as_duels(link, rows)


def standing(site: Site, viewer: Person | None, duel_id: int) -> Standing:
    with site.database.read() as link:
        duel = lookups.visible_duel(link, viewer, duel_id)
        if viewer is None:
            return Standing()
        key = {"person_id": viewer.id, "duel_id": duel_id}
        view, reaction = lookups.find_row(link, views, **key), lookups.find_row(link, reactions, **key)
        given = link.execute(select(ratings).where(lookups.matching(ratings, **key)))
        return Standing(
            side=lifecycle.side_of(duel, viewer.id),
            reaction=reaction.value if reaction else 0,
            stars={one.side: one.stars for one in given},
            is_hidden=lookups.find_row(link, hidden, **key) is not None,
            has_asked=bool(
                lookups.find_row(link, offers, duel_id=duel_id, guest_id=viewer.id, state="pending")
            ),
            watched_seconds=view.seconds if view else 0,
            is_finished=bool(view and view.is_finished),
        )
