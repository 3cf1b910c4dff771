"""Which clip a file is, where its sampled blocks cannot say."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from xxhash import xxh3_128_hexdigest

from clipferry.app import check_clips
from clipferry.data_dir import DataDir
from clipferry.domain.planning.planned import Choices
from clipferry.domain.text.sub_ids import clip_tag
from clipferry.engine.clip_file import ClipFile
from clipferry.features.queueing.commands import Relink, StartUpload
from clipferry.features.queueing.scan import scan
from clipferry.features.recovery.commands import BackUp, Restore
from clipferry.media.content_hash import content_hash
from clipferry.media.fingerprint import fingerprint
from clipferry.practice.faults import KeepOnly, Refuse
from clipferry.store.files.receipts import Receipts
from tests.features.test_watching import look, stuck, watch
from tests.releases.record import RELEASES
from tests.support.lookalikes import SIZE, lookalike
from tests.support.videos import make_clip, run_ffmpeg, settle
from tests.support.world import KIB, codes, sha256


@pytest.fixture
def first(stepped):
    return stepped.product(size=SIZE) / "clip1.mp4"


def upload(world, *paths):
    world.add(*paths)
    world.finish()


def on_channel(world):
    return sorted(video.sha256 for video in world.server.videos if video.size)


def files_read_whole(action):
    content_hash.cache_clear()
    action()
    return content_hash.cache_info().currsize


def forget_hashes(world):
    """Leaves the rows as the release before the hashes wrote them."""
    with closing(sqlite3.connect(world.home.database)) as link, link:
        link.execute("UPDATE tasks SET content_hash = NULL, footage_hash = NULL")
        link.execute("UPDATE upload_history SET content_hash = NULL")


def rewrap(source, target):
    run_ffmpeg(
        "-i", source, "-c", "copy", "-metadata", "title=new", made := source.with_name("_" + target.name)
    )
    return settle(made.replace(target))


@pytest.mark.parametrize("earlier", ["in this import", "queued", "uploaded", "uploaded with no hash"])
def test_two_exports_with_the_same_samples_are_both_sent_once(stepped, first, earlier):
    if earlier != "in this import":
        stepped.add(first)
    if earlier.startswith("uploaded"):
        stepped.finish()
    if earlier == "uploaded with no hash":
        forget_hashes(stepped)
    second = lookalike(first, first.with_name("a second.mp4"))
    upload(stepped, first.parent)
    assert on_channel(stepped) == sorted([sha256(first), sha256(second)])

    planned = {each.clip.path: each for each in stepped.preview(first.parent)}
    assert [codes(each) for each in planned.values()] == [["already_uploaded"]] * 2
    assert planned[first].clip.fingerprint == fingerprint(first)
    assert len({clip_tag(each.clip.fingerprint) for each in planned.values()}) == 2
    assert {each.video_number for each in planned.values()} == {1, 2}
    assert files_read_whole(lambda: stepped.preview(first.parent)) == 0


def test_an_export_saved_over_an_uploaded_one_is_sent_and_each_is_known_anywhere(stepped, first):
    kept = first.read_bytes()
    upload(stepped, first)
    upload(stepped, lookalike(first, first))
    assert len(set(on_channel(stepped))) == 2

    elsewhere = stepped.product("other", clips=0)
    settle(shutil.copyfile(first, elsewhere / "a.mp4"))
    (elsewhere / "b.mp4").write_bytes(kept)
    settle(elsewhere / "b.mp4")
    assert [codes(each) for each in stepped.preview(elsewhere)] == [["already_uploaded"]] * 2


def test_a_variant_stays_known_though_the_first_export_was_never_queued(stepped, first):
    second = lookalike(first, first.with_name("second.mp4"))
    stepped.do(StartUpload(videos=stepped.preview(first.parent)[1:]))
    stepped.finish()
    moved = second.rename(stepped.product("other", clips=0) / "moved.mp4")
    assert codes(stepped.preview(moved)[0]) == ["already_uploaded"]
    assert stepped.preview(first)[0].will_upload


def test_a_true_copy_is_a_repeat_and_is_read_only_once(stepped, first):
    upload(stepped, first)
    assert files_read_whole(lambda: stepped.add(first)) == 0
    copy = settle(shutil.copyfile(first, first.with_name("copy.mp4")))
    assert files_read_whole(lambda: stepped.add(copy)) == 1
    assert files_read_whole(lambda: stepped.add(copy)) == 0
    assert stepped.statuses == ["completed"]


def test_a_moved_folder_is_not_read_whole(stepped, first):
    upload(stepped, first)
    moved = first.parent.rename(stepped.folder / "moved")
    assert files_read_whole(lambda: stepped.add(moved)) == 0
    assert stepped.statuses == ["completed"]


def test_a_moved_upload_with_no_hash_is_not_sent_again(stepped, first):
    upload(stepped, first)
    forget_hashes(stepped)
    moved = settle(first.rename(first.with_name("moved.mp4")))
    assert files_read_whole(lambda: stepped.add(moved)) == 0
    assert stepped.statuses == ["completed"]


def test_check_tells_them_apart_with_no_data_folder(stepped, first, tmp_path):
    lookalike(first, first.with_name("second.mp4"))
    planned = check_clips.check(
        DataDir(tmp_path / "none"), list(scan([first.parent])), Choices(), stepped.app.settings
    )
    assert [each.will_upload for each in planned] == [True, True]


def test_an_export_that_was_queued_after_the_preview_is_not_taken_for_it(stepped, first):
    second = lookalike(first, first.with_name("second.mp4"))
    first.rename(hidden := first.with_suffix(".later"))
    shown = stepped.preview(second)
    stepped.add(hidden.rename(first))
    assert len(stepped.do(StartUpload(videos=shown))["refused"]) == 1
    upload(stepped, second)
    assert on_channel(stepped) == sorted([sha256(first), sha256(second)])


def test_after_a_restore_the_receipts_tell_the_exports_apart(stepped, first):
    backup = stepped.do(BackUp())["file"]
    upload(stepped, first)
    stepped.do(Restore(file=backup))
    assert codes(stepped.preview(settle(first))[0]) == ["already_uploaded"]
    assert stepped.preview(lookalike(first, first))[0].will_upload


def test_the_receipts_of_a_release_with_no_hashes_are_read_whole(tmp_path):
    shutil.unpack_archive(RELEASES / "format-0005.tar.xz", tmp_path, filter="data")
    (path,) = tmp_path.rglob("receipts.jsonl")
    written = [json.loads(line) for line in path.read_bytes().splitlines() if line]
    assert len(written) == 2
    assert [each.model_dump(mode="json") for each in Receipts(path)] == [
        each | {"content_hash": None} for each in written
    ]


def test_relinking_gives_each_task_its_own_file(stepped, first):
    lookalike(first, first.with_name("a second.mp4"))
    stepped.add(first.parent)
    names = [task.file.name for task in stepped.tasks]
    moved = first.parent.rename(stepped.folder / "moved")
    stepped.do(Relink(folder=moved))
    assert [task.file for task in stepped.tasks] == [moved / name for name in names]


def test_a_queued_export_saved_over_another_is_not_sent_twice(stepped, first):
    stepped.add(first)
    second = lookalike(first, first.with_name("second.mp4"))
    stepped.add(second)
    settle(shutil.copyfile(second, first))
    stepped.finish()
    assert on_channel(stepped) == [sha256(second)]
    assert codes(stepped.tasks[0]) == ["file_changed"]


def test_a_change_that_keeps_the_time_is_stopped_where_the_hash_is_known(stepped, first):
    lookalike(first, first.with_name("second.mp4"))
    stepped.add(first.parent)
    lookalike(first, first, fill=b"\x02", keep_time=True)
    stepped.finish()
    assert on_channel(stepped) == [sha256(first.with_name("second.mp4"))]
    assert codes(stepped.tasks[0]) == ["file_changed"]


@pytest.mark.parametrize("between_tries", ["nothing", "restart", "change"])
def test_the_hash_is_of_what_arrived_and_costs_no_second_read(stepped, first, monkeypatch, between_tries):
    sizes, read = [], ClipFile.read
    monkeypatch.setattr(ClipFile, "read", lambda file, at, size: sizes.append(size) or read(file, at, size))
    stepped.add(first)
    stepped.server.faults.add("upload.send", KeepOnly(512 * KIB))
    stepped.server.faults.add("upload.send", Refuse(503, retry_after=60))
    stepped.settle()
    if between_tries == "restart":
        monkeypatch.setattr("clipferry.engine.content_check._unfinished", {})
        stepped.restart()
    if between_tries == "change":
        with closing(sqlite3.connect(stepped.home.database)) as link, link:
            link.execute("UPDATE tasks SET content_hash = NULL")  # As if its last block had never been read.
        lookalike(first, first)
    sizes.clear()
    stepped.finish()

    stepped.assert_each_arrived_once()
    assert sum(sizes) == (SIZE - 512 * KIB if between_tries == "nothing" else SIZE)
    (receipt,) = map(json.loads, (stepped.home.folder / "receipts.jsonl").read_bytes().split(b"\n")[1:])
    with closing(sqlite3.connect(stepped.home.database)) as link:
        (in_history,) = link.execute("SELECT content_hash FROM upload_history").fetchone()
    assert receipt["content_hash"] == in_history == xxh3_128_hexdigest(first.read_bytes())


@pytest.mark.parametrize("is_left_alone", [False, True])
def test_a_watch_sends_an_export_with_the_same_samples(stepped, is_left_alone):
    first = stepped.product(size=SIZE) / "clip1.mp4" if is_left_alone else None
    watch(stepped)
    first = first or stepped.product(size=SIZE) / "clip1.mp4"
    before = look(stepped)
    lookalike(first, stepped.product("other", clips=0) / "second.mp4")
    assert look(stepped, seconds=600) == [*before, "second.mp4"]


@pytest.mark.parametrize("name", ["clip1.mp4", "tagged.mp4", "other.mov", "other.mkv"])
def test_the_same_footage_in_another_wrapping_is_warned_of(stepped, name):
    clip = stepped.product() / "clip1.mp4"
    upload(stepped, clip)
    again = rewrap(clip, clip.with_name(name))
    if again != clip:
        clip.unlink()
    make_clip(clip.with_name("new.mp4"))
    found = {each.clip.path.name: codes(each) for each in stepped.preview(clip.parent)}
    assert found == {name: ["same_footage"], "new.mp4": []}


@pytest.mark.parametrize("name", ["clip1.mp4", "tagged.mp4"])
def test_footage_that_was_uploaded_with_no_hash_is_noticed_too(stepped, name):
    clip = stepped.product() / "clip1.mp4"
    upload(stepped, clip)
    forget_hashes(stepped)
    assert codes(stepped.preview(rewrap(clip, clip.with_name(name)))[0]) == ["same_footage"]


def test_of_two_wrappings_in_one_import_the_newer_is_warned_of(stepped):
    clip = stepped.product() / "clip1.mp4"
    rewrap(clip, clip.with_name("a.mov"))
    assert [codes(each) for each in stepped.preview(clip.parent)] == [["same_footage"], []]


def test_a_watch_leaves_the_same_footage_to_a_person(stepped):
    watch(stepped)
    clip = stepped.product() / "clip1.mp4"
    look(stepped)
    stepped.finish()
    again = rewrap(clip, stepped.product("other", clips=0) / "tagged.mp4")
    assert look(stepped, seconds=600) == ["clip1.mp4"]
    assert stuck(stepped) == {"tagged.mp4": "same_footage"}
    stepped.add(again)
    assert (look(stepped, seconds=600), stuck(stepped)) == (["clip1.mp4", "tagged.mp4"], {})
