"""Which clip a file is.

A fingerprint hashes a file's size and sampled blocks. Where two files agree in those and differ elsewhere,
the second is a *variant*, whose fingerprint also holds the hash of its whole content.
"""

from pathlib import Path
from typing import NamedTuple

VARIANT_PREFIX = "x"
"""No hexadecimal digit, so no sampled fingerprint begins with it."""
_SAMPLED_DIGITS = 31


class FileVersion(NamedTuple):
    """While all three stay the same, a file is taken to be unchanged."""

    path: Path
    size: int
    mtime_ns: int


class ContentRecord(NamedTuple):
    """What is stored about the content behind a fingerprint."""

    content_hash: str | None
    file: FileVersion | None


class FootageRecord(NamedTuple):
    """A clip that a new one may repeat in another container, or with other tags."""

    name: str
    product_key: str
    file: FileVersion
    duration_s: float
    footage_hash: str | None = None
    is_uploaded: bool = False


def variant_fingerprint(fingerprint: str, content_hash: str) -> str:
    """The content's hash comes first, since a sub-id is made of a fingerprint's start."""
    return VARIANT_PREFIX + content_hash + sample_key(fingerprint)


def sample_key(fingerprint: str) -> str:
    """The same for a sampled fingerprint and for all its variants."""
    is_variant = fingerprint.startswith(VARIANT_PREFIX)
    return fingerprint[-_SAMPLED_DIGITS:] if is_variant else fingerprint[:_SAMPLED_DIGITS]
