import hashlib
import time

import psutil
import pytest

from clipduel.broadcast import merging, storage, timeline, youtube_metadata
from clipduel.services import live, takedowns
from clipduel.store import tables
from clipferry.practice.faults import Refuse
from tests.duel.arena import serving
from tests.duel.footage import MP4, WEBM, colours, ffmpeg, film, halves, is_loud, practice_videos, put, send
from tests.support.world import wait_until


def on_air(arena, seconds, **details):
    arena.set(picture_height=96, practice_channel=True)
    ann, bob = arena.people("ann", "bob")
    duel = arena.live(ann, bob, **details)
    arena.wait(seconds)
    return duel, arena.client(ann), arena.client(bob)


def ended(arena, seconds=2, **details):
    duel, ann, bob = on_air(arena, seconds, **details)
    send(ann, duel, "creator", film("red", seconds), seconds)
    send(bob, duel, "opponent", film("blue", seconds), seconds)
    return live.end(arena.site, duel.creator, duel.id)


def news(arena, duel):
    return arena.client().get(f"/api/duels/{duel.id}/broadcast").json()["recording"]


def shows(arena, duel, problem):
    wait_until(lambda: arena.wait(300) or news(arena, duel)["problem"] == problem)


def publish(arena, duel):
    wait_until(lambda: arena.wait(arena.site.settings.publish_retry_seconds) or arena.fresh(duel).youtube_url)


def test_chunks_come_in_order_once_and_only_from_their_side(any_arena):
    arena = any_arena
    duel, ann, bob = on_air(arena, 5)
    arena.set(chunk_bytes=10, side_bytes=12, side_takes=1)
    guest, cat = arena.client(), arena.client(arena.person("cat"))
    assert [put(ann, duel, "creator", b"first").status_code for _ in range(2)] == [204, 204]

    for code, client, data, details in (
        ("sign_in", guest, b"x", {}),
        ("not_a_side", cat, b"x", {}),
        ("forbidden", bob, b"x", {}),
        ("chunk_differs", ann, b"x", {"number": 0}),
        ("chunk_early", ann, b"x", {"number": 2}),
        ("too_large", ann, b"x" * 11, {}),
        ("broadcast_full", ann, b"x" * 8, {}),
        ("broadcast_full", ann, b"x", {"take": 1000, "number": 0}),
        ("required", ann, b"", {}),
        ("not_a_choice", ann, b"x", {"media_type": "text/html"}),
        ("out_of_range", ann, b"x", {"take": 60_000}),
        ("invalid", ann, b"x", {"seconds": "nan"}),
        ("invalid", ann, b"x", {"seconds": 60}),
    ):
        assert put(client, duel, "creator", data, **{"number": 1} | details).json()["code"] == code
    waiting = arena.accepted(*arena.people("dan", "eve"))
    assert put(arena.client(waiting.creator), waiting, "creator", b"x").json()["code"] == "wrong_state"

    address = f"/api/duels/{duel.id}"
    feed = {"take": 0, "chunks": 1, "media_type": WEBM, "is_over": False}
    assert guest.get(f"{address}/broadcast").json()["sides"] == {"creator": feed}
    assert guest.get(f"{address}/chunks/creator/0/0").content == b"first"
    assert [guest.get(f"{address}/{path}").status_code for path in ("chunks/creator/0/1", "recording")] == [
        404
    ] * 2
    takedowns.take_down(arena.site, arena.person("mod", "moderator"), duel.id)
    arena.wait(1)
    assert [guest.get(f"{address}/{path}").status_code for path in ("chunks/creator/0/0", "broadcast")] == [
        404
    ] * 2


def test_sides_are_in_step_gaps_are_filled_and_late_chunks_count(arena):
    duel, ann, bob = on_air(arena, 6, title="{name} <i>")
    send(ann, duel, "creator", film("red", 2), 2, is_last=False)
    send(ann, duel, "creator", b"#EXTM3U\n#EXTINF:1,\ncreator-0-0\n", 1, take=2000, is_last=False)
    send(ann, duel, "creator", film("lime", 3, size="96x128", has_sound=False), 3, take=4000)
    live.end(arena.site, duel.creator, duel.id)
    arena.wait(60)
    assert news(arena, duel)["state"] == "waiting"

    send(bob, duel, "opponent", film("blue", 2, MP4), 2, take=3000, media_type=MP4)
    publish(arena, duel)

    file = storage.recording_path(arena.site, duel.id)
    left = ["red", "red", "black", "black", "lime", "lime"]
    right = ["black", "black", "black", "blue", "blue", "black"]
    assert colours(file) == list(zip(left, right, strict=True))
    assert is_loud(file) == [True, True, False, True, True, False]
    assert news(arena, duel) == {"state": "published", "problem": None, "seconds": 6}
    assert bob.get(f"/api/duels/{duel.id}/recording").content == file.read_bytes()
    assert put(bob, duel, "opponent", b"x").json()["code"] == "wrong_state"
    assert [video.resource["snippet"]["title"] for video in practice_videos(arena.site)] == ["{name} ‹i›"]


def test_a_side_that_sent_nothing_is_black_and_publishing_is_tried_again(arena, new_world):
    (arena.site.home / "clipferry").symlink_to(new_world.home.base)
    duel, ann, _ = on_air(arena, 60)
    arena.set(practice_channel=False)
    send(ann, duel, "creator", film("red", 2), 2)
    live.end(arena.site, duel.creator, duel.id)
    arena.wait(arena.site.settings.late_chunk_seconds)

    assert colours(storage.recording_path(arena.site, duel.id)) == [("red", "black")] * 2
    shows(arena, duel, "channel")
    new_world.connect()
    new_world.server.faults.add("videos.insert", Refuse(400, "invalidTitle"))
    shows(arena, duel, "upload")
    publish(arena, duel)
    assert len(new_world.server.videos) == 1


def test_a_spent_quota_is_shown(arena, world):
    (arena.site.home / "clipferry").symlink_to(world.home.base)
    world.server.faults.add("videos.insert", Refuse(403, "quotaExceeded", domain="youtube.quota"))
    duel = ended(arena)
    arena.set(practice_channel=False)
    shows(arena, duel, "quota")
    assert "publish" in [job.kind for job in arena.rows(tables.jobs)]


def test_with_no_chunk_there_is_no_recording(arena):
    duel = arena.completed(*arena.people("ann", "bob"))
    arena.wait(arena.site.settings.late_chunk_seconds)
    assert news(arena, duel)["state"] == "empty"


def test_chunks_outlive_a_video_of_the_wrong_length_and_one_taken_down_waits(arena, monkeypatch):
    duel = ended(arena)
    with monkeypatch.context() as patch:
        patch.setattr(merging, "segments", lambda takes, frames: timeline.segments(takes, frames // 2))
        arena.wait(1)
    assert news(arena, duel) == {"state": "merging", "problem": "merge", "seconds": None}
    assert (
        len(arena.rows(tables.chunks)) == len(list(storage.chunk_folder(arena.site, duel.id).iterdir())) == 6
    )

    takedowns.take_down(arena.site, arena.person("mod", "moderator"), duel.id)
    arena.wait(60)
    assert [(row.state, row.problem) for row in arena.rows(tables.recordings)] == [("merged", None)]
    assert not (arena.site.home / "clipferry").exists()


def test_a_server_killed_while_merging_leaves_it_to_another(any_arena):
    arena = any_arena
    arena.site.clock.advance(-4)
    duel, site = ended(arena, 4), arena.site
    arena.set(job_lease_seconds=1, job_retry_seconds=1, publish_retry_seconds=0.2)
    with serving(arena.environment) as (process, _):
        server = psutil.Process(process.pid)
        wait_until(lambda: any(storage.chunk_folder(site, duel.id).glob("merge-*")))
        server.kill()
    assert [row.state for row in arena.rows(tables.recordings)] == ["merging"]
    assert len(arena.rows(tables.chunks)) == 6

    # This process and a second server both reach for the job.
    with serving(arena.environment):
        wait_until(lambda: arena.wait(time.time() - arena.now()) or arena.fresh(duel).youtube_url, 60)
    [video], file = practice_videos(site), storage.recording_path(site, duel.id)
    assert video.id in arena.fresh(duel).youtube_url
    assert video.sha256 == hashlib.sha256(file.read_bytes()).hexdigest()
    assert len(halves(file)[0]) == 100
    assert (arena.rows(tables.chunks), storage.chunk_folder(site, duel.id).exists()) == ([], False)


def test_a_crash_before_the_task_was_noted_uploads_nothing_twice(arena):
    duel = ended(arena)
    wait_until(lambda: arena.wait(300) or arena.rows(tables.recordings)[0].task_id)
    with arena.site.database.write() as link:
        link.execute(tables.recordings.update().values(task_id=None))
    publish(arena, duel)
    assert len(practice_videos(arena.site)) == 1


@pytest.mark.parametrize(
    ("spans", "expected"),
    [
        ([], [(100, False)]),
        ([(1, 2), (3, 9)], [(25, False), (25, True), (25, False), (25, True)]),
        ([(0, 4), (1, 2), (5, 6)], [(25, True), (25, True), (50, False)]),
    ],
)
def test_segments_fill_the_video_exactly(spans, expected):
    takes = [timeline.Take(start, end, WEBM, ()) for start, end in spans]
    assert [(segment.frames, bool(segment.take)) for segment in timeline.segments(takes, 100)] == expected


def test_words_are_fitted_to_youtube(arena):
    duel = arena.accepted(*arena.people("ann", "bob"), title="a" + "🔥" * 99, description="ก" * 2000)
    assert youtube_metadata.title(duel) == "a" + "🔥" * 49
    assert youtube_metadata.description(duel) == "ann × bob\n\n" + "ก" * 1662


def test_a_phone_may_be_turned_within_a_take(tmp_path):
    for name, data in (("wide", film("red", 1)), ("tall", film("lime", 1, size="96x128"))):
        (tmp_path / name).write_bytes(data)
    (tmp_path / "both").write_text("file wide\nfile tall\n")
    (tmp_path / "chunk").write_bytes(ffmpeg("-c copy -f webm", "-f", "concat", "-i", tmp_path / "both"))
    take = timeline.Take(0, 2, WEBM, (tmp_path / "chunk",))
    video = merging.SideBySideMerger(tmp_path, 50, 96).merge([[take], []], "turned")
    assert colours(video) == [("red", "black"), ("lime", "black")]
