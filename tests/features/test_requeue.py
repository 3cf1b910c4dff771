"""Adding a clip that has an earlier task: the channel ends with what the last preview showed, once."""

import pytest

from clipferry.app import add_clips
from clipferry.domain.clips.product import Options
from clipferry.domain.planning.planned import Choices
from clipferry.features.queueing.commands import Cancel, Pause, Review, StartUpload
from clipferry.features.queueing.scan import scan
from clipferry.features.queueing.service import QueueingService
from clipferry.practice.faults import ExpireSession, LoseReply, Refuse
from tests.support.world import codes, wait_until

OLD = {"title": "old", "privacy": "public"}
NEW = {"title": "new {{1}}", "privacy": "private"}


def on_channel(world):
    videos = (video.resource for video in world.server.videos if video.size)
    return [(video["snippet"]["title"], video["status"]["privacyStatus"]) for video in videos]


def start(world, shown):
    return world.do(StartUpload(videos=shown))


def stop_at_last_block(world, *, arrived, end="failed", **options):
    """Leaves a task whose last block has left unanswered."""
    world.set({"workers": 1, "retry.max_attempts": 1 if end == "failed" else 5})
    folder = world.product()
    world.add(folder, **OLD | options)
    world.server.faults.add("upload.send", LoseReply() if arrived else Refuse(503))
    wait_until(lambda: world.step() or world.calls("upload.send"))
    if end == "cancelled":
        world.do(Cancel(scope="all"))
    assert world.task.status == end
    world.set({"retry.max_attempts": 5})
    return folder


@pytest.mark.parametrize("end", ["failed", "cancelled"])
@pytest.mark.parametrize("arrived", [False, True])
def test_a_corrected_clip_ends_as_shown_whatever_became_of_its_last_block(stepped, arrived, end):
    folder = stop_at_last_block(stepped, arrived=arrived, end=end)
    (shown,) = stepped.preview(folder, **NEW, first_comment="", playlist={"name": "fans"})
    assert codes(shown) == ["earlier_try_unsettled"]
    start(stepped, [shown])
    stepped.finish()

    stepped.assert_each_arrived_once()
    assert on_channel(stepped) == [(shown.metadata.title, "private")]
    assert stepped.task.metadata == shown.metadata
    assert codes(stepped.task) == (["arrived_earlier"] if arrived else [])
    assert len(stepped.calls("playlistItems.insert")) == 1


def test_the_old_session_is_asked_twice_and_never_fed(stepped):
    folder = stop_at_last_block(stepped, arrived=False)
    stepped.add(folder, **NEW)
    stepped.settle()
    assert codes(stepped.task) == ["settling_earlier_try"]
    stepped.restart()
    stepped.finish()
    assert (len(stepped.calls("upload.query")), stepped.server.sessions_opened) == (2, 2)


def test_unchanged_text_finishes_the_old_session(stepped):
    folder = stop_at_last_block(stepped, arrived=False)
    assert codes(stepped.preview(folder, **OLD)[0]) == []
    stepped.add(folder, **OLD)
    stepped.finish()
    assert (on_channel(stepped), stepped.server.sessions_opened) == ([("old", "public")], 1)


def test_a_lost_session_is_looked_for_under_its_own_title_after_two_corrections(stepped):
    folder = stop_at_last_block(stepped, arrived=True, end="cancelled")
    stepped.server.faults.add("upload.query", ExpireSession(), times=None)
    stepped.add(folder, title="second")
    stepped.do(Cancel(scope="all"))
    stepped.add(folder, title="third", privacy="unlisted")
    stepped.finish()
    assert on_channel(stepped) == [("third", "unlisted")]


def test_a_namesake_does_not_take_the_video_of_a_corrected_clip(stepped):
    folder = stop_at_last_block(stepped, arrived=True, description="same")
    stepped.add(folder, title="new")
    stepped.do(Pause(scope="all"))
    stepped.add(stepped.product("other"), **OLD, description="same")
    stepped.server.faults.add("upload.send", Refuse(503))
    stepped.server.faults.add("upload.query", ExpireSession())
    stepped.finish()
    assert stepped.statuses == ["paused", "needs_review"]


def test_send_again_after_a_review_sends_the_new_text(stepped):
    folder = stop_at_last_block(stepped, arrived=False, end="cancelled")
    stepped.server.faults.add("upload.query", ExpireSession())
    stepped.add(folder, title="new")
    stepped.finish()
    (doubt,) = stepped.task.problems
    assert (doubt.code, doubt.values["title"]) == ("maybe_arrived", "old")

    stepped.do(Review(task_id=stepped.task.id, verdict="send_again"))
    stepped.finish()
    assert (on_channel(stepped), codes(stepped.task)) == ([("new", "private")], [])


@pytest.mark.parametrize(("old", "is_kept"), [("private", True), ("public", False)])
def test_a_new_publish_time_is_applied_or_the_video_is_made_private(stepped, old, is_kept):
    folder = stop_at_last_block(stepped, arrived=True, privacy=old)
    stepped.add(folder, title="new", privacy="public", publish_at="2030-02-01T18:00")
    stepped.finish()
    assert on_channel(stepped) == [("new", "private")]
    assert ("publishAt" in stepped.server.videos[0].resource["status"]) is is_kept
    assert codes(stepped.task) == ["arrived_earlier" if is_kept else "arrived_earlier_differs"]


def test_a_correction_that_was_cancelled_publishes_nothing(stepped):
    folder = stop_at_last_block(stepped, arrived=True, privacy="private")
    stepped.add(folder, title="new", privacy="public")
    stepped.do(Cancel(scope="all"))
    stepped.finish()
    assert (on_channel(stepped), stepped.task.metadata.title) == ([("old", "private")], "old")


@pytest.mark.parametrize("is_in_doubt", [False, True])
def test_a_privacy_flag_is_shown_and_applied_for_a_queued_clip(stepped, is_in_doubt):
    if is_in_doubt:
        folder = stop_at_last_block(stepped, arrived=False, end="pending")
    else:
        stepped.add(folder := stepped.product(), **OLD)
    scanned = add_clips.partition_scan(scan([folder]), Options(privacy="private"), again=False)
    (shown,) = stepped.app.service(QueueingService).preview(scanned.folders, scanned.choices)
    assert (shown.metadata.title, shown.metadata.privacy) == ("old", "private")

    assert (
        len(
            add_clips.add(
                stepped.app, scanned, lambda start: start.load_result(stepped.do(start))
            ).privacy_changed
        )
        == 1
    )
    stepped.finish()
    assert on_channel(stepped) == [("old", "private")]


@pytest.mark.parametrize("again", [False, True])
def test_a_queued_clip_is_shown_as_it_is_queued(stepped, again):
    folder = stepped.product()
    stepped.add(folder, **OLD, playlist={"name": "fans"}, first_comment="first")
    wishes = Options(**NEW, playlist={"name": "other"})
    choices = Choices(for_all=wishes, upload_again=[folder / "clip1.mp4"] if again else [])
    (shown,) = stepped.preview(folder, choices=choices)
    assert (shown.will_upload, codes(shown)) == (False, ["already_queued", "keeps_queued_details"])
    assert (shown.metadata, shown.playlist.name, shown.first_comment) == (
        stepped.task.metadata,
        "fans",
        "first",
    )


def test_a_preview_that_is_no_longer_true_is_refused(stepped):
    def refusals(shown):
        return [refused["problem"]["code"] for refused in start(stepped, shown)["refused"]]

    folder = stepped.product()
    as_private = stepped.preview(folder, **NEW)
    stepped.add(folder, **OLD)
    assert refusals(as_private) == ["changed_since_preview"]

    as_queued = stepped.preview(folder)
    stepped.do(Cancel(scope="all"))
    assert refusals(as_queued) == ["changed_since_preview"]

    stepped.add(folder, **OLD)
    stepped.finish()
    second_copy = stepped.preview(folder, choices=Choices(upload_again=[folder / "clip1.mp4"]))
    assert refusals(second_copy) == []
    stepped.finish()
    assert refusals(second_copy) == ["changed_since_preview"]
    assert len(on_channel(stepped)) == 2


@pytest.mark.parametrize("uploaded_before", [0, 3])
def test_upload_again_that_was_stopped_is_finished_and_not_repeated(stepped, uploaded_before):
    stepped.set({"workers": 1, "retry.max_attempts": 1})
    folder = stepped.product(clips=3)
    again = Choices(upload_again=folder.glob("*.mp4"))
    if uploaded_before:
        stepped.add(folder)
        stepped.finish()
    stepped.add(folder, choices=again)
    stepped.server.faults.add("videos.insert", Refuse(503), skip=1)
    for status in ("completed", "failed"):
        while status not in stepped.statuses[uploaded_before:]:
            stepped.step()
        stepped.restart()
        assert codes(stepped.preview(folder, choices=again)[0]) == ["already_sent_again"]
        assert stepped.add(folder, choices=again)["refused"] == []
    stepped.finish()
    assert len(on_channel(stepped)) == uploaded_before + 3
    assert len(stepped.add(folder, choices=again)["queued"]) == 3
