"""Creating, finding and cancelling duels."""

import math

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from clipduel.rules import lifecycle, search_terms, validate
from clipduel.rules.models import CATEGORIES, LANGUAGES, Duel, Person, State
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import HOUR, MINUTE
from clipduel.services import jobs, notifications
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import duels, heartbeats, offers, studios


def create(
    site: Site,
    me: Person,
    *,
    title: str,
    category: str,
    description: str = "",
    rules: str = "",
    subcategory: str = "",
    language: str = "",
    country: str | None = None,
    scheduled_at: float | None = None,
) -> Duel:
    """The language and the country are the creator's, unless given. An empty country is not stated."""
    settings, now = site.settings, site.clock.now()
    texts = {
        "title": validate.line("title", title, settings.title_length, required=True),
        "subcategory": validate.line("subcategory", subcategory, settings.name_length),
        "description": validate.text("description", description, settings.text_length),
        "category": validate.choice("category", category, CATEGORIES),
    }
    scheduled_at = lifecycle.checked_schedule(scheduled_at, now, settings)
    removal_at = lifecycle.removal_time(scheduled_at, now, settings)
    values = texts | {
        "search_text": search_terms.folded(*texts.values()),
        "rules": validate.text("rules", rules, settings.text_length),
        "language": validate.choice("language", language or me.language, LANGUAGES),
        "country": me.country if country is None else validate.country(country),
        "scheduled_at": scheduled_at,
        "removal_at": removal_at,
    }
    with site.database.write() as link:
        check_not_live(link, me)
        _check_may_create(site, link, me)
        duel_id = lookups.insert_row(link, duels, **values, state="pending", creator_id=me.id, created_at=now)
        jobs.schedule(link, "removal", duel_id, removal_at)
        if scheduled_at and scheduled_at - settings.reminder_seconds >= now:
            jobs.schedule(link, "reminder", duel_id, scheduled_at - settings.reminder_seconds)
        return lookups.duel(link, duel_id)


def get(site: Site, viewer: Person | None, duel_id: int) -> Duel:
    with site.database.read() as link:
        return lookups.visible_duel(link, viewer, duel_id)


def listed(
    site: Site,
    viewer: Person | None,
    *,
    state: str = "",
    category: str = "",
    username: str = "",
    page: int = 1,
) -> list[Duel]:
    # One's own record stays whole, whoever has since blocked whom.
    is_own_record = viewer and username.lower() == viewer.username
    query = (
        select(duels).where(lookups.listable(None if is_own_record else viewer)).order_by(duels.c.id.desc())
    )
    if state:
        query = query.where(
            duels.c.state == validate.choice("state", state, lifecycle.WAITING + lifecycle.WATCHABLE)
        )
    if category:
        query = query.where(duels.c.category == validate.choice("category", category, CATEGORIES))
    with site.database.read() as link:
        if username:
            query = query.where(lookups.involving(lookups.person_by_username(link, username).id))
        return lookups.as_duels(link, lookups.paginate(link, query, page, site.settings))


def cancel(site: Site, me: Person, duel_id: int) -> Duel:
    with site.database.write() as link:
        duel = lookups.visible_duel(link, me, duel_id)
        lifecycle.own_side(duel, me)
        mark_cancelled(site, link, duel, "withdrawn")
        return lookups.duel(link, duel_id)


def set_live_stream(site: Site, me: Person, duel_id: int, stream_id: str) -> Duel:
    stream_id = validate.matching("stream_id", stream_id, "([A-Za-z0-9_-]{11})?")
    with site.database.write() as link:
        duel = lookups.visible_duel(link, me, duel_id)
        if duel.creator.id != me.id:
            raise Refusal("forbidden")
        lifecycle.check_state(duel, *lifecycle.WAITING, "live")
        lookups.update_row(link, duels, duel_id, live_stream_id=stream_id or None)
        return lookups.duel(link, duel_id)


def change_state(link: Connection, duel: Duel, to: State, **values: object) -> None:
    """Changes a duel's state, if the rules allow that move."""
    lifecycle.check_transition(duel.state, to)
    lookups.update_row(link, duels, duel.id, state=to, **values)
    if to in ("completed", "cancelled"):
        # Signals hold the sides' IP addresses.
        link.execute(delete(studios).where(studios.c.duel_id == duel.id))


def check_not_live(link: Connection, *sides: Person) -> None:
    for side in sides:
        if lookups.find_row(link, heartbeats, person_id=side.id):
            raise Refusal("busy", name=side.display_name)


def check_not_expired(site: Site, duel: Duel) -> None:
    """A duel past its removal is gone, even if the job has yet to run."""
    if duel.state in lifecycle.WAITING and duel.removal_at <= site.clock.now():
        raise Refusal("wrong_state", state="cancelled")


def mark_cancelled(site: Site, link: Connection, duel: Duel, reason: str) -> None:
    """Cancels a waiting duel with its offers and jobs, and tells those concerned."""
    change_state(link, duel, "cancelled", end_reason=reason, ended_at=site.clock.now())
    notifications.send_to_sides(site, link, duel, "cancelled")
    for guest_id in close_offers(link, offers.c.duel_id == duel.id):
        notifications.send_about_duel(site, link, guest_id, "cancelled", duel)
    jobs.unschedule(link, duel.id, "reminder", "removal")


def mark_all_cancelled(site: Site, link: Connection, which: ColumnElement[bool], reason: str) -> None:
    waiting = link.execute(select(duels).where(which, duels.c.state.in_(lifecycle.WAITING))).all()
    for duel in lookups.as_duels(link, waiting):
        mark_cancelled(site, link, duel, reason)


def close_offers(link: Connection, which: ColumnElement[bool]) -> list[int]:
    """Cancels pending offers, and gives the ids of their guests."""
    pending = update(offers).where(which, offers.c.state == "pending")
    return list(link.scalars(pending.values(state="cancelled").returning(offers.c.guest_id)))


def remind(site: Site, link: Connection, duel_id: int) -> None:
    duel = lookups.duel(link, duel_id)
    minutes = math.ceil(((duel.scheduled_at or 0) - site.clock.now()) / MINUTE)
    for side in lifecycle.sides(duel) if minutes > 0 else ():
        notifications.send_about_duel(site, link, side.id, "reminder", duel, minutes=minutes)


def cancel_expired(site: Site, link: Connection, duel_id: int) -> None:
    mark_all_cancelled(site, link, duels.c.id == duel_id, "expired")


def _check_may_create(site: Site, link: Connection, me: Person) -> None:
    settings, now = site.settings, site.clock.now()
    pending = select(func.count()).where(lookups.matching(duels, creator_id=me.id, state="pending"))
    if link.execute(pending).scalar_one() >= settings.pending_duels:
        raise Refusal("too_many_duels", limit=settings.pending_duels)
    this_hour = select(duels.c.created_at).where(duels.c.creator_id == me.id, duels.c.created_at > now - HOUR)
    times = link.scalars(this_hour).all()
    if len(times) >= settings.duels_an_hour:
        raise Refusal("too_fast", seconds=math.ceil(min(times) + HOUR - now))
