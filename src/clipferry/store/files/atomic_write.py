"""Writes a file whole or not at all."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.store.failures import disk_failures


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash the file is the old one or the new one. Only the user can read it."""
    with disk_failures(path.parent):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                flush(file)
            retry_on_file_lock(lambda: Path(name).replace(path))
        finally:
            Path(name).unlink(missing_ok=True)


def replace_file(path: Path, content: bytes) -> None:
    """The same for a file in the user's folders, which stays readable to whoever shares them.

    Raises `OSError`, for the caller to explain.
    """
    if path.is_symlink():
        path = Path(os.path.realpath(path))
    with hidden_part(path.parent) as part:
        with part.open("xb") as file:
            file.write(content)
            flush(file)
        with suppress(OSError):
            shutil.copymode(path, part)
        retry_on_file_lock(lambda: part.replace(path))


@contextmanager
def hidden_part(folder: Path) -> Iterator[Path]:
    """A path that no scan sees, for a file that is renamed once it is whole."""
    part = folder / f".{uuid4().hex[:12]}.part"
    try:
        yield part
    finally:
        with suppress(OSError):
            part.unlink()


def flush(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the bytes in the drive's cache. Network drives know no more than that.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
