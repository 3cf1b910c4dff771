"""Remembers what was found in sound clips, so that importing them again reads next to nothing.

The file is disposable: one that is missing, damaged, read-only or another version's only costs time.
"""

import hashlib
import json
import os
import stat
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from io import FileIO
from itertools import islice
from pathlib import Path

from clipferry import __version__
from clipferry.domain.clips.clip import Clip, VideoFacts
from clipferry.store.files.atomic_write import replace_file

MOST_CLIPS = 30_000
_MOST_BYTES = 256 * MOST_CLIPS
_FORMAT = f"2 {__version__}".encode()
_COARSEST_TICK_S = 3
"""FAT counts time in steps of two seconds, so a file this fresh could change again and keep its times."""
_SAMPLE_BYTES = 4096

_Entries = dict[str, tuple[str, float, int, int]]
"""The fingerprint, length, width and height, by a file's state. The latest used come last."""


class ClipCache:
    """For one import, on one thread."""

    def __init__(self, path: Path, now: Callable[[], float] = time.time) -> None:
        self._path = path
        self._now = now
        self._used: _Entries = {}

    def recall(self, video: Path, examine: Callable[[Path], Clip]) -> Clip:
        """What `examine` says of the file. It is asked anew about any that had a problem."""
        if not (before := self._state(video)):
            return examine(video)
        key, status = before
        if entry := self._stored.get(key):
            fingerprint, duration_s, width, height = self._used[key] = entry
            facts = VideoFacts(duration_s=duration_s, width=width, height=height)
            size, mtime_ns = status.st_size, status.st_mtime_ns
            return Clip(path=video, size=size, mtime_ns=mtime_ns, fingerprint=fingerprint, facts=facts)
        clip = examine(video)
        if clip.facts and not clip.problems and (after := self._state(video)) and after[0] == key:
            self._used[key] = clip.fingerprint, clip.facts.duration_s, clip.facts.width, clip.facts.height
        return clip

    def save(self) -> None:
        """Adds to what the file holds by now. Of two processes at the same instant, one's news is lost."""
        if not self._used or self._used.keys() <= self._stored.keys():
            return
        entries = {key: entry for key, entry in self._read().items() if key not in self._used} | self._used
        latest = dict(islice(entries.items(), max(0, len(entries) - MOST_CLIPS), None))
        content = json.dumps(latest).encode()
        with suppress(OSError):
            replace_file(self._path, _seal(content) + b"\n" + content)

    @cached_property
    def _stored(self) -> _Entries:
        return self._read()

    def _read(self) -> _Entries:
        try:
            with self._path.open("rb") as file:
                seal, _, content = file.read(_MOST_BYTES).partition(b"\n")
        except OSError:
            return {}
        return json.loads(content) if seal == _seal(content) else {}

    def _state(self, video: Path) -> tuple[str, os.stat_result] | None:
        """A key that changes whenever the file does, or None for a file that has no such key yet."""
        try:
            status = video.stat()
            age = min(abs(self._now() - at) for at in (status.st_mtime, status.st_ctime))
            if age < _COARSEST_TICK_S or not stat.S_ISREG(status.st_mode):
                return None
            sample = _sample(video, status.st_size)
        except OSError:
            return None
        state = (str(video), status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino, sample)
        return hashlib.sha256(ascii(state).encode()).hexdigest()[:32], status


def _sample(video: Path, size: int) -> int:
    """Windows and FAT keep no time of change, so a copy over a file may leave all its numbers alone."""
    checksum = 0
    with FileIO(video) as file:
        for offset in (0, size // 2, max(0, size - _SAMPLE_BYTES)):
            file.seek(offset)
            checksum = zlib.crc32(file.read(_SAMPLE_BYTES), checksum)
    return checksum


def _seal(content: bytes) -> bytes:
    return hashlib.sha256(_FORMAT + content).hexdigest().encode()
