"""Tells a preallocated file, whose copy has not finished, from a whole one.

Windows and download managers give a file its full size first, so what has not arrived reads as zeros. Whole
files hold zeros too: padding, uncompressed silence, and the stuffing of a constant bit rate. So zeros among
the fingerprint's samples only raise a doubt, which ffmpeg settles.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

from clipferry.media import ffmpeg
from clipferry.media.media_info import media_info

_ZEROS = bytes(2048)
_TIMEOUT_S = 300
_SMALLEST_FRAME_BYTES = 8
_WHOLE_SHARE = 0.98
_MOST_ANDROID_PADDING = 512 * 1024
_MOST_INDEX_BYTES = 64 * 1024
_MOST_INDEX_SHARE = 0.1
_FRAGMENTED_MP4 = b"mvex"
_STREAM_SUFFIXES = (".ts", ".mts", ".m2ts", ".m2t", ".mpg", ".mpeg", ".mpe", ".mpegps", ".vob")
"""A stream states no length to compare with, but neither does it hold zeros between its packets."""
_HEADER = re.compile(rb"^#(tb|media_type|codec_id) (\d+): (\S+)", re.MULTILINE)
_PACKET = re.compile(rb"^(\d+), *-?\d+, *-?\d+, *(-?\d+), *(\d+), 0x(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class _Packets:
    size: int
    duration_s: float
    has_blank_frame: bool


def ends_in_zeros(samples: Mapping[int, bytes]) -> bool:
    """Whether a file begins with something and ends with nothing."""
    return any(samples[0]) and b"".join(list(samples.values())[-2:]).endswith(_ZEROS)


def is_unfilled(
    path: Path, file: BinaryIO, size: int, samples: Mapping[int, bytes], duration_s: float
) -> bool:
    """`samples` are the fingerprint's blocks, by offset. Nothing more is read unless some are zeros."""
    blank, sampled = _blank_offsets(samples, size)
    if not blank or _is_android_padding(samples[0], blank) or _is_padding(file, blank, sampled):
        return False
    try:
        packets = _read_packets(path)
    except ffmpeg.FfmpegFailed:
        return False
    if packets.has_blank_frame:
        return True
    zeros, outside_packets = size * len(blank) / len(sampled), size - packets.size
    if outside_packets < zeros / 2:
        return False
    is_stream = path.suffix.lower() in _STREAM_SUFFIXES or _FRAGMENTED_MP4 in samples[0]
    if is_stream or packets.duration_s < duration_s * _WHOLE_SHARE:
        return True
    # Data that no packet explains, and that gives way to zeros, was cut short too.
    return zeros > size / 4 and outside_packets - zeros > max(_MOST_INDEX_BYTES, size * _MOST_INDEX_SHARE)


def _blank_offsets(samples: Mapping[int, bytes], size: int) -> tuple[list[int], list[int]]:
    """Where the samples are zeros, and where they were taken."""
    if sum(map(len, samples.values())) < size:
        zeros = bytes(len(samples[0]))
        return [at for at, block in samples.items() if block == zeros], list(samples)
    # A small file is sampled whole, and is looked at more finely.
    content, sampled = b"".join(samples.values()), range(0, size - len(_ZEROS) + 1, len(_ZEROS))
    return [at for at in sampled if content.startswith(_ZEROS, at)], list(sampled)


def _is_android_padding(head: bytes, blank: list[int]) -> bool:
    """Android leaves room for the index before the media data. Its clips need no MediaInfo."""
    return blank[-1] < _MOST_ANDROID_PADDING and b"free" in head and b"mdat" not in head


def _is_padding(file: BinaryIO, blank: list[int], sampled: list[int]) -> bool:
    """Whether the zeros lie before an MP4's media data, or fill all that follows it."""
    info = media_info(file)
    general = info.general_tracks[0] if info else None
    if not (general and general.format in ("MPEG-4", "QuickTime") and general.datasize):
        return False
    start = int(general.headersize or 0)
    end = start + int(general.datasize)
    later, after_data = [at for at in blank if at >= start], [at for at in sampled if at >= end]
    # The first sample after the data may hold the header of the padding.
    return not later or later in (after_data, after_data[1:])


def _read_packets(path: Path) -> _Packets:
    """Reads the whole file without decoding it. ffmpeg's checksum of a packet of zeros is zero."""
    source = ffmpeg.source(path)
    copy = source["V"].output(source["a?"], "-", format="framecrc", codec="copy", copyinkf=None)
    listing = ffmpeg.run(copy, _TIMEOUT_S).stdout
    header = {(key, stream): value for key, stream, value in _HEADER.findall(listing)}
    ticks: Counter[bytes] = Counter()
    size, has_blank_frame = 0, False
    for packet in _PACKET.finditer(listing):
        stream, duration, length, checksum = packet.groups()
        ticks[stream] += int(duration)
        size += int(length)
        if int(length) >= _SMALLEST_FRAME_BYTES and not int(checksum, 16):
            # Uncompressed black may be zeros.
            is_raw = header[b"codec_id", stream] == b"rawvideo"
            has_blank_frame |= header[b"media_type", stream] == b"video" and not is_raw
    seconds = (count * Fraction(header[b"tb", stream].decode()) for stream, count in ticks.items())
    return _Packets(size, float(max(seconds, default=0)), has_blank_frame)
