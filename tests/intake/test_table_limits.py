"""A table that would cost minutes or gigabytes is refused, and a stray quote costs only its own line."""

import csv
import os
import subprocess
import sys
from zipfile import ZIP_BZIP2

import pytest

from clipferry.domain.problems import Refusal
from clipferry.intake import table_limits
from clipferry.intake.tables import read_table
from tests.support.workbooks import MAIN, ROW, workbook

HEADER = "Item Name,Offer Link\n"
WIDE = f"<row>{'<c/>' * 16_385}</row>"
ATTRIBUTES = " ".join(f'a{number}=""' for number in range(1000))
STYLES = {"xl/styles.xml": f"<styleSheet {MAIN}><cellXfs>{'<xf/>' * 20_001}</cellXfs></styleSheet>"}
ENTITY = {"xl/sharedStrings.xml": f'<!DOCTYPE sst [<!ENTITY a "aaaa">]><sst {MAIN}>&a;</sst>'}
HOSTILE = {
    "one long text": (lambda: workbook(ROW * 2000, "ก" * 333_000), "table_cell_too_long"),
    "a letter too many": (lambda: workbook(text="x" * 32_768), "table_cell_too_long"),
    "one text in every cell": (lambda: workbook(ROW * 2000, "ก" * 32_000), "table_too_much_text"),
    "a long attribute": (lambda: workbook(f'<row a="{"x" * 10**6}"/>'), "table_cell_too_long"),
    "a wide row": (lambda: workbook(WIDE + ROW), "table_too_wide"),
    "a sheet in an odd place": (lambda: workbook(WIDE, sheet_at="media/a.png"), "table_too_wide"),
    "many cells": (lambda: workbook(f"<row>{'<c/>' * 100}</row>" * 501), "workbook_too_many_cells"),
    "many values in a cell": (
        lambda: workbook(f"<row><c>{'<v/>' * 21_000}</c></row>"),
        "workbook_too_complex",
    ),
    "many filled cells": (lambda: workbook(ROW * 25_001), "workbook_too_many_cells"),
    "many empty rows": (lambda: workbook("<row/>" * 250_000), "table_too_long"),
    "many attributes": (lambda: workbook(f"<row {ATTRIBUTES}/>" * 25), "workbook_too_complex"),
    "cells outside rows": (lambda: workbook(("<row/>" + "<c/>" * 10_000) * 4), "workbook_too_complex"),
    "many styles": (lambda: workbook(parts=STYLES), "workbook_too_complex"),
    "one sheet many times": (lambda: workbook(sheets=10), "workbook_too_complex"),
    "many parts": (lambda: workbook(parts={str(n): "" for n in range(101)}), "workbook_too_complex"),
    "entities": (lambda: workbook(parts=ENTITY), "table_unreadable"),
    "bzip2": (lambda: workbook(method=ZIP_BZIP2), "table_unreadable"),
    "many blank lines": (lambda: (HEADER + "\n" * 2**20).encode(), "table_too_long"),
    "stray quotes in many cells": (
        lambda: (HEADER + f'"a"a{"," * 1000}\n' * 51).encode(),
        "table_unreadable",
    ),
    "a long line": (lambda: (HEADER + "," * 1_000_001).encode(), "table_line_too_long"),
    "a wide line": (lambda: (HEADER + "," * 16_384).encode(), "table_too_wide"),
    "a long cell": (lambda: (HEADER + f'"{"x" * 200_000}",a').encode(), "table_cell_too_long"),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "links").write_bytes(content)
        rows = read_table(
            tmp_path / "links", {"name": ["Item Name"], "link": ["Offer Link"]}, ["name", "link"]
        )
        return [(row.cells["name"], row.cells["link"]) for row in rows]

    return read


@pytest.mark.parametrize(("make", "code"), HOSTILE.values(), ids=HOSTILE)
def test_a_table_past_a_limit_is_refused_by_name(read, make, code, monkeypatch):
    monkeypatch.setattr(table_limits, "MAX_CELLS", 50_000)
    monkeypatch.setattr(table_limits, "MAX_PARTS", 100)
    monkeypatch.setattr(table_limits, "MAX_OTHER_ELEMENTS", 20_000)
    with pytest.raises(Refusal) as raised:
        read(make())
    assert (raised.value.problem.code, raised.value.problem.values["file"]) == (code, "links")


def test_a_table_at_the_limits_is_read_and_parts_that_are_not_read_do_not_count(read):
    unread = {"xl/calcChain.xml": f"<calcChain {MAIN}>{'<c/>' * 20_000}</calcChain>"}
    longest = "ก" * 32_767
    rows = ROW + f"<row>{'<c/>' * 16_384}</row>"
    assert read(workbook(rows, "&#3585;" * 32_767, parts=unread)) == [(longest, longest)]
    assert read(f"{HEADER}{longest},a{',' * 16_382}".encode()) == [(longest, "a")]


def test_no_line_is_parsed_more_than_twice_however_many_quotes_stray(read, monkeypatch):
    parsed, reader = [], csv.reader
    monkeypatch.setattr(
        csv, "reader", lambda lines, **form: reader((parsed.append(n) or n for n in lines), **form)
    )
    rows = read((HEADER + 'Fan 16","199\n' * 1000 + '"Two\nlines",a\n').encode())
    assert rows == [('Fan 16"', '"199')] * 1000 + [("Two\nlines", "a")]
    assert len(parsed) <= 2 * 1003


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere, file names are always Unicode.")
def test_a_locale_that_cannot_write_thai_is_named_and_the_other_rows_go_on(tmp_path):
    links = f"{HEADER}พัดลม,https://s.shopee.co.th/a\nLamp,https://s.shopee.co.th/b\n"
    (tmp_path / "links.csv").write_text(links, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "clipferry", "products", "import", "links.csv", "--into", "out", "--json"],
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        cwd=tmp_path,
        capture_output=True,
    )
    assert (done.returncode, b"locale_not_utf8" in done.stdout) == (1, True)
    assert [folder.name for folder in (tmp_path / "out").iterdir()] == ["Lamp"]
