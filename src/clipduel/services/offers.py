"""Requests to join a duel, and invitations to it."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, func, select, update

from clipduel.rules import lifecycle, validate
from clipduel.rules.models import Duel, Offer, Person
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import MINUTE
from clipduel.services import duels, jobs, notifications, throttling
from clipduel.services.site import Site
from clipduel.store import lookups, tables
from clipduel.store.tables import offers, people

_MOST_SHOWN = 100


def ask(site: Site, me: Person, duel_id: int, message: str = "") -> Offer:
    most, now = site.settings.pending_requests, site.clock.now()
    mine = lookups.matching(offers, guest_id=me.id, kind="request", state="pending") & (
        offers.c.expires_at > now
    )
    with site.database.write() as link:
        duel = lookups.visible_duel(link, me, duel_id)
        duels.check_not_live(link, me)
        if link.execute(select(func.count()).where(mine)).scalar_one() >= most:
            raise Refusal("too_many_requests", limit=most)
        return _create_offer(site, link, "request", duel, me, message)


def invite(site: Site, me: Person, duel_id: int, username: str, message: str = "") -> Offer:
    with site.database.write() as link:
        duel, guest = lookups.visible_duel(link, me, duel_id), lookups.person_by_username(link, username)
        if duel.creator.id != me.id:
            raise Refusal("forbidden")
        if guest.is_anonymised or guest.is_suspended:
            raise Refusal("not_found")
        return _create_offer(site, link, "invitation", duel, guest, message)


def accept(site: Site, me: Person, offer_id: int) -> Duel:
    with site.database.write() as link:
        offer = _open_offer(site, link, me, offer_id)
        duel, guest = offer.duel, offer.guest
        if not offer.is_incoming:
            raise Refusal("forbidden")
        duels.check_not_expired(site, duel)
        duels.check_not_live(link, duel.creator, guest)
        for side in (duel.creator, guest):
            check_no_clash(site, link, duel, side)
        duels.change_state(link, duel, "accepted", opponent_id=guest.id)
        lookups.update_row(link, offers, offer.id, state="accepted")
        mark_pending(link, duel.id, "filled")
        for other_id in duels.close_offers(link, offers.c.duel_id == duel.id):
            notifications.send_about_duel(site, link, other_id, "filled", duel)
        notifications.send_about_duel(site, link, _sender(offer).id, "accepted", duel, actor=me)
        return lookups.duel(link, duel.id)


def decline(site: Site, me: Person, offer_id: int) -> None:
    """Its receiver refuses it, or its sender withdraws it."""
    with site.database.write() as link:
        offer = _open_offer(site, link, me, offer_id)
        lookups.update_row(link, offers, offer.id, state="refused" if offer.is_incoming else "cancelled")
        if offer.is_incoming:
            notifications.send_about_duel(site, link, _sender(offer).id, "refused", offer.duel, actor=me)


def listed(site: Site, me: Person, page: int = 1) -> list[Offer]:
    """Those that wait come first."""
    own_duels = select(tables.duels.c.id).where(tables.duels.c.creator_id == me.id)
    mine = select(offers).where((offers.c.guest_id == me.id) | offers.c.duel_id.in_(own_duels))
    query = mine.order_by(offers.c.state != "pending", offers.c.id.desc())
    with site.database.read() as link:
        return _as_offers(site, link, me, lookups.paginate(link, query, page, site.settings))


def pending_on(site: Site, viewer: Person | None, duel: Duel) -> list[Offer]:
    """A duel's open offers: all of them for its creator, and their own for anyone else."""
    if viewer is None or duel.state != "pending":
        return []
    query = select(offers).where(
        lookups.matching(offers, duel_id=duel.id, state="pending"), offers.c.expires_at > site.clock.now()
    )
    if viewer.id != duel.creator.id:
        query = query.where(offers.c.guest_id == viewer.id)
    with site.database.read() as link:
        return _as_offers(
            site, link, viewer, link.execute(query.order_by(offers.c.id).limit(_MOST_SHOWN)).all()
        )


def open_seats(site: Site, viewer: Person | None) -> dict[int, str]:
    """The titles, by id, of the viewer's duels to which someone can be invited. The newest is first."""
    if viewer is None:
        return {}
    pending = select(tables.duels).where(
        lookups.matching(tables.duels, creator_id=viewer.id, state="pending")
    )
    with site.database.read() as link:
        return {one.id: one.title for one in link.execute(pending.order_by(tables.duels.c.id.desc()))}


def lapse(site: Site, link: Connection, offer_id: int) -> None:
    offer = lookups.get_row(link, offers, offer_id)
    if offer.state != "pending":
        return
    lookups.update_row(link, offers, offer_id, state="lapsed")
    duel, guest = lookups.duel(link, offer.duel_id), lookups.person(link, offer.guest_id)
    if offer.kind == "request":
        notifications.send_about_duel(site, link, guest.id, "request_lapsed", duel)
    else:
        notifications.send_about_duel(site, link, duel.creator.id, "invitation_lapsed", duel, actor=guest)


def mark_pending(link: Connection, duel_id: int, end_reason: str) -> None:
    """Notes why a duel's pending offers are about to be cancelled."""
    pending = lookups.matching(offers, duel_id=duel_id, state="pending")
    link.execute(update(offers).where(pending).values(end_reason=end_reason))


def reopen(site: Site, link: Connection, duel: Duel) -> None:
    """Brings back the offers that a take-down cancelled, where they would still stand."""
    able = select(people.c.id).where(~people.c.is_suspended, ~people.c.is_anonymised)
    standing = update(offers).where(
        lookups.matching(offers, duel_id=duel.id, end_reason="taken_down"),
        offers.c.expires_at > site.clock.now(),
        offers.c.guest_id.in_(able),
        lookups.not_blocked(duel.creator, offers.c.guest_id),
    )
    link.execute(standing.values(state="pending", end_reason=None))


def _create_offer(site: Site, link: Connection, kind: str, duel: Duel, guest: Person, message: str) -> Offer:
    message, now = validate.text("message", message, site.settings.message_length), site.clock.now()
    sender, receiver = (guest, duel.creator) if kind == "request" else (duel.creator, guest)
    if sender.id == receiver.id:
        raise Refusal("yourself")
    lifecycle.check_state(duel, "pending")
    duels.check_not_expired(site, duel)
    lookups.check_not_blocked(link, sender, receiver)
    key = {"duel_id": duel.id, "guest_id": guest.id, "state": "pending"}
    if link.scalar(select(offers.c.id).where(lookups.matching(offers, **key), offers.c.expires_at > now)):
        raise Refusal("already_offered")
    throttling.spend_action(site, link, sender)
    expires_at = now + site.settings.offer_seconds
    offer_id = lookups.insert_row(
        link, offers, **key, kind=kind, message=message, created_at=now, expires_at=expires_at
    )
    jobs.schedule(link, "lapse", offer_id, expires_at)
    notifications.send(site, link, receiver.id, kind, "/offers", actor=sender, title=duel.title)
    return _as_offers(site, link, sender, [lookups.get_row(link, offers, offer_id)])[0]


def _open_offer(site: Site, link: Connection, me: Person, offer_id: int) -> Offer:
    [offer] = _as_offers(site, link, me, [lookups.get_row(link, offers, offer_id)])
    if me.id not in (offer.guest.id, offer.duel.creator.id):
        raise Refusal("not_found")
    if offer.state != "pending":
        raise Refusal("offer_closed")
    return offer


def _sender(offer: Offer) -> Person:
    return offer.guest if offer.kind == "request" else offer.duel.creator


def check_no_clash(site: Site, link: Connection, duel: Duel, side: Person) -> None:
    now, columns = site.clock.now(), tables.duels.c
    booked = select(columns.started_at, columns.scheduled_at).where(
        lookups.involving(side.id), columns.state.in_(("accepted", "live"))
    )
    others = [lifecycle.expected_start(one.started_at, one.scheduled_at, now) for one in link.execute(booked)]
    if lifecycle.clashes(lifecycle.expected_start(None, duel.scheduled_at, now), others, site.settings):
        raise Refusal("clash", name=side.display_name, minutes=round(site.settings.clash_seconds / MINUTE))


def _as_offers(site: Site, link: Connection, me: Person, rows: Sequence[Any]) -> list[Offer]:
    guests = lookups.persons(link, (one.guest_id for one in rows))
    their_duels = lookups.duels_by_id(link, [one.duel_id for one in rows])

    def shaped(one: Any) -> Offer:
        has_lapsed = one.state == "pending" and one.expires_at <= site.clock.now()
        return Offer(
            **dict(one._mapping, state="lapsed" if has_lapsed else one.state),
            duel=their_duels[one.duel_id],
            guest=guests[one.guest_id],
            is_incoming=(one.guest_id == me.id) == (one.kind == "invitation"),
        )

    return [shaped(one) for one in rows]
