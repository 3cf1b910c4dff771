from decimal import Decimal

import pytest

from clipferry.features.earnings.conversion_report import read_conversion_report
from tests.support.orders import write_report


@pytest.fixture
def read(tmp_path):
    return lambda *rows: read_conversion_report(write_report(tmp_path / "report.csv", *rows))


def earned(orders):
    return sum(item.commission for order in orders for item in order.items if item.status.earns)


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        ([{"baht": "11.2175", "net": "12.1625"}, {"model": "2", "baht": "0.945", "net": "0"}], "12.1625"),
        ([{"baht": "฿1,234.50"}, {"model": "2", "baht": "1,000"}, {"model": "3", "baht": "--"}], "2234.5"),
        (
            [{"baht": "3,8325"}, {"model": "2", "baht": "1,125"}, {"model": "3", "baht": "1.000,5"}],
            "1005.4575",
        ),
        pytest.param([{"net": "20"}, {"model": "2"}, {"model": "3"}], "20", id="an agency's fee"),
        pytest.param([{"status": "Pending"}, {}, {"status": "Pending"}], "10", id="pasted together"),
        pytest.param([{"model": "2.35E+11"}] * 2, "20", id="two items whose ids were rounded"),
        ([{"status": "ยกเลิก", "item_status": "Completed"}], "0"),
        ([{}, {"model": "2", "item_status": "Cancelled"}, {"order": "B2", "status": "Unpaid"}], "10"),
        ([{}, {"order": "Total", "status": ""}], "10"),
    ],
)
def test_commission_is_counted_once(read, rows, total):
    orders, problems = read(*rows)
    assert (earned(orders), problems) == (Decimal(total), [])


def test_headings_may_have_full_width_brackets(tmp_path):
    file = tmp_path / "report.csv"
    brackets = "\uff08฿\uff09"
    file.write_text(f"รหัสการสั่งซื้อ,สถานะการสั่งซื้อ,คอมมิชชั่นสินค้าโดยรวม{brackets}\nA1,สำเร็จ,7", "utf-8")
    assert earned(read_conversion_report(file)[0]) == 7


@pytest.mark.parametrize(
    "text",
    [
        "2025-10-04 20:07",
        "4/10/2025 20:07",
        "10/4/2025 20:07",
        "10/4/2025 8:07 PM",
        "4/10/2568 20.07 น.",
        "45934.838194",
    ],
)
def test_a_time_is_bangkoks_however_it_is_written(read, text):
    (order,), _ = read({"at": text})
    assert order.ordered_at.isoformat() == "2025-10-04T20:07:00+07:00"


@pytest.mark.parametrize(
    "fault", [{"baht": "NaN"}, {"baht": ""}, {"status": "Lost"}, {"status": ""}, {"net": "1e99"}]
)
def test_an_unreadable_row_costs_its_whole_order_and_no_other(read, fault):
    orders, (problem,) = read({}, {"model": "2"} | fault, {"order": "B2"})
    assert ([order.id for order in orders], problem.code, problem.values["row"]) == (
        ["B2"],
        "order_unreadable",
        3,
    )


def test_lesser_faults_are_named(read, tmp_path):
    assert [problem.code for problem in read()[1]] == ["report_without_orders"]
    orders, (problem,) = read({"at": "2025-10-04"})
    assert (earned(orders), orders[0].ordered_at, problem.code) == (10, None, "order_time_unreadable")
    assert [problem.values["value"] for problem in read({"order": "2.51E+13"})[1]] == ["2.51E+13"]
    shifted = tmp_path / "shifted.csv"
    shifted.write_text("Order id,Order Status,Item Total Commission\nA1,Pending,1,234\n")
    assert [problem.code for problem in read_conversion_report(shifted)[1]] == ["order_misaligned"]


def test_an_item_id_is_kept_unless_it_was_rounded(read):
    spellings = ["90,000,000,046", "90.000.000.046", "90 000 000 046", "9.00E+10", "90000000000"]
    orders, _ = read(*({"order": f"A{n}", "item": text} for n, text in enumerate(spellings)))
    assert [order.items[0].item_id for order in orders] == ["90000000046"] * 3 + [""] * 2
