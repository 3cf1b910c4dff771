"""The real window, driven by the mouse and the keyboard."""

import pytest
from PySide6.QtCore import QCoreApplication, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QScrollArea,
    QTableView,
    QWidget,
)

from clipferry.domain.queue.tasks import Status
from clipferry.practice.faults import Refuse, Stall
from tests.gui.desk import button, dialog
from tests.gui.drag import drag_enter_event
from tests.support.videos import make_clip, make_product

MIB = 1024 * 1024
CONTROLS = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTableView)


def drop(window, *paths):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = (Qt.DropAction.CopyAction, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window, drag_enter_event(QPoint(600, 300), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(600, 300), *how))


def click(desk, parent, name):
    desk.until(lambda: (found := button(parent, name)) and found.isEnabled())
    desk.qtbot.mouseClick(button(parent, name), Qt.MouseButton.LeftButton)


def named(parent, kind, name):
    return next(w for w in parent.findChildren(kind) if w.isVisible() and w.accessibleName() == name)


def test_a_dropped_folder_arrives_byte_for_byte(connected, show, server, tmp_path):
    folder = make_product(tmp_path / "พัดลม", clips=["1.mp4", "2.mp4"], size=MIB)
    window = show(connected)
    drop(window, folder)
    click(connected, window, "Start upload")

    asking = dialog(window)
    answers = asking.findChildren(QRadioButton)
    assert not any(answer.isChecked() for answer in answers)
    answers[0].click()
    assert not button(asking, "Save and start").isEnabled()
    answers[3].click()
    click(connected, asking, "Save and start")

    connected.until_all(Status.COMPLETED, 2)
    arrived = sorted(video.path.read_bytes() for video in server.videos)
    assert arrived == sorted(clip.read_bytes() for clip in folder.glob("*.mp4"))
    assert any(
        label.text().startswith("2 clips uploaded. Public: 2") for label in window.findChildren(QLabel)
    )


def test_closing_mid_upload_goes_on_at_the_next_start(desk, sit_down, show, server, tmp_path):
    folder = make_product(tmp_path / "fan", size=4 * MIB)
    server.faults.add("upload.send", Stall(after_bytes=2 * MIB))
    window = show(desk)
    drop(window, folder)
    click(desk, window, "Start upload")
    desk.until(server.faults.stalled.is_set)
    window.close()
    desk.shell.close()
    server.faults.end_stalls()

    sit_down().until_all(Status.COMPLETED)
    assert [video.path.read_bytes() for video in server.videos] == [(folder / "clip1.mp4").read_bytes()]
    assert server.sessions_opened == 1
    assert server.bytes_received < 5 * MIB


def test_typing_changes_the_chosen_clip_only(desk, show, qtbot, tmp_path):
    window = show(desk)
    desk.add(make_product(tmp_path / "fan", name="Fan", clips=["1.mp4", "2.mp4"]), clips=2)
    clips = named(window, QTableView, "Clips to upload")
    second = clips.visualRect(clips.model().index(1, 1)).center()
    qtbot.mouseClick(clips.viewport(), Qt.MouseButton.LeftButton, pos=second)
    title = named(window, QPlainTextEdit, "Title")
    title.selectAll()
    qtbot.keyClicks(title, "Mine")
    desk.until(lambda: [clip.metadata.title for clip in desk.upload.preview.clips] == ["Fan", "Mine"])
    qtbot.keyClick(clips, Qt.Key.Key_Up)
    assert title.toPlainText() == "Fan"


def test_a_year_that_is_still_being_typed_counts_at_start(desk, show, qtbot, tmp_path):
    window = show(desk)
    with qtbot.waitActive(window):
        window.activateWindow()
    desk.add(make_product(tmp_path / "fan", schedule={"start": "2099-01-05 18:00"}), clips=1)
    year = named(window, QAbstractSpinBox, "Year")
    year.setFocus()
    year.selectAll()
    qtbot.keyClicks(year, "2098")
    click(desk, window, "Start upload")
    desk.until(lambda: desk.tasks)
    assert desk.tasks[0].metadata.publish_at.year == 2098


def test_a_folder_is_browsed_for_and_skipped_ones_explained(desk, show, tmp_path):
    make_product(tmp_path / "all" / "fan")
    make_clip(tmp_path / "all" / "loose" / "a.mp4")
    window = show(desk)
    click(desk, window, "Choose a folder")
    picker = window.findChild(QFileDialog)
    picker.setDirectory(str(tmp_path / "all"))
    picker.accept()
    desk.until(lambda: desk.upload.can_start)
    click(desk, window, "1 folder skipped")
    assert any("loose" in label.text() for label in dialog(window).findChildren(QLabel))


def test_a_failed_clip_is_edited_and_a_cancel_can_be_declined(desk, show, server, qtbot, tmp_path):
    server.faults.add("videos.insert", Refuse(400, "invalidTitle"))
    window = show(desk)
    desk.start(make_product(tmp_path / "fan"))
    desk.until_all(Status.FAILED)
    click(desk, window, "Cancel all")
    click(desk, dialog(window), "Go back")
    click(desk, window, "Edit the clip…")
    named(dialog(window), QPlainTextEdit, "Title").setPlainText("Mended")
    click(desk, dialog(window), "Save and retry")
    desk.until_all(Status.COMPLETED)
    assert (dialog(window), desk.tasks[0].metadata.title) == (None, "Mended")


def test_the_language_switches_live_and_keeps_the_import(desk, show, tmp_path):
    window = show(desk)
    desk.add(make_product(tmp_path / "fan"), clips=1)
    click(desk, window, "ภาษาไทย")
    desk.until(lambda: button(window, "เริ่มอัปโหลด"))
    assert QCoreApplication.translate("QLineEdit", "&Paste") == "วาง"
    assert QCoreApplication.translate("QLineEdit", "Unknown") == "Unknown"


def test_controls_in_settings_save_at_once(desk, show, qtbot):
    window = show(desk)
    click(desk, window, "Settings")
    click(desk, window, "Pacing")
    click(desk, window, "Quick")
    desk.until(lambda: button(window, "Mix the order"))
    button(window, "Mix the order").click()
    hours = named(window, QLineEdit, "Upload only during")
    hours.setText("22:00-06:00")
    qtbot.keyClick(hours, Qt.Key.Key_Return)
    desk.until(lambda: desk.session.settings.pacing.hours == "22:00-06:00")
    assert (desk.session.settings.pacing.preset, desk.session.settings.pacing.shuffle) == ("quick", True)


@pytest.mark.parametrize(("language", "theme"), [("th", "dark"), ("en", "light")])
def test_every_screen_fits_is_named_and_shows_text_as_text(desk, show, tmp_path, language, theme):
    desk.set(language=language, theme=theme, quota__uploads_per_day=1)
    name = "<b>น้ำ</b> & " + "ยาว" * 25
    desk.start(make_product(tmp_path / "fan", name=name, clips=["1.mp4", "2.mp4"]), clips=2)
    desk.until_all(Status.COMPLETED)
    desk.add(make_product(tmp_path / "lamp", name=name, schedule={"start": "2099-01-05 18:00"}), clips=1)
    window = show(desk)

    def check():
        QApplication.processEvents()
        assert window.grab().deviceIndependentSize().toTuple() == (1280, 720)
        for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
            if isinstance(widget, CONTROLS) and not isinstance(widget.parent(), QAbstractSpinBox):
                assert widget.accessibleName(), widget
            elif isinstance(widget, QLabel) and widget.text():
                assert widget.textFormat() is Qt.TextFormat.PlainText
            elif isinstance(widget, QScrollArea):
                assert widget.widget().minimumSizeHint().width() <= widget.viewport().width()

    for screen in desk.shell.screens:
        desk.shell.show(screen)
        check()
    for section in desk.settings.sections:
        desk.settings.show_tab(section.value)
        desk.settings.toggle_details()
        check()
