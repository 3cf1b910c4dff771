"""Every new clip of every product, in the table."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from clipferry.domain.scheduling.schedule import gentle_spread
from clipferry.domain.text.spreadsheet import first_column
from clipferry.features.products.commands import AddProducts
from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.upload.table import table_view
from clipferry.gui.screens.upload.table.table_model import Column
from clipferry.gui.screens.upload.table.table_view import ClipTable
from tests.gui.desk import button, dialog, rows
from tests.support.videos import LINK, make_clip, make_product

KEY, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def planned_titles(desk):
    return [clip.metadata.title for clip in desk.upload.preview.clips]


def test_one_press_takes_every_new_clip_of_every_product(desk, tmp_path):
    fan = make_product(tmp_path / "all" / "fan")
    make_product(tmp_path / "all" / "lamp", name="Lamp")
    make_product(tmp_path / "all" / "not filmed yet", name="Mat", clips=[])
    desk.session.app.send(AddProducts(folder=tmp_path / "all")).result()
    desk.finish(fan)
    make_clip(fan / "new.mp4")

    desk.session.review_wanted.emit()
    desk.until(lambda: desk.upload.preview.ready == 2)
    table = desk.upload.table
    assert (desk.screen, desk.upload.skipped) == (Screen.UPLOAD, None)
    assert (len(rows(table)), table.fold_label) == (2, "Show the 1 posted or queued")
    table.toggle_fold()
    assert [row.status for row in rows(table)] == [None, None, ("Posted", Tone.PLAIN)]
    assert [note.tone for note in desk.upload.pane.details.notes] == [Tone.INFO]


def test_titles_are_edited_as_in_a_spreadsheet(desk, show, qtbot, server, tmp_path, monkeypatch):
    window, played = show(desk), []
    monkeypatch.setattr(table_view, "play_clip", lambda _parent, _look, clip, _title: played.append(clip))
    for name in ("Cup", "Fan", "Lamp", "Mat"):
        make_product(tmp_path / "all" / name, name)
    desk.add(tmp_path / "all", clips=4)
    table = window.findChild(ClipTable)

    def typing():
        return next((each for each in table.findChildren(QLineEdit) if each.isVisible()), table)

    def press(key, modifier=Qt.KeyboardModifier.NoModifier):
        qtbot.keyClick(typing(), key, modifier)

    def write(text):
        for letter in text:
            qtbot.keyClicks(typing(), letter)

    def expect(*titles):
        assert [row.title for row in rows(desk.upload.table)] == list(titles)
        desk.until(lambda: planned_titles(desk) == list(titles))

    write("Best Cup")
    press(KEY.Key_Tab)
    write("Co")
    desk.until(lambda: planned_titles(desk)[0] == "Best Cup")
    write("ol")
    press(KEY.Key_Return)
    assert typing() is table
    expect("Best Cup", "Cool", "Lamp", "Mat")
    press(KEY.Key_Space)
    assert played == [tmp_path / "all" / "Lamp" / "clip1.mp4"]

    press(KEY.Key_Return)
    write("never mind")
    press(KEY.Key_Escape)
    QApplication.clipboard().setText('"Quoted" lamp\t199\r\nเสื่อ\r\nspare\r\n')
    press(KEY.Key_V, CONTROL)
    expect("Best Cup", "Cool", '"Quoted" lamp', "เสื่อ")
    assert desk.message.text.endswith("no clip left to go to: 1")

    QApplication.clipboard().setText(f"ลองดู ร่ม ในราคา ฿99 ที่ Shopee {LINK}")
    press(KEY.Key_V, CONTROL)
    dialog(window).reject()

    press(KEY.Key_A, CONTROL)
    press(KEY.Key_D, CONTROL)
    expect("Best Cup", "Best Fan", "Best Lamp", "Best Mat")
    press(KEY.Key_Z, CONTROL)
    expect("Best Cup", "Cool", '"Quoted" lamp', "เสื่อ")

    desk.upload.table.select(1)
    press(KEY.Key_Delete)
    desk.until(lambda: len(rows(desk.upload.table)) == 3)
    button(window, "Undo").click()
    desk.until(lambda: planned_titles(desk)[1] == "Cool")
    # The selection has stayed with the lamp.
    press(KEY.Key_Backspace)
    press(KEY.Key_Down)
    write("Still typing")
    window.activateWindow()
    desk.until(lambda: typing().hasFocus())
    button(window, "Start upload").click()
    desk.until(lambda: len(server.videos) == 4)
    published = {video.resource["snippet"]["title"] for video in server.videos}
    assert published == {"Best Cup", "Cool", "Lamp", "Still typing"}


def test_dragged_rows_take_their_publish_times_in_that_order(desk, show, qtbot, tmp_path):
    desk.set(language="th")
    window = show(desk)
    for name in "ABCD":
        make_product(tmp_path / "all" / name, name)
    desk.add(tmp_path / "all", clips=4)
    desk.upload.dialogs.set_schedule(gentle_spread())
    table = window.findChild(ClipTable)

    def expect(order):
        def by_time(clips):
            timed = (clip for clip in clips if clip.metadata.publish_at)
            return "".join(clip.product_name for clip in sorted(timed, key=lambda c: c.metadata.publish_at))

        desk.until(lambda: by_time(desk.tasks or desk.upload.preview.clips) == order)

    def drag(column, start, end):
        grabbed, dropped = (table.visualRect(table.model().index(row, column)) for row in (start, end))
        qtbot.mousePress(table.viewport(), Qt.MouseButton.LeftButton, pos=grabbed.center())
        qtbot.mouseMove(table.viewport(), dropped.topRight())
        qtbot.mouseRelease(table.viewport(), Qt.MouseButton.LeftButton, pos=dropped.topRight())

    expect("ABCD")
    assert (window.height(), table.viewport().height() // table.rowHeight(0) >= 12) == (720, True)
    drag(Column.TITLE, 2, 3)
    drag(Column.PICTURE, 3, 0)
    expect("CDAB")
    qtbot.keyClick(table, KEY.Key_Down, Qt.KeyboardModifier.AltModifier)
    expect("ACDB")
    qtbot.keyClick(table, KEY.Key_Z, CONTROL)
    expect("CDAB")
    assert [row.product for row in rows(desk.upload.table)] == list("CDAB")
    desk.upload.start()
    desk.until(lambda: desk.tasks)
    expect("CDAB")


@pytest.mark.parametrize(
    ("pasted", "cells"),
    [
        ("", []),
        ("one\n", ["one"]),
        ("a\t1\r\n\r\n b \t2\r\n", ["a", "", "b"]),
        ('"two\r\n""lines"""\t1\r\n"open\r\n5" fan', ['two "lines"', '"open', '5" fan']),
    ],
)
def test_a_pasted_column_keeps_its_rows(pasted, cells):
    assert first_column(pasted) == cells


def test_start_asks_about_a_link_that_was_typed_away_just_before(desk, tmp_path):
    desk.add(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4"]), clips=2)
    desk.upload.table.select(0)
    desk.upload.pane.edit("description", "No link")
    desk.upload.start()
    desk.until(lambda: desk.questions)
    assert ([each.title for each in desk.questions], desk.tasks) == (["1 clip has no earning link"], [])


def test_a_clip_that_earns_nothing_stands_out_and_needs_a_yes(desk, tmp_path):
    plain = [{"url": "https://shopee.co.th/product/1/2"}]
    make_product(tmp_path / "all" / "a", "None", aff_links=[])
    make_product(tmp_path / "all" / "b", "Plain", aff_links=plain)
    make_product(tmp_path / "all" / "c", "Second link", aff_links=[{"url": LINK}, *plain])
    (make_product(tmp_path / "all" / "d", "Fine") / "photo.jpg").touch()
    desk.add(tmp_path / "all", clips=4)
    red = ("Earns nothing", Tone.ERROR)
    statuses = [red, red, ("Take a look", Tone.WARNING), ("", Tone.PLAIN)]
    assert [row.status for row in rows(desk.upload.table)] == statuses

    desk.upload.start()
    (question,) = desk.questions
    assert (question.title, desk.tasks) == ("2 clips have no earning link", [])
    assert question.text.startswith("• None\n• Plain\n\n")
    desk.confirm()
    desk.until(lambda: len(desk.tasks) == 4)
