"""Still pictures from a video, as it is shown: upright, and with square pixels."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from clipferry.domain.problems import Refusal, files
from clipferry.media import ffmpeg

_TIMEOUT_S = 60
_JPEG_START = b"\xff\xd8\xff"


def frame(path: Path, at_s: float, max_width: int) -> bytes:
    """A JPEG no wider than `max_width`. A time past the last frame gives one near the end."""
    return frames(path, [at_s], max_width)[0]


def frames(path: Path, times_s: Sequence[float], max_width: int) -> list[bytes]:
    """A JPEG for each time that has a frame, and at least one, from one run of ffmpeg. Raises `Refusal`."""
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        raise Refusal(files.NO_FRAME(file=path.name))
    # ffmpeg-python would take two inputs with the same time for one.
    seeks = dict.fromkeys(f"{max(at_s, 0):.3f}" for at_s in times_s)
    found = _grab([ffmpeg.video_stream(path, ss=seek) for seek in seeks], max_width)
    if not found:
        key_frame_before = ffmpeg.video_stream(path, ss=next(iter(seeks)), noaccurate_seek=None)
        found = _grab([key_frame_before], max_width)
    if not found:
        raise Refusal(files.NO_FRAME(file=path.name))
    return found


def _grab(streams: list[Any], max_width: int) -> list[bytes]:
    first, *others = (
        stream.trim(end_frame=1)
        .filter("scale", w=f"min({max_width},iw*sar)", h="max(1,ow/dar)")
        .filter("setsar", 1)
        for stream in streams
    )
    # Stills have no length, so each is given a second of its own, lest one be dropped as a duplicate.
    stills = first.concat(*others).filter("settb", 1).setpts("N")
    output = stills.output("pipe:", format="image2pipe", vcodec="mjpeg", pix_fmt="yuvj420p", r=1, q=2)
    try:
        pictures = ffmpeg.run(output, _TIMEOUT_S).stdout
    except ffmpeg.FfmpegFailed:
        return []
    return [_JPEG_START + rest for rest in pictures.split(_JPEG_START)[1:]]
