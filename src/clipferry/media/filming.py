"""When a clip was filmed, and for how long."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from clipferry.domain.clips.filming import FilmedClip
from clipferry.media.media_info import media_info
from clipferry.media.mp4_header import recording

_LIKELY_YEARS = range(2000, 2100)


def read_filming(video: Path) -> FilmedClip:
    """A file that states no time, as a chat app leaves it, goes by its own. Raises `OSError`."""
    with video.open("rb") as file:
        status = os.fstat(file.fileno())
        filmed_at, duration_s = recording(file, status.st_size) or _by_mediainfo(file)
    if filmed_at is None or filmed_at.year not in _LIKELY_YEARS:
        filmed_at = datetime.fromtimestamp(max(0, status.st_mtime), UTC)
    return FilmedClip(video, filmed_at, duration_s)


def _by_mediainfo(file: BinaryIO) -> tuple[datetime | None, float]:
    filmed_at, duration_s = None, 0.0
    if info := media_info(file):
        general = info.general_tracks[0]
        with suppress(ValueError):
            duration_s = float(general.duration or 0) / 1000
        with suppress(ValueError):
            stated = str(general.recorded_date or general.encoded_date).replace("UTC", "").strip()
            filmed_at = datetime.fromisoformat(stated)
            filmed_at = filmed_at.replace(tzinfo=filmed_at.tzinfo or UTC)
    return filmed_at, duration_s
