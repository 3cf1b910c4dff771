from contextlib import closing

from PySide6.QtCore import Qt

from clipferry.domain.topics import Topic
from clipferry.features.earnings.importing import import_orders
from clipferry.features.earnings.service import EarningsService
from clipferry.features.scheduling.model import ClipToSchedule
from clipferry.gui.common.theme import LIGHT, Look
from clipferry.gui.common.widgets.sortable_table import SortableTable
from clipferry.gui.screens.earnings.earnings_view import EarningsView
from clipferry.gui.screens.scheduling.schedule_viewmodel import ScheduleViewModel
from clipferry.store.sqlite.database import SqliteDatabase
from tests.gui.desk import button, dialog, press
from tests.support.orders import write_report
from tests.support.videos import make_product


def test_from_an_empty_screen_to_the_sellers_own_posting_times(desk, qtbot, tmp_path):
    model = desk.earnings
    view = EarningsView(Look(desk.session.words, LIGHT), model)
    qtbot.addWidget(view)
    view.show()
    table = view.findChild(SortableTable).model()

    def line(number):
        return [table.index(number, column).data() for column in range(table.columnCount())]

    def load(orders, *rows):
        model.import_report(write_report(tmp_path / "report.csv", *rows))
        desk.until(lambda: model.earnings.total.orders == orders)

    desk.until(lambda: button(view, "Open Shopee Affiliate"))
    model.import_report(tmp_path / "missing.csv")
    desk.until(lambda: not model.is_busy)
    assert "missing.csv" in desk.message.text

    hours = [20] * 30 + [12] * 10 + [7] * 8 + [3] * 2
    rows = [
        {"order": f"A{n}", "at": f"2025-10-04 {hour:02}:15", "name": f"<b>{hour}"}
        for n, hour in enumerate(hours)
    ]
    load(49, *rows[:49], {"order": "B1", "baht": "?"}, {"order": "B2", "baht": "?"})
    press(desk.message.actions, "Things to look at (2)")
    dialog(view).reject()
    assert (model.tab, line(0)) == ("untraced", ["<b>20", "30", "฿300.00", "฿0.00"])
    assert desk.session.app.service(EarningsService).best_schedule() is None
    assert table.index(0, 0).data(Qt.ItemDataRole.ToolTipRole) == "<p>&lt;b&gt;20</p>"
    table.sort(2)
    assert line(0)[:2] == ["<b>3", "1"]

    load(50, *rows)
    for _, label in model.tabs:
        button(view, label).click()
        view.grab()
    assert model.advice.text == "Your buyers order most at 07:00, 12:00, 20:00"
    schedule = ScheduleViewModel(desk.session, [ClipToSchedule(tmp_path / "a.mp4", "Fan", "")] * 3, None)
    schedule.load()
    desk.until(lambda: [at.astimezone(desk.words.zone).hour for at in schedule.times] == [7, 12, 20])
    assert (schedule.presets[0].label, schedule.preset_label) == (
        "My buyers' hours · 07:00, 12:00, 20:00",
        "",
    )

    desk.finish(make_product(tmp_path / "Fan", "Fan", ["clip.mp4"]))
    desk.server.videos[0].views = 1200
    button(view, "Fetch views and likes").click()
    desk.until(lambda: model.tab == "clips" and line(0) == ["Fan", "0", "฿0.00", "฿0.00", "1,200", "0"])
    sources = [table.headerData(n, Qt.Orientation.Horizontal).split()[-1] for n in range(1, 6)]
    assert sources == ["Shopee"] * 3 + ["YouTube"] * 2

    button(view, "Remove all orders").click()
    desk.confirm()
    desk.until(lambda: button(view, "Open Shopee Affiliate"))


def test_a_report_that_another_process_imports_shows_by_itself(newcomer, tmp_path):
    model, app = newcomer.earnings, newcomer.session.app
    model.set_on_screen(True)
    newcomer.until(lambda: model.is_loaded)
    with closing(SqliteDatabase(app.home.database, app.clock)) as database:
        import_orders(database, write_report(tmp_path / "report.csv", {"order": "A1"}))
    newcomer.until(lambda: model.earnings.has_orders)


def test_only_those_that_follow_a_topic_hear_of_it(newcomer):
    session, heard = newcomer.session, []
    for topic in (Topic.ORDERS, Topic.TASKS):
        session.changes_to(topic).connect(lambda topic=topic: heard.append(topic))
    session.announce_changes({Topic.TASKS, Topic.LIMITS})
    session.announce_changes({Topic.EVERYTHING})
    assert sorted(heard) == [Topic.ORDERS, Topic.TASKS, Topic.TASKS]
