"""Phone footage and photos keep their colours, and stand upright."""

import io
import subprocess
import sys
from pathlib import Path

import imageio_ffmpeg
import pytest
from PIL import Image

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.thumbnail import ThumbnailChoice, ThumbnailText
from clipferry.domain.problems import Refusal
from clipferry.media import ffmpeg, thumbnails
from clipferry.media.frames import frame
from clipferry.media.pictures import check_picture, load_picture
from tests.support.videos import run_ffmpeg

SAMPLES = Path(__file__).parents[1] / "samples"
RED, BLUE = (220, 30, 40), (30, 90, 200)
HDR = ("bt2020nc", "bt2020", "limited", "yuv420p10le")
ENCODINGS = {
    "BT.709": ("bt709", "bt709", "bt709", "limited", "yuv420p"),
    "BT.709, full range": ("bt709", "bt709", "bt709", "full", "yuv420p"),
    "BT.601": ("bt709", "smpte170m", "bt709", "limited", "yuv420p"),
    "BT.601, full range": ("bt709", "bt470bg", "bt709", "full", "yuv420p"),
    "Display P3": ("bt709", "bt709", "smpte432", "limited", "yuv420p"),
    "HLG": ("arib-std-b67", *HDR),
    "PQ": ("smpte2084", *HDR),
}


def colour_at(jpeg, across=0.5, down=0.5):
    picture = Image.open(io.BytesIO(jpeg))
    return picture.getpixel((int(picture.width * across), int(picture.height * down)))


def near(colour):
    return pytest.approx(colour, abs=6)


def film(path, encoding, size=(128, 72), white_nits=203, colours=(RED, BLUE), tagged=True):
    """One HEVC frame, with a colour in each half."""
    transfer, matrix, primaries, levels, pixels = ENCODINGS[encoding]
    scene = Image.new("RGB", size, colours[1])
    scene.paste(colours[0], (0, 0, size[0] // 2, size[1]))
    scene.save(still := path.with_suffix(".png"))
    filters = (
        "format=gbrp,setparams=color_primaries=bt709:color_trc=bt709,"
        f"zscale=t={transfer}:m={matrix}:p={primaries}:r={levels}:npl={white_nits},format={pixels}"
    )
    tags = ("-colorspace", matrix, "-color_primaries", primaries, "-color_trc", transfer)
    if not tagged:
        filters += ",setparams=colorspace=unknown:color_primaries=unknown:color_trc=unknown"
    codec = ("-c:v", "libx265", "-preset", "ultrafast", "-x265-params", "log-level=none:qp=4:pools=1")
    run_ffmpeg("-i", still, "-vf", filters, *codec, *(tags if tagged else ()), "-tag:v", "hvc1", path)
    return path


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_frame_keeps_its_colours(encoding, tmp_path):
    still = frame(film(tmp_path / "a.mov", encoding), 0, 65)
    assert (colour_at(still, 0.25), colour_at(still, 0.75)) == (near(RED), near(BLUE))


@pytest.mark.parametrize(("encoding", "size"), [("BT.709", (720, 1280)), ("BT.601", (640, 480))])
def test_an_untagged_clip_is_read_as_players_read_it(encoding, size, tmp_path):
    clip = film(tmp_path / "a.mp4", encoding, size, tagged=False)
    assert colour_at(frame(clip, 0, 64), 0.25) == near(RED)


def test_a_phone_held_upright_gives_an_upright_thumbnail(tmp_path):
    stored, clip = film(tmp_path / "stored.mov", "HLG", (256, 144)), tmp_path / "turned.mov"
    # An older ffmpeg of the system's cannot write the rotation.
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-display_rotation", "-90", "-i", stored]
    subprocess.run([*command, "-c", "copy", clip], check=True, stdin=subprocess.DEVNULL)
    kind = thumbnails.kind_on_youtube(clip, marked=Kind.VIDEO)
    jpeg = thumbnails.make(clip, 0, ThumbnailChoice(), ThumbnailText(), kind).jpeg
    assert Image.open(io.BytesIO(jpeg)).size == (720, 1280)
    assert (colour_at(jpeg, 0.02, 0.25), colour_at(jpeg, 0.98, 0.75)) == (near(RED), near(BLUE))


def test_highlights_are_squeezed_and_not_clipped(tmp_path):
    clip = film(tmp_path / "a.mov", "PQ", white_nits=1000, colours=((140, 140, 140), (255, 255, 255)))
    still = frame(clip, 0, 64)
    assert 235 < colour_at(still, 0.25)[0] < colour_at(still, 0.75)[0] - 4


def test_an_hlg_clips_thumbnail_and_strip():
    made = thumbnails.make(SAMPLES / "hlg.mov", 2, ThumbnailChoice(), ThumbnailText())
    strip = [jpeg for _, jpeg in thumbnails.strip(SAMPLES / "hlg.mov", 2, 3, 64)]
    assert [colour_at(jpeg) for jpeg in (made.jpeg, *strip)] == [near(RED)] * 4


def test_a_system_ffmpeg_without_zscale_gives_way_to_the_bundled_one(tmp_path, monkeypatch):
    if sys.platform == "win32":
        (program := tmp_path / "ffmpeg.bat").write_text(
            '@if "%1"=="-filters" (echo  .. scale V) else exit 1\n'
        )
    else:
        (program := tmp_path / "ffmpeg").write_text(
            '#!/bin/sh\n[ "$1" = -filters ] && echo " .. scale V->V"\n'
        )
    program.chmod(0o755)
    monkeypatch.setattr(ffmpeg, "ffmpeg_path", lambda: str(program))
    assert colour_at(frame(SAMPLES / "hlg.mov", 0, 64)) == near(RED)


@pytest.mark.parametrize("name", ["p3-profile.HEIC", "p3-nclx.heic", "p3-profile.jpg"])
def test_a_phones_photo_is_upright_and_in_srgb(name):
    check_picture(photo := SAMPLES / "photos" / name)
    made = thumbnails.make(Path("no.mp4"), 1, ThumbnailChoice(picture=photo), ThumbnailText(), Kind.SHORT)
    assert (colour_at(made.jpeg, down=0.25), colour_at(made.jpeg, down=0.75)) == (near(RED), near(BLUE))
    assert not Image.open(io.BytesIO(made.jpeg)).info.keys() & {"exif", "icc_profile"}


def test_a_cut_off_heic_is_refused(tmp_path):
    (tmp_path / "a.heic").write_bytes((SAMPLES / "photos" / "p3-profile.HEIC").read_bytes()[:-40])
    with pytest.raises(Refusal, match="picture_unusable"):
        load_picture(tmp_path / "a.heic", 100)


def test_a_damaged_profile_is_ignored(tmp_path):
    Image.new("RGB", (8, 8), RED).save(tmp_path / "a.png", icc_profile=b"no profile")
    assert load_picture(tmp_path / "a.png", 100).getpixel((4, 4)) == RED
