"""A preallocated copy is held, and a whole file with zeros in it is not."""

import pytest

from clipferry.media import ffmpeg
from clipferry.media.clips import examine
from tests.support.videos import make_clip, run_ffmpeg

NOISE = ("-f", "lavfi", "-i", "testsrc2=size=320x180:rate=10:d=3,noise=alls=40:allf=t")
H264 = ("-c:v", "libx264", "-preset", "ultrafast")
STILL = ("-f", "lavfi", "-i", "color=black:size=160x90:rate=5:d=6")
SILENCE = ("-f", "lavfi", "-i", "anullsrc=n=48000:d=6", "-c:a", "pcm_s16le")
FAST_START = ("-movflags", "+faststart")
WRAPPINGS = {
    "fast.mp4": FAST_START,
    "camera.mov": (),
    "fragments.mp4": ("-movflags", "empty_moov", "-frag_duration", 200_000),
    "a.mkv": (),
    "a.mts": (),
}


@pytest.fixture(scope="module")
def footage(tmp_path_factory):
    run_ffmpeg(*NOISE, *H264, "-qp", 18, path := tmp_path_factory.mktemp("footage") / "noise.mp4")
    assert path.stat().st_size > 1_000_000
    return path


def blank(path, start, end):
    content = bytearray(path.read_bytes())
    first, last = int(len(content) * start), int(len(content) * end)
    content[first:last] = bytes(last - first)
    path.write_bytes(content)
    return path


def codes(path):
    return [problem.code for problem in examine(path).problems]


@pytest.mark.parametrize("span", [(0.25, 1), (0.25, 0.75)])
@pytest.mark.parametrize("name", WRAPPINGS)
def test_a_copy_with_a_hole_is_held(name, span, footage, tmp_path):
    run_ffmpeg("-i", footage, "-c", "copy", *WRAPPINGS[name], path := tmp_path / name)
    assert codes(path) == []
    assert codes(blank(path, *span)) == ["clip_being_copied"]


@pytest.mark.parametrize("span", [(0.25, 1), (0.25, 0.75)])
def test_a_small_one_too(span, source, tmp_path):
    run_ffmpeg("-i", source, "-c", "copy", *FAST_START, path := tmp_path / "a.mp4")
    assert codes(blank(path, *span)) == ["clip_being_copied"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("silence.mov", (*SILENCE, *H264)),
        ("silence.mkv", (*SILENCE, *H264)),
        ("silence.avi", (*SILENCE, "-c:v", "mpeg4")),
        ("black.avi", ("-c:v", "rawvideo", "-pix_fmt", "bgr24")),
        (
            "stuffed.mpg",
            (
                "-c:v",
                "mpeg2video",
                "-r",
                25,
                *("-b:v", "2M", "-minrate", "2M", "-maxrate", "2M", "-bufsize", "1M"),
            ),
        ),
        ("reserved.mkv", (*H264, "-reserve_index_space", 1_000_000)),
    ],
)
def test_a_whole_file_that_is_mostly_zeros_is_sound(name, options, tmp_path):
    run_ffmpeg(*STILL, *options, path := tmp_path / name)
    assert path.read_bytes().count(0) > path.stat().st_size / 2
    assert codes(path) == []


def test_an_ordinary_or_padded_mp4_is_not_read_through(footage, tmp_path, monkeypatch):
    run_ffmpeg("-i", footage, "-c", "copy", "-moov_size", 400_000, android := tmp_path / "android.mp4")
    padded = make_clip(tmp_path / "padded.mp4")
    padded.write_bytes(padded.read_bytes() + (2_000_008).to_bytes(4) + b"free" + bytes(2_000_000))
    monkeypatch.delattr(ffmpeg, "run")
    assert [codes(path) for path in (footage, android, padded)] == [[], [], []]
