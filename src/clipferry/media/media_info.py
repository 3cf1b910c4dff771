"""Asks MediaInfo about a file."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO
from xml.etree.ElementTree import ParseError

if TYPE_CHECKING:
    from pymediainfo import MediaInfo

# MediaInfo keeps its options for the whole process, and sets them again on each call.
_LOCK = threading.Lock()


def media_info(file: BinaryIO) -> MediaInfo | None:
    """None for a garbled file. It takes the open file, so that no file name can trouble MediaInfo."""
    from pymediainfo import MediaInfo

    try:
        with _LOCK:
            info = MediaInfo.parse(file, parse_speed=0, encoding_errors="replace")
            if any(not track.width for track in info.video_tracks):
                # In a short transport stream, it finds the picture's size only if it opens the file itself.
                with suppress(OSError, RuntimeError, ValueError):
                    info = MediaInfo.parse(file.name, parse_speed=0, encoding_errors="replace")
            return info
    except ParseError:
        return None
