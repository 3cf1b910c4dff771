import io

import pytest

from clipferry.media.fingerprint import fingerprint, fingerprint_of
from tests.support.videos import make_clip


def of(data):
    return fingerprint_of(io.BytesIO(data), len(data))


@pytest.mark.parametrize(
    ("size", "stored"),
    [
        (1000, "5362b7ccabd82b96f2cb8f7704c52f9226024d3f842e29633c81ba96cc60bed2"),
        (3_000_000, "faa9fa62fbf16603ec6f55227afd00c42ca35c107ce0c6820059a3809ab9ccd8"),
    ],
)
def test_stored_fingerprints_stay_valid(size, stored):
    assert of((bytes(range(251)) * (size // 251 + 1))[:size]) == stored


def test_content_counts_and_the_name_does_not(tmp_path):
    same = [fingerprint(make_clip(tmp_path / name, seed=1, size=2_000_000)) for name in ("a.mp4", "ข.mov")]
    assert same[0] == same[1] != fingerprint(make_clip(tmp_path / "c.mp4", size=2_000_000))


@pytest.mark.parametrize(
    ("size", "start", "length"),
    [(700_000, 333_333, 1), (9_000_000, 0, 1), (9_000_000, 8_999_999, 1), (9_000_000, 4_000_000, 200_000)],
)
def test_an_edit_shows(size, start, length):
    edited = bytearray(size)
    edited[start : start + length] = b"x" * length
    assert of(edited) != of(bytes(size))
