from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QListWidget

from clipferry.gui.common import theme
from clipferry.gui.common.session import Session
from clipferry.gui.common.widgets.inputs import NumberInput
from clipferry.gui.screens.calendar.calendar_view import CalendarView
from clipferry.gui.screens.calendar.calendar_viewmodel import CalendarViewModel
from clipferry.gui.screens.calendar.cell_painter import chip_areas
from clipferry.gui.screens.calendar.grid_view import CalendarGrid
from tests.gui.desk import PATIENCE_MS, button, dialog, mends, press
from tests.support.world import CHANNEL, OTHER_CHANNEL

LEFT = Qt.MouseButton.LeftButton


class Calendar:
    """The screen on a world whose clock stands on 7 January 2030."""

    def __init__(self, world, qtbot):
        self.world, self.qtbot = world, qtbot
        self.session = Session(world.app)
        self.model = CalendarViewModel(self.session)
        self.view = CalendarView(theme.Look(self.session.words, theme.LIGHT), self.model)
        self.grid = self.view.findChild(CalendarGrid)
        qtbot.addWidget(self.view)

    def show(self):
        self.view.resize(1040, 680)
        self.view.show()
        self.until(lambda: self.model.sheet)

    def until(self, condition):
        def has_come():
            self.world.step()
            return bool(condition())

        self.qtbot.waitUntil(has_come, timeout=PATIENCE_MS)

    def position(self, day, hour=None):
        return self.model.sheet.page.places.index((date(2030, 1, day), hour))

    def cell(self, *place):
        return self.model.sheet.cells[self.position(*place)]

    def on(self, *place):
        return [chip.spoken for chip in self.cell(*place).chips]

    def areas(self, *place):
        return chip_areas(self.cell(*place), self.grid.area_of(self.position(*place)))

    def drag(self, source, target):
        start = self.areas(*source)[0][0][1].center()
        end = self.grid.area_of(self.position(*target)).center()
        self.qtbot.mousePress(self.grid.viewport(), LEFT, pos=start)
        self.qtbot.mouseMove(self.grid.viewport(), end)
        self.view.grab()
        self.qtbot.mouseRelease(self.grid.viewport(), LEFT, pos=end)

    def says(self, words):
        return any(words in note.text for note in self.model.reschedule.notes)


@pytest.fixture
def calendar(stepped, qtbot):
    calendar = Calendar(stepped, qtbot)
    yield calendar
    calendar.session.close()


def test_an_uploaded_clip_is_dragged_with_its_date_and_put_back(calendar, stepped, qtbot):
    stepped.queue("fan", youtube={"title": "Fan {date}"}, schedule={"start": "2030-01-10 19:30"})
    stepped.queue("cup", youtube={"title": "Cup", "privacy": "public"})
    stepped.finish()
    assert calendar.model.sheet is None
    calendar.show()
    assert calendar.on(7) == ["10:00 Cup · Published"]
    assert calendar.on(10) == ["19:30 Fan 10 ม.ค. 2573 · On YouTube, not public yet"]
    assert (calendar.cell(25).campaign, calendar.cell(7).is_today) == ("Payday", True)

    calendar.drag([7], [9])
    assert calendar.says("is public already")
    calendar.drag([10], [3])
    assert calendar.says("3 Jan 2030 19:30 has passed")

    def on_youtube():
        video = next(v.resource for v in stepped.server.videos if "Fan" in v.resource["snippet"]["title"])
        return video["snippet"]["title"], video["status"]["publishAt"][:16]

    calendar.drag([10], [25])
    calendar.until(lambda: dialog(calendar.view))
    assert "→ Fan 25 ม.ค. 2573" in [label.text() for label in dialog(calendar.view).findChildren(QLabel)]
    qtbot.keyClick(dialog(calendar.view), Qt.Key.Key_Return)
    calendar.until(lambda: calendar.on(25) and calendar.says("moves to Fri 25 Jan"))
    assert on_youtube() == ("Fan 25 ม.ค. 2573", "2030-01-25T12:30")

    press(mends(calendar.model.reschedule.notes), "Undo")
    calendar.until(lambda: calendar.on(10) and calendar.says("goes back"))
    assert on_youtube() == ("Fan 10 ม.ค. 2573", "2030-01-10T12:30")


def test_a_crowded_day_is_listed_and_moved_from_by_keyboard_and_in_the_week(calendar, stepped, qtbot):
    stepped.set({"quota.uploads_per_day": 1})
    stepped.connect(OTHER_CHANNEL)
    stepped.queue("cup", youtube={"channel": OTHER_CHANNEL}, schedule={"start": "2030-01-08 08:00"})
    stepped.finish()
    hourly = {"start": "2030-01-08 09:10", "every_hours": 1}
    stepped.queue("fan", 9, youtube={"title": "Fan {video_number}", "channel": CHANNEL}, schedule=hourly)
    calendar.show()
    chips, rest = calendar.areas(8)
    assert (calendar.cell(8).total, 0 < len(chips) < 8, rest is not None) == (10, True, True)
    calendar.model.choose_channel(CHANNEL)
    calendar.until(lambda: calendar.cell(8).total == 9)

    qtbot.keyClick(calendar.grid, Qt.Key.Key_Right)
    spoken = calendar.grid.currentIndex().data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken.startswith("8 Jan 2030, 9 clips, 09:10 Fan 1 · Waiting to upload")
    qtbot.keyClick(calendar.grid, Qt.Key.Key_Return)
    calendar.until(lambda: dialog(calendar.view))
    clips = dialog(calendar.view).findChild(QListWidget)
    qtbot.keyClick(clips, Qt.Key.Key_End)
    button(dialog(calendar.view), "Move this clip…").click()
    for passed_then_free in ("2", "9"):
        day = dialog(calendar.view).findChild(NumberInput)
        day.selectAll()
        qtbot.keyClicks(day, passed_then_free)
        qtbot.keyClick(day, Qt.Key.Key_Return)
    calendar.until(lambda: calendar.on(9) == ["17:10 Fan 9 · Waiting to upload"])

    button(calendar.view, "Week").click()
    calendar.until(lambda: calendar.model.sheet.hours)
    calendar.drag([9, 17], [11, 15])
    calendar.until(lambda: calendar.on(11, 15) == ["15:10 Fan 9 · Waiting to upload"])
    press(mends(calendar.model.reschedule.notes), "Got it")
    qtbot.keyClick(calendar.grid, Qt.Key.Key_PageDown)
    calendar.until(lambda: button(calendar.view, "Add clips to schedule"))
    button(calendar.view, "Today").click()
    calendar.until(lambda: not calendar.model.is_empty)
