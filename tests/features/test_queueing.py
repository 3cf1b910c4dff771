import shutil

import pytest

from clipferry.domain.planning.planned import Choices
from clipferry.domain.problems import Refusal
from clipferry.features.editing.commands import EditTask
from clipferry.features.queueing.commands import Cancel, Pause, Retry, StartUpload
from tests.support.videos import make_clip, settle
from tests.support.world import CHANNEL, OTHER_CHANNEL, codes


def numbers(clips):
    return {clip.clip.path.name: clip.video_number for clip in clips}


def test_a_moved_and_renamed_folder_posts_nothing_twice_and_a_new_clip_gets_the_next_number(stepped):
    folder = stepped.queue(clips=["2.mp4", "10.mp4"])
    stepped.finish()
    moved = folder.rename(folder.with_name("ย้าย"))
    (moved / "2.mp4").rename(moved / "z.mp4")
    make_clip(moved / "1.mp4")

    shown = stepped.preview(moved)
    assert numbers(shown) == {"1.mp4": 3, "10.mp4": 2, "z.mp4": 1}
    assert [codes(clip) for clip in shown] == [[], ["already_uploaded"], ["already_uploaded"]]
    stepped.add(moved)
    stepped.finish()
    stepped.assert_each_arrived_once()
    assert len(stepped.tasks) == 3


def test_a_single_video_has_the_number_that_it_has_in_its_folder(stepped):
    folder = stepped.product(clips=3)
    stepped.add(folder / "clip3.mp4")
    assert stepped.task.video_number == 3
    assert numbers(stepped.preview(folder)) == {"clip1.mp4": 1, "clip2.mp4": 2, "clip3.mp4": 3}


def test_a_broken_clip_keeps_its_place_for_when_it_is_mended(stepped):
    folder = stepped.product(clips=3)
    (folder / "clip2.mp4").write_bytes(b"")
    settle(folder / "clip2.mp4")
    assert [refused["file"] for refused in stepped.add(folder)["refused"]] == [str(folder / "clip2.mp4")]
    make_clip(folder / "clip2.mp4")
    stepped.add(folder)
    assert [task.video_number for task in stepped.tasks] == [1, 3, 2]


def test_a_copy_beside_its_original_goes_once(stepped):
    folder = stepped.product()
    shutil.copy2(folder / "clip1.mp4", folder / "clip1 copy.mp4")
    assert sorted(codes(clip) for clip in stepped.preview(folder)) == [[], ["same_content"]]
    assert len(stepped.add(folder)["queued"]) == 1


def test_the_same_preview_started_twice_queues_once(stepped):
    shown = stepped.preview(stepped.product(clips=2))
    results = [stepped.do(StartUpload(videos=shown)) for _ in range(2)]
    assert [(len(result["queued"]), result["repeats"]) for result in results] == [(2, 0), (0, 2)]


def test_a_number_that_went_to_another_clip_meanwhile_is_refused(stepped):
    shown = stepped.preview(stepped.product("a", prod_detail={"prod_code": "X"}))
    stepped.queue("b", prod_detail={"prod_code": "x"})
    (refused,) = stepped.do(StartUpload(videos=shown))["refused"]
    assert refused["problem"]["code"] == "number_taken"


def test_only_upload_again_makes_a_second_copy(stepped):
    folder = stepped.queue()
    stepped.finish()
    stepped.add(folder, choices=Choices(upload_again=[folder / "clip1.mp4"]))
    stepped.do(Cancel(scope="all"))
    assert stepped.add(folder)["queued"] == []

    stepped.add(folder, choices=Choices(upload_again=[folder / "clip1.mp4"]))
    stepped.finish()
    assert (len(stepped.server.videos), [task.video_number for task in stepped.tasks]) == (2, [1, 1])


def test_a_cancelled_clip_comes_back_by_name_or_by_adding_it_with_its_new_text(stepped):
    folder = stepped.queue(clips=2)
    stepped.do(Cancel(scope="all"))
    assert stepped.do(Retry()) == {"changed": 0}
    stepped.do(Retry(task_ids=[stepped.tasks[0].id]))
    stepped.add(folder, title="new")
    assert [(task.status, task.metadata.title) for task in stepped.tasks] == [
        ("pending", "พัดลมพกพา"),
        ("pending", "new"),
    ]
    assert [entry.event for entry in stepped.app.queries.activity(stepped.tasks[0].id)] == [
        "queued",
        "cancelled",
        "retried",
    ]


def test_switching_the_channel_or_editing_the_folder_changes_no_queued_clip(stepped):
    folder = stepped.queue()
    stepped.connect(OTHER_CHANNEL)
    stepped.set({"defaults.channel": OTHER_CHANNEL, "defaults.privacy": "public"})
    (folder / "config.json").write_text('{"prod_detail": {"prod_name": "another"}}')
    stepped.finish()
    (video,) = stepped.server.videos
    sent = (video.channel_id, video.resource["snippet"]["title"], video.resource["status"]["privacyStatus"])
    assert sent == (CHANNEL, "พัดลมพกพา", "private")


def test_a_batch_is_paused_alone(stepped):
    stepped.queue("a", clips=2)
    stepped.clock.advance(seconds=1)
    stepped.queue("b")
    newest, oldest = stepped.app.queries.batches()
    stepped.do(Pause(scope="batch", target_id=oldest.id))
    stepped.finish()
    assert (stepped.statuses, newest.name, oldest.counts) == (
        ["paused", "paused", "completed"],
        "b",
        {"pending": 2},
    )


def test_an_edit_changes_only_what_it_names(stepped):
    stepped.queue(schedule={"start": "2030-02-01 18:00"}, prod_detail={"prod_tags": ["เดิม"]})
    before = stepped.task.metadata
    stepped.do(EditTask(task_id=stepped.task.id, tags=["#ใหม่"], category_id="26"))
    assert stepped.task.metadata == before.model_copy(update={"tags": ("ใหม่",), "category_id": "26"})

    for bad, code in (({"title": "ก" * 101}, "title_too_long"), ({"category_id": "3"}, "unknown_category")):
        with pytest.raises(Refusal, match=code):
            stepped.do(EditTask(task_id=stepped.task.id, **bad))
    stepped.do(EditTask(task_id=stepped.task.id, privacy="private"))
    assert stepped.task.metadata.visibility == "private"
