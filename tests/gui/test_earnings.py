from contextlib import closing

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from clipferry.domain.text.sub_ids import SubId, clip_tag
from clipferry.domain.topics import Topic
from clipferry.features.earnings.importing import import_orders
from clipferry.features.earnings.service import EarningsService
from clipferry.features.scheduling.model import ClipToSchedule
from clipferry.gui.common.theme import LIGHT, Look
from clipferry.gui.common.widgets.inputs import NumberInput
from clipferry.gui.common.widgets.sortable_table import SortableTable
from clipferry.gui.screens.earnings.dialogs_view import DetailsDialog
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

    def open_tab(label):
        button(view, label).click()
        desk.until(lambda: not model.is_tracing)

    def load(orders, *rows):
        model.import_report(write_report(tmp_path / "report.csv", *rows))
        desk.until(lambda: model.breakdown and model.breakdown.earnings.total.orders == orders)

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
    assert model.picker.title == "October 2025"
    assert model.advice_lists[0].nothing.startswith("Too few orders to say: 0 of the 20")
    open_tab("Not traced")
    assert line(0) == ["<b>20", "30", "฿300.00", "฿0.00", "฿300.00"]
    assert desk.session.app.service(EarningsService).best_schedule() is None
    assert table.index(0, 0).data(Qt.ItemDataRole.ToolTipRole) == "<p>&lt;b&gt;20</p>"
    view.findChild(SortableTable).sortByColumn(2, Qt.SortOrder.AscendingOrder)
    assert line(0)[:2] == ["<b>3", "1"]

    load(50, *rows)
    assert line(0)[:2] == ["<b>3", "2"], "new figures keep the order that was chosen"
    for _, label in model.tabs:
        open_tab(label)
        view.grab()
    open_tab("By hour")
    assert model.hours_note.text == "Your buyers order most at 07:00, 12:00, 20:00"
    schedule = ScheduleViewModel(desk.session, [ClipToSchedule(tmp_path / "a.mp4", "Fan", "")] * 3, None)
    schedule.load()
    desk.until(lambda: [at.astimezone(desk.words.zone).hour for at in schedule.times] == [7, 12, 20])
    assert (schedule.presets[0].label, schedule.preset_label) == (
        "My buyers' hours · 07:00, 12:00, 20:00",
        "",
    )

    desk.finish(make_product(tmp_path / "Fan", "Fan", ["clip.mp4"]))
    desk.server.videos[0].views = 1200
    open_tab("By clip")
    button(view, "Fetch views and likes").click()
    desk.until(lambda: line(0) == ["Fan", "0", "฿0.00", "1,200", "0"])
    sources = [table.headerData(n, Qt.Orientation.Horizontal).split()[-1] for n in range(1, 5)]
    assert sources == ["Shopee"] * 2 + ["YouTube"] * 2

    (uploaded,) = model.breakdown.earnings.uploaded
    load(51, {"order": "F1", "baht": "7", "sub_id": clip_tag(uploaded.fingerprint)})
    open_tab("By product")
    assert line(0) == ["Fan", "–", "1", "1", "฿7.00", "฿7.00"]
    products = view.findChild(SortableTable)
    products.setCurrentIndex(table.index(0, 2))
    qtbot.keyClick(products, Qt.Key.Key_Return)
    desk.until(lambda: view.findChild(DetailsDialog))
    button(dialog(view), "Orders").click()
    assert dialog(view).findChild(SortableTable).model().index(0, 1).data() == "F1"
    dialog(view).reject()

    open_tab("Overview")
    desk.until(lambda: button(view, "Make this a product"))
    button(view, "Make this a product").click()
    assert "<b>20" in [box.text() for box in dialog(view).findChildren(QLineEdit)]
    dialog(view).reject()

    button(view, "Choose days").click()
    dialog(view).findChild(NumberInput).setValue(5)
    button(dialog(view), "Show these days").click()
    desk.until(lambda: not model.period.total.orders)
    assert (model.picker.title, model.comparison[0]) == ("5 – 31 Oct 2025", "-100%")
    button(view, "Earlier").click()
    desk.until(lambda: model.period.total.orders == 51)
    model.save(tmp_path / "earnings.csv")
    desk.until(lambda: not model.is_busy)
    assert "2025-09-08,2025-10-04,51,507.0" in (tmp_path / "earnings.csv").read_text("utf-8")

    button(view, "By product").click()
    button(view, "Remove all orders").click()
    desk.confirm()
    desk.until(lambda: button(view, "Open Shopee Affiliate"))


def test_a_report_that_another_process_imports_shows_by_itself(newcomer, tmp_path):
    model, app = newcomer.earnings, newcomer.session.app
    model.set_on_screen(True)
    newcomer.until(lambda: model.is_loaded)
    with closing(SqliteDatabase(app.home.database, app.clock)) as database:
        import_orders(database, write_report(tmp_path / "report.csv", {"order": "A1"}))
    newcomer.until(lambda: model.period.stored.exist)


def test_only_those_that_follow_a_topic_hear_of_it(newcomer):
    session, heard = newcomer.session, []
    for topic in (Topic.ORDERS, Topic.TASKS):
        session.changes_to(topic).connect(lambda topic=topic: heard.append(topic))
    session.announce_changes({Topic.TASKS, Topic.LIMITS})
    session.announce_changes({Topic.EVERYTHING})
    assert sorted(heard) == [Topic.ORDERS, Topic.TASKS, Topic.TASKS]


def test_the_figures_come_before_the_lists_and_follow_the_chosen_channel(desk, tmp_path):
    model, seen = desk.earnings, []
    (channel,) = desk.session.channels
    through_page = str(SubId.for_link_page("fan", channel.id))
    report = write_report(
        tmp_path / "r.csv", {"order": "A1", "sub_id": through_page}, {"order": "B2", "baht": "5"}
    )
    model.changed.connect(lambda: seen.append((model.total, model.advice_lists[0].nothing)))
    model.import_report(report)
    desk.until(lambda: not model.is_tracing)
    assert ("฿15.00", "Loading…") in seen
    assert model.figures[-1] == ("Not traced", "฿15.00")

    model.choose_channel(channel.id)
    model.show_tab("sources")
    assert model.sheet is None
    desk.until(lambda: model.sheet)
    assert (model.total, [line[0].text for line in model.sheet.lines]) == ("฿10.00", ["The link page"])
