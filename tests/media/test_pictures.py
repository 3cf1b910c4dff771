import io
import random
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageStat

from clipferry.domain.clips.thumbnail import ThumbnailChoice, ThumbnailText
from clipferry.domain.problems import Refusal
from clipferry.media import pictures
from clipferry.media.frames import frame
from clipferry.media.pictures import check_picture
from clipferry.media.thumbnails import make
from tests.support.videos import run_ffmpeg


def from_picture(path):
    return make(Path("no.mp4"), 1, ThumbnailChoice(picture=path), ThumbnailText()).jpeg


def opened(jpeg):
    return Image.open(io.BytesIO(jpeg), formats=["JPEG"])


def near(colour):
    return pytest.approx(colour, abs=12)


def test_a_frame_is_as_shown_and_never_enlarged(source, turned, tmp_path):
    run_ffmpeg("-i", source, "-c", "copy", "-aspect", "1:1", tmp_path / "narrow.mp4")
    assert opened(frame(source, 1, 160)).size == (160, 90)
    assert opened(frame(turned, 1, 1000)).size == (180, 320)
    assert opened(frame(tmp_path / "narrow.mp4", 1, 100)).size == (100, 100)


def test_a_frame_is_from_its_time_or_near_the_end(source):
    assert frame(source, 0, 64) != frame(source, 1, 64)
    assert opened(frame(source, 99, 64)).width == 64


def test_a_name_is_never_an_option_or_a_pattern(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(source, "-i น้ำ %03d.mp4")
    assert opened(frame(Path("-i น้ำ %03d.mp4"), 0, 64)).width == 64


def test_a_list_of_other_files_gives_no_frame(source, tmp_path):
    shutil.copy(source, tmp_path / "other.mp4")
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(Refusal) as refused:
        frame(tmp_path / "list.mp4", 0, 64)
    assert refused.value.problem.values == {"file": "list.mp4"}


def test_the_sharp_well_lit_frame_is_chosen(tmp_path):
    spoiled = "drawbox=t=fill:enable='lt(t,0.5)',gblur=sigma=12:enable='not(between(t,1,1.3))'"
    run_ffmpeg("-f", "lavfi", "-i", "testsrc2=size=320x180:rate=10:d=2", "-vf", spoiled, tmp_path / "a.mp4")
    chosen = opened(make(tmp_path / "a.mp4", 2, ThumbnailChoice(), ThumbnailText()).jpeg)
    assert chosen.size == (1280, 720)
    sharp = opened(frame(tmp_path / "a.mp4", 1.1, 320))
    assert ImageStat.Stat(chosen).stddev == pytest.approx(ImageStat.Stat(sharp).stddev, abs=3)


@pytest.mark.parametrize(
    ("name", "mode", "colour", "shown"),
    [
        ("a.png", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("a.png", "I;16", 32768, (128, 128, 128)),
        ("a.webp", "RGB", (200, 0, 0), (200, 0, 0)),
        ("a.jpg", "CMYK", (255, 0, 255, 0), (0, 255, 0)),
    ],
)
def test_any_picture_becomes_a_jpeg(name, mode, colour, shown, tmp_path):
    Image.new(mode, (300, 200), colour).save(tmp_path / name)
    check_picture(tmp_path / name)
    thumbnail = opened(from_picture(tmp_path / name))
    assert (thumbnail.size, thumbnail.getpixel((640, 360))) == ((1280, 720), near(shown))


def test_a_photo_is_turned_upright(tmp_path):
    photo = Image.new("RGB", (400, 200), "blue")
    photo.paste("red", (0, 0, 200, 200))
    exif = Image.Exif()
    exif[0x0112] = 6
    photo.save(tmp_path / "a.jpg", exif=exif)
    thumbnail = opened(from_picture(tmp_path / "a.jpg"))
    assert thumbnail.getpixel((640, 100)) == near((255, 0, 0))
    assert thumbnail.getpixel((640, 620)) == near((0, 0, 255))


def test_even_noise_stays_under_2_mb(tmp_path):
    Image.frombytes("RGB", (1280, 720), random.Random(1).randbytes(1280 * 720 * 3)).save(tmp_path / "a.png")
    assert len(from_picture(tmp_path / "a.png")) < 2_000_000


@pytest.mark.parametrize("read", [from_picture, check_picture])
@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.avif", "a.bmp", "a.gif"])
def test_a_cut_off_picture_is_refused(read, name, tmp_path):
    path = tmp_path / name
    Image.frombytes("L", (200, 200), random.Random(1).randbytes(40_000)).save(path)
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(Refusal, match="picture_unusable"):
        read(path)


@pytest.mark.parametrize(("side", "limit"), [(9000, 10**6), (15_000, 10**6), (10, 10)])
def test_a_huge_picture_is_refused(side, limit, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURE_BYTES", limit)
    Image.new("1", (side, side)).save(tmp_path / "a.png")
    with pytest.raises(Refusal, match="picture_too_large"):
        from_picture(tmp_path / "a.png")
