from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QLabel, QScrollArea

from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.theme import LIGHT
from clipferry.gui.common.widgets.bar_chart import BarChart
from clipferry.gui.screens.reports.reports_view import ReportsView
from clipferry.practice.faults import Refuse
from tests.gui.desk import button, dialog
from tests.support.videos import make_product


def test_a_seller_reads_a_report_steps_back_and_saves_it(desk, show, tmp_path):
    model = desk.reports
    desk.set(theme="light", workers=1, retry__max_attempts=1)
    desk.server.faults.add("upload.send", Refuse(500))
    desk.start(make_product(tmp_path / "fan", "พัดลม", ["1.mp4", "2.mp4"], None), clips=2)
    desk.until_all(Status.COMPLETED)
    window = show(desk)
    assert model.digest is None

    desk.show(Screen.REPORTS)
    desk.until(lambda: button(window, "Mend them in the queue"))
    view = window.findChild(ReportsView)
    assert {"50%", "พัดลม", "Still not uploaded: 1"} <= {label.text() for label in view.findChildren(QLabel)}
    chart = view.findChild(BarChart)
    assert "Uploaded: 1 · Failed: 1" in chart.accessibleDescription()
    desk.until(lambda: chart.width() > 600)
    picture = chart.grab().toImage()
    for height, token in ((130, "accent"), (60, "error")):
        assert LIGHT[token] in {picture.pixelColor(x, height).name() for x in range(picture.width())}
    assert not button(view, "Later").isEnabled()

    button(view, "Earlier").click()
    button(view, "Daily").click()
    desk.until(lambda: button(view, "Go to Upload"))
    assert not button(view, "Save as PDF").isEnabled()
    button(view, "Today").click()
    desk.until(lambda: model.can_save)

    model.save(tmp_path / "gone" / "a.csv")
    desk.until(lambda: model.notes[0].tone is Tone.ERROR)
    button(view, "Save for Excel (CSV)").click()
    file = tmp_path / "รายงาน #1.csv"
    dialog(window).fileSelected.emit(str(file))
    dialog(window).reject()
    desk.until(lambda: button(view, "Open the report"))
    assert len(file.read_text("utf-8-sig").splitlines()) == 3
    button(view, "Open the report").click()
    assert QUrl(desk.links[-1]) == QUrl.fromLocalFile(file)

    with desk.qtbot.waitSignal(desk.session.needs_person_wanted):
        button(view, "Mend them in the queue").click()
    assert desk.screen is Screen.QUEUE


def test_the_page_has_room_for_new_cards_before_it_paints_them(desk, show, qtbot, tmp_path):
    desk.finish(make_product(tmp_path / "fan"))
    window, heights = show(desk), []
    window.resize(window.minimumSize())
    desk.shell.show(Screen.REPORTS)
    page = window.findChild(ReportsView).findChild(QScrollArea)
    desk.reports.changed.connect(lambda: heights.append(page.widget().height()))
    desk.until(lambda: desk.reports.digest)
    assert heights[-1] >= page.widget().minimumSizeHint().height() > page.height()
