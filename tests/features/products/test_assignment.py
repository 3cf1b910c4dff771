import json
import shutil

import pytest

from clipferry.domain.clips.product import Options, ProductFolder
from clipferry.domain.planning.planned import Choices
from clipferry.domain.problems import Refusal
from clipferry.domain.scheduling.schedule import gentle_spread
from clipferry.features.editing.commands import EditTask
from clipferry.features.products.clip_copies import copy_clip
from clipferry.features.products.commands import AssignClips, CopyClip, UnassignClips
from clipferry.features.products.service import ProductsService
from clipferry.features.queueing.commands import ActOnTasks
from clipferry.features.queueing.scan import scan
from clipferry.features.watching.service import WatchingService
from tests.support.videos import make_clip, make_product, settle

FAN_LINK, FRYER_LINK = "https://s.shopee.co.th/fan", "https://s.shopee.co.th/fryer"


@pytest.fixture
def fan(tmp_path):
    return make_product(tmp_path / "fan", "Fan", clips=[], aff_links=FAN_LINK)


@pytest.fixture
def fryer(tmp_path):
    return make_product(tmp_path / "fryer", "Fryer", clips=[], aff_links=FRYER_LINK)


def assign(world, folder, *videos):
    return world.do(AssignClips(videos=videos, folder=folder))


def unassign(world, *videos):
    return world.do(UnassignClips(videos=videos))


def outcomes(result):
    return [each["outcome"] for each in result["clips"]] + [each["code"] for each in result["problems"]]


def clips_of(folder):
    found = (each for each in scan([folder]) if isinstance(each, ProductFolder))
    return [entry.clip.path.name for each in found for entry in each.clips]


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def state(path):
    return path.read_bytes(), path.stat().st_mtime_ns


def test_a_clip_has_one_product_and_its_original_is_never_touched(stepped, fan, fryer, tmp_path):
    video = make_clip(tmp_path / "phone" / "IMG_1.MOV")
    video.with_suffix(".th.srt").write_text("1\n00:00:00,000 --> 00:00:01,000\nHello\n")
    make_clip(fryer / "img_1.mp4")
    before = state(video)
    assert outcomes(assign(stepped, fan, video)) == ["assigned"]
    assert outcomes(assign(stepped, fan, video)) == ["unchanged"]
    assert state(fan / "IMG_1.MOV") == before
    assert outcomes(assign(stepped, fryer, fan / "IMG_1.MOV")) == ["moved"]
    assert names_in(fan) == ["config.json"]
    assert {"IMG_1 (2).MOV", "IMG_1 (2).th.srt"} < set(names_in(fryer))
    (found,), _ = stepped.app.service(ProductsService).clips_to_sort([video.parent])
    assert (found.filmed.path, found.clip) == (video, fryer / "IMG_1 (2).MOV")
    assert outcomes(unassign(stepped, video)) == ["unassigned"]
    assert outcomes(unassign(stepped, video)) == ["unchanged"]
    assert names_in(fryer) == ["config.json", "img_1.mp4"]
    assert (state(video), names_in(video.parent)) == (before, ["IMG_1.MOV", "IMG_1.th.srt"])


def test_the_sellers_own_file_and_a_last_copy_stay_where_they_are(stepped, fryer, tmp_path):
    fan = make_product(tmp_path / "fan", "Fan", ["1.mp4", "2.mp4"], videos={"1": {"title": "Own"}})
    before = state(own := fan / "1.mp4")
    assert outcomes(assign(stepped, fryer, own)) == ["moved"]
    assert (clips_of(fan), clips_of(fryer), state(own)) == (["2.mp4"], ["1.mp4"], before)
    assert outcomes(assign(stepped, fan, fryer / "1.mp4")) == ["moved"]
    assert (clips_of(fan), names_in(fryer)) == (["1.mp4", "2.mp4"], ["config.json"])
    assert json.loads((fan / "config.json").read_bytes())["videos"] == {"1": {"title": "Own"}}

    assign(stepped, fryer, video := make_clip(tmp_path / "IMG_1.MOV"))
    before = state(video)
    video.unlink()
    assert outcomes(unassign(stepped, fryer / "IMG_1.MOV")) == ["unassigned"]
    assert (clips_of(fryer), state(fryer / "IMG_1.MOV")) == ([], before)


def test_a_queued_clip_gets_the_new_title_and_link_and_keeps_its_time(stepped, fan, fryer, tmp_path):
    videos = [make_clip(tmp_path / f"IMG_{number}.MOV") for number in range(4)]
    assign(stepped, fan, *videos)
    stepped.add(fan, choices=Choices(for_all=Options(privacy="public"), schedule=gentle_spread()))
    before = stepped.tasks
    stepped.do(ActOnTasks(action="pause", task_ids=(before[1].id,)))
    stepped.do(ActOnTasks(action="cancel", task_ids=(before[2].id,)))
    assert outcomes(assign(stepped, fryer, *videos[:3])) == ["moved"] * 3
    assert outcomes(unassign(stepped, videos[3])) == ["unassigned", "taken_off_queue"]
    assert stepped.statuses == ["pending", "paused", "cancelled", "cancelled"]
    for old, new in zip(before[:3], stepped.tasks, strict=False):
        assert (new.id, new.batch_id, new.metadata.publish_at) == (
            old.id,
            old.batch_id,
            old.metadata.publish_at,
        )
        assert (new.product_name, new.file.parent, "Fryer" in new.metadata.title) == ("Fryer", fryer, True)

    stepped.finish()
    published = stepped.tasks[0]
    (video,) = stepped.server.videos
    description = video.resource["snippet"]["description"]
    assert (FRYER_LINK in description, FAN_LINK in description) == (True, False)
    assert outcomes(assign(stepped, fan, videos[0])) == ["moved", "published_as_other_product"]
    (stale,) = stepped.app.service(WatchingService).stale()
    assert (stale.name, [clip.task_id for clip in stale.clips]) == ("Fan", [published.id])
    assert [planned.is_repeat for planned in stepped.preview(fan)] == [True]


def test_losing_typed_text_to_the_new_product_is_told(stepped, fan, fryer, tmp_path):
    videos = [make_clip(tmp_path / f"IMG_{number}.MOV") for number in range(3)]
    assign(stepped, fan, *videos)
    stepped.add(fan)
    stepped.do(EditTask(task_id=stepped.tasks[0].id, title="So cool"))
    stepped.do(EditTask(task_id=stepped.tasks[1].id, description=f"Mine {FAN_LINK}"))
    result = assign(stepped, fryer, *videos)
    assert outcomes(result) == ["moved"] * 3 + ["own_text_replaced"] * 2
    assert "So cool" in str(result["problems"][0])


def test_a_clip_that_may_have_arrived_keeps_its_product(stepped, fan, fryer, tmp_path):
    assign(stepped, fan, video := make_clip(tmp_path / "IMG_1.MOV"))
    stepped.add(fan)
    with stepped.app.services.context.database.write() as tx:
        tx.tasks.update(stepped.task.id, final_sent=True)
    assert (
        outcomes(assign(stepped, fryer, video)) == outcomes(unassign(stepped, video)) == ["clip_on_its_way"]
    )
    assert (clips_of(fan), names_in(fryer)) == (["IMG_1.MOV"], ["config.json"])


def test_a_queued_clip_that_the_new_product_refuses_is_not_published_as_the_old(stepped, fan, tmp_path):
    assign(stepped, fan, video := make_clip(tmp_path / "IMG_1.MOV"))
    stepped.add(fan)
    broken = make_product(tmp_path / "lamp", "Lamp", [], youtube={"title": "{nothing}"})
    assert outcomes(assign(stepped, broken, video))[-1] == "taken_off_queue"
    stepped.finish()
    assert not stepped.server.videos


def test_one_bad_video_never_stops_the_rest(stepped, fan, tmp_path):
    (empty := tmp_path / "empty.mp4").touch()
    given = tmp_path / "gone.mp4", settle(empty), fan / "config.json", make_clip(tmp_path / "good.mp4")
    assert outcomes(assign(stepped, fan, *given)) == [
        "assigned",
        "path_missing",
        "clip_empty",
        "path_not_video",
    ]
    with pytest.raises(Refusal, match="not_a_product"):
        assign(stepped, tmp_path, given[-1])
    assert stepped.do(CopyClip(clip=given[-1], folder=fan))["was_there"]


def test_half_a_clip_never_reaches_the_product(fan, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "copyfileobj", lambda original, copy: copy.write(original.read(100)))
    with pytest.raises(Refusal, match="clip_being_copied"):
        copy_clip(make_clip(tmp_path / "IMG_1.MOV"), fan)
    assert names_in(fan) == ["config.json"]
