from datetime import timedelta

import pytest

from clipferry.domain.clips.product import Options
from clipferry.domain.problems import Refusal
from clipferry.features.queueing.commands import Cancel, Retry, Review
from clipferry.practice import faults
from clipferry.practice.faults import (
    ExpireSession,
    ExpireToken,
    HtmlError,
    KeepOnly,
    LoseReply,
    Portal,
    Refuse,
    Reset,
    Stall,
)
from tests.support.world import CHANNEL, KIB, MIB, codes

ANYWHERE = [
    *(Refuse(status) for status in (500, 502, 503, 504)),
    HtmlError(502),
    Portal(),
    Reset(300 * KIB),
    Stall(300 * KIB),
    LoseReply(),
]
ON_A_SESSION = [ExpireToken(), ExpireSession(404), ExpireSession(410)]
CASES = [
    *(
        (call, fault)
        for call in ("token", "videos.insert", "upload.send", "upload.query")
        for fault in ANYWHERE
    ),
    *((call, fault) for call in ("upload.send", "upload.query") for fault in ON_A_SESSION),
    ("videos.insert", ExpireToken()),
    ("upload.send", KeepOnly(0)),
    ("upload.send", KeepOnly(256 * KIB)),
    ("upload.send", KeepOnly(1000)),
    ("upload.send", LoseReply(expire_session=True)),
]


def test_a_clip_arrives_as_it_was_shown(stepped):
    youtube = {"privacy": "unlisted", "category_id": 26, "notify_subscribers": False}
    folder = stepped.product(youtube=youtube, prod_detail={"prod_tags": ["พัดลม"], "price": 199})
    (shown,) = stepped.preview(folder)
    stepped.add(folder)
    stepped.finish()

    stepped.assert_each_arrived_once()
    (video,) = stepped.server.videos
    snippet, status = video.resource["snippet"], video.resource["status"]
    assert (snippet["title"], snippet["description"]) == (shown.metadata.title, shown.metadata.description)
    assert (snippet["tags"], snippet["categoryId"], snippet["defaultAudioLanguage"]) == (["พัดลม"], "26", "th")
    assert status["privacyStatus"] == "unlisted"
    assert status["selfDeclaredMadeForKids"] is status["containsSyntheticMedia"] is False
    assert video.resource["paidProductPlacementDetails"] == {"hasPaidProductPlacement": False}
    assert video.notify_subscribers is False
    assert len(stepped.calls("upload.send")) == 1


@pytest.mark.parametrize(("call", "fault"), CASES, ids=str)
def test_a_fault_at_any_step_still_gives_one_video(stepped, call, fault):
    stepped.set({"upload.stall_seconds": 0.3} if isinstance(fault, Stall) else {})
    stepped.queue(size=MIB)
    stepped.server.faults.add(call, fault)
    if call == "upload.query":
        # A limit keeps the last block from leaving before the reset is noticed.
        stepped.set({"upload.limit_mbps": 20})
        stepped.server.faults.add("upload.send", Reset(0))
    stepped.finish()

    assert stepped.server.faults.fired == 1 + (call == "upload.query")
    stepped.assert_each_arrived_once()


def test_it_goes_on_from_the_servers_offset_not_its_own(stepped):
    stepped.queue(size=MIB)
    stepped.server.faults.add("upload.send", KeepOnly(512 * KIB))
    stepped.finish()

    ranges = [request.headers["Content-Range"] for request in stepped.calls("upload.send")]
    assert ranges == [f"bytes 0-{MIB - 1}/{MIB}", f"bytes {512 * KIB}-{MIB - 1}/{MIB}"]


def test_a_final_200_counts_as_a_201_does(stepped):
    stepped.server.rules.final_status = 200
    stepped.queue()
    stepped.finish()
    stepped.assert_each_arrived_once()


def test_chunks_of_8_mib_are_a_setting(stepped):
    stepped.set({"upload.chunked": True})
    stepped.queue(size=17 * MIB)
    stepped.finish()

    stepped.assert_each_arrived_once()
    assert [int(r.headers["Content-Length"]) for r in stepped.calls("upload.send")] == [8 * MIB, 8 * MIB, MIB]


class TestWhenTheLastReplyIsLostAndTheSessionIsGone:
    def lose_it(self, world, *, arrived):
        world.server.faults.add("upload.send", LoseReply(expire_session=True) if arrived else Refuse(503))
        if not arrived:
            world.server.faults.add("upload.query", ExpireSession())

    def test_an_older_video_with_the_same_text_is_no_match(self, stepped):
        stepped.queue()
        sent = stepped.task.metadata
        stepped.server.add_video(
            CHANNEL, sent.title, sent.description, stepped.clock() - timedelta(seconds=5)
        )
        self.lose_it(stepped, arrived=False)
        stepped.finish()

        assert (stepped.task.status, codes(stepped.task)) == ("needs_review", ["maybe_arrived"])
        assert stepped.server.sessions_opened == 1

    def test_the_new_video_is_adopted_beside_an_older_namesake(self, stepped):
        stepped.queue()
        sent = stepped.task.metadata
        stepped.server.add_video(CHANNEL, sent.title, sent.description, stepped.clock() - timedelta(days=1))
        self.lose_it(stepped, arrived=True)
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_the_search_gets_through_though_no_two_requests_in_a_row_succeed(self, stepped):
        for number in range(60):
            stepped.server.add_video(CHANNEL, f"other {number}", "")
        stepped.queue()
        self.lose_it(stepped, arrived=True)
        for skip in range(0, 60, 2):
            stepped.server.faults.add("playlistItems.list", Refuse(503), skip=skip)
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_two_matches_are_left_to_a_person(self, stepped):
        stepped.queue()
        stepped.server.add_video(CHANNEL, stepped.task.metadata.title, stepped.task.metadata.description)
        self.lose_it(stepped, arrived=True)
        stepped.finish()
        assert stepped.task.status == "needs_review"

        video = stepped.server.videos[-1]
        link = f"https://youtube.com/shorts/{video.id}?si=1"
        stepped.do(Review(task_id=stepped.task.id, verdict="it_is_there", video=link))
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_two_clips_with_the_same_text_never_take_each_others_video(self, stepped):
        stepped.queue(clips=2, youtube={"title": "the same"})
        stepped.server.faults.add("upload.send", Refuse(503))
        stepped.server.faults.add("upload.query", Refuse(503))
        stepped.server.faults.add("upload.query", ExpireSession(), times=None)
        stepped.server.faults.add("upload.send", LoseReply(expire_session=True))
        stepped.finish()
        assert stepped.statuses == ["needs_review", "needs_review"]

    def test_send_again_uploads_it(self, stepped):
        stepped.queue()
        self.lose_it(stepped, arrived=False)
        stepped.finish()
        stepped.do(Retry(task_ids=[stepped.task.id]))
        assert stepped.task.status == "needs_review"

        stepped.do(Review(task_id=stepped.task.id, verdict="send_again"))
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_it_is_there_needs_no_link_and_is_never_sent_again(self, stepped):
        folder = stepped.queue()
        self.lose_it(stepped, arrived=False)
        stepped.finish()
        with pytest.raises(Refusal, match="bad_video_link"):
            stepped.do(Review(task_id=stepped.task.id, verdict="it_is_there", video="what"))
        stepped.do(Review(task_id=stepped.task.id, verdict="it_is_there"))

        assert stepped.task.status == "completed"
        assert stepped.add(folder)["queued"] == []
        with pytest.raises(Refusal, match="not_in_review"):
            stepped.do(Review(task_id=stepped.task.id, verdict="send_again"))

    def test_a_match_that_is_slow_to_process_is_adopted_later_by_itself(self, stepped):
        stepped.server.rules.processing_seconds = 600
        stepped.queue()
        self.lose_it(stepped, arrived=True)
        stepped.finish()
        assert stepped.task.status == "needs_review"

        stepped.clock.advance(minutes=11)
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_cancelling_and_adding_again_does_not_forget_the_doubt(self, stepped):
        folder = stepped.queue()
        self.lose_it(stepped, arrived=True)
        stepped.set({"workers": 1})
        stepped.step()
        stepped.do(Cancel(scope="all"))
        stepped.add(folder, **Options(title="another title").model_dump())
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_it_waits_for_units_to_look_with_while_other_uploads_go_on(self, stepped):
        stepped.queue(clips=2)
        self.lose_it(stepped, arrived=True)
        stepped.server.faults.add("playlistItems.list", faults.UNITS_SPENT)
        stepped.finish()
        assert stepped.statuses == ["pending", "completed"]

        stepped.finish(days=1)
        stepped.assert_each_arrived_once()


@pytest.mark.parametrize(
    ("fault", "status", "videos"), [(LoseReply(), "completed", 1), (Refuse(503), "cancelled", 0)]
)
def test_a_cancel_at_the_last_block_ends_with_the_truth(stepped, fault, status, videos):
    stepped.set({"workers": 1})
    stepped.queue()
    stepped.server.faults.add("upload.send", fault)
    stepped.step()
    stepped.do(Cancel(scope="all"))
    assert codes(stepped.task) == ["cancelled_late"]

    stepped.finish()
    stepped.clock.advance(minutes=1)
    stepped.finish()
    assert (stepped.task.status, codes(stepped.task), len(stepped.server.videos)) == (status, [], videos)
