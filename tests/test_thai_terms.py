"""One Thai word for one thing, in the window and in the manual."""

import pytest

from clipferry.bundle import bundled


@pytest.mark.parametrize(
    ("avoided", "chosen"),
    [
        ("การเปิดเผย", "การมองเห็น"),
        ("หยุดชั่วคราว", "พักไว้"),
        ("หยุดไว้", "พักไว้"),
        ("เฝ้าดู", "อัปโหลดอัตโนมัติ"),
        ("กุญแจ", "คีย์"),
        ("ปุ่มลัด", "คีย์ลัด"),
        ("เว้นจังหวะ", "เว้นระยะอัปโหลด"),
    ],
)
def test_a_term_has_no_rival(avoided, chosen):
    files = [*(bundled("i18n") / "th").glob("*.po"), *(bundled("docs/manual") / "th").glob("*.md")]
    assert [file.name for file in files if avoided in file.read_text(encoding="utf-8")] == [], f"say {chosen}"
