"""Films a drawing: a short clip that sways as if the phone were held in a hand."""

import os
import subprocess
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import ffmpeg as ffmpeg_python

from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.practice.drawings import Scene

WIDE, UPRIGHT = (640, 360), (360, 640)
_FRAMES_A_SECOND = 15
_SWAY_PIXELS = 16


class Footage(NamedTuple):
    """A clip or, for a `.jpg`, one frame."""

    name: str
    scene: Scene
    size: tuple[int, int] = UPRIGHT
    seconds: int = 4


def unfinished(path: Path) -> Path:
    """Hidden, and with no video's suffix, so that a leftover is never taken for a clip."""
    return path.with_name(f".{path.name}.part")


def film(footage: Footage, folder: Path, ffmpeg: str, filmed_at: datetime | None = None) -> None:
    """Leaves a file that is there already as it is."""
    path = folder / footage.name
    if path.exists():
        return
    if path.suffix == ".jpg":
        footage.scene.picture(footage.size).save(unfinished(path), "JPEG", quality=90)
    else:
        _encode(footage, path, ffmpeg)
    if filmed_at:
        os.utime(unfinished(path), (filmed_at.timestamp(),) * 2)
    retry_on_file_lock(lambda: unfinished(path).replace(path))


def _encode(footage: Footage, path: Path, ffmpeg: str) -> None:
    (width, height), sway = footage.size, _SWAY_PIXELS
    still = footage.scene.picture((width + 2 * sway, height + 2 * sway))
    frames = (
        ffmpeg_python.input(
            "pipe:", format="rawvideo", pix_fmt="rgb24", s="{}x{}".format(*still.size), r=_FRAMES_A_SECOND
        )
        .filter("format", "yuv420p")
        .filter("loop", loop=footage.seconds * _FRAMES_A_SECOND - 1, size=1)
        .filter("crop", width, height, f"{sway}*(1+sin(t*1.3))", f"{sway}*(1+cos(t*0.9))")
    )
    encoding = {"format": "mp4", "vcodec": "libx264", "preset": "ultrafast", "movflags": "+faststart"}
    # ffmpeg-python's own `run` cannot keep a console window from opening on Windows.
    done = subprocess.run(
        frames.output(f"file:{unfinished(path)}", **encoding).compile(cmd=ffmpeg, overwrite_output=True),
        input=still.tobytes(),
        capture_output=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise OSError(f"ffmpeg could not make the sample {path}: {last_words}")
