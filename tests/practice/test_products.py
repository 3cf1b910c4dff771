import json
import sys

import imageio_ffmpeg
import pytest
from PIL import Image
from pymediainfo import MediaInfo

from clipferry.practice.products import make_sample_products


@pytest.fixture(scope="module")
def products(tmp_path_factory):
    return make_sample_products(tmp_path_factory.mktemp("ตัวอย่าง 100%"), imageio_ffmpeg.get_ffmpeg_exe())


def files(products, pattern):
    return [path for product in products for path in sorted(product.glob(pattern))]


def test_the_clips_are_distinct_h264_of_both_shapes(products):
    clips = files(products, "*.mp4")
    tracks = [MediaInfo.parse(clip).video_tracks[0] for clip in clips]
    assert len({clip.read_bytes() for clip in clips}) == 6
    assert {(track.format, track.width > track.height) for track in tracks} == {("AVC", True), ("AVC", False)}


def test_the_products_show_off_playlists_schedules_covers_and_captions(products):
    configs = [json.loads(path.read_bytes()) for path in files(products, "config.json")]
    assert all(
        config["aff_links"][0]["url"].startswith("https://s.shopee.co.th/EXAMPLE") for config in configs
    )
    assert sum("playlist" in config["youtube"] for config in configs) == 1
    assert sum("schedule" in config for config in configs) == 1
    [cover] = files(products, "*.jpg")
    assert cover.with_suffix(".th.srt").exists()
    with Image.open(cover) as picture:
        assert picture.size == (1280, 720)


def test_a_second_call_makes_only_what_was_cut_short(products):
    cut, *others = files(products, "*.mp4")
    cut.rename(cut.with_name(f".{cut.name}.part"))
    before = [clip.stat().st_mtime_ns for clip in others]
    assert make_sample_products(products[0].parent, imageio_ffmpeg.get_ffmpeg_exe()) == products
    assert [clip.stat().st_mtime_ns for clip in others] == before
    assert (cut.exists(), files(products, ".*")) == (True, [])


def test_a_failing_ffmpeg_is_named_and_leaves_no_clip(tmp_path):
    with pytest.raises(OSError, match="ffmpeg could not make the sample"):
        make_sample_products(tmp_path, sys.executable)
    assert list(tmp_path.rglob("*.mp4")) == []
