"""What MediaInfo does not tell about a container.

It calls a file truncated when the end is missing, but also when a phone has added data after the
video, and when the file was streamed and so states no length. Only the first is a fault.
"""

import re
import struct
from enum import Enum, auto
from typing import BinaryIO

from clipferry.media import mp4_header

_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
_MATROSKA_ROLL = re.compile(rb"\x76\x70.{1,32}?\x76\x75\x88(.{8})", re.DOTALL)
_HEAD_BYTES = 4096
_UNSTATED_RIFF_SIZES = (0, 0xFFFFFFFF)


class Ending(Enum):
    WHOLE = auto()
    CUT_OFF = auto()
    UNSTATED = auto()


def ending(file: BinaryIO, size: int, container: str) -> Ending:
    """Compares the length that the container states with the file's."""
    match container:
        case "MPEG-4" | "QuickTime":
            return Ending.CUT_OFF if mp4_header.is_cut_off(file, size) else Ending.WHOLE
        case "Matroska" | "WebM":
            return _matroska_ending(_read(file, 0, _HEAD_BYTES), size)
        case "AVI":
            return _avi_ending(file, size)
    return Ending.UNSTATED


def matroska_rotation(file: BinaryIO) -> float:
    roll = _MATROSKA_ROLL.search(_read(file, 0, _HEAD_BYTES))
    return float(struct.unpack(">d", roll[1])[0]) if roll else 0


def _matroska_ending(head: bytes, size: int) -> Ending:
    before, _, segment = head.partition(_MATROSKA_SEGMENT)
    if not segment:
        return Ending.CUT_OFF
    # The first set bit says how many bytes the length has, and a length of all ones is unknown.
    width = 9 - segment[0].bit_length()
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(segment[:width]) & unknown
    if length == unknown:
        return Ending.UNSTATED
    end = len(before) + len(_MATROSKA_SEGMENT) + width + length
    return Ending.WHOLE if end <= size else Ending.CUT_OFF


def _avi_ending(file: BinaryIO, size: int) -> Ending:
    offset = 0
    while (header := _read(file, offset, 8)).startswith(b"RIFF"):
        length = int.from_bytes(header[4:], "little")
        if length in _UNSTATED_RIFF_SIZES:
            return Ending.UNSTATED
        offset += 8 + length
    return Ending.WHOLE if offset <= size else Ending.CUT_OFF


def _read(file: BinaryIO, offset: int, count: int) -> bytes:
    file.seek(offset)
    return file.read(count)
