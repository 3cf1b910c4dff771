import pytest

from tests.support.videos import run_ffmpeg


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """Two seconds at 320 by 180, with sound, and with the index at the end as cameras write it."""
    path = tmp_path_factory.mktemp("source") / "source.mp4"
    inputs = (
        "-f",
        "lavfi",
        "-i",
        "testsrc2=size=320x180:rate=10:duration=2",
        "-f",
        "lavfi",
        "-i",
        "sine=d=2",
    )
    run_ffmpeg(*inputs, "-preset", "ultrafast", path)
    return path


@pytest.fixture
def turned(source, tmp_path):
    """As a phone held upright saves it: stored on its side, with a matrix that turns it."""
    one, zero, minus_one = b"\0\1\0\0", bytes(4), b"\xff\xff\0\0"
    before, box, after = source.read_bytes().partition(b"tkhd")
    after = after.replace(one + zero * 3 + one, zero + one + zero + minus_one + zero, 1)
    path = tmp_path / "turned.mp4"
    path.write_bytes(before + box + after)
    return path
