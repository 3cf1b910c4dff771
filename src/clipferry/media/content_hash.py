"""Hashes of every byte of a file: XXH3 for its identity, and SHA-256 for an approval."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BufferedReader
from pathlib import Path

from xxhash import xxh3_128

from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.identity import FileVersion
from clipferry.media.fingerprint import fingerprint
from clipferry.shared_file import open_shared

_BLOCK_BYTES = 1024**2


class FileChanged(OSError):
    """The file is no longer the version that was asked for."""


class RunningHash:
    """Of a file's first `length` bytes."""

    def __init__(self, *, with_sha256: bool) -> None:
        self.length = 0
        self.xxh3 = xxh3_128()
        self.sha256 = hashlib.sha256() if with_sha256 else None

    def update(self, offset: int, block: memoryview) -> None:
        """Takes only what is new, so a block may come twice. It must leave no gap."""
        assert offset <= self.length
        new = block[self.length - offset :]
        self.xxh3.update(new)
        if self.sha256:
            self.sha256.update(new)
        self.length += len(new)


@contextmanager
def open_unchanged(version: FileVersion) -> Iterator[BufferedReader]:
    """Raises `OSError`, also when the file is another version before or after it is read."""

    def check(status: os.stat_result) -> None:
        if (status.st_size, status.st_mtime_ns) != (version.size, version.mtime_ns):
            raise FileChanged(version.path.name)

    check(version.path.stat())
    with open_shared(version.path) as file:
        yield file
        check(os.fstat(file.fileno()))


# A preview is made again at every change on screen.
@lru_cache(maxsize=30_000)
def content_hash(version: FileVersion) -> str:
    """Raises `OSError`."""
    whole = xxh3_128()
    with open_unchanged(version) as file:
        while block := file.read(_BLOCK_BYTES):
            whole.update(block)
    return whole.hexdigest()


def sampled_clip(path: Path) -> Clip:
    """With its version and fingerprint, and no facts. Raises `OSError`."""
    status = path.stat()
    return Clip(path=path, size=status.st_size, mtime_ns=status.st_mtime_ns, fingerprint=fingerprint(path))


def sha256_of(path: Path) -> str:
    with open_shared(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
