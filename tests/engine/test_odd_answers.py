"""Stubs, dead sessions, videos that are slow to appear or to be processed, and refused channels."""

import pytest

from clipferry.domain.editing.change import Change
from clipferry.features.editing.commands import EditClips
from clipferry.features.queueing.commands import Pause, Resume, Retry, Review
from clipferry.practice.faults import ExpireSession, KeepOnly, LoseReply, Refuse
from tests.support.world import CHANNEL, KIB, MIB, codes

PLAYLIST = {"playlist": "พัดลม"}
FORBIDDEN = Refuse(403, "forbidden")


class TestAStub:
    def test_is_never_adopted_or_offered(self, stepped):
        stepped.server.rules.list_stubs = True
        stepped.queue()
        stepped.server.faults.add("upload.send", Refuse(503, retry_after=60))
        stepped.step()
        stepped.server.expire_sessions()
        stepped.finish()
        assert (stepped.task.status, stepped.task.video_id) == ("needs_review", None)
        assert stepped.task.problems[0].values["video_id"] == ""
        stepped.do(Review(task_id=stepped.task.id, verdict="send_again"))
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_casts_no_doubt_on_the_real_video(self, stepped):
        stepped.queue()
        stepped.server.add_stub(CHANNEL, stepped.task.metadata.title, stepped.task.metadata.description)
        stepped.server.faults.add("upload.send", LoseReply(expire_session=True))
        stepped.finish()
        stepped.assert_each_arrived_once()


class TestASessionThatRefuses:
    @pytest.mark.parametrize("status", [400, 403, 501])
    def test_for_good_is_lost(self, stepped, status):
        stepped.queue(size=MIB)
        stepped.server.faults.add("upload.send", ExpireSession(status))
        stepped.finish(seconds=10)
        stepped.assert_each_arrived_once()
        assert stepped.server.sessions_opened == 2

    def test_only_its_bytes_is_lost_too(self, stepped):
        stepped.queue(size=MIB)
        stepped.server.faults.add("upload.send", Refuse(400, "badRequest"), times=2)
        stepped.finish(seconds=10)
        stepped.assert_each_arrived_once()
        assert stepped.server.sessions_opened == 2

    def test_once_goes_on(self, stepped):
        stepped.queue(size=MIB)
        stepped.server.faults.add("upload.send", KeepOnly(256 * KIB))
        stepped.server.faults.add("upload.send", Refuse(400, "badRequest"))
        stepped.finish()
        stepped.assert_each_arrived_once()
        assert stepped.server.sessions_opened == 1

    def test_after_the_video_was_made_makes_no_second(self, stepped):
        stepped.queue()
        stepped.server.faults.add("upload.send", LoseReply())
        stepped.step()
        stepped.server.expire_sessions(400)
        stepped.finish()
        stepped.assert_each_arrived_once()
        assert stepped.server.sessions_opened == 1

    def test_is_not_used_again_by_retry(self, stepped):
        stepped.set({"retry.max_attempts": 1})
        stepped.queue(size=MIB)
        stepped.server.faults.add("upload.send", ExpireSession(400))
        stepped.finish()
        assert stepped.statuses == ["failed"]
        stepped.do(Retry())
        stepped.finish()
        stepped.assert_each_arrived_once()


class TestAFreshVideo:
    @pytest.fixture
    def extras(self, stepped):
        stepped.set({"thumbnail.auto": True})
        stepped.queue(youtube=PLAYLIST | {"privacy": "public", "first_comment": "สั่งเลย"})

    def test_that_is_not_found_gets_its_steps_once_it_is(self, stepped, extras):
        stepped.server.rules.new_video_lag_seconds = 200
        stepped.finish()
        (video,) = stepped.server.videos
        assert (video.comments, stepped.server.playlists[0].video_ids) == (["สั่งเลย"], [video.id])
        assert codes(stepped.task) == []

    def test_that_is_never_found_is_given_up(self, stepped, extras):
        stepped.server.faults.add("playlistItems.insert", Refuse(404, "videoNotFound"), times=None)
        stepped.finish()
        assert codes(stepped.task) == ["playlist_failed"]
        assert len(stepped.calls("playlistItems.insert")) < 10

    def test_that_cannot_take_a_comment_yet_gets_it_later(self, stepped, extras):
        stepped.server.faults.add("commentThreads.insert", Refuse(400, "processingFailure"))
        stepped.finish()
        assert stepped.server.videos[0].comments == ["สั่งเลย"]

    def test_can_be_edited(self, stepped):
        stepped.server.rules.new_video_lag_seconds = 60
        stepped.queue()
        stepped.settle()
        stepped.do(EditClips(task_ids=(stepped.task.id,), change=Change(title="new")))
        stepped.finish()
        assert stepped.server.videos[0].resource["snippet"]["title"] == "new"


def test_processed_and_terminated_is_healthy(stepped):
    stepped.server.rules.processed_status = "terminated"
    stepped.queue()
    stepped.finish()
    assert (codes(stepped.task), [step.status for step in stepped.task.steps]) == ([], ["done"])


def test_days_of_processing_warn_until_it_ends(stepped):
    stepped.server.rules.processing_seconds = 5 * 86_400
    stepped.queue()
    seen = []
    for hours in (0, 1, 95, 48):
        stepped.clock.advance(hours=hours)
        stepped.settle()
        seen.append(codes(stepped.task))
    assert seen == [[], [], ["still_processing"], []]


class TestEpisodesThatArriveBackwards:
    def playlist(self, world):
        world.queue(clips=3, youtube=PLAYLIST)
        world.do(Pause(scope="all"))
        for task in reversed(world.tasks):
            world.do(Resume(scope="task", target_id=task.id))
            world.finish()
        numbers = {task.video_id: task.video_number for task in world.tasks}
        return [numbers[video_id] for video_id in world.server.playlists[0].video_ids]

    def test_stand_in_order(self, stepped):
        assert self.playlist(stepped) == [1, 2, 3]

    def test_still_join_a_playlist_that_sorts_itself(self, stepped):
        stepped.server.faults.add("playlistItems.insert", Refuse(400, "manualSortRequired"), skip=1)
        assert self.playlist(stepped) == [1, 3, 2]


class TestARefusedChannel:
    @pytest.mark.parametrize(
        ("fault", "code", "openings"),
        [(Refuse(403, "channelSuspended"), "channel_suspended", 1), (FORBIDDEN, "channel_refuses", 3)],
    )
    def test_is_held_until_retry(self, stepped, fault, code, openings):
        stepped.set({"workers": 1})
        stepped.queue(clips=5)
        stepped.server.faults.add("videos.insert", fault, times=None)
        stepped.finish()
        assert (stepped.statuses, len(stepped.calls("videos.insert"))) == (["pending"] * 5, openings)
        assert [codes(task) for task in stepped.tasks] == [[code]] * 5
        stepped.server.faults.clear()
        stepped.do(Retry())
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_is_not_held_for_refusals_between_successes(self, stepped):
        stepped.set({"workers": 1})
        stepped.queue(clips=4)
        for skip in (0, 2, 4):
            stepped.server.faults.add("videos.insert", FORBIDDEN, skip=skip)
        stepped.finish()
        stepped.assert_each_arrived_once()
