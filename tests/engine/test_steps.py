from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest
from PIL import Image

from clipferry.domain.clips.extras import Extras, units_of
from clipferry.features.queueing.commands import Retry
from clipferry.practice import faults
from clipferry.practice.faults import LoseReply, Refuse, Reset
from tests.support.videos import make_clip
from tests.support.world import CHANNEL, codes

RESET = datetime(2030, 1, 7, 8, tzinfo=UTC)
CAPTIONS = "1\n00:00:00,000 --> 00:00:01,000\nสวัสดี\n"
WRITES = [
    "thumbnails.set",
    "playlists.insert",
    "playlistItems.insert",
    "captions.insert",
    "commentThreads.insert",
]


def product_with_everything(world, clips=1):
    youtube = {"privacy": "public", "playlist": "ของใช้", "first_comment": "สั่งได้ที่ {shopee_link}"}
    folder = world.product(clips=clips, youtube=youtube)
    for number in range(1, clips + 1):
        Image.new("RGB", (320, 180), "red").save(folder / f"clip{number}.webp")
        (folder / f"clip{number}.th.srt").write_bytes(CAPTIONS.encode("cp874"))
    return folder


def queue_with_everything(world, clips=1):
    world.add(folder := product_with_everything(world, clips))
    return folder


def steps(task):
    return {step.kind: step.status for step in task.steps}


def assert_all_done_once(world):
    (video,), (playlist,) = world.server.videos, world.server.playlists
    assert Image.open(BytesIO(video.thumbnail)).format == "JPEG"
    assert (playlist.title, playlist.video_ids) == ("ของใช้", [video.id])
    assert [(track.language, track.text) for track in video.captions] == [("th", CAPTIONS)]
    assert video.comments == ["สั่งได้ที่ https://s.shopee.co.th/EXAMPLE01"]
    assert (set(steps(world.task).values()), codes(world.task)) == ({"done"}, [])


def test_the_forecast_counts_the_units_that_the_steps_will_cost(stepped):
    planned, settings = (
        stepped.preview(product_with_everything(stepped), stepped.product("bare")),
        stepped.app.settings,
    )
    units = [units_of(clip, settings) for clip in planned]
    assert units == [Extras.of(clip, settings).units for clip in planned]
    assert sorted(units) == [1, 1 + 3 * 50 + 400]


@pytest.mark.parametrize("call", [*WRITES, "videos.list", "playlists.list"])
@pytest.mark.parametrize("fault", [LoseReply(), Refuse(503), Reset()], ids=str)
def test_each_step_is_retried_alone_and_repeats_no_write(stepped, call, fault):
    queue_with_everything(stepped)
    stepped.server.faults.add(call, fault)
    stepped.finish()

    assert_all_done_once(stepped)
    repeated = [write for write in WRITES if len(stepped.calls(write)) > 1]
    assert repeated == ([call] if call in WRITES and fault != LoseReply() else [])


@pytest.mark.parametrize(
    ("call", "refusal", "code"),
    [
        ("thumbnails.set", Refuse(403, "forbidden"), "thumbnails_forbidden"),
        ("thumbnails.set", Refuse(400, "invalidImage"), "thumbnail_failed"),
        ("thumbnails.set", Refuse(413, "uploadTooLarge"), "thumbnail_failed"),
        ("captions.insert", Refuse(409, "captionExists"), "captions_failed"),
        ("playlistItems.insert", Refuse(403, "playlistContainsMaximumNumberOfVideos"), "playlist_failed"),
        ("commentThreads.insert", Refuse(403, "commentsDisabled"), "comment_failed"),
    ],
)
def test_a_refused_step_fails_alone_and_can_be_retried(stepped, call, refusal, code):
    queue_with_everything(stepped)
    stepped.server.faults.add(call, refusal)
    stepped.finish()
    assert (stepped.task.status, codes(stepped.task)) == ("completed", [code])
    assert sorted(steps(stepped.task).values()) == ["done"] * 4 + ["failed"]

    stepped.do(Retry(task_ids=[stepped.task.id]))
    stepped.finish()
    assert_all_done_once(stepped)


def test_a_step_gives_up_after_its_tries(stepped):
    stepped.set({"retry.max_attempts": 3})
    stepped.queue(youtube={"playlist": "list"})
    stepped.server.faults.add("playlistItems.insert", Refuse(503), times=None)
    stepped.finish()
    assert (codes(stepped.task), len(stepped.calls("playlistItems.insert"))) == (["playlist_failed"], 3)


class TestReadBack:
    @pytest.mark.parametrize(
        ("rule", "value", "code"),
        [
            ("force_private", True, "forced_private"),
            ("rejection_reason", "copyright", "rejected"),
            ("failure_reason", "codec", "processing_failed"),
        ],
    )
    def test_it_tells_what_youtube_did(self, stepped, rule, value, code):
        setattr(stepped.server.rules, rule, value)
        stepped.queue(youtube={"privacy": "public"})
        stepped.finish()
        assert (stepped.task.status, codes(stepped.task)) == ("completed", [code])
        finish = stepped.app.words.uploaded(stepped.app.queries.summary(stepped.clock()))
        assert finish == "1 clip uploaded. Public: 0 · Scheduled: 0 · Private: 0 · Check in YouTube Studio: 1"

    def test_a_scheduled_clip_is_private_as_meant(self, stepped):
        stepped.queue(schedule={"start": "2030-02-01 18:00"})
        stepped.finish()
        status = stepped.server.videos[0].resource["status"]
        assert (status["privacyStatus"], status["publishAt"]) == ("private", "2030-02-01T11:00:00Z")
        assert codes(stepped.task) == []

    def test_processing_is_watched_without_keeping_the_queue_busy(self, stepped):
        stepped.server.rules.processing_seconds = 100
        stepped.server.rules.rejection_reason = "duplicate"
        stepped.queue()
        stepped.finish()
        assert (steps(stepped.task), stepped.app.queries.outlook().is_waiting) == (
            {"read_back": "watching"},
            False,
        )

        stepped.clock.advance(seconds=100)
        stepped.finish()
        assert codes(stepped.task) == ["rejected"]

    def test_fifty_videos_go_in_one_call(self, stepped):
        stepped.set({"workers": 10})
        stepped.queue(clips=52)
        stepped.server.faults.add("videos.list", faults.UNITS_SPENT)
        stepped.finish(days=1)
        assert [len(call.query["id"].split(",")) for call in stepped.calls("videos.list")[1:]] == [50, 2]


class TestThumbnails:
    def test_one_is_made_for_a_video_but_not_for_a_short(self, stepped):
        stepped.set({"thumbnail.auto": True})
        folder = stepped.product()
        make_clip(folder / "clip2.mp4", width=180, height=320)
        stepped.add(folder)
        stepped.finish()
        video, short = stepped.server.videos
        assert (Image.open(BytesIO(video.thumbnail)).size, short.thumbnail) == ((1280, 720), None)

    def test_a_channel_that_refuses_them_is_asked_once_and_the_user_is_not_bothered(self, stepped):
        stepped.set({"thumbnail.auto": True})
        stepped.server.rules.thumbnails_allowed = False
        stepped.queue(clips=3)
        stepped.finish()
        assert len(stepped.calls("thumbnails.set")) == 1
        assert [(codes(task), steps(task)) for task in stepped.tasks] == [([], {"read_back": "done"})] * 3

    def test_a_short_gets_its_own_only_once_it_is_processed(self, stepped):
        stepped.server.rules.processing_seconds = 60
        folder = stepped.product(clips=0)
        make_clip(folder / "short.mp4", width=180, height=320)
        Image.new("RGB", (180, 320)).save(folder / "short.png")
        stepped.add(folder)
        stepped.finish()
        assert stepped.calls("thumbnails.set") == []

        stepped.clock.advance(seconds=60)
        stepped.finish()
        assert stepped.server.videos[0].thumbnail

    def test_too_many_hold_only_the_thumbnails(self, stepped):
        queue_with_everything(stepped, clips=2)
        stepped.server.faults.add("thumbnails.set", Refuse(429, "uploadRateLimitExceeded"))
        stepped.finish()
        assert [codes(task) for task in stepped.tasks] == [["thumbnails_paused"]] * 2
        assert len(stepped.server.playlists[0].video_ids) == 2

        stepped.finish(hours=1)
        assert all(video.thumbnail for video in stepped.server.videos)


class TestPlaylists:
    def test_one_is_made_once_for_ten_workers(self, world):
        world.set({"workers": 10})
        world.queue(clips=10, youtube={"playlist": "ของใช้"})
        world.finish()
        (playlist,) = world.server.playlists
        assert sorted(playlist.video_ids) == sorted(video.id for video in world.server.videos)

    def test_one_is_found_on_a_later_page_by_name_or_id(self, stepped):
        made = [stepped.server.add_playlist(CHANNEL, f"list {number}") for number in range(120)]
        stepped.queue("a", youtube={"playlist": "List 0"})
        stepped.queue("b", youtube={"playlist": "list 119"})
        stepped.queue("c", youtube={"playlist": f"https://youtube.com/playlist?list={made[60].id}"})
        stepped.finish()
        assert {p.title for p in stepped.server.playlists if p.video_ids} == {"list 0", "list 60", "list 119"}
        assert stepped.calls("playlists.insert") == []

    def test_a_missing_id_is_told(self, stepped):
        stepped.queue(youtube={"playlist": "PL" + "a1" * 16})
        stepped.finish()
        assert (codes(stepped.task), stepped.server.playlists) == (["playlist_missing"], [])

    def test_a_new_one_that_is_slow_to_appear_is_waited_for(self, stepped):
        stepped.server.rules.new_playlist_lag = 2
        queue_with_everything(stepped)
        stepped.server.faults.add("playlistItems.insert", Refuse(409, "SERVICE_UNAVAILABLE"))
        stepped.finish()
        assert_all_done_once(stepped)

    def test_too_many_new_ones_wait_for_tomorrow_while_old_ones_fill(self, stepped):
        stepped.server.add_playlist(CHANNEL, "old")
        for name in ("new 1", "new 2", "old"):
            stepped.queue(name, youtube={"playlist": name})
        stepped.server.faults.add("playlists.insert", Refuse(429, "rateLimitExceeded"))
        stepped.finish()
        assert [codes(task) for task in stepped.tasks] == [["playlists_paused"], ["playlists_paused"], []]
        assert len(stepped.calls("playlists.insert")) == 1

        stepped.finish(days=1)
        assert [len(playlist.video_ids) for playlist in stepped.server.playlists] == [1, 1, 1]


class TestUnits:
    def test_a_tenth_is_kept_and_steps_wait_for_tomorrow_while_uploads_go_on(self, stepped):
        stepped.set({"quota.units_per_day": 200})
        stepped.queue(clips=4, youtube={"playlist": "list"})
        stepped.finish()
        assert set(stepped.statuses) == {"completed"}
        assert 130 < stepped.server.quota_used()[1] <= 180
        waiting = [task for task in stepped.tasks if codes(task)]
        assert [(codes(task), task.not_before) for task in waiting] == [(["units_spent"], RESET)] * 2

        stepped.finish(days=1)
        assert len(stepped.server.playlists[0].video_ids) == 4

    def test_the_server_is_believed_and_only_steps_wait(self, stepped):
        stepped.set({"workers": 1})
        stepped.queue(clips=3)
        stepped.server.faults.add("videos.list", faults.UNITS_SPENT)
        stepped.finish()
        assert (set(stepped.statuses), len(stepped.calls("videos.list"))) == ({"completed"}, 1)
        assert stepped.app.queries.outlook().next_at == RESET


def test_a_scheduled_clips_comment_waits_until_it_is_public(stepped):
    stepped.queue(youtube={"first_comment": "hello"}, schedule={"start": "2030-01-08 18:00"})
    stepped.finish()
    assert codes(stepped.task) == ["comment_waits"]
    stepped.finish(days=2)
    assert stepped.server.videos[0].comments == ["hello"]
    assert stepped.clock() - datetime(2030, 1, 8, 11, tzinfo=UTC) < timedelta(minutes=5)


def test_a_step_waits_for_a_file_that_is_away(stepped):
    folder = queue_with_everything(stepped)
    stepped.step()
    folder.rename(moved := folder.with_name("away"))
    stepped.finish()
    assert codes(stepped.task) == ["file_away"]

    moved.rename(folder)
    stepped.finish(hours=1)
    assert_all_done_once(stepped)
