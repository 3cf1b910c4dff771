import pytest
from PIL import Image

from clipferry.domain.clips.clip import Clip
from clipferry.media.captions import MAX_CAPTION_BYTES
from clipferry.media.sidecars import Sidecars

CUE = "1\n00:00:00,000 --> 00:00:01,000\nสวัสดี\n"


def attached(folder, thumbnail=None):
    (folder / "café.mp4").touch()
    clip = Sidecars(sorted(folder.iterdir())).attach(Clip(path=folder / "café.mp4"), thumbnail, "th")
    assert all(problem.level == "warning" for problem in clip.problems)
    return clip, [(problem.code, problem.values["file"]) for problem in clip.problems]


def picture(path):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGB", (16, 9)).save(path)
    return path


def test_the_first_usable_picture_of_the_same_name(tmp_path):
    (tmp_path / "café.jpg").write_text("no picture")
    good = picture(tmp_path / "CAFE\u0301.PNG")
    clip, problems = attached(tmp_path)
    assert clip.thumbnail.samefile(good)
    assert [code for code, _ in problems] == ["picture_unusable"]


@pytest.mark.parametrize(("stated", "actual"), [("Cover.JPG", "cover.jpg"), ("art\\a.png", "art/a.png")])
def test_the_entrys_picture_wins(stated, actual, tmp_path):
    picture(tmp_path / "café.jpg")
    expected = picture(tmp_path / actual)
    assert attached(tmp_path, stated)[0].thumbnail == expected


def test_a_picture_must_be_in_the_folder(tmp_path):
    outside = picture(tmp_path / "outside.jpg")
    (tmp_path / "product").mkdir()
    for stated in ("missing.jpg", "../outside.jpg", str(outside)):
        clip, problems = attached(tmp_path / "product", stated)
        assert (clip.thumbnail, problems) == (None, [("picture_missing", stated)])


def test_one_caption_track_for_each_language(tmp_path):
    for name in ("th.srt", "th.vtt", "srt", "EN_us.vtt", "backup.srt", "final.srt", "final.mp4"):
        (tmp_path / f"café.{name}").write_text(CUE, encoding="utf-16")
    (tmp_path / "café.ja.srt").write_text("no times")
    (tmp_path / "café.ko.srt").write_bytes(CUE.encode().ljust(MAX_CAPTION_BYTES + 1))
    clip, problems = attached(tmp_path)
    assert {c.language: c.path.name for c in clip.captions} == {
        "en-US": "café.EN_us.vtt",
        "th": "café.th.srt",
    }
    assert sorted(problems) == [
        ("caption_file_too_large", "café.ko.srt"),
        ("caption_file_unusable", "café.ja.srt"),
        ("caption_language_taken", "café.srt"),
        ("caption_language_taken", "café.th.vtt"),
        ("caption_language_unknown", "café.backup.srt"),
    ]


def test_captions_that_name_no_language_have_the_clips(tmp_path):
    (tmp_path / "café.srt").write_text(CUE, encoding="cp874")
    assert [caption.language for caption in attached(tmp_path)[0].captions] == [None]
