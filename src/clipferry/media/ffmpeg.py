"""Finds and runs ffmpeg, which users seldom have."""

import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from clipferry.media.background import run_in_background

# A playlist that is named like a video must not make ffmpeg open other files or addresses.
_CONTAINERS = "mov,avi,matroska,mpegts,mpeg,flv,asf,ogg"


class FfmpegFailed(Exception):
    """ffmpeg is missing, took too long, or gave up on the file."""


@cache
def ffmpeg_path() -> str:
    """The system's ffmpeg, else the one that comes with imageio-ffmpeg."""
    if installed := shutil.which("ffmpeg"):
        return installed
    import imageio_ffmpeg

    return str(imageio_ffmpeg.get_ffmpeg_exe())


def video_stream(path: Path, **options: object) -> Any:
    """The file's moving picture as an ffmpeg-python stream. A small `v` would match cover art too."""
    import ffmpeg

    return ffmpeg.input(
        f"file:{path.absolute()}", protocol_whitelist="file", format_whitelist=_CONTAINERS, **options
    )["V:0"]


def run(output: Any, timeout_s: float) -> subprocess.CompletedProcess[bytes]:
    """Runs an ffmpeg-python graph, whose own `run` has no timeout and opens a console on Windows."""
    try:
        return run_in_background(output.compile([ffmpeg_path(), "-nostdin", "-loglevel", "error"]), timeout_s)
    except (OSError, RuntimeError, subprocess.SubprocessError) as failure:
        raise FfmpegFailed from failure
