"""Reads the boxes of an MP4 or MOV: an ordinary clip's facts, its frame sizes, and whether it is cut off.

With MediaInfo alone an import takes three times as long. It judges every file that is not ordinary.
"""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import BinaryIO

from clipferry.domain.clips.clip import VideoFacts

_Span = tuple[int, int]
_Boxes = dict[bytes, list[_Span]]

_MOST_BOXES = 64
_MOST_FRAMES = 12 * 3600 * 60
_MOST_TAG_BYTES = 16 * 1024
_EPOCH = datetime(1904, 1, 1, tzinfo=UTC)
_APPLE_TIME = re.compile(rb"quicktime\.creationdate.*?(\d{4}-\d\d-\d\dT[\d:]{8}[+-][\d:]{4,5})", re.DOTALL)
_CODECS = (b"avc1", b"hvc1")
_PICTURE_ENTRY_BYTES = 78
_ONE = 0x10000
_IS_ON_ITS_SIDE = {
    (_ONE, 0, 0, _ONE): False,
    (-_ONE, 0, 0, -_ONE): False,
    (0, _ONE, -_ONE, 0): True,
    (0, -_ONE, _ONE, 0): True,
}
"""By the corner of a track's matrix that turns it."""


def plain_facts(file: BinaryIO, size: int) -> VideoFacts | None:
    """None unless the file is whole, and holds one H.264 or HEVC track with square pixels."""
    try:
        return _facts(file, size)
    except (ValueError, struct.error):
        return None


def frame_table(file: BinaryIO, size: int) -> tuple[int, tuple[int, ...]] | None:
    """Where the first frame lies, and every frame's size. None unless one track's header lists them."""
    try:
        movie = _inside(file, _boxes(file, (0, size)), b"moov")
        tracks = [_boxes(file, span) for span in movie[b"trak"]]
        (video,) = (track for track in tracks if _holds_pictures(file, track))
        samples = _inside(file, video, b"mdia", b"minf", b"stbl")
        same_size, count = _fields(file, samples, b"stsz", ">4x2I")
        if movie[b"mvex"] or not 0 < count <= _MOST_FRAMES:
            return None
        sizes = (same_size,) * count if same_size else _fields(file, samples, b"stsz", f">12x{count}I")
        offsets = (b"co64", ">8xQ") if samples[b"co64"] else (b"stco", ">8xI")
        return _fields(file, samples, *offsets)[0], sizes
    except (ValueError, struct.error):
        return None


def recording(file: BinaryIO, size: int) -> tuple[datetime, float] | None:
    """When it was filmed, which is 1904 if it does not say, and its length in seconds."""
    try:
        movie = _inside(file, _boxes(file, (0, size)), b"moov")
        version, created, per_second, ticks = _fields(file, movie, b"mvhd", ">B3xI4xII")
        if version or not per_second:
            return None
        # Exporting from an iPhone renews the header's time, but not its own tag.
        for start, end in (*movie[b"meta"], *movie[b"udta"]):
            file.seek(start)
            if found := _APPLE_TIME.search(file.read(min(end - start, _MOST_TAG_BYTES))):
                return datetime.fromisoformat(found[1].decode()), ticks / per_second
        return _EPOCH + timedelta(seconds=created), ticks / per_second
    except (ValueError, struct.error):
        return None


def is_cut_off(file: BinaryIO, size: int) -> bool:
    """Data that a phone has added after the last box is no fault."""
    seen = set()
    for name, start, end in _walk(file, 0, size):
        runs_to_the_end = end == start - 8
        if not (runs_to_the_end or start <= end <= size):
            # A copy that stopped inside padding has lost no picture, but it is not the file that was meant.
            if name in (b"moov", b"moof", b"mdat", b"free"):
                return True
            break
        seen.add(name)
        if runs_to_the_end:
            break
    return not {b"moov", b"mdat"} <= seen


def _facts(file: BinaryIO, size: int) -> VideoFacts | None:
    top = _boxes(file, (0, size))
    movie = _inside(file, top, b"moov")
    if not (top[b"ftyp"] and top[b"mdat"]) or movie[b"mvex"]:
        return None
    tracks = [_boxes(file, span) for span in movie[b"trak"]]
    (video,) = (track for track in tracks if _holds_pictures(file, track))
    # Version 0 only: the other has wider fields, for a clip of many hours.
    version, per_second, ticks = _fields(file, movie, b"mvhd", ">B11xII")
    longest = max(_fields(file, track, b"tkhd", ">20xI")[0] for track in tracks)
    track_version, a, b, c, d, *shown = _fields(file, video, b"tkhd", ">B39x2i4x2i16x2I")
    width, height = _stored_size(file, video)
    if version or track_version or ticks != longest or not 0 < per_second <= ticks * 10:
        return None
    if (a, b, c, d) not in _IS_ON_ITS_SIDE or shown != [width * _ONE, height * _ONE]:
        return None
    if _IS_ON_ITS_SIDE[a, b, c, d]:
        width, height = height, width
    return VideoFacts(duration_s=int(ticks * 1000 / per_second + 0.5) / 1000, width=width, height=height)


def _holds_pictures(file: BinaryIO, track: _Boxes) -> bool:
    return _fields(file, _inside(file, track, b"mdia"), b"hdlr", ">8xI") == (int.from_bytes(b"vide"),)


def _stored_size(file: BinaryIO, track: _Boxes) -> tuple[int, int]:
    samples = _inside(file, track, b"mdia", b"minf", b"stbl")
    entries = _boxes(file, _only(samples, b"stsd"), skip=8)
    (codec,) = entries
    width, height = _fields(file, entries, codec, ">24x2H")
    extras = _boxes(file, _only(entries, codec), skip=_PICTURE_ENTRY_BYTES)
    across, down = _fields(file, extras, b"pasp", ">2I") if extras[b"pasp"] else (1, 1)
    (frames,) = _fields(file, samples, b"stsz", ">8xI")
    if codec not in _CODECS or across != down or extras[b"clap"] or not width * height * frames:
        raise ValueError("an unusual picture")
    return width, height


def _boxes(file: BinaryIO, within: _Span, skip: int = 0) -> _Boxes:
    """Where the content of each box lies, by its name. Raises `ValueError` unless they fill the span."""
    found: _Boxes = defaultdict(list)
    end = within[1]
    for name, start, box_end in islice(_walk(file, within[0] + skip, end), _MOST_BOXES):
        if not start <= box_end <= end:
            break
        found[name].append((start, box_end))
        # QuickTime ends some lists with four zeros.
        if end - box_end in (0, 4):
            return found
    raise ValueError("the boxes do not fill their place")


def _walk(file: BinaryIO, offset: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """Each box's name, where its content starts, and where it claims to end. The caller checks the claim."""
    while offset + 8 <= end:
        file.seek(offset)
        header = file.read(16)
        length, start = int.from_bytes(header[:4]), offset + 8
        if length == 1:
            length, start = int.from_bytes(header[8:]), offset + 16
        offset += length
        yield header[4:8], start, offset


def _inside(file: BinaryIO, boxes: _Boxes, *names: bytes) -> _Boxes:
    for name in names:
        boxes = _boxes(file, _only(boxes, name))
    return boxes


def _only(boxes: _Boxes, name: bytes) -> _Span:
    (span,) = boxes[name]
    return span


def _fields(file: BinaryIO, boxes: _Boxes, name: bytes, layout: str) -> tuple[int, ...]:
    start, end = _only(boxes, name)
    file.seek(start)
    return struct.unpack(layout, file.read(min(struct.calcsize(layout), end - start)))
