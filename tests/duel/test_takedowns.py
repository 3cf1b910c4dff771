"""Taking a duel down at each stage of its life and of its publishing, against the practice channel."""

import threading

import pytest

from clipduel.broadcast import storage
from clipduel.rules.settings import DAY, HOUR
from clipduel.services import advertising, earnings, jobs, notifications, offers, people, ratings, takedowns
from clipduel.store import tables
from clipferry.practice.faults import UNITS_SPENT, Refuse, Stall
from tests.duel.arena import refused
from tests.duel.footage import MP4, film
from tests.duel.reader import Reader
from tests.duel.test_broadcast import ended, publish
from tests.support.world import wait_until


@pytest.fixture
def youtube(arena, world):
    (arena.site.home / "clipferry").symlink_to(world.home.base)
    return world.server


@pytest.fixture
def moderator(arena):
    return arena.person("mod", "moderator")


def recorded(arena):
    """A duel whose recording has just been queued. Its merge is skipped, which takes most of the time."""
    duel = arena.completed(*arena.people("ann", "bob"))
    storage.write_atomically(storage.recording_path(arena.site, duel.id), film("red", 2, MP4))
    with arena.site.database.write() as link:
        link.execute(tables.recordings.insert().values(duel_id=duel.id, state="merged"))
    arena.wait(0)
    return duel


def stage(arena, duel):
    return takedowns.publication(arena.site, duel.creator, duel.id).stage


def reaches(arena, duel, wanted):
    wait_until(lambda: arena.wait(300) or stage(arena, duel) == wanted, 60)


def privacies(youtube):
    return [video.resource["status"]["privacyStatus"] for video in youtube.videos]


def events(arena, person):
    return [one.event for one in notifications.listed(arena.site, person)]


def test_a_held_recording_is_never_sent_and_a_restored_one_is_sent_at_once(arena, youtube, moderator):
    duel = ended(arena)
    arena.set(practice_channel=False, publish_hold_seconds=HOUR)
    arena.wait(0)
    arena.wait(HOUR - 1)
    staff = Reader(arena.client(moderator))
    assert "The recording waits until" in staff.open("/moderation?tab=held").text
    staff.send("set_taken_down")
    arena.wait(2 * HOUR)
    assert (youtube.sessions_opened, events(arena, moderator)) == (0, ["recording_withheld"])
    assert 'id="watch"' in staff.open(f"/duels/{duel.id}").html
    recording = f"/api/duels/{duel.id}/recording"
    assert [client.get(recording).status_code for client in (staff.client, arena.client())] == [200, 404]

    assert "will not be sent" in staff.open("/moderation?tab=taken_down").text
    assert "Restored." in staff.send("set_taken_down").text
    arena.wait(0)
    assert arena.rows(tables.recordings)[0].task_id
    publish(arena, duel)
    assert privacies(youtube) == ["public"]


@pytest.mark.parametrize("when", ["queued", "uploading"])
def test_an_upload_is_cancelled_and_goes_once_when_restored(arena, youtube, moderator, when):
    if when == "queued":
        youtube.faults.add("videos.insert", Refuse(503, "backendError"), times=None)
    else:
        youtube.faults.add("upload.send", Stall(after_bytes=1000, seconds=60))
    duel = recorded(arena)
    wait_until(lambda: youtube.faults.fired if when == "queued" else youtube.faults.stalled.is_set())
    takedowns.take_down(arena.site, moderator, duel.id)
    arena.wait(0)
    youtube.faults.clear()
    reaches(arena, duel, "cancelled")
    assert (youtube.videos, events(arena, moderator)) == ([], ["recording_cancelled"])

    takedowns.restore(arena.site, moderator, duel.id)
    publish(arena, duel)
    assert privacies(youtube) == ["public"]


def test_an_upload_that_outruns_the_take_down_is_never_public(arena, youtube, moderator):
    duel = recorded(arena)
    takedowns.take_down(arena.site, moderator, duel.id)
    assert wait_until(lambda: privacies(youtube)) == ["private"]
    reaches(arena, duel, "made_private")
    assert (privacies(youtube), arena.fresh(duel).youtube_url) == (["private"], None)


def test_a_published_recording_is_made_private_and_public_again(arena, youtube, moderator):
    duel = recorded(arena)
    publish(arena, duel)
    assert privacies(youtube) == ["public"]
    takedowns.take_down(arena.site, moderator, duel.id)
    reaches(arena, duel, "made_private")
    assert (privacies(youtube), events(arena, moderator)) == (["private"], ["recording_made_private"])
    takedowns.restore(arena.site, moderator, duel.id)
    reaches(arena, duel, "published")
    assert privacies(youtube) == ["public"]


def test_the_moderator_is_told_when_youtube_will_not_listen(arena, youtube, moderator):
    duel = recorded(arena)
    publish(arena, duel)
    youtube.faults.add("videos.update", UNITS_SPENT)
    takedowns.take_down(arena.site, moderator, duel.id)
    arena.wait(0)
    arena.wait(300)
    assert (stage(arena, duel), events(arena, moderator)) == ("not_withdrawn", ["recording_not_withdrawn"])
    assert "publish" in [job.kind for job in arena.rows(tables.jobs)]


def test_a_video_that_youtube_locks_as_private_is_not_asked_for_again(arena, youtube):
    youtube.rules.force_private = True
    duel = recorded(arena)
    reaches(arena, duel, "published")
    assert [one.call for one in youtube.requests].count("videos.update") == 1


def test_a_long_merge_delays_no_take_down(arena):
    runner, merging, withdrawn = jobs.JobRunner(arena.site), threading.Event(), threading.Event()
    runner.register_leased("merge", lambda *_: merging.set() or (withdrawn.wait(30) and None))
    runner.register_leased("publish", lambda *_: withdrawn.set() if merging.wait(30) else None)
    with arena.site.database.write() as link:
        for kind in ("merge", "publish"):
            jobs.schedule(link, kind, 1, arena.now())
    with runner.running():
        assert withdrawn.wait(20)


@pytest.mark.parametrize("is_settled", [False, True], ids=["before the result", "after it"])
def test_no_win_elo_or_money_until_it_is_restored(any_arena, is_settled):
    arena, site = any_arena, any_arena.site
    (ann, bob, cat), admin = arena.people("ann", "bob", "cat"), arena.person("boss", "admin")
    dates = {"starts_at": arena.now(), "ends_at": arena.now() + DAY}
    advertising.create(site, admin, title="Tea", url="https://example.com/", budget_cents=99, **dates)
    duel = arena.completed(ann, bob)
    advertising.click(site, cat, advertising.show(site, cat, duel.id).id)
    ratings.rate(site, cat, duel.id, "creator", 5)

    def record():
        winner, loser = (people.profile(site, None, name).person for name in ("ann", "bob"))
        return (
            arena.fresh(duel).result,
            winner.wins,
            winner.elo,
            loser.elo,
            earnings.of_person(site, ann).total_cents,
        )

    arena.wait(DAY * is_settled)
    for _ in range(2):
        takedowns.take_down(site, admin, duel.id)
        arena.wait(2 * DAY)
        assert (record(), arena.rows(tables.ledger)) == ((None, 0, 1500, 1500, 0), [])
        takedowns.restore(site, admin, duel.id)
        arena.wait(1)
        assert record() == ("creator", 1, 1516, 1484, 9)


def test_a_waiting_duel_comes_back_with_its_offers_and_its_times(any_arena):
    arena, site = any_arena, any_arena.site
    moderator, (ann, bob, cat, dan) = (
        arena.person("mod", "moderator"),
        arena.people("ann", "bob", "cat", "dan"),
    )
    seeking, agreed = arena.pending(ann), arena.accepted(cat, dan, scheduled_at=arena.now() + DAY)
    kept, _ = offers.ask(site, bob, seeking.id), offers.ask(site, dan, seeking.id)
    for duel in (seeking, agreed):
        takedowns.take_down(site, moderator, duel.id)
    people.block(site, ann, "dan")
    arena.wait(2 * HOUR)
    restored = [takedowns.restore(site, moderator, duel.id) for duel in (seeking, agreed)]
    assert [duel.state for duel in restored] == ["pending", "accepted"]
    assert [one.id for one in offers.pending_on(site, ann, restored[0])] == [kept.id]
    arena.wait(DAY - 2 * HOUR - 600)
    assert (arena.fresh(seeking).end_reason, events(arena, cat)[0]) == ("expired", "reminder")


def test_a_duel_stays_cancelled_if_a_side_has_booked_another(arena, moderator):
    ann, bob, cat = arena.people("ann", "bob", "cat")
    duel, staff = arena.accepted(ann, bob), Reader(arena.client(moderator))
    staff.open(f"/duels/{duel.id}")
    staff.send("take_down")
    arena.accepted(cat, bob)
    assert "stays cancelled" in staff.send("take_down").text


def test_a_moderator_cannot_judge_her_own_duel(arena, moderator):
    duel = arena.completed(moderator, arena.person("bob"))
    for act in (takedowns.take_down, takedowns.restore):
        with refused("own_case"):
            act(arena.site, moderator, duel.id)


def test_the_take_down_banner_comes_and_goes_with_the_button(arena):
    duel = arena.completed(*arena.people("ann", "bob"))
    staff = Reader(arena.client(arena.person("mod", "moderator")))
    staff.open(f"/duels/{duel.id}")
    for is_shown in (True, False):
        # The page is not reloaded, so the banner must be in a region that the answer replaces.
        heading = staff.send("take_down").html.partition('id="heading"')[2].partition("</header>")[0]
        assert ("A moderator took this duel down." in heading) == is_shown
