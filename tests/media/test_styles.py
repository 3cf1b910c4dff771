import io
import json
import subprocess
import sys

import pytest
from PIL import Image, ImageChops

from clipferry.domain.clips.thumbnail import ThumbnailChoice, ThumbnailStyle, ThumbnailText
from clipferry.media import overlay_painter, text_overlay, thumbnails
from tests.support.videos import make_clip

WORDED = [ThumbnailStyle.BANNER, ThumbnailStyle.PRICE_TAG, ThumbnailStyle.SPLIT]
LONG = "[พร้อมส่ง] ชุดเครื่องนอนผ้าฝ้ายกันน้ำกันไรฝุ่นที่ดีที่สุดสำหรับผู้ใหญ่ ระบายอากาศ " * 2


@pytest.fixture
def draw(qapp, tmp_path):
    def draw(style, upright=False, **words):
        order = {"words": ThumbnailText(**words).model_dump(), "styles": [style], "upright": upright}
        (tmp_path / "order.json").write_text(json.dumps(order))
        assert overlay_painter.main(tmp_path) == 0
        return Image.open(io.BytesIO((tmp_path / f"{style}.png").read_bytes()))

    draw("banner")
    return draw


@pytest.mark.parametrize(
    ("values", "language", "words"),
    [
        (("🔥พัดลม👍🏽USB™ 1️⃣ 🇹🇭\n", "199", "30%"), "th", ("พัดลม USB™ 1", "฿199", "ลด 30%")),
        (("Fan", "199 - 299", "-฿50"), "en", ("Fan", "฿199 - 299", "฿50 OFF")),
        (("พัด\u200bลม", "2.3พัน บาท", "1 แถม 1"), "th", ("พัดลม", "2.3พัน บาท", "1 แถม 1")),
        (("🐱", "", ""), "th", ("", "", "")),
    ],
)
def test_the_words_are_the_products_own(values, language, words):
    offer = ThumbnailText.of(dict(zip(("product_name", "price", "discount"), values, strict=True)), language)
    assert (offer.name, offer.price, offer.discount) == words


@pytest.mark.parametrize("name", [LONG, "ก" * 200, "W" * 200, "น้ำ"])
def test_any_name_stays_in_its_box(draw, name):
    block = overlay_painter.fit(name, 500, 250, 80, 50)
    assert (block.width <= 500, block.height <= 250) == (True, True)
    assert block.lines[-1].endswith("…") == (len(name) > 3)
    assert name.replace(" ", "").startswith("".join(block.lines).replace(" ", "").replace("…", ""))


def test_lines_break_at_spaces_and_are_even(draw):
    assert overlay_painter.fit("Espresso Cup Set 90 ml", 640, 230, 72, 52).lines == [
        "Espresso Cup",
        "Set 90 ml",
    ]
    assert overlay_painter.one_line("฿11,290 - 112,590", 440, 128).lines == ["฿11,290 - 112,590"]


def test_a_tone_mark_stands_above_its_vowel(draw):
    added = ImageChops.difference(*(draw("split", name=name).convert("RGB") for name in ("ที", "ที่")))
    vowel = ImageChops.difference(*(draw("split", name=name).convert("RGB") for name in ("ท", "ที")))
    assert added.getbbox()[3] <= vowel.getbbox()[1] + 2


@pytest.mark.parametrize("style", WORDED)
def test_each_word_is_drawn_clear_of_the_length_stamp(draw, style):
    words = {"name": LONG, "price": "฿1,290 - 12,590", "discount": "ซื้อ 1 แถม 1"}
    full = draw(style, **words)
    assert all(full.tobytes() != draw(style, **words | {key: ""}).tobytes() for key in words)
    assert full.crop((1100, 630, 1280, 720)).convert("L").getextrema()[1] < 100


@pytest.mark.parametrize("style", WORDED)
@pytest.mark.parametrize("key", ["name", "price", "discount"])
def test_an_upright_layout_keeps_each_word_where_youtube_shows_it(draw, style, key):
    words = {"name": LONG, "price": "฿1,290 - 12,590", "discount": "ซื้อ 1 แถม 1"}
    other = words | {key: words[key].translate(str.maketrans("12รนบ", "87ธมษ"))}
    one, two = (draw(style, upright=True, **each).convert("RGB") for each in (words, other))
    left, top, right, bottom = ImageChops.difference(one, two).getbbox()
    assert one.size == (720, 1280)
    assert 0 < left < right < 720
    assert overlay_painter.SAFE_TOP <= top < bottom <= overlay_painter.SAFE_BOTTOM


def test_words_are_drawn_with_no_qt_in_this_process(tmp_path):
    script = """
import sys, pathlib
from clipferry.domain.clips.thumbnail import ThumbnailChoice, ThumbnailStyle, ThumbnailText
from clipferry.media.thumbnails import in_styles
text = ThumbnailText(name="Fan")
made = in_styles(pathlib.Path(sys.argv[1]), 1, ThumbnailChoice(), text, list(ThumbnailStyle))
print(len({each.jpeg for each in made.values()}), "PySide6" in sys.modules)
"""
    upright = make_clip(tmp_path / "a.mp4", width=180, height=320)
    assert subprocess.check_output([sys.executable, "-c", script, upright]).split() == [b"4", b"False"]


@pytest.mark.parametrize("fault", ["raise ImportError('libEGL.so.1')", "import os; os._exit(134)"])
def test_without_qt_the_plain_frame_is_used(fault, tmp_path, monkeypatch):
    (tmp_path / "PySide6.py").write_text(fault)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    text_overlay.overlays.cache_clear()
    clip, styles = make_clip(tmp_path / "a.mp4"), [ThumbnailStyle.PLAIN, ThumbnailStyle.BANNER]
    plain, banner = thumbnails.in_styles(
        clip, 1, ThumbnailChoice(frame_s=0), ThumbnailText(name="Fan"), styles
    ).values()
    assert banner == (plain.jpeg, True)
