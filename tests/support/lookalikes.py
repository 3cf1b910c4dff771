"""Files that differ only between the blocks that a fingerprint samples."""

import os

from clipferry.media.fingerprint import fingerprint
from tests.support.videos import settle
from tests.support.world import KIB, MIB

SIZE = 2 * MIB
_UNSAMPLED = 20 * KIB


def lookalike(source, target, *, fill=b"\x01", keep_time=False):
    """Writes `source`, a clip of `SIZE` bytes, to `target` with a kilobyte changed."""
    content, before, sampled = bytearray(source.read_bytes()), source.stat(), fingerprint(source)
    content[_UNSAMPLED : _UNSAMPLED + KIB] = fill * KIB
    target.write_bytes(content)
    assert fingerprint(target) == sampled
    if keep_time:
        os.utime(target, ns=(before.st_atime_ns, before.st_mtime_ns))
        return target
    return settle(target)
