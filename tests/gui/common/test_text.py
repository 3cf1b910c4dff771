from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import LIGHT
from clipferry.gui.common.widgets.style import apply_theme
from clipferry.gui.common.widgets.text import Text
from clipferry.i18n.thai_line_breaks import with_thai_breaks


def test_long_thai_breaks_only_between_syllables():
    pieces = with_thai_breaks("คลิปจะอัปโหลดเมื่อวิเคราะห์น้ำหนักแล้ว").split("\u200b")
    assert pieces == ["คลิปจะ", "อัป", "โหลด", "เมื่อวิ", "เคราะห์น้ำ", "หนัก", "แล้ว"]


def test_short_thai_is_left_whole():
    assert with_thai_breaks("อัปโหลด แล้ว") == "อัปโหลด แล้ว"


def test_a_long_path_wraps_and_does_not_widen_its_pane(qtbot):
    qtbot.addWidget(window := QWidget())
    # Off screen, Windows has no font until the theme brings its own.
    apply_theme(window, LIGHT)
    text = Text("x" * 300)
    assert text.minimumSizeHint().width() < 100
    assert text.heightForWidth(200) > 3 * text.sizeHint().height()
