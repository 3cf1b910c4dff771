"""Finds ffmpeg, which users seldom have."""

import shutil
from functools import cache


@cache
def ffmpeg_path() -> str:
    """The system's ffmpeg, else the one that comes with imageio-ffmpeg."""
    if installed := shutil.which("ffmpeg"):
        return installed
    import imageio_ffmpeg

    return str(imageio_ffmpeg.get_ffmpeg_exe())
