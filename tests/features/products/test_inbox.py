import shutil

import pytest

from clipferry.domain.problems import Refusal
from clipferry.features.products.inbox import already_filed, copy_clip, loose_clips
from clipferry.features.products.library import read_product
from clipferry.intake.folders import list_folder
from tests.support.videos import make_clip, make_product, settle


def test_a_copy_takes_a_free_name_once_and_leaves_the_original(tmp_path):
    folder = make_product(tmp_path / "fan", clips=["img_1.mp4"])
    (folder / "IMG_1 (2).jpg").touch()
    clip = make_clip(tmp_path / "IMG_1.MOV", seconds=2)
    before = clip.read_bytes(), clip.stat().st_mtime_ns
    assert loose_clips(tmp_path) == [clip]
    assert copy_clip(clip, folder) == (copy := folder / "IMG_1 (3).MOV", False)
    assert copy_clip(clip, folder) == (copy, True)
    assert [(each.read_bytes(), each.stat().st_mtime_ns) for each in (clip, copy)] == [before] * 2


def test_only_the_clip_that_was_copied_counts_as_filed(tmp_path):
    folder = make_product(tmp_path / "fan", "Fan", clips=[])
    clips = [make_clip(tmp_path / name) for name in ("IMG_1.MOV", "IMG_2.MOV")]
    copy_clip(clips[0], folder)
    assert already_filed(clips, [read_product(list_folder(folder))]) == {clips[0]: "Fan"}


def test_half_a_clip_never_reaches_the_product(tmp_path, monkeypatch):
    folder, clip = make_product(tmp_path / "fan", clips=[]), make_clip(tmp_path / "IMG_1.MOV")
    monkeypatch.setattr(shutil, "copyfileobj", lambda original, copy: copy.write(original.read(100)))
    with pytest.raises(Refusal, match="clip_being_copied"):
        copy_clip(clip, folder)
    clip.write_bytes(clip.read_bytes()[:500])
    settle(clip)
    with pytest.raises(Refusal, match=r"clip_cut_off|clip_not_video"):
        copy_clip(clip, folder)
    assert [path.name for path in folder.iterdir()] == ["config.json"]
