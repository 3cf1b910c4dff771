"""Still pictures from a video, as it is shown: upright, in its own colours, and with square pixels."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from clipferry.domain.problems import Refusal, files
from clipferry.media import ffmpeg
from clipferry.media.video_colour import SCALE_FLAGS, VideoColour

_TIMEOUT_S = 60
_JPEG_START = b"\xff\xd8\xff"


def frame(path: Path, at_s: float, max_width: int) -> bytes:
    """A JPEG no wider than `max_width`. A time past the last frame gives one near the end."""
    return frames(path, [at_s], max_width)[0]


def frames(path: Path, times_s: Sequence[float], max_width: int) -> list[bytes]:
    """A JPEG for each time that has a frame, and at least one, from one run of ffmpeg. Raises `Refusal`."""
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        raise Refusal(files.NO_FRAME(file=path.name))
    try:
        colour = VideoColour.of(path)
    except OSError as failure:
        raise Refusal(files.NO_FRAME(file=path.name)) from failure
    # ffmpeg-python would take two inputs with the same time for one.
    seeks = dict.fromkeys(f"{max(at_s, 0):.3f}" for at_s in times_s)
    exact = [ffmpeg.video_stream(path, ss=seek) for seek in seeks]
    key_frame_before = ffmpeg.video_stream(path, ss=next(iter(seeks)), noaccurate_seek=None)
    # A camcorder's stream has no index, so a seek may land after its last key frame.
    for streams in (exact, [key_frame_before], [ffmpeg.video_stream(path)]):
        if found := _grab(streams, max_width, colour):
            return found
    raise Refusal(files.NO_FRAME(file=path.name))


def _grab(streams: list[Any], max_width: int, colour: VideoColour) -> list[bytes]:
    size = {"w": f"min({max_width},iw*sar)", "h": "max(1,ow/dar)"}
    first, *others = (
        colour.to_jpeg(
            stream.trim(end_frame=1)
            .filter("yadif", deint="interlaced")
            .filter("scale", **size, in_color_matrix=colour.matrix, flags=SCALE_FLAGS)
        ).filter("setsar", 1)
        for stream in streams
    )
    # Stills have no length, so each is given a second of its own, lest one be dropped as a duplicate.
    stills = first.concat(*others).filter("settb", 1).setpts("N")
    output = stills.output("pipe:", format="image2pipe", vcodec="mjpeg", pix_fmt="yuvj444p", r=1, q=2)
    try:
        pictures = ffmpeg.run(output, _TIMEOUT_S, needs_zscale=colour.needs_zscale).stdout
    except ffmpeg.FfmpegFailed:
        return []
    return [_JPEG_START + rest for rest in pictures.split(_JPEG_START)[1:]]
