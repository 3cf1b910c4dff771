"""A video's length and shape, or why it is no use."""

import re
from pathlib import Path
from typing import Any, BinaryIO

from clipferry.domain.clips.clip import VideoFacts
from clipferry.domain.problems import Refusal, files
from clipferry.media import containers, ffmpeg
from clipferry.media.containers import Ending
from clipferry.media.media_info import media_info
from clipferry.media.mp4_header import plain_facts

_MEASURE_TIMEOUT_S = 300
_ENDED_EARLY = re.compile(rb"ended prematurely|partial file|truncat", re.IGNORECASE)


def read_facts(path: Path, file: BinaryIO, size: int) -> VideoFacts:
    """Raises `Refusal`."""
    return plain_facts(file, size) or facts_by_mediainfo(path, file, size)


def facts_by_mediainfo(path: Path, file: BinaryIO, size: int) -> VideoFacts:
    if (info := media_info(file)) is None:
        raise Refusal(files.CLIP_NOT_VIDEO(file=path.name))
    general = info.general_tracks[0]
    ending = containers.ending(file, size, general.format) if general.istruncated else Ending.WHOLE
    if ending is Ending.CUT_OFF:
        raise Refusal(files.CLIP_CUT_OFF(file=path.name))

    video = next((track for track in info.video_tracks if _number(track.width) * _number(track.height)), None)
    if video is None:
        only_sound = info.audio_tracks and not info.video_tracks
        raise Refusal((files.CLIP_AUDIO_ONLY if only_sound else files.CLIP_NOT_VIDEO)(file=path.name))

    duration_s = (_number(general.duration) or _number(video.duration)) / 1000
    if ending is Ending.UNSTATED or not duration_s:
        duration_s = _measured_duration(path)
    is_matroska = general.format in ("Matroska", "WebM")
    rotation = _number(video.rotation) or (containers.matroska_rotation(file) if is_matroska else 0)
    width, height = _shown_size(video, rotation)
    return VideoFacts(duration_s=duration_s, width=width, height=height)


def _shown_size(video: Any, rotation: float) -> tuple[int, int]:
    width, height = round(_number(video.width)), round(_number(video.height))
    pixel_aspect = _number(video.pixel_aspect_ratio) or 1
    if pixel_aspect != 1:
        # The ratio comes with three decimals only, and real sizes are even.
        width = 2 * max(1, round(width * pixel_aspect / 2))
    return (height, width) if 45 < rotation % 180 < 135 else (width, height)


def _measured_duration(path: Path) -> float:
    """Reads a streamed file to its end, without decoding it."""
    copy = ffmpeg.video_stream(path).output("-", format="null", codec="copy", progress="pipe:1")
    try:
        result = ffmpeg.run(copy, _MEASURE_TIMEOUT_S)
    except ffmpeg.FfmpegFailed as failure:
        raise Refusal(files.CLIP_NOT_VIDEO(file=path.name)) from failure
    microseconds = max(map(int, re.findall(rb"out_time_us=(\d+)", result.stdout)), default=0)
    if not microseconds or _ENDED_EARLY.search(result.stderr):
        raise Refusal(files.CLIP_CUT_OFF(file=path.name))
    return microseconds / 1e6


def _number(value: object) -> float:
    """MediaInfo gives a number, text such as "1920 / 1920", or nothing."""
    found = re.match(r"-?\d+(?:\.\d+)?", str(value))
    return float(found[0]) if found else 0
