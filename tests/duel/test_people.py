import io

from PIL import Image

from clipduel.rules.settings import DAY
from clipduel.services import (
    comments,
    duels,
    feed,
    moderation,
    notifications,
    offers,
    people,
    ratings,
    reports,
    search,
    takedowns,
)
from clipduel.services.identity import accounts, sessions
from clipduel.store import tables
from tests.duel.arena import refused


def test_names_are_unique_and_no_secret_is_stored(arena):
    site, ann = arena.site, arena.person("Ann")
    for email, name, code in (
        ("ANN@example.com", "other", "email_taken"),
        ("x@example.com", "aNN", "username_taken"),
    ):
        with refused(code):
            accounts.sign_up(site, email=email, username=name, password=arena.PASSWORD)
    token = sessions.sign_in(site, "Ann@Example.com", arena.PASSWORD)
    assert (ann.elo, ann.role, accounts.email_of(site, ann)) == (1500, "user", "ann@example.com")
    assert arena.rows(tables.people)[0].password_hash.startswith("$argon2id$")
    assert token not in str(arena.rows(tables.sessions))


def test_a_sign_in_lasts_30_days_and_can_be_revoked(arena):
    site, (ann, bob) = arena.site, arena.people("ann", "bob")
    kept, lost, old = (
        sessions.sign_in(site, "ann", arena.PASSWORD, "127.0.0.1", "Firefox") for _ in range(3)
    )
    second = sessions.listed(site, ann)[1]
    assert (second.address, second.browser) == ("127.0.0.1", "Firefox")
    with refused("not_found"):
        sessions.revoke(site, bob, second.id)
    sessions.revoke(site, ann, second.id, "Lost phone")
    with refused("wrong_password"):
        accounts.change_password(site, ann, "not the one", "another password")
    accounts.change_password(site, ann, arena.PASSWORD, "another password", kept)
    assert [one.revoked_reason for one in sessions.listed(site, ann)] == [
        "password_changed",
        "Lost phone",
        None,
    ]
    site.clock.advance(30 * DAY - 1)
    assert [sessions.authenticate(site, token) for token in (kept, lost, old)] == [ann, None, None]
    site.clock.advance(1)
    assert sessions.authenticate(site, kept) is None


def test_an_avatar_is_redrawn(arena):
    client = arena.client(arena.person("ann"))
    Image.new("RGB", (600, 300), "red").save(photo := io.BytesIO(), "JPEG")
    assert client.put("/api/me/avatar", content=b"<svg/>").json()["code"] == "bad_image"
    assert client.get("/api/people/ann/avatar").status_code == 404
    assert client.put("/api/me/avatar", content=photo.getvalue()).status_code == 204
    assert Image.open(io.BytesIO(client.get("/api/people/ann/avatar").content)).size == (256, 256)


def test_idle_accounts_are_warned_then_anonymised_and_results_stay(any_arena):
    arena, site = any_arena, any_arena.site
    ann, bob, cat = arena.people("ann", "bob", "cat")
    duel = arena.completed(ann, bob)
    ratings.rate(site, cat, duel.id, "creator", 5)
    arena.wait(364 * DAY)
    assert "idle" not in [one.event for one in notifications.listed(site, ann)]
    arena.wait(DAY)
    assert notifications.listed(site, ann)[0].values == {"days": 30}
    sessions.sign_in(site, "bob", arena.PASSWORD)
    arena.wait(30 * DAY)
    duel = arena.fresh(duel)
    assert (duel.result, duel.creator.is_anonymised, duel.opponent.username) == ("creator", True, "bob")
    assert "ann" not in str(arena.rows(tables.people)[0][:5])
    assert notifications.listed(site, bob) == []
    with refused("wrong_password"):
        sessions.sign_in(site, duel.creator.username, arena.PASSWORD)


def test_a_block_works_both_ways(any_arena):
    arena, site = any_arena, any_arena.site
    ann, bob, cat = arena.people("ann", "bob", "cat")
    agreed, anns, bobs, cats = arena.accepted(bob, ann), *map(arena.pending, (ann, bob, cat))
    offers.ask(site, bob, anns.id)
    offers.invite(site, bob, bobs.id, "ann")
    people.follow(site, bob, "ann")
    said = comments.add(site, bob, cats.id, "Hello")
    assert people.profile(site, bob, "ann").is_followed
    people.block(site, ann, "bob")
    assert {one.state for one in offers.listed(site, ann)} == {"cancelled", "accepted"}
    assert arena.fresh(agreed).end_reason == "blocked"
    assert (people.profile(site, bob, "ann").followers, people.blocked(site, ann)) == (0, [bob])
    for me, own, other, theirs in ((ann, anns, bob, bobs), (bob, bobs, ann, anns)):
        with refused("blocked"):
            offers.ask(site, me, theirs.id)
        with refused("blocked"):
            offers.invite(site, me, own.id, other.username)
        with refused("blocked"):
            comments.add(site, me, theirs.id, "Hello")
        with refused("blocked"):
            people.follow(site, me, other.username)
        for shown in (feed.recommended(site, me), search.find(site, me, "kettle").duels):
            assert {one.id for one in shown} == {own.id, cats.id}
    with refused("blocked"):
        comments.add(site, ann, cats.id, "A reply", said.id)
    assert comments.listed(site, ann, cats.id) == []
    people.block(site, ann, "bob", on=False)
    assert offers.ask(site, bob, anns.id).state == "pending"


def test_moderation(any_arena):
    arena, site = any_arena, any_arena.site
    ann, bob, cat = arena.people("ann", "bob", "cat")
    admin, waiting, duel = arena.person("boss", "admin"), arena.pending(bob), arena.live(ann, bob)
    moderation.set_role(site, admin, "cat", "moderator")
    moderation.verify(site, admin, "ann")
    cat = people.profile(site, None, "cat").person
    said = comments.add(site, bob, duel.id, "Rude")
    for kind, target in (("comment", said), ("comment", said), ("duel", duel), ("person", bob)):
        reports.submit(site, ann, kind, target.id, "Not nice")
    listed = reports.listed(site, cat)
    assert [one.excerpt for one in listed] == ["Rude", "Rival kettles", "bob"]
    reports.close(site, cat, listed[0].id)
    assert len(reports.listed(site, cat)) == 2
    for act, *arguments in (
        (reports.listed, ann),
        (reports.close, ann, listed[1].id),
        (takedowns.take_down, ann, duel.id),
        (comments.remove, ann, said.id),
        (moderation.suspend, cat, "boss"),
        (moderation.verify, cat, "cat"),
        (moderation.set_role, cat, "ann", "admin"),
    ):
        with refused("forbidden"):
            act(site, *arguments)
    assert comments.remove(site, cat, said.id).text == ""
    token = arena.token(bob)
    moderation.suspend(site, cat, "bob")
    assert sessions.authenticate(site, token) is None
    with refused("suspended"):
        sessions.sign_in(site, "bob", arena.PASSWORD)
    assert [arena.fresh(one).state for one in (waiting, duel)] == ["cancelled", "completed"]
    takedowns.take_down(site, cat, duel.id)
    with refused("not_found"):
        duels.get(site, None, duel.id)
    assert duels.get(site, ann, duel.id).creator.is_verified
    assert feed.recommended(site, None) == []
