"""Captions and thumbnails are measured again when they are sent."""

import os

import pytest
from PIL import Image

from clipferry.media.captions import MAX_CAPTION_BYTES
from clipferry.media.pictures import MAX_PICTURE_BYTES
from clipferry.youtube.steps import text

CUE = "1\n00:00:00,000 --> 00:00:01,000\n"


@pytest.mark.parametrize(
    ("name", "grow", "code"),
    [
        ("clip1.srt", lambda path: os.truncate(path, MAX_CAPTION_BYTES + 1), "caption_file_too_large"),
        (
            "clip1.srt",
            lambda path: path.write_text(CUE + "กา" * 200, "cp874"),
            "caption_file_too_large",
        ),
        ("clip1.png", lambda path: os.truncate(path, MAX_PICTURE_BYTES + 1), "picture_too_large"),
    ],
    ids=["captions", "captions once they are UTF-8", "thumbnail"],
)
def test_a_file_that_grew_after_queueing_is_named(stepped, name, grow, code, monkeypatch):
    monkeypatch.setattr(text, "MAX_CAPTION_BYTES", 1000)
    folder = stepped.product()
    (folder / "clip1.srt").write_text(CUE + "x")
    Image.new("RGB", (320, 180), "red").save(folder / "clip1.png")
    stepped.add(folder)
    grow(folder / name)
    stepped.finish()
    assert [(problem.code, problem.values["file"]) for problem in stepped.task.problems] == [(code, name)]
    stepped.assert_each_arrived_once()
