"""One file in the data folder changes the window and the reports."""

import re
import zlib
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QAbstractButton, QLabel

import clipferry.gui
from clipferry.domain.scheduling.period import Unit
from clipferry.features.reports.service import ReportsService
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.help.manual import read_manual
from clipferry.gui.screens.help.manual_view import ManualView
from clipferry.gui.shell.dialogs_view import show_crash_dialog

BRANDING = """
name = "Mango <b>"
logo = "mango.png"
accent = "#006644"
side_bar = "#330000"
support_link = "https://example.com/help"
report_footer = "Made by Mango"
"""


def brand(tmp_path, text):
    (folder := tmp_path / "data").mkdir()
    Image.new("RGB", (40, 20), "#ffb020").save(folder / "mango.png")
    (folder / "branding.toml").write_text(text)


def contact_support(holder):
    [button] = (each for each in holder.findChildren(QAbstractButton) if "Contact support" in each.text())
    button.click()


def test_the_window_and_a_report_wear_the_brand(sit_down, show, tmp_path):
    brand(tmp_path, BRANDING)
    desk = sit_down()
    window = show(desk)
    assert (window.windowTitle(), desk.message) == ("Mango <b>", None)
    icon = window.windowIcon().pixmap(64, 64).toImage()
    assert (icon.pixelColor(32, 32).name(), icon.pixelColor(32, 4).alpha()) == ("#ffb020", 0)
    assert window.grab().toImage().pixelColor(2, 2).name() == "#330000"

    desk.shell.show(Screen.HELP)
    desk.until(lambda: "Mango <b> turns the clips" in window.findChild(ManualView).toPlainText())
    contact_support(window)
    dialog = show_crash_dialog(window, window.look, list, desk.links.append)
    contact_support(dialog)
    assert desk.links == ["https://example.com/help"] * 2
    assert [label.text() for label in window.findChildren(QLabel) if "Clipferry" in label.text()] == []
    dialog.reject()

    reports = desk.session.app.service(ReportsService)
    reports.export(reports.current(Unit.WEEK), None, tmp_path / "report.pdf")
    pdf = (tmp_path / "report.pdf").read_bytes()
    pages = b"".join(inflated(stream) for stream in re.findall(rb"stream\n(.*?)\nendstream", pdf, re.DOTALL))
    assert b"/Subtype /Image" in pdf
    assert b"0.2 0 0 rg" in pages
    assert "Made by Mango".encode("utf-16-be").hex().encode() in pages


def inflated(stream):
    return zlib.decompress(stream) if stream.startswith(b"x") else b""


def test_a_bad_file_is_told_and_the_window_opens_as_usual(sit_down, tmp_path):
    brand(tmp_path, BRANDING.replace("#006644", "green"))
    desk = sit_down()
    assert desk.title == "Clipferry"
    assert "“accent”" in desk.message.text


def test_no_page_of_the_manual_keeps_our_name():
    pages = [page for language in ("en", "th") for page in read_manual(language, "Mango").values()]
    assert [page.name for page in pages if re.search(r"(?<![/\\])Clipferry(?![/\\])", page.html)] == []


def test_no_view_spells_out_our_name_or_draws_our_ferry():
    views = (file for file in Path(clipferry.gui.__file__).parent.rglob("*.py") if file.name != "launch.py")
    assert [file for file in views if re.search('"(Clipferry|ferry)"', file.read_text("utf-8"))] == []
