"""A notification holds an event and its values, so that each reader gets it in their own language."""

from typing import Any

from sqlalchemy import Connection, func, select, update

from clipduel.rules import lifecycle
from clipduel.rules.models import Duel, Notification, NotificationKind, Person
from clipduel.rules.refusals import Refusal
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import notifications

KINDS: dict[str, NotificationKind] = {
    "request": "request",
    "invitation": "invitation",
    "accepted": "system",
    "refused": "system",
    "filled": "system",
    "request_lapsed": "system",
    "invitation_lapsed": "system",
    "follow": "follow",
    "like": "like",
    "comment_like": "like",
    "comment": "comment",
    "reply": "comment",
    "reminder": "starting",
    "live": "starting",
    "ended": "ended",
    "won": "ended",
    "lost": "ended",
    "draw": "ended",
    "cancelled": "cancelled",
    "taken_down": "system",
    "restored": "system",
    "recording_withheld": "system",
    "recording_cancelled": "system",
    "recording_made_private": "system",
    "recording_not_withdrawn": "system",
    "reset_link": "system",
    "earnings": "earnings",
    "idle": "system",
}


def send(
    site: Site,
    link: Connection,
    person_id: int,
    event: str,
    path: str,
    *,
    actor: Person | None = None,
    **values: str | int,
) -> None:
    """`actor` is the person whom the notification names."""
    if actor:
        values |= {"name": actor.display_name, "actor_id": actor.id}
    what = {"kind": KINDS[event], "event": event, "link": path, "details": values}
    lookups.insert_row(link, notifications, person_id=person_id, created_at=site.clock.now(), **what)


def send_about_duel(
    site: Site,
    link: Connection,
    person_id: int,
    event: str,
    duel: Duel,
    *,
    actor: Person | None = None,
    **values: str | int,
) -> None:
    send(site, link, person_id, event, f"/duels/{duel.id}", actor=actor, title=duel.title, **values)


def send_to_sides(site: Site, link: Connection, duel: Duel, event: str, by: Person | None = None) -> None:
    """Notifies both sides of a duel, except the one who did it."""
    for side in lifecycle.sides(duel):
        if by is None or by.id != side.id:
            send_about_duel(site, link, side.id, event, duel, actor=by)


def listed(site: Site, me: Person, page: int = 1) -> list[Notification]:
    mine = select(notifications).where(notifications.c.person_id == me.id).order_by(notifications.c.id.desc())
    now = site.clock.now()
    with site.database.read() as link:
        rows = lookups.paginate(link, mine, page, site.settings)
        actors = lookups.persons(link, (one.details.get("actor_id") for one in rows))
    if new := [one.id for one in rows if one.delivered_at is None]:
        with site.database.write() as link:
            link.execute(update(notifications).where(notifications.c.id.in_(new)).values(delivered_at=now))
    return [_notification(one, actors, now) for one in rows]


def _notification(row: Any, actors: dict[int, Person], now: float) -> Notification:
    values = dict(row.details)
    # The present name, so that a suspension or a deletion hides the old one here too.
    if actor := actors.get(values.pop("actor_id", None)):
        values["name"] = actor.display_name
    return Notification(
        **dict(row._mapping, delivered_at=row.delivered_at or now), values=values, actor=actor
    )


def count_unread(site: Site, me: Person) -> int:
    with site.database.read() as link:
        count = select(func.count()).where(lookups.matching(notifications, person_id=me.id, read_at=None))
        return link.execute(count).scalar_one()


def mark_read(site: Site, me: Person, notification_id: int | None = None) -> None:
    """Marks one notification as read, or all."""
    now, which = site.clock.now(), lookups.matching(notifications, person_id=me.id, read_at=None)
    with site.database.write() as link:
        if notification_id is not None:
            if lookups.get_row(link, notifications, notification_id).person_id != me.id:
                raise Refusal("not_found")
            which &= notifications.c.id == notification_id
        delivered_at = func.coalesce(notifications.c.delivered_at, now)
        link.execute(update(notifications).where(which).values(read_at=now, delivered_at=delivered_at))
