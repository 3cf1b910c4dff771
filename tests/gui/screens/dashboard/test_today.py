from datetime import timedelta

from clipferry.domain.queue.tasks import Status
from clipferry.features.earnings.commands import ImportOrders
from clipferry.features.earnings.service import EarningsService
from clipferry.features.queueing.commands import Cancel, Pause
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.dashboard import today_text
from clipferry.gui.screens.dashboard.today_snapshot import read_today
from clipferry.gui.screens.dashboard.today_view import TodayView
from clipferry.i18n.translator import Translator
from clipferry.practice.faults import Refuse, Stall
from clipferry.practice.identity import CHANNELS
from tests.gui.desk import button
from tests.support.orders import write_report
from tests.support.videos import make_product


def schedule(world, name, times, **youtube):
    videos = {f"clip{number}.mp4": {"publish_at": at} for number, at in enumerate(times, 1)}
    world.queue(name, clips=len(times), videos=videos, youtube={"privacy": "public", **youtube})


def test_the_mornings_answers_follow_the_sellers_own_day_and_each_channel(stepped, tmp_path):
    app, (first, second) = stepped.app, CHANNELS[:2]
    _, channels = Translator("en", app.settings.zone), {first.id: "Fans"}
    empty = read_today(app, None, with_commission=True)
    assert today_text.schedule_end(empty, channels, _).figure == "Nothing is scheduled"
    assert (empty.commission, today_text.public_today(empty, _).figure) == (
        None,
        "No clip is scheduled for today",
    )

    hours = ("10 00:00", "10 19:00", "10 23:59", "11 00:00", "14 06:00", "20 12:00")
    schedule(stepped, "fan", [f"2031-03-{each}" for each in hours])
    stepped.do(Cancel(scope="task", target_id=stepped.tasks[-1].id))
    stepped.finish()
    noon = empty.now.replace(year=2031, month=3, day=10, hour=12)
    stepped.clock.advance(seconds=(noon - stepped.clock()) / timedelta(seconds=1))
    stepped.queue("mat", youtube={"privacy": "public"})
    orders = [{"order": "A1", "at": "2031-03-01 00:00:00"}, {"order": "B2", "at": "2031-02-28 23:59:59"}]
    stepped.do(ImportOrders(file=write_report(tmp_path / "orders.csv", *orders)))

    today = read_today(app, None, with_commission=True)
    assert today_text.public_today(today, _)[:2] == (
        "3 clips",
        "1 clip with no publish time goes public as soon as it is uploaded.",
    )
    lines = [today_text.clip_line(each, channels, None, _) for each in today_text.todays_clips(today)]
    assert [(line.time, line.stage) for line in lines] == [
        ("00:00", "Published"),
        ("19:00", "On YouTube, not public yet"),
        ("23:59", "On YouTube, not public yet"),
    ]
    assert today_text.next_day_heading(today, _) == "Tomorrow · 1 clip"
    assert [day.clips for day in today_text.days_ahead(today, _)] == [3, 1, 0, 0, 1] + [0] * 9
    dry = today_text.schedule_end(today, channels, _)
    assert dry == ("Sat 15 Mar", "Last clip: Fri 14 Mar 06:00", "In 5 days", False)
    month = today_text.commission(today.commission, _)
    assert (month.figure, month.aside) == ("฿10.00", "1 order")
    assert month.detail.endswith("As of Shopee's report of 1 Mar 2031")

    stepped.connect(second.id)
    schedule(stepped, "lamp", ["2031-03-10 20:00"], channel=second.id)
    today = read_today(app, None, with_commission=False)
    dry = today_text.schedule_end(today, {"idle": "Mats", **channels, second.id: "Lamps"}, _)
    lines = "Lamps: Tue 11 Mar\nFans: Sat 15 Mar\nMats: Nothing is scheduled"
    assert (dry, today.commission) == (("Tue 11 Mar", lines, "Tomorrow", True), None)


def test_a_clip_far_ahead_does_not_hide_that_the_schedule_runs_dry(stepped):
    _, day = Translator("en", stepped.app.settings.zone), stepped.app.service(EarningsService).today()

    def dry_after(days):
        schedule(stepped, f"fan{days}", [f"{day + timedelta(days)} 18:00"])
        today = read_today(stepped.app, None, with_commission=False)
        answer = today_text.schedule_end(today, {CHANNELS[0].id: "Fans"}, _)
        return answer.aside, "two weeks or more" in answer.detail, answer.is_urgent

    assert dry_after(40) == ("Today", True, True)
    assert dry_after(5) == ("In 6 days", True, False)
    assert dry_after(18) == ("In 41 days", False, False)


def test_the_dashboard_opens_on_today_and_each_answer_leads_on(desk, show, tmp_path):
    model, window = desk.dashboard.today, show(desk)
    desk.show(Screen.DASHBOARD)
    view = window.findChild(TodayView)
    desk.until(lambda: model.values)
    assert [note.text for note in model.needs] == ["No clip needs you."]
    for label, screen in (
        ("Open the calendar", Screen.CALENDAR),
        ("See earnings", Screen.EARNINGS),
        ("Add clips", Screen.UPLOAD),
    ):
        desk.show(Screen.DASHBOARD)
        button(view, label).click()
        assert desk.screen is screen

    desk.set(workers=1, retry__max_attempts=1)
    desk.server.faults.add("upload.send", Refuse(500))
    desk.server.faults.add("upload.send", Stall(), skip=1)
    desk.start(make_product(tmp_path / "fan", "พัดลม", ["1.mp4", "2.mp4"], None), clips=2)
    desk.until(desk.server.faults.stalled.is_set)
    desk.session.send(Pause(scope="all"))
    desk.until_all(Status.PAUSED)
    desk.show(Screen.DASHBOARD)
    desk.until(lambda: [note.text for note in model.needs] == ["1 clip needs you.", "1 clip is paused."])
    desk.until(lambda: button(view, "Resume all"))
    button(view, "Resume all").click()
    desk.until_all(Status.COMPLETED)
    desk.until(lambda: len(model.needs) == 1 and button(view, "Show me"))
    assert not view.grab().isNull()
    with desk.qtbot.waitSignal(desk.session.needs_person_wanted):
        button(view, "Show me").click()
