from contextlib import suppress
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clipferry.domain.clips.product import Playlist
from clipferry.intake import values
from clipferry.intake.fields import OF_CLIP

PLAYLIST_ID = "PLa1B2c3D4e5F6g7H8i9J0kLmNoPqRsT_-"


@pytest.mark.parametrize(
    ("text", "amount", "is_exact"),
    [
        ("199", "199", True),
        ("฿ 1,290.50", "1290.5", True),
        ("1,290.-", "1290", True),
        ("๑,๒๙๐ บาท", "1290", True),
        ("ราคา 1\u00a0290 บ.", "1290", True),
        ("THB 79,50", "79.5", True),
        ("199.99000000001", "199.99", True),
        ("฿459 – ฿899", "459", False),
        ("459.- - 899.-", "459", False),
        ("459 ถึง 899 บาท", "459", False),
        ("2.3พัน", "2300", False),
        ("฿1.2หมื่น", "12000", False),
        ("1.2-1.5พัน", "1200", False),
        ("900-1.5พัน", "900", False),
        ("เริ่มต้น 99 บาท", "99", False),
    ],
)
def test_prices(text, amount, is_exact):
    price = values.parse_price(text)
    assert (price.amount, price.as_written) == (Decimal(amount), None if is_exact else text)


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2030-01-05 18:00", "2030-01-05T18:00"),
        ("2030-01-05T18:00:30.250Z", "2030-01-05T18:00:30Z"),
        ("2030-01-05T18:00:00+07:00", "2030-01-05T18:00+07:00"),
        ("2030/1/5 6:00 PM GMT-5", "2030-01-05T18:00-05:00"),
        ("2030-01-05 12:15 am", "2030-01-05T00:15"),
        ("2030-01-05", "2030-01-05T00:00"),
        ("05/01/2573 18.00 น.", "2030-01-05T18:00"),
        ("๕/๑/๗๓ ๑๘:๐๐", "2030-01-05T18:00"),
        ("5/1/30 18:00", "2030-01-05T18:00"),
        ("25.01.2030, 6pm", "2030-01-25T18:00"),
        ("29/02/2571 09:00", "2028-02-29T09:00"),
        ("5 ม.ค. 2573 18:00", "2030-01-05T18:00"),
        ("วันที่ 5 มีนาคม พ.ศ. 2573 เวลา 18.00 น.", "2030-03-05T18:00"),
        ("5-Jan-2030 18:00", "2030-01-05T18:00"),
        ("January 5th, 2030 at 6:00 PM", "2030-01-05T18:00"),
    ],
)
def test_times(text, iso):
    assert values.parse_time(text).isoformat() == datetime.fromisoformat(iso).isoformat()


@pytest.mark.parametrize(
    ("parse", "text", "expected"),
    [
        (values.parse_boolean, " TRUE ", True),
        (values.parse_boolean, "ไม่ใช่", False),
        (values.parse_privacy, "ไม่เป็นสาธารณะ", "unlisted"),
        (values.parse_privacy, "Public.", "public"),
        (values.one_line, "\x1b[32mพัด\tลม\x1b[0m", "พัด ลม"),
        (values.clean, "ก" + "\u0e49" * 99, "ก" + "\u0e49" * 30),
        (values.parse_kind, "Shorts", "short"),
        (OF_CLIP["category_id"].parse, "how-to and style", "26"),
        (OF_CLIP["category_id"].parse, "การศึกษา", "27"),
        (OF_CLIP["category_id"].parse, "๒๒", "22"),
        (values.parse_language, "ไทย", "th"),
        (values.parse_language, "EN_us", "en-US"),
        (values.parse_hours, "1.5", 1.5),
        (values.parse_hours, "2 วัน", 48),
        (values.parse_zone, "asia/bangkok", "Asia/Bangkok"),
        (values.parse_zone, "New York", "America/New_York"),
        (values.parse_zone, "UTC+7", "Etc/GMT-7"),
        (values.parse_zone, "GMT+07:00", "Etc/GMT-7"),
        (values.parse_zone, "ไทย", "Asia/Bangkok"),
        (values.parse_link, " S.shopee.co.th/AbC\u200b\n", "https://s.shopee.co.th/AbC"),
        (values.parse_link, "Https://shopee.co.th/พัดลม-i.1.2?a=B", "https://shopee.co.th/พัดลม-i.1.2?a=B"),
        (values.parse_discount, "-35%", "35%"),
        (values.parse_discount, "0%", ""),
        (values.parse_tags, "#พัดลม #ของใช้, C# book;x", ("พัดลม", "ของใช้", "C# book", "x")),
        (values.parse_playlist, PLAYLIST_ID, Playlist(id=PLAYLIST_ID)),
        (values.parse_playlist, f"https://youtube.com/playlist?list={PLAYLIST_ID}", Playlist(id=PLAYLIST_ID)),
        (values.parse_playlist, "PLAYSTATION5-GAMES", Playlist(name="PLAYSTATION5-GAMES")),
        (values.clean, " a\ud83d\x00b\r\n\ud83d\udd25 ", "ab\n🔥"),
    ],
)
def test_other_values(parse, text, expected):
    assert parse(text) == expected


UNCLEAR = {
    values.parse_price: [
        "",
        "สอบถาม",
        "-5",
        "1.290",
        "1e999",
        "9" * 30,
        "Infinity",
        "1-2-3",
        "199 299 บาท x",
    ],
    values.parse_time: [
        "2030-02-30 18:00",
        "01/13/2030 18:00",
        "1/5/2030 6:00 PM",
        "30/01/05 18:00",
        "1930-01-05 18:00",
        "9999-01-05 18:00",
        "2030-01-05 25:00",
        "2030-01-05 18",
        "2030-01-05 18:00+99:00",
        "5 Smarch 2030",
        "5 Jan 20.30",
        "tomorrow",
    ],
    values.parse_boolean: ["maybe", "-1", "2", ""],
    values.parse_privacy: ["pubic", "not public"],
    OF_CLIP["category_id"].parse: ["99", "Cooking"],
    values.parse_language: ["Klingon"],
    values.parse_hours: ["0", "-24", "1e999", "99999", "daily"],
    values.parse_zone: ["Asia/Bankok", "../../etc/passwd", "Asia", "UTC+30"],
    values.parse_link: ["ดูในโปรไฟล์", "javascript:alert(1)", "https://", "https://[x", "https://a.co/b c"],
    values.parse_playlist: ["ก" * 151],
}


@pytest.mark.parametrize(("parse", "text"), [(parse, text) for parse in UNCLEAR for text in UNCLEAR[parse]])
def test_an_unclear_value_is_never_guessed(parse, text):
    with pytest.raises(ValueError, match=r"\w"):
        parse(text)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("0123456789๑٣²/-.,: +฿พันTZpmk\0\u200b"))
def test_any_text_gives_a_value_or_a_value_error(text):
    for parse in UNCLEAR:
        with suppress(ValueError):
            assert parse(text) is not None
