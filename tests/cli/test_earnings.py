from pathlib import Path

import pytest

from tests.support.orders import write_report

SAMPLES = Path(__file__).parent.parent / "samples" / "shopee"


def test_each_sample_adds_its_total_once(clipferry):
    assert "Conversion Report" in clipferry("earnings").out
    total = 0
    for name, its_total in {
        "report-th.csv": 205.30,
        "report-en.csv": 62.80,
        "report-excel.csv": 122.46,
    }.items():
        total += its_total
        assert clipferry("earnings", "import", SAMPLES / name, "--json").json["total"] == pytest.approx(total)
    again = clipferry("earnings", "import", SAMPLES / "report-th.csv")
    assert (again.status, "New orders: 0 · Updated: 0 · Unchanged: 5" in again.out) == (0, True)
    assert "Cancelled or unpaid, and so not counted: 2" in again.out
    answer = clipferry("earnings", "--json").json
    assert [answer[key] for key in ("total", "unattributed", "by_product", "by_clip")] == [
        390.56,
        390.56,
        [],
        [],
    ]


def test_a_link_export_is_explained_and_its_products_get_their_orders(clipferry, tmp_path):
    export = tmp_path / "links.csv"
    export.write_text("Item Id,Item Name,Offer Link\n111,Fan,https://s.shopee.co.th/a\n")
    mistake = clipferry("earnings", "import", export)
    assert (mistake.status, "links.csv is an export of product links" in mistake.err) == (1, True)

    clipferry("products", "import", export, "--into", tmp_path / "shop")
    report = write_report(tmp_path / "r.csv", {}, {"order": "B2", "item": "9"}, {"order": "C3", "baht": "?"})
    imported = clipferry("earnings", "import", report)
    assert (imported.status, "Row 4 of r.csv" in imported.out) == (1, True)
    assert "฿10.00  Fan (1 order)\n\nNot traced: ฿10.00" in clipferry("earnings").out
