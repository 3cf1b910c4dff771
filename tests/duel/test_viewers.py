from clipduel.rules.settings import DAY, MINUTE
from clipduel.services import (
    advertising,
    comments,
    earnings,
    feed,
    notifications,
    people,
    ratings,
    search,
    viewing,
)
from clipduel.store import tables
from tests.duel.arena import refused


def advertise(arena, admin, **details):
    usual = {"title": "Tea", "url": "https://example.com/", "budget_cents": 1000}
    dates = {"starts_at": arena.now(), "ends_at": arena.now() + 9 * DAY}
    return advertising.create(arena.site, admin, **usual | dates | details)


def test_views_and_likes_count_once(any_arena):
    site, (ann, bob, cat) = any_arena.site, any_arena.people("ann", "bob", "cat")
    duel = any_arena.live(ann, bob)
    for viewer, seconds, is_finished in ((cat, 90, True), (cat, 30, False), (ann, 5, False)):
        viewing.watch(site, viewer, duel.id, seconds, is_finished)
    for value in (1, 1, -1):
        viewing.react(site, cat, duel.id, value)
    duel, mine = any_arena.fresh(duel), viewing.standing(site, cat, duel.id)
    assert (duel.views, duel.opponent.views, duel.likes, duel.dislikes) == (1, 1, 0, 1)
    assert (mine.watched_seconds, mine.is_finished, mine.reaction) == (90, True, -1)
    assert [one.kind for one in notifications.listed(site, bob)].count("like") == 1


def test_comments_are_threaded_liked_and_marked_when_edited(any_arena):
    site, (ann, bob) = any_arena.site, any_arena.people("ann", "bob")
    duel, other = any_arena.pending(ann), any_arena.pending(ann)
    first = last = comments.add(site, bob, duel.id, "<b>'First'</b>")
    for number in range(6):
        last = comments.add(site, ann, duel.id, str(number), last.id)
    with refused("not_found"):
        comments.add(site, ann, other.id, "Elsewhere", first.id)
    with refused("forbidden"):
        comments.edit(site, ann, first.id, "Mine now")
    assert [comments.like(site, ann, first.id, on).likes for on in (True, True, False, True)] == [1, 1, 0, 1]
    assert (first.edited_at, comments.edit(site, bob, first.id, "Second").edited_at) == (
        None,
        any_arena.now(),
    )
    [thread] = comments.listed(site, ann, duel.id)
    assert thread.is_liked
    assert [one.text for one in thread.replies[0].replies[0].replies[0].replies] == ["3", "4", "5"]


def test_actions_are_limited(arena):
    arena.set(actions_a_minute=1)
    ann = arena.person("ann")
    client, path = arena.client(ann), f"/api/duels/{arena.pending(ann).id}/comments"
    allowed, denied = (client.post(path, json={"text": "Hi"}) for _ in range(2))
    assert (allowed.status_code, denied.status_code, denied.headers["Retry-After"]) == (201, 429, "60")
    arena.wait(MINUTE)
    assert client.post(path, json={"text": "Hi"}).status_code == 201


def test_stars_give_the_result_elo_and_shares(any_arena):
    arena, site = any_arena, any_arena.site
    ann, bob, cat, dan = arena.people("ann", "bob", "cat", "dan")
    admin, duel = arena.person("boss", "admin"), arena.completed(ann, bob)
    advertise(arena, admin)
    for viewer, stars in ((cat, (5, 1)), (dan, (4, 2))):
        ratings.rate(site, viewer, duel.id, "creator", stars[0], "Good")
        ratings.rate(site, viewer, duel.id, "opponent", stars[1])
        for _ in range(2):
            advertising.click(site, viewer, advertising.show(site, viewer, duel.id).id)
    for viewer, stars, code in (
        (cat, 3, "already_rated"),
        (bob, 1, "sides_cannot_rate"),
        (admin, 6, "out_of_range"),
    ):
        with refused(code):
            ratings.rate(site, viewer, duel.id, "creator", stars)
    arena.wait(DAY - 1)
    assert arena.fresh(duel).result is None
    site.clock.advance(1)
    with refused("rating_closed"):
        ratings.rate(site, admin, duel.id, "creator", 1)
    arena.wait(0)
    arena.wait(DAY)
    board = [
        (one.username, one.elo, one.wins, one.duels, one.average_stars) for one in people.leaderboard(site)
    ]
    assert board == [("ann", 1516, 1, 1, 4.5), ("bob", 1484, 0, 1, 1.5)]
    assert [earnings.of_person(site, side).total_cents for side in (ann, bob)] == [14, 4]
    assert earnings.of_platform(site, admin).entries[0].cents == 4
    assert advertising.show(site, admin, duel.id) is None
    assert (advertising.listed(site, admin)[0].spent_cents, len(ratings.listed(site, None, duel.id))) == (
        22,
        4,
    )
    assert [one.event for one in notifications.listed(site, bob)[:2]] == ["earnings", "lost"]


def test_equal_averages_are_a_draw(arena):
    ann, bob, cat, dan = arena.people("ann", "bob", "cat", "dan")
    duel = arena.completed(ann, bob)
    for viewer, side, stars in ((cat, "creator", 5), (dan, "creator", 1), (cat, "opponent", 3)):
        ratings.rate(arena.site, viewer, duel.id, side, stars)
    arena.wait(DAY)
    assert (arena.fresh(duel).result, arena.fresh(duel).creator.elo, arena.rows(tables.ledger)) == (
        "draw",
        1500,
        [],
    )


def test_advertisements_keep_to_their_targets_dates_and_budget(arena):
    site, admin, cat = (
        arena.site,
        arena.person("boss", "admin"),
        arena.person("cat", country="th", language="th"),
    )
    duel, now = arena.live(*arena.people("ann", "bob")), arena.now()
    for miss in (
        {"categories": ["music"]},
        {"countries": ["EG"]},
        {"languages": ["ar"]},
        {"starts_at": now + 1},
    ):
        advertise(arena, admin, **miss)
    advertise(arena, admin, starts_at=now - 9, ends_at=now)
    advertising.pause(site, admin, advertise(arena, admin).id)
    assert advertising.show(site, cat, duel.id) is None
    advertise(arena, admin, categories=["products"], countries=["th"], languages=["th"], budget_cents=10)
    seen = advertising.show(site, cat, duel.id)
    with refused("not_found"):
        advertising.click(site, admin, seen.id)
    assert advertising.click(site, cat, seen.id) == "https://example.com/"
    assert advertising.listed(site, admin)[0].spent_cents == 1
    with refused("forbidden"):
        advertise(arena, cat)
    with refused("invalid"):
        advertise(arena, admin, url="javascript:void(0)")


def test_notifications_are_delivered_read_and_removed(arena):
    site, (ann, bob, cat) = arena.site, arena.people("ann", "bob", "cat")
    for follower in (bob, bob, cat):
        people.follow(site, follower, "ann")
    assert {one.delivered_at for one in arena.rows(tables.notifications)} == {None}
    newest, _ = notifications.listed(site, ann)
    assert (newest.link, newest.delivered_at, newest.read_at) == ("/people/cat", arena.now(), None)
    with refused("not_found"):
        notifications.mark_read(site, bob, newest.id)
    notifications.mark_read(site, ann, newest.id)
    arena.wait(29 * DAY)
    assert notifications.count_unread(site, ann) == 1
    arena.wait(DAY)
    assert notifications.listed(site, ann) == []


def test_search_in_three_scripts_is_remembered(any_arena):
    site, ann = any_arena.site, any_arena.person("ann", display_name="มะลิ")
    thai, arabic, english = (
        any_arena.pending(ann, title=title) for title in ("ดวลหม้อทอดไร้น้ำมัน", "الْقَهْوَة", "100% Café")
    )
    for query, found in (
        ("หม้อทอด", [thai]),
        ("قهوة", [arabic]),
        ("CAFE 100", [english]),
        ("%", [english]),
        ("_", []),
        (" ", []),
    ):
        assert search.find(site, ann, query).duels == found
    assert search.find(site, None, "มะลิ").people == [ann]
    search.find(site, ann, "café")
    assert dict(search.keywords(site, ann)[0]) == {"keyword": "cafe", "times": 2}
    search.forget(site, ann)
    assert search.keywords(site, ann) == []


def test_the_feed_learns_and_does_not_repeat(any_arena):
    arena, site = any_arena, any_arena.site
    ann, bob, cat, me = arena.people("ann", "bob", "cat", "viewer")
    watched = arena.completed(ann, bob, category="music", title="Guitar solos")
    alike, sought = (
        arena.pending(bob, category="music", title="Guitar riffs"),
        arena.pending(cat, title="Coffee"),
    )
    plain, unwanted = arena.pending(cat), arena.pending(cat)
    viewing.watch(site, me, watched.id)
    viewing.hide(site, me, unwanted.id)
    search.find(site, me, "coffee")
    assert [one.id for one in feed.recommended(site, me)] == [alike.id, sought.id, plain.id]
    people.follow(site, me, "cat")
    assert feed.recommended(site, me)[0].id == sought.id
    assert [one.id for one in feed.recommended(site, None)[:2]] == [watched.id, unwanted.id]
