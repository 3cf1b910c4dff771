from pathlib import Path

import pytest

from clipferry.domain.problems import Refusal
from clipferry.gui.common import picture_cache
from clipferry.media import ffmpeg, frames


def test_rows_that_are_scrolled_past_get_no_picture(newcomer, monkeypatch):
    made = []
    monkeypatch.setattr(picture_cache, "frame", lambda video, *_: made.append(video) or video.name.encode())
    maker, videos = (
        picture_cache.PictureCache(newcomer.session),
        [Path(f"{number}.mp4") for number in range(40)],
    )
    for top in range(36):
        on_screen = videos[top : top + 5]
        assert not any(map(maker.of, on_screen))
    maker.arrived.connect(lambda: [maker.of(video) for video in on_screen])
    newcomer.until(lambda: len(made) == 5)
    assert made == on_screen
    newcomer.until(lambda: maker.of(videos[-1]) == b"39.mp4")


def test_a_clip_that_is_gone_starts_no_ffmpeg(tmp_path, monkeypatch):
    monkeypatch.delattr(ffmpeg, "run")
    with pytest.raises(Refusal, match="no_frame"):
        frames.frame(tmp_path / "gone.mp4", 0, 256)
