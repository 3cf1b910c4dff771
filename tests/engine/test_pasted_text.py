"""What a seller pastes or mistypes never surprises them on YouTube."""

import pytest

from clipferry.domain.editing.change import Change
from clipferry.features.editing.commands import EditClips
from clipferry.features.products.folder_names import folder_name
from clipferry.features.queueing.scan import scan
from clipferry.intake.values import parse_language
from tests.support.world import codes

HIDDEN = "\ufffc\u200b\u202e\u2066\u00ad\u2060"
EMOJI = "👩\u200d🍳 ❤\ufe0f 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
CUE = "1\n00:00:00,000 --> 00:00:01,000\n"


def test_hidden_characters_never_reach_youtube_and_emoji_stay_whole(stepped):
    pasted, meant = f"โคมไฟ {HIDDEN}(น้ำ) {EMOJI}", f"โคมไฟ (น้ำ) {EMOJI}"
    youtube = {"title": "{product_name}", "description": pasted, "tags": [pasted], "playlist": pasted}
    folder = stepped.product(prod_detail={"prod_name": pasted}, youtube=youtube | {"first_comment": pasted})
    stepped.add(folder, privacy="public")
    stepped.finish()
    [video], [playlist] = stepped.server.videos, stepped.server.playlists
    sent = video.resource["snippet"]
    texts = (
        sent["title"],
        sent["description"].splitlines()[-1],
        sent["tags"][0],
        playlist.title,
        *video.comments,
    )
    assert texts == (meant,) * 5
    stepped.do(EditClips(task_ids=(stepped.task.id,), change=Change(title=f"ใหม่{HIDDEN}")))
    stepped.finish()
    assert stepped.server.videos[0].resource["snippet"]["title"] == "ใหม่"
    assert folder_name("โคมไฟ \ufffc(รุ่นเล็ก)") == "โคมไฟ (รุ่นเล็ก)"


@pytest.mark.parametrize("code", ["cn", "jp", "KH", "vn", "us", "th-EN", "zh-Abcd"])
def test_a_country_is_no_language(stepped, code):
    [skipped] = scan([stepped.product(youtube={"language": code})])
    assert (skipped.problem.code, skipped.problem.values["key"]) == ("bad_language", "youtube.language")


@pytest.mark.parametrize("code", ["zh-CN", "zh-Hant", "ja", "lo", "km", "fil", "es-419", "iw", "zxx"])
def test_a_language_is_taken(code):
    assert parse_language(code.upper()) == code


def test_captions_named_for_a_country_are_left_out_with_a_warning(stepped):
    (stepped.product() / "clip1.jp.srt").write_text(CUE + "x")
    [clip] = stepped.preview(stepped.folder / "products")
    assert (clip.clip.captions, "caption_language_unknown" in codes(clip)) == ((), True)
