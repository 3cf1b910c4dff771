import csv
import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from clipferry.domain.problems import Refusal
from clipferry.intake import link_export, table_limits
from clipferry.intake.link_export import read_link_export

CLEAN = Path(__file__).parent.parent / "samples" / "shopee" / "links-th.csv"
ROWS = list(csv.reader(io.StringIO(CLEAN.read_text(encoding="utf-8-sig"))))


def offers(path):
    return [(offer, problems) for _, offer, problems in read_link_export(path)]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    book, file = Workbook(), io.BytesIO()
    sheet = book.create_sheet("links")
    for row in rows:
        sheet.append([float(cell) if cell.replace(".", "").isdigit() else cell for cell in row])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(as_csv(ROWS, "\t").encode("utf-16"), id="unicode text"),
        pytest.param(("sep=;\n" + as_csv(ROWS, ";").replace("79.5", "79,5")).encode(), id="decimal comma"),
        pytest.param(as_csv([["ลิงก์"], [], *ROWS, [], ROWS[0], ["Total", "", "99"]]).encode(), id="notes"),
        pytest.param(as_csv(row[::-1] for row in ROWS).encode(), id="columns moved"),
        pytest.param(as_csv([[f" {name} (฿)" for name in ROWS[0]], *ROWS[1:]]).encode(), id="headings"),
        pytest.param(as_csv([f'="{row[0]}"', *row[1:]] for row in ROWS).encode(), id="ids kept as text"),
        pytest.param(as_xlsx([["ลิงก์"], [], *ROWS]), id="second sheet of a workbook"),
    ],
)
def test_another_saving_gives_the_same_offers(tmp_path, content):
    (file := tmp_path / "links").write_bytes(content)
    assert offers(file) == offers(CLEAN)


def test_a_bad_row_is_named_and_spoils_no_other(tmp_path):
    lines = [
        "Item Id,Item Name,Price,Product Link,Offer Link",
        '1,"Stray quote,5,,https://s.shopee.co.th/a',
        "2,,5,,https://s.shopee.co.th/b",
        "3,No link,5,,",
        "4,Script,5,,javascript:alert(1)",
        "5,One,comma,5,,https://s.shopee.co.th/c",
        "2.35E+10,?????,cheap,,https://s.shopee.co.th/d",
        '7,"Plain only",5,shopee.co.th/x-i.6.77,-',
    ]
    (file := tmp_path / "links.csv").write_text("\n".join(lines))
    found = [
        (row, offer and offer.item_id, [p.code for p in bad]) for row, offer, bad in read_link_export(file)
    ]
    assert found == [
        (2, "1", []),
        (3, None, ["row_without_name"]),
        (4, None, ["row_without_link"]),
        (5, None, ["row_bad_link"]),
        (6, None, ["row_misaligned"]),
        (7, "", ["row_lost_letters", "row_bad_price"]),
        (8, "77", ["row_without_offer"]),
    ]


def packed(size):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(size))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        pytest.param(b"", "table_without_header", id="empty"),
        pytest.param(b"Item Name,Offer Link", "table_without_products", id="only headings"),
        pytest.param(b"\xd0\xcf\x11\xe0", "table_unreadable", id="xls"),
        pytest.param(packed(10), "table_unreadable", id="another zip"),
        pytest.param(packed(10_000), "table_too_large", id="large when unpacked"),
        pytest.param(bytes(6000), "table_too_large", id="large"),
        pytest.param(CLEAN.read_bytes(), "table_too_long", id="long"),
    ],
)
def test_an_unusable_file_is_refused(tmp_path, monkeypatch, content, code):
    monkeypatch.setattr(table_limits, "MAX_BYTES", 5000)
    monkeypatch.setattr(table_limits, "MAX_UNPACKED_BYTES", 5000)
    monkeypatch.setattr(link_export, "MAX_PRODUCTS", 4)
    (file := tmp_path / "links.csv").write_bytes(content)
    with pytest.raises(Refusal, match=code):
        read_link_export(file)
