"""Every video, picture and caption file in a product folder is used, or named."""

import pytest
from PIL import Image

from clipferry.features.products.clip_owners import videos_to_sort
from clipferry.features.queueing.scan import scan
from clipferry.features.watching.newer_types import WATCHED_TYPES_KEY
from clipferry.media.captions import as_sent, caption_problem
from clipferry.media.frames import frame
from tests.features.test_watching import look, notices, stuck, watch
from tests.support.videos import make_clip, make_product, run_ffmpeg, settle
from tests.support.world import codes

COPY = ("-c", "copy")
TYPES = {
    "a.m4v": COPY,
    "a.3gp": COPY,
    "a.flv": COPY,
    "a.MTS": COPY,
    "a.mpg": ("-r", 25),
    "a.wmv": (),
    "a.ogv": ("-c:v", "libtheora", "-g", 1),
    "a.mxf": ("-r", 25),
}
CAPTIONS = {
    "sbv": "0:00:01.000,0:00:02.000\nสวัสดี\n",
    "ASS": "[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
    "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
    "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\b1}สวัสดี\n",
    "lrc": "[00:01.00]สวัสดี\n[00:02.00]ค่ะ\n",
}


@pytest.mark.parametrize("name", TYPES)
def test_each_type_that_youtube_takes_is_a_clip(name, tmp_path):
    (folder := tmp_path / "fan").mkdir()
    run_ffmpeg("-i", make_clip(tmp_path / "source.mp4", seconds=2), *TYPES[name], video := folder / name)
    assert videos_to_sort([folder]) == [settle(video)]
    make_product(folder, clips=[])
    for way in (folder, video):
        ((entry,),) = (found.clips for found in scan([way]))
        assert entry.clip.problems == ()
        assert (round(entry.clip.facts.duration_s), entry.clip.facts.width) == (2, 320)
    assert frame(video, 1, 64).startswith(b"\xff\xd8")


@pytest.mark.parametrize("name", ["1.jfif", "1.AVIF", "1.bmp", "1.tiff", "1.gif"])
def test_other_picture_types_are_thumbnails(name, tmp_path):
    Image.new("RGB", (16, 9)).save(make_product(tmp_path, clips=["1.mp4"]) / name)
    (found,) = scan([tmp_path])
    assert (found.clips[0].clip.thumbnail, found.problems) == (tmp_path / name, ())


@pytest.mark.parametrize("suffix", CAPTIONS)
def test_other_caption_types_become_srt(suffix, tmp_path):
    (path := tmp_path / f"1.{suffix}").write_text(CAPTIONS[suffix], encoding="utf-16")
    assert caption_problem(path) is None
    lines = as_sent(CAPTIONS[suffix], path.suffix).decode().splitlines()
    assert lines[:3] == ["1", "00:00:01,000 --> 00:00:02,000", "สวัสดี"]


def test_converted_captions_reach_the_channel(stepped):
    fan = stepped.product("Fan", ["1.mp4"])
    (fan / "1.th.sbv").write_text(CAPTIONS["sbv"], encoding="cp874")
    stepped.add(fan)
    stepped.finish()
    assert [track.language for track in stepped.server.videos[0].captions] == ["th"]


def test_what_is_not_used_is_named(tmp_path):
    make_product(tmp_path, clips=["1.mp4", "draft.mp4"], videos={"draft.mp4": {"skip": True}})
    for name in ("1.jpg", "1.png", "draft.jpg", "cover.jpg"):
        Image.new("RGB", (16, 9)).save(tmp_path / name)
    for name in ("1.DNG", "1.ttml", "1.th.srt.txt", "2.rmvb", "3.mp4.crdownload", "other.srt", "notes.txt"):
        (tmp_path / name).touch()
    (found,) = scan([tmp_path])
    assert {problem.code: set(problem.values["files"].split(", ")) for problem in found.problems} == {
        "video_type_unsupported": {"2.rmvb", "3.mp4.crdownload"},
        "picture_type_unsupported": {"1.DNG"},
        "caption_type_unsupported": {"1.ttml", "1.th.srt.txt"},
        "pictures_unused": {"1.png", "cover.jpg"},
        "captions_unused": {"other.srt"},
    }


def test_a_product_with_only_an_unsupported_video_names_it(tmp_path):
    (make_product(tmp_path, clips=[]) / "1.rmvb").touch()
    assert [skipped.problem.values for skipped in scan([tmp_path])] == [{"files": "1.rmvb"}]


def test_it_is_named_beside_clips_that_are_all_queued_too(stepped):
    stepped.add(fan := stepped.product("Fan", ["1.mp4"]))
    (fan / "2.rmvb").touch()
    assert [codes(each) for each in stepped.preview(fan)] == [["already_queued", "video_type_unsupported"]]


def test_known_clips_keep_their_numbers(stepped):
    stepped.add(fan := stepped.product("Fan", ["1.mp4", "3.mp4"]))
    make_clip(fan / "2.m4v")
    numbers = {planned.clip.path.name: planned.video_number for planned in stepped.preview(fan)}
    assert numbers == {"1.mp4": 1, "3.mp4": 2, "2.m4v": 3}


def test_an_older_watch_offers_what_it_passed_over_and_never_sends_it(stepped):
    fan = stepped.product("Fan", ["1.mp4"])
    watch(stepped)
    with stepped.app.services.context.database.write() as tx:
        tx.state.remove_all(WATCHED_TYPES_KEY)
    for name in ("2.m4v", "3.m4v"):
        make_clip(fan / name)
    offered = dict.fromkeys(["2.m4v", "3.m4v"], "watched_clip_passed_over")
    for _start in range(2):
        stepped.restart()
        assert (look(stepped), stuck(stepped), notices(stepped)) == ([], offered, ["watched_clip_stuck"])

    stepped.add(fan / "2.m4v")
    assert (look(stepped, seconds=61), list(stuck(stepped))) == (["2.m4v"], ["3.m4v"])
    (fan / "3.m4v").rename(fan / "renamed.m4v")
    make_clip(fan / "new.m4v")
    assert (look(stepped), stuck(stepped), notices(stepped)) == (["2.m4v", "new.m4v"], {}, [])


def test_a_watch_names_a_video_that_it_cannot_send(stepped):
    watch(stepped)
    (stepped.product("Fan", []) / "1.rmvb").touch()
    assert (look(stepped), stuck(stepped)) == ([], {"1.rmvb": "video_type_unsupported"})
