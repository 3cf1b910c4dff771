import codecs
import csv
import errno
import io
import os

import pytest

from clipferry.domain.problems import Refusal
from clipferry.domain.text.spreadsheet import to_csv
from clipferry.features.export_file import save_export


@pytest.mark.parametrize(
    ("text", "written"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+66", "-50%", "@shop", "  =A1", "＝A1", '"=A1')),
        ("\t=A1", "' =A1"),
        ("fan;=A1", "fan;'=A1"),
        ("one\r\n=two", "one =two"),
        ('น้ำดื่ม, "เย็น" 1+1 🔥', 'น้ำดื่ม, "เย็น" 1+1 🔥'),
    ],
)
def test_no_cell_becomes_a_formula(text, written):
    content = to_csv([[text, 1.5, None]])
    assert content.startswith(codecs.BOM_UTF8)
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [[written, "1.5", ""]]


@pytest.mark.parametrize(
    ("name", "code"), [("gone/a.csv", "report_folder_missing"), ("folder.csv", "report_not_written")]
)
def test_a_place_that_cannot_hold_the_file_is_explained(tmp_path, name, code):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(Refusal, match=code):
        save_export(tmp_path / name, b"new")


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fill(_descriptor):
        raise OSError(errno.ENOSPC, "full")

    file = tmp_path / "a.csv"
    save_export(file, b"older")
    file.chmod(0o640)
    mode = file.stat().st_mode
    save_export(file, b"old")
    assert file.stat().st_mode == mode
    monkeypatch.setattr(os, "fsync", fill)
    with pytest.raises(Refusal, match="report_no_room"):
        save_export(file, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
