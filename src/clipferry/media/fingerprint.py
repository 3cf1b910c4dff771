"""A clip's identity: the same wherever the file is moved, and whatever it is called.

Fingerprints are stored for good. A change to anything here would upload every known clip again.
"""

import hashlib
import os
from pathlib import Path
from typing import BinaryIO

_BLOCK_BYTES = 16 * 1024
_BLOCKS = 48


def fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return fingerprint_of(file, os.fstat(file.fileno()).st_size)


def fingerprint_of(file: BinaryIO, size: int) -> str:
    """Hashes the size and evenly spread blocks, from the first to the last. Moves the file's position."""
    digest = hashlib.sha256(size.to_bytes(8, "big"))
    for offset in _offsets(size):
        file.seek(offset)
        digest.update(file.read(min(_BLOCK_BYTES, size - offset)))
    return digest.hexdigest()


def _offsets(size: int) -> list[int]:
    if size <= _BLOCKS * _BLOCK_BYTES:
        return list(range(0, size, _BLOCK_BYTES))
    return [(size - _BLOCK_BYTES) * block // (_BLOCKS - 1) for block in range(_BLOCKS)]
