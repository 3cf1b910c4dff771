import csv
from contextlib import closing

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from benchmarks.crowd import fill
from clipferry.domain.queue.listing import Sort
from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.widgets.clip_list import ClipList
from clipferry.gui.screens.queue.queue_view import QueueView
from clipferry.practice.faults import Refuse
from clipferry.store.sqlite.database import SqliteDatabase
from tests.gui.desk import button, dialog, mends, press, rows
from tests.support.videos import make_product


def test_clips_are_found_moved_saved_and_deleted_from_the_keyboard(newcomer, show, qtbot, tmp_path):
    desk, queue, app = newcomer, newcomer.queue, newcomer.session.app
    with closing(SqliteDatabase(app.home.database, app.clock)) as database:
        fill(database, 100, shares={Status.PAUSED: 1})
    window = show(desk)
    desk.shell.show(Screen.QUEUE)
    with qtbot.waitActive(window):
        window.activateWindow()
    clips = window.findChild(QueueView).findChild(ClipList)
    desk.until(clips.isVisible)

    qtbot.keyClick(window, Qt.Key_F, Qt.ControlModifier)
    qtbot.keyClicks(window.focusWidget(), "ep.20")
    queue.filters.sort_by((Sort.PRODUCT, False))
    products = ["แก้วเก็บความเย็น", "โคมไฟตั้งโต๊ะ", "น้ำยาซักผ้า", "พัดลมพกพา", "หูฟังไร้สาย"]
    desk.until(
        lambda: (
            queue.rows.rowCount() == 5 and [row and row.title.split()[0] for row in rows(queue)] == products
        )
    )

    button(window, "Save CSV").click()
    chooser = window.findChild(QFileDialog)
    chooser.fileSelected.emit(str(file := tmp_path / "list.csv"))
    chooser.reject()
    desk.until(file.exists)
    with file.open(encoding="utf-8-sig", newline="") as saved:
        assert [row["Product"].split()[0] for row in csv.DictReader(saved)] == products

    spot = QPoint(30, clips.rowHeight(0) + 30)
    QApplication.sendEvent(
        clips.viewport(), QContextMenuEvent(QContextMenuEvent.Mouse, spot, clips.viewport().mapToGlobal(spot))
    )
    menu = window.findChild(QueueView).findChild(QMenu)
    next(item for item in menu.actions() if item.text() == "Move to front").trigger()
    menu.close()
    desk.until(lambda: (row := queue.rows.at(1)) and "Goes first" in row.spoken)
    desk.until(lambda: queue.details().history and queue.details().history[0][1] == "Moved to the front")

    with qtbot.waitActive(window):
        window.activateWindow()
    clips.setFocus()
    clips.setCurrentIndex(queue.rows.index(0))
    qtbot.keyClick(clips, Qt.Key_Space)
    assert dialog(window).player.source().toLocalFile() == rows(queue)[0].video.as_posix()
    dialog(window).reject()
    with qtbot.waitActive(window):
        window.activateWindow()
    clips.setFocus()
    qtbot.keyClick(clips, Qt.Key_Space, Qt.ShiftModifier)
    qtbot.keyClick(clips, Qt.Key_Down, Qt.ShiftModifier)
    desk.until(lambda: len(queue.selection.ids) == 2 and button(window, "Cancel"))
    button(window, "Cancel").click()
    button(dialog(window), "Yes, cancel").click()
    desk.until_all(Status.CANCELLED, 2)
    press(queue.selection_actions, "Resume")
    desk.until(lambda: desk.message.text.startswith("Nothing changed"))
    press(queue.selection_actions, "Retry")
    desk.until_all(Status.PENDING, 2)

    with qtbot.waitActive(window):
        window.activateWindow()
    qtbot.keyClick(clips, Qt.Key_A, Qt.ControlModifier)
    desk.until(lambda: len(queue.selection.ids) == 5)
    qtbot.keyClick(clips, Qt.Key_Delete)
    assert dialog(window).windowTitle() == "Delete 5 clips from the queue?"
    button(dialog(window), "Yes, delete").click()
    desk.until(lambda: not queue.rows.rowCount() and not queue.selection.is_on and not queue.details())
    assert len(desk.tasks) == 95


def test_a_failed_later_step_needs_you_until_it_is_mended(desk, server, tmp_path):
    server.faults.add("commentThreads.insert", Refuse(403, "commentsDisabled"))
    desk.finish(make_product(tmp_path / "fan", youtube={"first_comment": "Buy it"}))
    desk.queue.show_needs_person()
    desk.until(lambda: desk.queue.tabs[1].label == "Needs you (1)" and desk.queue.details())
    press(mends(desk.queue.details().notes), "Try again")
    desk.until(lambda: desk.queue.tabs[1].label == "Needs you" and not desk.queue.rows.rowCount())
