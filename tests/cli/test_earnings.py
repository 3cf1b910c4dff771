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
    told = clipferry("earnings").out
    assert "฿10.00  Fan (1 order)\n\nNot traced: ฿10.00" in told
    assert "Too few orders to say: 1 of the 20" in told


def test_days_are_the_sellers_own_and_every_product_has_a_row(clipferry, tmp_path):
    export = tmp_path / "links.csv"
    rows = ("111,Fan,8%,https://s.shopee.co.th/a", "222,Cup,,https://s.shopee.co.th/b")
    export.write_text("\n".join(("Item Id,Item Name,Commission Rate,Offer Link", *rows)))
    clipferry("products", "import", export, "--into", tmp_path / "shop")
    times = {1: "2025-09-30 23:59:59", 2: "2025-10-01 00:00:00", 4: "2025-10-31 23:59:59", 8: "soon"}
    orders = ({"order": f"A{baht}", "baht": baht, "at": at} for baht, at in times.items())
    clipferry("earnings", "import", write_report(tmp_path / "r.csv", *orders))

    october = clipferry("earnings", "--from", "2025-10-01", "--to", "31/10/2568", "--json").json
    assert (october["total"], october["before"]["commission"], october["undated_orders"]) == (6, 1, 1)
    assert [day["commission"] for day in october["trend"]] == [2, *[0] * 29, 4]
    keys = ("product", "clips", "commission_per_clip", "commission_rate", "commission")
    assert [[row[key] for key in keys] for row in october["products"]] == [
        ["Fan", 0, None, 8, 6],
        ["Cup", 0, None, None, 0],
    ]
    ends = ((), ("--from", "2025-10-02"), ("--to", "2025-10-01"))
    assert [clipferry("earnings", *flags, "--json").json["total"] for flags in ends] == [15, 4, 3]
    reversed_days = clipferry("earnings", "--from", "2025-10-02", "--to", "2025-10-01")
    assert (reversed_days.status, "comes after" in reversed_days.err) == (1, True)
    assert ".csv or .pdf" in clipferry("earnings", "--out", tmp_path / "e.txt").err


def test_the_practice_modes_sample_orders_give_way_to_a_report(clipferry):
    clipferry("demo", "--headless")
    samples = clipferry("--practice", "earnings", "--json").json
    assert all(samples[key] for key in ("by_clip", "by_channel", "best_hours"))
    assert all(samples["advice"].values())
    best = samples["products"][0]
    assert f"฿{best['commission_per_clip']:,.2f} a clip" in clipferry("--practice", "earnings").out
    imported = clipferry("--practice", "earnings", "import", SAMPLES / "report-th.csv", "--json")
    assert imported.json["total"] == 205.30
