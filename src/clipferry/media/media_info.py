"""Asks MediaInfo about a file."""

from __future__ import annotations

import threading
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
            return MediaInfo.parse(file, parse_speed=0, encoding_errors="replace")
    except ParseError:
        return None
