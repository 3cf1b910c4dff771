from clipferry.media.pdf_document import PdfDocument, TextStyle
from tests.features.reports.reading import lines_of


def test_any_title_is_printed_within_its_room():
    paper = PdfDocument("foot")
    for text in ("🔥 น้ำดื่ม👨‍👩‍👧ลด 1️⃣ ❤️\n{nb}", "𝐒𝐀𝐋𝐄 锅\ud83d", "🔥", "เก้า" * 500):
        paper.put(text, 10, 10, 40, TextStyle(), lines=2)
    *short, first, second, _foot, _page = lines_of(bytes(paper.output()))
    assert short == ["น้ำดื่ม ลด 1 {nb}", "SALE ?"]
    assert first.replace("เก้า", "") == ""
    assert second.startswith("เก้า")
    assert second.endswith("…")
    assert len(second) < 50
