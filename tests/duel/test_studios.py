"""Presence in the studio, and WebRTC signalling."""

import base64
import hashlib
import hmac

import pytest

from clipduel.rules.settings import DAY, SettingsError, load_settings
from clipduel.services import live, studios, takedowns, viewing
from clipduel.store import tables
from tests.duel.arena import refused
from tests.duel.footage import put

OFFER = {"call_id": "1", "sdp": "v=0", "candidates": [{"candidate": "candidate:1", "sdp_mid": "0"}]}


def sync(client, duel, tab, **body):
    return client.put(f"/api/duels/{duel.id}/studio/{tab}", json=body).json()


def test_a_duel_goes_live_only_while_the_other_side_is_there_with_a_camera(arena):
    site, (ann, bob) = arena.site, arena.people("ann", "bob")
    duel = arena.accepted(ann, bob, scheduled_at=arena.now() + 7 * DAY)
    for side in (ann, bob):
        live.agree(site, side, duel.id)

    def cannot_start():
        with refused("not_present"):
            live.start(site, ann, duel.id)

    cannot_start()
    studios.sync(site, bob, duel.id, "tab", has_camera=False)
    cannot_start()
    studios.sync(site, bob, duel.id, "tab")
    studios.leave(site, bob, duel.id, "tab")
    cannot_start()
    studios.sync(site, bob, duel.id, "tab")
    arena.wait(site.settings.presence_seconds + 1)
    cannot_start()
    studios.sync(site, bob, duel.id, "tab")
    assert live.start(site, ann, duel.id).state == "live"


def test_signals_reach_only_the_other_side_and_go_with_the_end(any_arena):
    arena = any_arena
    duel = arena.live(*arena.people("ann", "bob"))
    ann, bob, cat = map(arena.client, (duel.creator, duel.opponent, arena.person("cat")))
    assert sync(ann, duel, "a", signal=OFFER)["ice_servers"] == []
    assert sync(bob, duel, "b", takes_over=True)["peer"] == {
        "presence": "present",
        "tab": "a",
        "signal": OFFER,
    }
    assert sync(cat, duel, "c")["code"] == "not_a_side"
    assert sync(ann, duel, "a", signal=OFFER | {"sdp": "x" * 40_000})["values"] == {"field": "sdp"}

    live.end(arena.site, duel.creator, duel.id)
    assert not sync(ann, duel, "a", signal=OFFER)["is_active"]
    assert arena.rows(tables.studios) == []


def test_one_tab_holds_the_studio_and_another_takes_over_when_it_goes(arena):
    duel = arena.accepted(*arena.people("ann", "bob"))
    ann = arena.client(duel.creator)

    def holds(tab, **body):
        return sync(ann, duel, tab, **body)["is_active"]

    assert [holds("blind", has_camera=False), holds("first"), holds("second")] == [True, True, False]
    assert [holds("second", takes_over=True), holds("first")] == [True, False]
    ann.delete(f"/api/duels/{duel.id}/studio/first")
    assert not holds("first")
    ann.delete(f"/api/duels/{duel.id}/studio/second")
    assert holds("first")
    arena.wait(arena.site.settings.presence_seconds + 1)
    assert holds("second")


def test_the_studio_counts_who_watches_and_how_long_an_absent_side_has(arena):
    site, (ann, bob, cat, dan) = arena.site, arena.people("ann", "bob", "cat", "dan")
    duel = arena.live(ann, bob)
    viewing.watch(site, cat, duel.id)
    arena.wait(60)
    for person in (dan, bob):
        viewing.watch(site, person, duel.id)
    live.heartbeat(site, ann, duel.id)
    status = studios.sync(site, ann, duel.id, "tab")
    assert (status.viewers, status.peer.presence, status.seconds_to_end) == (1, "away", 240)

    takedowns.take_down(site, arena.person("mod", "moderator"), duel.id)
    assert arena.client(ann).get(f"/api/duels/{duel.id}/broadcast").json()["end_reason"] == "moderator"


def test_a_late_viewer_joins_by_time_however_short_the_chunks_are(arena):
    duel = arena.live(*arena.people("ann", "bob"))
    arena.wait(30)
    for person, side, step in ((duel.creator, "creator", 5), (duel.opponent, "opponent", 1)):
        client = arena.client(person)
        for number in range(30 // step):
            put(client, duel, side, b"x", number=number, seconds=(number + 1) * step)
    assert client.get(f"/api/duels/{duel.id}/broadcast").json()["join_at"] == {"creator": 2, "opponent": 12}


def test_an_open_studio_takes_comments_even_after_the_end(arena):
    duel = arena.completed(*arena.people("ann", "bob"))
    ann, path = arena.client(duel.creator), f"/duels/{duel.id}/studio"
    page = ann.post(path, data={"do": "comment", "text": "Thanks, all"}, headers={"X-Regions": "1"})
    assert (page.url.path, "Thanks, all" in page.text) == (path, True)


def test_turn_gets_a_password_that_expires_and_never_the_secret(arena):
    relay = {"CLIPDUEL_TURN_URLS": "turn:127.0.0.1 turns:127.0.0.1:5349", "CLIPDUEL_TURN_SECRET": "hush"}
    arena.site.settings = load_settings(
        arena.site.home / "none", relay | {"CLIPDUEL_STUN_URLS": "stun:[::1]"}
    )
    duel = arena.accepted(*arena.people("ann", "bob"))
    stun, turn = sync(arena.client(duel.creator), duel, "tab")["ice_servers"]
    username = f"{int(arena.now()) + 3 * 3600}:{duel.creator.id}"
    password = base64.b64encode(hmac.new(b"hush", username.encode(), hashlib.sha1).digest()).decode()
    assert stun["urls"] == ["stun:[::1]"]
    assert turn == {"urls": relay["CLIPDUEL_TURN_URLS"].split(), "username": username, "credential": password}
    assert "hush" not in repr(arena.site.settings)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"CLIPDUEL_STUN_URLS": "127.0.0.1:3478"}, "CLIPDUEL_STUN_URLS.*stun:HOST:PORT"),
        ({"CLIPDUEL_TURN_URLS": "stun:127.0.0.1"}, "CLIPDUEL_TURN_URLS.*turn:HOST:PORT"),
        ({"CLIPDUEL_TURN_URLS": "turn:127.0.0.1"}, "turn_secret.*static-auth-secret"),
    ],
)
def test_a_wrong_stun_or_turn_setting_is_named(tmp_path, given, words):
    with pytest.raises(SettingsError, match=words):
        load_settings(tmp_path / "settings.toml", given)
