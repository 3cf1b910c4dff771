import os
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from clipferry.domain.clips.product import ProductFolder
from clipferry.features.queueing.scan import scan
from clipferry.media import copy_detection
from tests.support.videos import make_clip, make_product


def outline(paths):
    return [
        (found.path.name, [entry.clip.path.name for entry in found.clips if entry.picked])
        if isinstance(found, ProductFolder)
        else (found.path.name, found.code, found.problem.code)
        for found in scan(paths)
    ]


def test_folders_and_clips_come_in_natural_order(tmp_path):
    names = ["clip.mp4", "Clip 2.MOV", "clip ๓.mp4", "clip 10.mp4"]
    for folder in ("p10", "p2/inner", "p2"):
        make_product(tmp_path / folder, clips=names)
    assert outline([tmp_path]) == [("p2", names), ("inner", names), ("p10", names)]
    assert [name for name, _ in outline([tmp_path / "p10", tmp_path / "p2"])] == ["p2", "inner", "p10"]


def test_paths_become_absolute_and_each_folder_comes_once(tmp_path, monkeypatch):
    folder = make_product(tmp_path / "a", clips=["1.mp4", "2.mp4"])
    monkeypatch.chdir(tmp_path)
    (found,) = scan([Path("a/1.mp4"), Path("a"), Path("a/../a"), Path(), Path("a/config.json")])
    assert [(entry.clip.path, entry.picked) for entry in found.clips] == [
        (folder / "1.mp4", True),
        (folder / "2.mp4", True),
    ]


def test_what_is_skipped_says_why_and_stops_nothing(tmp_path):
    make_clip(tmp_path / "a/loose.mp4")
    make_product(tmp_path / "b", clips=[])
    make_product(tmp_path / "c", youtube={"privacy": "?"})
    make_product(tmp_path / "d", youtube={"enabled": False, "privacy": "?"})
    make_product(tmp_path / "e", videos={"clip1.mp4": {"skip": True}})
    (tmp_path / "f").mkdir()
    (tmp_path / "f/notes.txt").touch()
    make_product(tmp_path / "g")
    assert outline([tmp_path, tmp_path / "h", tmp_path / "f/notes.txt", tmp_path / "i\0"]) == [
        ("a", "no_config", "no_config"),
        ("b", "no_videos", "no_videos"),
        ("c", "bad_config", "bad_privacy"),
        ("d", "disabled", "product_switched_off"),
        ("e", "disabled", "clips_skipped"),
        ("g", ["clip1.mp4"]),
        ("notes.txt", "bad_path", "path_not_video"),
        ("h", "bad_path", "path_missing"),
        ("i\0", "bad_path", "path_missing"),
    ]


def test_picked_videos_bring_their_neighbours_unpicked_and_nothing_below(tmp_path):
    folder = make_product(tmp_path / "a", clips=["1.mp4", "2.mp4", "3.mp4"])
    make_product(folder / "below")
    (found,) = scan([folder / "3.mp4", folder / "1.mp4"])
    assert [entry.picked for entry in found.clips] == [True, False, True]


def test_a_picked_video_that_is_skipped_is_told(tmp_path):
    folder = make_product(tmp_path / "a", clips=["1.mp4", "2.mp4"], videos={"1.mp4": {"skip": True}})
    assert outline([folder]) == [("a", ["2.mp4"])]
    assert outline(folder.glob("*.mp4")) == [("a", "disabled", "clips_skipped"), ("a", ["2.mp4"])]


def test_hidden_things_are_ignored(tmp_path):
    folder = make_product(tmp_path / "a", clips=["1.mp4", "._1.mp4", ".2.mp4"])
    make_product(tmp_path / ".trash/b")
    make_clip(tmp_path / "__MACOSX/a/1.mp4")
    assert outline([tmp_path, folder / "._1.mp4"]) == [("a", ["1.mp4"])]


def test_entries_find_their_files_however_they_are_spelt(tmp_path):
    entries = {
        "CAFÉ.MP4": {"title": "a", "thumbnail": "x.png"},
        "two": {"title": "b"},
        "gone.mp4": {"title": "c"},
    }
    make_product(tmp_path, clips=["cafe\u0301.mp4", "two.mov"], videos=entries)
    Image.new("RGB", (16, 9)).save(tmp_path / "x.png")
    (found,) = scan([tmp_path])
    assert [(e.options.title, e.clip.thumbnail) for e in found.clips] == [
        ("a", tmp_path / "x.png"),
        ("b", None),
    ]
    assert [(p.code, p.values["name"]) for p in found.problems] == [("entry_without_file", "gone.mp4")]


def test_it_streams_and_can_be_cancelled(tmp_path):
    for name in "abc":
        make_product(tmp_path / name)
    found = []
    for folder in scan([tmp_path], cancelled=lambda: bool(found)):
        found.append(folder.path.name)
    assert found == ["a"]


def test_a_copy_that_is_under_way_is_waited_for(tmp_path):
    path = make_product(tmp_path, size=50_000) / "clip1.mp4"
    whole = path.read_bytes()
    path.write_bytes(whole[:10_000])
    sizes = iter(range(10_000, 50_001, 10_000))

    def copy_on():
        if size := next(sizes, None):
            path.write_bytes(whole[:size])
        return False

    (found,) = scan([tmp_path], cancelled=copy_on)
    assert (found.clips[0].clip.size, found.clips[0].clip.problems) == (50_000, ())
    assert time.time() - path.stat().st_mtime >= 0.9


def test_a_copy_that_never_ends_is_refused_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(copy_detection, "TIMEOUT_SECONDS", 0.2)
    make_product(tmp_path, clips=["1.mp4", "2.mp4"])

    def copy_on():
        with (tmp_path / "1.mp4").open("ab") as file:
            file.write(b"more")
        return False

    (found,) = scan([tmp_path], cancelled=copy_on)
    assert [[p.code for p in entry.clip.problems] for entry in found.clips] == [["clip_being_copied"], []]


def test_a_folder_that_may_not_be_read(tmp_path, monkeypatch):
    def deny(path):
        raise PermissionError(path)

    # File modes stop neither root nor Windows.
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", deny)
        assert outline([tmp_path]) == [(tmp_path.name, "bad_path", "path_unreadable")]


if sys.platform != "win32":

    def test_links_lead_to_each_folder_once_and_never_upwards(tmp_path):
        folder = make_product(tmp_path / "chosen/a")
        make_product(tmp_path / "beside")
        for name, target in {"same": folder, "up": tmp_path, "loop": folder / "loop"}.items():
            (folder / name).symlink_to(target)
        assert outline([folder.parent, folder / "same/clip1.mp4", folder / "loop"]) == [
            ("a", ["clip1.mp4"]),
            ("loop", "bad_path", "path_unreadable"),
        ]

    @pytest.mark.parametrize(
        ("name", "expected"), [("config.json", "bad_config"), ("a.mp4", "clip_not_video")]
    )
    def test_a_pipe_is_never_opened(name, expected, tmp_path):
        make_product(tmp_path, clips=["a.mp4"])
        (tmp_path / name).unlink()
        os.mkfifo(tmp_path / name)
        (found,) = scan([tmp_path])
        assert f'"code":"{expected}"' in found.model_dump_json()


if sys.platform == "linux":

    def test_names_that_are_not_unicode_get_an_error(tmp_path):
        garbled = os.fsdecode("พัด".encode("cp874"))
        make_product(tmp_path / "a", clips=["1.mp4", f"{garbled}.mp4"])
        make_product(tmp_path / garbled)
        product, skipped = scan([tmp_path])
        assert [[p.code for p in entry.clip.problems] for entry in product.clips] == [[], ["name_garbled"]]
        assert (skipped.code, skipped.problem.code) == ("bad_path", "name_garbled")
        assert "?" in product.model_dump_json()
        assert "?" in skipped.model_dump_json()
