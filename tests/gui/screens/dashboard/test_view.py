from filelock import FileLock
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QListView, QPlainTextEdit

from clipferry.app.logging.setup import start_logs
from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.widgets.inputs import Choice, NumberInput
from clipferry.gui.screens.dashboard.dashboard_view import DashboardView
from clipferry.gui.screens.dashboard.gauges_view import SpeedGraph
from clipferry.gui.screens.dashboard.rows_view import WorkerRow
from clipferry.practice.faults import Refuse, Stall
from tests.gui.desk import button, rows
from tests.support.videos import make_product


def test_a_seller_watches_the_work_pauses_it_and_looks_up_a_failure(desk, show, tmp_path):
    model, home = desk.dashboard, desk.session.app.home
    start_logs(home, "info")
    desk.set(workers=1, retry__max_attempts=1)
    desk.server.faults.add("upload.send", Refuse(500))
    desk.server.faults.add("upload.send", Stall(), skip=2)
    desk.start(make_product(tmp_path / "fan", "พัดลม", ["1.mp4", "2.mp4", "3.mp4"], None), clips=3)
    desk.until(desk.server.faults.stalled.is_set)
    window = show(desk)
    assert (model.board, model.ticker.isActive()) == (None, False)

    desk.show(Screen.DASHBOARD)
    view = window.findChild(DashboardView)
    assert (model.tab, model.ticker.isActive()) == ("today", False)
    button(view, "Upload status").click()
    desk.until(lambda: button(view, "Uploading: 1") and button(view, "Uploaded: 1"))
    assert model.board.success.text == "50%"
    spoken = view.findChild(WorkerRow).accessibleName()
    assert all(part in spoken for part in ("Uploader 1, Busy", "พัดลม", "1 clip", "1 failed"))
    assert view.findChild(SpeedGraph).accessibleName().startswith("Upload speed. Right now: ")
    assert not view.grab().isNull()

    view.findChild(NumberInput).setValue(10)
    desk.until(lambda: button(view, "Pause all"))
    button(view, "Pause all").click()
    desk.until(lambda: [worker.state for worker in model.board.workers] == ["Stopped"] * 10)
    assert model.board.moments[0].what == "Paused"
    desk.until(lambda: button(view, "Resume all"))
    button(view, "Resume all").click()
    desk.until_all(Status.COMPLETED, 2)

    button(view, "Search the log").click()
    assert not model.ticker.isActive()
    desk.until(lambda: "Upload finished" in [row.title for row in rows(model.log)])
    view.findChild(Choice).chosen.emit("error")
    desk.until(lambda: [row.title for row in rows(model.log)] == ["Upload failed"])
    view.findChild(QListView, "rows").setCurrentIndex(model.log.rows.index(0))
    assert '"file": "1.mp4"' in view.findChild(QPlainTextEdit).toPlainText()
    assert not view.grab().isNull()
    model.log.show_matching("หม้อ")
    desk.until(lambda: model.log.nothing)
    button(view, "Open the log's folder").click()
    assert QUrl(desk.links[-1]) == QUrl.fromLocalFile(home.logs)

    button(view, "Upload status").click()
    desk.until(model.ticker.isActive)
    with desk.qtbot.waitSignal(desk.session.needs_person_wanted):
        button(view, "Needs you: 1").click()
    assert (desk.screen, model.ticker.isActive()) == (Screen.QUEUE, False)


def test_an_empty_dashboard_teaches_and_a_following_one_says_so(sit_down, tmp_path):
    (tmp_path / "data").mkdir()
    with FileLock(tmp_path / "data" / "workers.lock"):
        desk = sit_down()
        model = desk.dashboard
        model.set_on_screen(True)
        model.show_tab("overview")
        desk.until(lambda: model.is_empty and model.notes)
        assert "Another copy of Clipferry" in model.notes[0].text
        assert {worker.state for worker in model.board.workers} == {"Idle"}
        model.show_tab("log")
        desk.until(lambda: model.log.nothing)
        assert model.log.nothing[0] == "The log is empty"
        model.go_to_upload()
        assert desk.screen is Screen.UPLOAD
