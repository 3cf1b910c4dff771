"""Presence in a duel's studio, and WebRTC signalling between its two sides.

Each side has one row, held by one browser tab. The tab stores its latest signal there and reads the other
side's, so a lost or repeated request does no harm, and any server process can answer.
"""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, delete, func, insert, select, update

from clipduel.rules import lifecycle
from clipduel.rules.models import Duel, Person
from clipduel.rules.refusals import Refusal
from clipduel.rules.webrtc import IceServer, Signal, ice_servers
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import heartbeats, studios, views

_WATCHING_SECONDS = 40
"""A playing page reports its watch time every 15 seconds."""

Presence = Literal["present", "no_camera", "away"]


class Peer(BaseModel):
    """The other side's studio."""

    presence: Presence = "away"
    tab: str | None = None
    signal: Signal | None = None


class StudioStatus(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    is_active: bool
    """False while another tab holds this side's studio, and once the duel is over."""
    peer: Peer = Peer()
    ice_servers: list[IceServer] = []
    viewers: int = 0
    """Signed-in people who are watching."""
    seconds_to_end: float | None = None
    """How long a live duel lasts if no more heartbeats come."""


def sync(
    site: Site,
    me: Person,
    duel_id: int,
    tab: str,
    *,
    has_camera: bool = True,
    takes_over: bool = False,
    signal: Signal | None = None,
) -> StudioStatus:
    """Marks a tab as present, stores its signal, and gives the other side's."""
    now = site.clock.now()
    values = {"tab": tab, "has_camera": has_camera, "signal": signal and signal.model_dump()}
    with site.database.read() as link:
        duel = lookups.visible_duel(link, me, duel_id)
        side = lifecycle.own_side(duel, me)
        own = _row(link, duel, side)
    is_unchanged = own and all(getattr(own, name) == value for name, value in values.items())
    # Most requests only read, and so never wait for the writers' turn.
    if not is_unchanged or now - own.seen_at > site.settings.presence_seconds / 5:
        with site.database.write() as link:
            duel = lookups.duel(link, duel_id)
            may_hold = takes_over or _may_hold(site, _row(link, duel, side), tab, has_camera)
            if not (may_hold and duel.state in ("accepted", "live")):
                return StudioStatus(is_active=False, viewers=_count_viewers(site, link, duel))
            _store(link, duel, side, **values, seen_at=site.clock.now())
    with site.database.read() as link:
        other = _row(link, duel, "opponent" if side == "creator" else "creator")
        return StudioStatus(
            is_active=True,
            peer=Peer(presence=_presence(site, other), tab=other.tab, signal=other.signal)
            if other
            else Peer(),
            ice_servers=ice_servers(site.settings, me.id, now),
            viewers=_count_viewers(site, link, duel),
            seconds_to_end=_seconds_to_end(site, link, duel),
        )


def leave(site: Site, me: Person, duel_id: int, tab: str) -> None:
    """Frees the side's studio, if this tab holds it."""
    with site.database.write() as link:
        side = lifecycle.own_side(lookups.visible_duel(link, me, duel_id), me)
        link.execute(delete(studios).where(lookups.matching(studios, duel_id=duel_id, side=side, tab=tab)))


def mark_present(site: Site, link: Connection, duel: Duel, side: str) -> None:
    """Presence for a client that sends heartbeats and makes no call."""
    _store(link, duel, side, has_camera=True, seen_at=site.clock.now())


def check_peer_present(site: Site, link: Connection, duel: Duel, me: Person) -> None:
    for person in lifecycle.sides(duel):
        row = _row(link, duel, lifecycle.own_side(duel, person))
        if person.id != me.id and _presence(site, row) != "present":
            raise Refusal("not_present", name=person.display_name)


def _row(link: Connection, duel: Duel, side: str) -> Any:
    return lookups.find_row(link, studios, duel_id=duel.id, side=side)


def _store(link: Connection, duel: Duel, side: str, **values: object) -> None:
    key = {"duel_id": duel.id, "side": side}
    if not link.execute(update(studios).where(lookups.matching(studios, **key)).values(values)).rowcount:
        link.execute(insert(studios).values(**key, **values))


def _presence(site: Site, row: Any) -> Presence:
    if row is None or site.clock.now() - row.seen_at > site.settings.presence_seconds:
        return "away"
    return "present" if row.has_camera else "no_camera"


def _may_hold(site: Site, row: Any, tab: str, has_camera: bool) -> bool:
    presence = _presence(site, row)
    return presence == "away" or row.tab == tab or (presence == "no_camera" and has_camera)


def _count_viewers(site: Site, link: Connection, duel: Duel) -> int:
    watching = select(func.count()).where(
        views.c.duel_id == duel.id,
        views.c.seen_at > site.clock.now() - _WATCHING_SECONDS,
        views.c.person_id.not_in([side.id for side in lifecycle.sides(duel)]),
    )
    return link.execute(watching).scalar_one()


def _seconds_to_end(site: Site, link: Connection, duel: Duel) -> float | None:
    if duel.started_at is None:
        return None
    beats = link.scalars(select(heartbeats.c.beat_at).where(heartbeats.c.duel_id == duel.id))
    return lifecycle.automatic_end(duel.started_at, beats, site.settings)[0] - site.clock.now()
