from clipduel.rules.settings import DAY, HOUR, MINUTE
from clipduel.services import duels, live, notifications, offers
from tests.duel.arena import refused


def events(arena, person):
    return [one.event for one in notifications.listed(arena.site, person)][::-1]


def test_from_pending_to_completed(any_arena):
    arena, site = any_arena, any_arena.site
    ann, bob, cat = arena.people("ann", "bob", "cat")
    duel = arena.pending(ann)
    with refused("yourself"):
        offers.ask(site, ann, duel.id)
    offers.decline(site, ann, offers.ask(site, cat, duel.id, "Me!").id)
    again, invitation = offers.ask(site, cat, duel.id), offers.invite(site, ann, duel.id, "bob")
    with refused("already_offered"):
        offers.ask(site, cat, duel.id)
    with refused("forbidden"):
        offers.accept(site, cat, again.id)
    with refused("not_found"):
        offers.accept(site, cat, invitation.id)
    assert offers.accept(site, bob, invitation.id).opponent == bob
    with refused("offer_closed"):
        offers.accept(site, ann, again.id)
    live.agree(site, ann, duel.id)
    with refused("no_consent"):
        live.start(site, ann, duel.id)
    with refused("not_a_side"):
        live.agree(site, cat, duel.id)
    live.agree(site, bob, duel.id)
    assert duels.set_live_stream(site, ann, duel.id, "abcDEF123_-").live_stream_id == "abcDEF123_-"
    live.heartbeat(site, ann, duel.id)
    assert live.start(site, bob, duel.id) == live.start(site, ann, duel.id)
    with refused("wrong_state"):
        duels.cancel(site, ann, duel.id)
    ended = live.end(site, ann, duel.id)
    for act in (live.start, duels.cancel):
        with refused("wrong_state"):
            act(site, bob, duel.id)
    assert live.end(site, bob, duel.id) == live.heartbeat(site, bob, duel.id) == ended
    assert events(arena, bob) == ["invitation", "live", "ended"]


def test_offers_lapse_after_a_day(arena):
    ann, bob = arena.people("ann", "bob")
    duel = arena.pending(ann, scheduled_at=arena.now() + 2 * DAY)
    offer = offers.ask(arena.site, bob, duel.id)
    arena.wait(DAY - 1)
    assert offers.listed(arena.site, ann)[0].state == "pending"
    arena.site.clock.advance(1)
    with refused("offer_closed"):
        offers.accept(arena.site, ann, offer.id)
    arena.wait(0)
    offers.ask(arena.site, bob, duel.id)
    assert [one.state for one in offers.listed(arena.site, bob)] == ["pending", "lapsed"]


def test_limits_on_duels_and_requests(arena):
    site, (bob, *hosts) = arena.site, arena.people("bob", "ann", "cat", "dan", "eve")
    every = [arena.pending(host, scheduled_at=arena.now() + DAY) for host in hosts for _ in range(3)]
    with refused("too_many_duels"):
        arena.pending(hosts[0])
    for duel in every[:10]:
        offers.ask(site, bob, duel.id)
    with refused("too_many_requests"):
        offers.ask(site, bob, every[10].id)
    duels.cancel(site, hosts[0], every[0].id)
    offers.ask(site, bob, every[10].id)
    assert events(arena, bob) == ["cancelled"]
    with refused("too_fast"):
        arena.pending(hosts[0])
    arena.wait(HOUR)
    with refused("bad_time"):
        arena.pending(hosts[0], scheduled_at=arena.now() - HOUR)
    assert arena.pending(hosts[0]).state == "pending"


def test_clashes_and_being_busy(arena):
    site, (ann, bob, cat, dan) = arena.site, arena.people("ann", "bob", "cat", "dan")
    noon = arena.now() + DAY
    arena.accepted(ann, bob, scheduled_at=noon)
    for pair, at in (((cat, bob), noon + 2 * HOUR - 1), ((ann, cat), noon - 2 * HOUR + 1)):
        with refused("clash"):
            arena.accepted(*pair, scheduled_at=at)
    arena.accepted(cat, bob, scheduled_at=noon + 2 * HOUR)
    later = arena.pending(dan, scheduled_at=noon + DAY)
    invitation = offers.invite(site, dan, later.id, "bob")
    arena.live(bob, cat)
    with refused("busy"):
        arena.pending(bob)
    with refused("busy"):
        offers.ask(site, cat, later.id)
    with refused("busy"):
        offers.accept(site, bob, invitation.id)


def test_the_reminder_and_the_removal(arena):
    ann, bob = arena.people("ann", "bob")
    timed, untimed = arena.accepted(ann, bob, scheduled_at=arena.now() + 2 * HOUR), arena.pending(ann)
    arena.wait(HOUR - 1)
    assert arena.fresh(untimed).state == "pending"
    arena.wait(1)
    assert arena.fresh(untimed).end_reason == "expired"
    arena.wait(45 * MINUTE - 1)
    assert events(arena, bob) == ["accepted"]
    arena.wait(1)
    assert notifications.listed(arena.site, bob)[0].values["minutes"] == 15
    arena.wait(75 * MINUTE)
    assert events(arena, bob) == ["accepted", "reminder", "cancelled"]
    assert (arena.now(), duels.listed(arena.site, None, username="ann")) == (timed.removal_at, [])


def test_silence_ends_a_duel_and_frees_both(arena):
    ann, bob = arena.people("ann", "bob")
    duel = arena.live(ann, bob)
    arena.wait(299)
    for side in (ann, bob):
        live.heartbeat(arena.site, side, duel.id)
    arena.wait(299)
    assert live.heartbeat(arena.site, ann, duel.id).state == "live"
    arena.wait(1)
    assert arena.fresh(duel).end_reason == "silence"
    assert arena.live(bob, ann).state == "live"


def test_a_duel_ends_after_7200_seconds(arena):
    ann, bob = arena.people("ann", "bob")
    duel = arena.live(ann, bob)
    for _ in range(25):
        assert {live.heartbeat(arena.site, side, duel.id).state for side in (ann, bob)} == {"live"}
        arena.wait(288)
    duel = arena.fresh(duel)
    assert (duel.end_reason, duel.ended_at - duel.started_at) == ("time", 7200)
