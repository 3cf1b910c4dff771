import pytest

from clipferry.domain.problems import Refusal
from clipferry.domain.text.short_name import suggest_short_name
from clipferry.intake.share_text import MAX_CHARACTERS, read_share_text

A, B = "https://s.shopee.co.th/EXAMPLE01", "https://th.shp.ee/EXAMPLE02"
FAN, LAMP = ("พัดลมพกพา", "199", A), ("Bedside lamp", "249-329", B)
THAI = f"ลองดู พัดลมพกพา ในราคา ฿199 ที่ Shopee {A}"
ENGLISH = f"Check out Bedside lamp for ฿249 - ฿329. Get it on Shopee now! {B}"


def read(text):
    return [(each.name, each.price, each.link) for each in read_share_text(text)]


@pytest.mark.parametrize(
    "text",
    [
        f"{THAI}\n{ENGLISH}",
        f"{THAI} {ENGLISH}",
        f"\ufeff1. {THAI}.\r\n\r\n2. {ENGLISH}\u200b\r\n",
        f"10:02 นิด {THAI}\n10:03 นิด {ENGLISH}",
        f"พัดลมพกพา\nราคา 199 บาท\nพิกัด 👉 {A}\nBedside lamp\n249-329 บาท\n{B}",
        f"พัดลมพกพา\n{A}\nราคา ๑๙๙\n\nBedside lamp\n{B}\n฿249-฿329",
        f"{A}\nพัดลมพกพา 199.-\n{B}\nBedside lamp THB 249 - THB 329",
        f"ลองเข้ามาดูสินค้า พัดลมพกพา ลดราคา 45% เหลือ ฿199 ซื้อได้ในแอป Shopee ตอนนี้เลย!\n{A[8:]}\n{ENGLISH}",
    ],
)
def test_any_arrangement_gives_the_same_products(text):
    assert read(text) == [FAN, LAMP]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{THAI}{THAI}", [FAN, FAN]),
        (f"{A}{B}", [("", "", A), ("", "", B)]),
        (f"[โค้ดลด 50 บาท] หม้อทอด 5 ลิตร ฿1.3พัน {A}", [("[โค้ดลด 50 บาท] หม้อทอด 5 ลิตร", "1.3พัน", A)]),
        (f"หม้อทอด 1,290 บาท ปกติ 2,000 บาท {A}", [("หม้อทอด", "1290", A)]),
        (f"ที่วางแก้ว 2 in 1 {A}", [("ที่วางแก้ว 2 in 1", "", A)]),
        (f'ลองดู จอ 15.6" ในราคา ฿2,390 {A}', [('จอ 15.6"', "2390", A)]),
        (plain := "https://shopee.co.th/พัดลม-USB-i.12.34", [("พัดลม USB", "", plain)]),
        ("พัดลม 199 บาท", []),
    ],
)
def test_odd_texts(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [("a" * (MAX_CHARACTERS + 1), "paste_too_long"), (f"{A} " * 3, "paste_too_many_links")],
    ids=["characters", "links"],
)
def test_limits(text, code):
    with pytest.raises(Refusal, match=code):
        read_share_text(text, limit=2)


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("【ส่งไว】🔥พร้อมส่ง🔥 พัดลมพกพา ชาร์จ USB", "พัดลมพกพา ชาร์จ USB"),
        ("พัดลมพกพา พัดลมมือถือ พัดลมมินิ พัดลมตั้งโต๊ะ", "พัดลมพกพา"),
        ("[ของแท้100%] Simplus หม้อทอดไร้น้ำมัน ความจุ 5 ลิตร ประกัน 1 ปี", "Simplus หม้อทอดไร้น้ำมัน ความจุ 5 ลิตร"),
        ("Desk mat 80x30 | mouse pad, gaming mat #desk", "Desk mat 80x30"),
        ("พาวเวอร์แบงค์ 10,000mAh (ส่งฟรี)", "พาวเวอร์แบงค์ 10,000mAh"),
        ("【แก้วเก็บความเย็น】", "แก้วเก็บความเย็น"),
        ("Codex lamp", ""),
        ("🔥", ""),
    ],
)
def test_short_names(name, short):
    assert suggest_short_name(name) == short
