from datetime import datetime, time, timedelta

import pytest
from PySide6.QtCore import Qt, QTime
from PySide6.QtWidgets import QLineEdit, QWidget

from clipferry.domain.planning.planned import Choices
from clipferry.domain.scheduling.schedule import gentle_spread
from clipferry.features.scheduling.model import ClipToSchedule
from clipferry.features.scheduling.service import SchedulingService
from clipferry.gui.common.session import Session
from clipferry.gui.common.theme import LIGHT, Look
from clipferry.gui.screens.scheduling.form import Pattern
from clipferry.gui.screens.scheduling.order_view import OrderList
from clipferry.gui.screens.scheduling.schedule_view import open_schedule_dialog
from clipferry.gui.screens.scheduling.schedule_viewmodel import ScheduleViewModel
from tests.gui.desk import PATIENCE_MS, button, dialog
from tests.support.world import CHANNEL


@pytest.fixture
def opened(world, qtbot):
    session, window = Session(world.app), QWidget()
    qtbot.addWidget(window)

    def opened(clips, current=None):
        named = [
            ClipToSchedule(world.folder / f"{n}.mp4", ("Fan", "Cup")[n % 2], CHANNEL) for n in range(clips)
        ]
        model = ScheduleViewModel(session, named, current)
        view = open_schedule_dialog(window, Look(session.words, LIGHT), model)
        until(qtbot, lambda: model.times and model.presets)
        return model, view

    yield opened
    session.close()
    # Alive to the end, since it owns the dialogs.
    window.close()


def until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


def field(view, name):
    return next(w for w in view.findChildren(QWidget) if w.accessibleName() == name and w.isVisible())


def test_the_times_listed_are_the_times_that_the_clips_get(opened, world, qtbot):
    world.queue("earlier batch", schedule={"start": "2040-01-07 10:30"})
    model, view = opened(3)
    model.edit("first_day", datetime.fromisoformat("2040-01-07"))
    field(view, "From the hour").setTime(QTime(10, 0))
    field(view, "Keep apart").setValue(60)
    button(view, "Sun").click()
    listed = view.findChild(OrderList)

    def shown(column):
        return [listed.model().index(row, column).data() for row in range(3)]

    expected = ["Sat 7 Jan 2040 21:00", "Mon 9 Jan 2040 10:00", "Mon 9 Jan 2040 21:00"]
    until(qtbot, lambda: shown(0) == expected)
    turns = button(view, "Products take turns")
    assert (turns.isChecked(), shown(1)) == (True, ["Fan · 0.mp4", "Cup · 1.mp4", "Fan · 2.mp4"])
    listed.setCurrentIndex(listed.model().index(0, 0))
    for _ in range(3):
        qtbot.keyClick(listed, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    assert (turns.isChecked(), shown(1)) == (False, ["Cup · 1.mp4", "Fan · 2.mp4", "Fan · 0.mp4"])
    assert shown(0) == expected
    exact = model.times
    field(view, "Vary at random").setValue(20)
    until(qtbot, lambda: model.times != exact)

    with qtbot.waitSignal(model.chosen) as chosen:
        button(view, "Use these times").click()
    folders = world.product("a", 2, schedule={"start": "2041-01-01 09:00"}), world.product("b")
    planned = world.preview(*folders, choices=Choices(schedule=chosen.args[0]))
    assert [clip.metadata.publish_at for clip in planned] == model.times


def test_each_pattern_comes_back_as_it_was_chosen_and_mistakes_are_named(opened, qtbot):
    model, view = opened(5, gentle_spread())
    chosen = []
    model.chosen.connect(chosen.append)
    assert (model.fields.per_day, model.fields.opens) == (3, time(12))
    for pattern in Pattern:
        model.edit("pattern", pattern)
        assert model.choose()
        again = ScheduleViewModel(model.parent(), model.order.clips, chosen[-1])
        again.chosen.connect(chosen.append)
        again.choose()
        assert (again.fields.pattern, chosen[-1]) == (pattern, chosen[-2])

    good, past = model.fields, model.fields.first_day - timedelta(days=60)
    for pattern, name, value, said in [
        (Pattern.ONCE, "first_at", past, "has passed"),
        (Pattern.SPREAD, "first_day", past, "has passed"),
        (Pattern.DAILY, "closes", time(1), "end before"),
        (Pattern.DAILY, "not_on", frozenset(range(7)), "no time to give"),
        (Pattern.WEEKLY, "slots", ("",) * 7, "no time to give"),
        (Pattern.DATES, "dates", "32", "not a list of days"),
        (Pattern.DATES, "times", "", "no time to give"),
    ]:
        model.fields = good
        model.edit("pattern", pattern)
        model.edit(name, value)
        assert not model.choose()
        assert said in model.notes[0].text
    model.fields = good
    model.edit("pattern", Pattern.WEEKLY)
    qtbot.keyClicks(field(view, "Tue"), " or so")
    until(qtbot, lambda: model.notes and "or so" in model.notes[0].text)
    assert not button(view, "Use these times").isEnabled()
    button(view, "Remove this schedule").click()
    assert chosen[-1] is None


def test_presets_are_changed_kept_and_restored(opened, world, qtbot):
    def stored():
        return {
            preset.name: preset.schedule.times for preset in world.app.service(SchedulingService).presets()
        }

    built_in = stored()
    model, view = opened(2)
    model.use_preset("Payday")
    until(qtbot, lambda: "25" in model.time_of(0).split())
    model.edit("times", "20:15")
    for name in ("Payday", "{ของฉัน}"):
        button(view, "Save as a preset…").click()
        dialog(view).findChild(QLineEdit).setText(name)
        button(dialog(view), "Save").click()
        until(qtbot, lambda name=name: stored().get(name) == (time(20, 15),))
    model.use_preset("Double day")
    button(view, "Delete this preset").click()
    until(qtbot, lambda: "Double day" not in stored())
    button(view, "Restore the built-in presets").click()
    until(qtbot, lambda: stored() == built_in | {"{ของฉัน}": (time(20, 15),)})
