import os
import time
from pathlib import Path

import pytest

from clipferry.media.clips import examine
from clipferry.store.files import clip_cache
from clipferry.store.files.clip_cache import ClipCache
from tests.support.videos import make_clip


def in_a_minute():
    return time.time() + 60


@pytest.fixture
def file(tmp_path):
    return tmp_path / "clips.cache"


@pytest.fixture
def clip(tmp_path):
    return make_clip(tmp_path / "a.mp4", size=50_000)


def read_anew(file, *videos, now=in_a_minute):
    """Imports the videos, checks each answer, and returns those that were really read."""
    cache, read = ClipCache(file, now), []
    for video in videos:
        assert cache.recall(video, lambda path: read.append(path) or examine(path)) == examine(video)
    cache.save()
    return read


def test_only_a_sound_clip_is_remembered(file, clip, tmp_path):
    cut, missing = tmp_path / "cut.mp4", tmp_path / "missing.mp4"
    cut.write_bytes(clip.read_bytes()[:500])
    assert read_anew(file, clip, cut, missing) == [clip, cut, missing]
    assert read_anew(file, clip, cut, missing) == [cut, missing]


def test_a_file_that_could_change_within_its_tick_is_not_remembered(file, clip):
    read_anew(file, clip, now=lambda: clip.stat().st_ctime + 2)
    assert not file.exists()


def test_a_replaced_clip_is_noticed_even_where_its_times_and_size_stay(file, clip, monkeypatch):
    read_anew(file, clip)
    status, real_stat = clip.stat(), Path.stat
    make_clip(clip, size=50_000)
    os.utime(clip, ns=(status.st_atime_ns, status.st_mtime_ns))
    monkeypatch.setattr(Path, "stat", lambda path, **how: status if path == clip else real_stat(path, **how))
    assert read_anew(file, clip) == [clip]


def test_a_cache_that_is_no_use_only_costs_time(file, clip, monkeypatch):
    read_anew(file, clip)
    for damaged in (file.read_bytes().replace(b" 320,", b" 321,"), b"", b"\xff\n{"):
        file.write_bytes(damaged)
        assert read_anew(file, clip) == [clip]
    monkeypatch.setattr(clip_cache, "_FORMAT", b"another version")
    assert read_anew(file, clip) == [clip]
    assert read_anew(clip / "nowhere", clip) == [clip]


def test_two_imports_add_up_and_the_oldest_clip_makes_room(file, clip, tmp_path, monkeypatch):
    monkeypatch.setattr(clip_cache, "MOST_CLIPS", 2)
    second, third = make_clip(tmp_path / "b.mp4"), make_clip(tmp_path / "c.mp4")
    slow = ClipCache(file, in_a_minute)
    slow.recall(third, examine)
    read_anew(file, clip, second)
    slow.save()
    assert read_anew(file, clip, second, third) == [clip]
