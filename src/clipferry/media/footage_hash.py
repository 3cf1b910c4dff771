"""A hash of a video stream that outlasts a change of tags or container.

It covers the size of every frame, and a checksum of the first. It is stored, so it must never change.
"""

import re
import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import BinaryIO

from xxhash import xxh3_128_hexdigest

from clipferry.domain.clips.identity import FileVersion
from clipferry.media import ffmpeg
from clipferry.media.content_hash import open_unchanged
from clipferry.media.mp4_header import frame_table

_TIMEOUT_S = 300
_LARGEST_FRAME_BYTES = 64 * 1024**2
_FRAMECRC_LINE = re.compile(rb"^0,.*?,.*?,.*?, *(\d+), 0x(\w+)", re.MULTILINE)


@lru_cache(maxsize=30_000)
def footage_hash(version: FileVersion) -> str | None:
    """None if ffmpeg cannot read the stream. Raises `OSError`."""
    with open_unchanged(version) as file:
        return mp4_footage_hash(file, version.size) or _by_ffmpeg(version)


def mp4_footage_hash(file: BinaryIO, size: int) -> str | None:
    """From the header and first frame of an MP4 or MOV. None for any other file."""
    if not (table := frame_table(file, size)):
        return None
    first_offset, sizes = table
    if first_offset >= size or sizes[0] > _LARGEST_FRAME_BYTES:
        return None
    file.seek(first_offset)
    # ffmpeg starts its Adler-32 from 0.
    return _hash(sizes, zlib.adler32(file.read(sizes[0]), 0))


def _by_ffmpeg(version: FileVersion) -> str | None:
    listing = ffmpeg.video_stream(version.path).output("-", format="framecrc", codec="copy")
    try:
        frames = _FRAMECRC_LINE.findall(ffmpeg.run(listing, _TIMEOUT_S).stdout)
    except ffmpeg.FfmpegFailed:
        return None
    return _hash([int(size) for size, _ in frames], int(frames[0][1], 16)) if frames else None


def _hash(sizes: Sequence[int], first_checksum: int) -> str:
    return xxh3_128_hexdigest(struct.pack(f">{len(sizes) + 1}I", first_checksum, *sizes))
