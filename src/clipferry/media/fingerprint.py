"""A clip's identity: the same wherever the file is moved, and whatever it is called.

Fingerprints are stored for good. A change to anything here would upload every known clip again.
"""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

_BLOCK_BYTES = 16 * 1024
_BLOCKS = 48
FULLY_SAMPLED_BYTES = _BLOCKS * _BLOCK_BYTES
"""Up to this size, a fingerprint covers every byte."""


def fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return fingerprint_of(file, os.fstat(file.fileno()).st_size)


def fingerprint_of(file: BinaryIO, size: int) -> str:
    """Moves the file's position."""
    return fingerprint_of_samples(read_samples(file, size), size)


def read_samples(file: BinaryIO, size: int) -> dict[int, bytes]:
    """Evenly spread blocks by their offset, from the first to the last."""
    samples = {}
    for offset in _offsets(size):
        file.seek(offset)
        samples[offset] = file.read(min(_BLOCK_BYTES, size - offset))
    return samples


def fingerprint_of_samples(samples: Mapping[int, bytes], size: int) -> str:
    digest = hashlib.sha256(size.to_bytes(8, "big"))
    for block in samples.values():
        digest.update(block)
    return digest.hexdigest()


def _offsets(size: int) -> list[int]:
    if size <= FULLY_SAMPLED_BYTES:
        return list(range(0, size, _BLOCK_BYTES))
    return [(size - _BLOCK_BYTES) * block // (_BLOCKS - 1) for block in range(_BLOCKS)]
