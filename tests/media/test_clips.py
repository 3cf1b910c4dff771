import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import imageio_ffmpeg
import pytest
from PIL import Image

from clipferry.media import clips
from clipferry.media.clips import examine
from clipferry.media.fingerprint import fingerprint
from tests.support.videos import make_clip, run_ffmpeg

COPY = ("-c", "copy")
VP8 = ("-c:v", "libvpx", "-deadline", "realtime", "-an")
CONTAINERS = {
    "a.mp4": COPY,
    "fast.mp4": (*COPY, "-movflags", "+faststart"),
    "a.mov": COPY,
    "a.avi": ("-c:v", "mpeg4", "-an"),
    "a.mkv": COPY,
    "a.webm": VP8,
}


def shape(path):
    clip = examine(path)
    assert clip.problems == ()
    return round(clip.facts.duration_s), clip.facts.width, clip.facts.height


def fault(path):
    clip = examine(path)
    (problem,) = clip.problems
    assert (clip.facts, problem.level, problem.values["file"]) == (None, "error", path.name)
    return problem.code


@pytest.mark.parametrize("name", CONTAINERS)
def test_each_container_whole_with_a_trailer_and_cut_off(name, source, tmp_path):
    path = tmp_path / name
    run_ffmpeg("-i", source, *CONTAINERS[name], path)
    whole = path.read_bytes()
    assert shape(path) == (2, 320, 180)
    path.write_bytes(whole + b"what a phone adds after the video" * 9)
    assert shape(path) == (2, 320, 180)
    path.write_bytes(whole[: len(whole) * 2 // 3])
    assert fault(path) == "clip_cut_off"


@pytest.mark.parametrize(
    ("name", "options"), [("a.mkv", (*COPY, "-f", "matroska")), ("a.webm", (*VP8, "-f", "webm"))]
)
def test_a_streamed_recording_is_measured(name, options, source, tmp_path):
    path = tmp_path / name
    path.write_bytes(whole := run_ffmpeg("-i", source, *options, "-"))
    assert shape(path) == (2, 320, 180)
    path.write_bytes(whole[: len(whole) * 2 // 3])
    assert fault(path) == "clip_cut_off"


def test_the_size_is_as_shown(source, turned, tmp_path):
    run_ffmpeg("-i", source, *COPY, "-aspect", "1:1", tmp_path / "narrow.mp4")
    assert shape(tmp_path / "narrow.mp4") == (2, 180, 180)
    assert shape(turned) == (2, 180, 320)


def test_matroska_keeps_a_phones_rotation(turned, tmp_path):
    # An older ffmpeg of the system's would drop the rotation.
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", turned, *COPY, tmp_path / "a.mkv"]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL)
    assert shape(tmp_path / "a.mkv") == (2, 180, 320)


def test_cover_art_is_no_video(source, tmp_path):
    Image.new("RGB", (64, 64)).save(tmp_path / "cover.jpg")
    inputs = ("-i", source, "-i", tmp_path / "cover.jpg", "-map", "0:a", "-map", 1)
    run_ffmpeg(*inputs, *COPY, "-disposition:v", "attached_pic", tmp_path / "song.mp4")
    assert fault(tmp_path / "song.mp4") == "clip_audio_only"
    assert fault(shutil.copy(tmp_path / "cover.jpg", tmp_path / "picture.mp4")) == "clip_not_video"


def test_files_that_are_no_videos(tmp_path):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "page.mp4").write_text("<html>Not found</html>")
    (tmp_path / "folder.mp4").mkdir()
    codes = [fault(tmp_path / f"{name}.mp4") for name in ("empty", "page", "folder", "missing")]
    assert codes == ["clip_empty", "clip_not_video", "clip_not_video", "clip_unreadable"]


def test_a_padded_clip_that_is_cut_off(tmp_path):
    path = make_clip(tmp_path / "a.mp4", size=100_000)
    path.write_bytes(path.read_bytes()[:50_000])
    assert fault(path) == "clip_cut_off"


def test_youtubes_limits(tmp_path, monkeypatch):
    assert fault(make_clip(tmp_path / "long.mp4", seconds=13 * 3600)) == "clip_too_long"
    # Not every file system can hold a sparse file of 256 GiB.
    monkeypatch.setattr(clips, "MAX_SIZE_BYTES", 10_000)
    assert shape(make_clip(tmp_path / "a.mp4", size=10_000)) == (1, 320, 180)
    assert fault(make_clip(tmp_path / "b.mp4", size=10_001)) == "clip_too_large"


def test_odd_names_from_many_threads(tmp_path):
    paths = [make_clip(tmp_path / f"-น้ำ 🔥 %d & [{n}].MP4", size=9000 + n) for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        found = [(clip.size, clip.fingerprint, clip.facts.width) for clip in pool.map(examine, paths)]
    assert found == [(9000 + n, fingerprint(path), 320) for n, path in enumerate(paths)]
