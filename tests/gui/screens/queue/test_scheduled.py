from clipferry.gui.common.session import Session
from clipferry.gui.screens.queue.queue_viewmodel import QueueViewModel
from tests.gui.desk import PATIENCE_MS, press, rows


def test_scheduled_clips_are_still_listed_the_next_day_and_can_be_moved(stepped, qtbot):
    stepped.queue("cup", youtube={"privacy": "public"})
    stepped.queue(
        "fan", 2, youtube={"title": "Fan"}, schedule={"start": "2030-01-10 19:30", "every_hours": 24}
    )
    stepped.finish()
    stepped.clock.advance(days=1)
    assert stepped.app.queries.tasks(since=stepped.clock()) == []
    session = Session(stepped.app)
    queue = QueueViewModel(session)

    def until(condition):
        qtbot.waitUntil(lambda: (stepped.step(), bool(condition()))[1], timeout=PATIENCE_MS)

    try:
        until(lambda: queue.is_loaded)
        assert [row.title for row in rows(queue)] == ["Fan", "Fan"]
        assert queue.headline.text == "2 clips are scheduled on YouTube"
        queue.selection.take_all()
        until(lambda: queue.selection.ids)
        queue.reschedule.shift_asked.connect(lambda shift: shift.choose())
        press(queue.selection_actions, "Move by days")
        until(lambda: "Fri 11 Jan 19:30 \u2013 Sat 12 Jan 19:30" in queue.headline.detail)
        assert queue.banners[0].text == "2 clips get their new times."
    finally:
        session.close()
