import os
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path

import pytest

from clipferry.domain.clips.filming import FilmedClip, group_by_filming
from clipferry.media.filming import read_filming
from tests.support.videos import make_clip, run_ffmpeg

NOON = datetime(2030, 1, 7, 5, tzinfo=UTC)


def test_the_time_is_the_cameras_else_the_files(tmp_path):
    plain = make_clip(tmp_path / "chat.mp4", seconds=2)
    os.utime(plain, (0, NOON.timestamp() + 60))
    exported = ("-i", plain, "-c", "copy", "-metadata", "creation_time=2030-01-07T05:00:00Z")
    run_ffmpeg(*exported, android := tmp_path / "VID.mp4")
    filmed = ("-metadata", "com.apple.quicktime.creationdate=2030-01-07T11:00:00+0700")
    run_ffmpeg(*exported, *filmed, "-movflags", "use_metadata_tags", iphone := tmp_path / "IMG.MOV")
    run_ffmpeg(*exported, matroska := tmp_path / "screen.mkv")
    found = [read_filming(video) for video in (plain, android, iphone, matroska)]
    assert [(each.filmed_at - NOON).total_seconds() for each in found] == [60, 0, -3600, 0]
    assert {each.duration_s for each in found} == {2}


@pytest.mark.parametrize(
    ("pauses", "sizes"),
    [
        ([10, 25, 120, 15, 150, 5], [3, 2, 2]),
        ([120, 200, 1500, 180, 86_400], [3, 2, 1]),
        ([3600, 86_400], [1, 1, 1]),
        ([40, 60, 90], [4]),
        ([], [1]),
    ],
)
def test_groups_follow_the_sellers_pace(pauses, sizes):
    starts = accumulate((pause + 20 for pause in pauses), initial=0)
    clips = [FilmedClip(Path(str(start)), NOON + timedelta(seconds=start), 20) for start in starts]
    groups = group_by_filming(reversed(clips))
    assert [len(group) for group in groups] == sizes
    assert [clip for group in groups for clip in group] == clips
