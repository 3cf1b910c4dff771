"""Finds and runs ffmpeg, which users seldom have."""

import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from clipferry.media.subprocesses import run_in_background

# A playlist that is named like a video must not make ffmpeg open other files or addresses.
_CONTAINERS = "mov,avi,matroska,mpegts,mpeg,mpegvideo,flv,asf,ogg,mxf"
_LIST_TIMEOUT_S = 30


class FfmpegFailed(Exception):
    """ffmpeg is missing, took too long, or gave up on the file."""


@cache
def ffmpeg_path() -> str:
    """The system's ffmpeg, else the one that comes with imageio-ffmpeg."""
    return shutil.which("ffmpeg") or _bundled_path()


def source(path: Path, **options: object) -> Any:
    """A video file as an ffmpeg-python input."""
    import ffmpeg

    return ffmpeg.input(
        f"file:{path.absolute()}", protocol_whitelist="file", format_whitelist=_CONTAINERS, **options
    )


def video_stream(path: Path, **options: object) -> Any:
    """The file's moving picture as an ffmpeg-python stream. A small `v` would match cover art too."""
    return source(path, **options)["V:0"]


def run(output: Any, timeout_s: float, *, needs_zscale: bool = False) -> subprocess.CompletedProcess[bytes]:
    """Runs an ffmpeg-python graph, whose own `run` has no timeout and opens a console on Windows."""
    try:
        program = ffmpeg_path()
        if needs_zscale and not _has_zscale(program):
            program = _bundled_path()
        return run_in_background(output.compile([program, "-nostdin", "-loglevel", "error"]), timeout_s)
    except (OSError, RuntimeError, subprocess.SubprocessError) as failure:
        raise FfmpegFailed from failure


def _bundled_path() -> str:
    import imageio_ffmpeg

    return str(imageio_ffmpeg.get_ffmpeg_exe())


@cache
def _has_zscale(program: str) -> bool:
    """The filter is optional, and some systems build their ffmpeg without it."""
    return b" zscale " in run_in_background([program, "-filters"], _LIST_TIMEOUT_S).stdout
