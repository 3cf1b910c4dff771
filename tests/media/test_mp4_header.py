import io
import random

import pytest

from clipferry.media.facts import facts_by_mediainfo
from clipferry.media.mp4_header import plain_facts
from tests.support.videos import make_clip, run_ffmpeg


def plain(content):
    return plain_facts(io.BytesIO(content), len(content))


def test_it_says_what_mediainfo_says(source, turned, tmp_path):
    run_ffmpeg("-i", source, "-c", "copy", "-t", 1.234, tmp_path / "a.mov")
    run_ffmpeg("-i", source, "-c", "copy", "-movflags", "+faststart", "-an", tmp_path / "a.mp4")
    for path in (source, turned, tmp_path / "a.mov", tmp_path / "a.mp4", make_clip(tmp_path / "padded.mp4")):
        with path.open("rb") as file:
            assert plain(path.read_bytes()) == facts_by_mediainfo(path, file, path.stat().st_size), path.name


@pytest.mark.parametrize(
    "options", [("-aspect", "1:1"), ("-vn",), ("-movflags", "frag_keyframe"), ("-map", "0:v", "-map", "0:v")]
)
def test_anything_unusual_is_left_to_mediainfo(options, source, tmp_path):
    run_ffmpeg("-i", source, "-c", "copy", *options, tmp_path / "a.mp4")
    assert plain((tmp_path / "a.mp4").read_bytes()) is None


def test_a_cut_file_is_never_plain_and_a_garbled_one_raises_nothing(source):
    whole, noise = source.read_bytes(), random.Random(1)
    assert not any(plain(whole[:end]) for end in range(0, len(whole), 97))
    for _ in range(1000):
        garbled = bytearray(whole)
        garbled[noise.randrange(whole.rindex(b"moov"), len(whole))] = noise.choice((0, 1, 255))
        facts = plain(garbled)
        assert facts is None or (facts.width, facts.height, facts.duration_s > 0) == (320, 180, True)
