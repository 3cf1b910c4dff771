from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QListWidget

from clipferry.features.editing.service import EditingService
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

    def drag(self, source, target, onto=None):
        start = self.areas(*source)[0][0][1].center()
        end = self.grid.area_of(self.position(*target)).center()
        if onto is not None:
            end = self.areas(*target)[0][onto][1].center()
        self.qtbot.mousePress(self.grid.viewport(), LEFT, pos=start)
        self.qtbot.mouseMove(self.grid.viewport(), end)
        self.view.grab()
        self.qtbot.mouseRelease(self.grid.viewport(), LEFT, pos=end)

    def click(self, day, number, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.mouseClick(self.grid.viewport(), LEFT, modifier, self.areas(day)[0][number][1].center())

    def press(self, label):
        self.until(lambda: button(self.view, label))
        button(self.view, label).click()

    def titles(self, *days):
        return [[f"{chip.time} {chip.entry.title}" for chip in self.cell(day).chips] for day in days]

    def says(self, words):
        return any(words in note.text for note in self.model.reschedule.notes)


@pytest.fixture
def calendar(stepped, qtbot):
    calendar = Calendar(stepped, qtbot)
    yield calendar
    calendar.session.close()


def test_an_uploaded_clip_is_dragged_with_its_date_and_put_back(calendar, stepped, qtbot):
    stepped.queue("fan", youtube={"title": "Fan {date}"}, schedule={"start": "2030-01-10 19:30"})
    stepped.queue("cup", youtube={"title": "Cup", "privacy": "public"}, prod_detail={"short_name": "Mug"})
    stepped.finish()
    assert calendar.model.sheet is None
    calendar.show()
    assert calendar.cell(7).chips[0].entry.product_name == "Mug"
    assert calendar.on(7) == ["10:00 Cup · Published"]
    assert calendar.on(10) == ["19:30 Fan 10 ม.ค. 2573 · On YouTube, not public yet"]
    assert (calendar.cell(25).campaign, calendar.cell(7).is_today) == ("Payday", True)

    calendar.drag([7], [9])
    assert calendar.says("is public already")
    calendar.drag([10], [3])
    calendar.until(lambda: calendar.says("3 Jan 2030 19:30 has passed"))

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
    button(dialog(calendar.view), "Edit the clip…").click()
    calendar.until(lambda: dialog(calendar.view))
    editor = dialog(calendar.view)
    editor.findChild(NumberInput).setValue(2)
    button(editor, "Save").click()
    calendar.until(lambda: any("has passed" in label.text() for label in editor.findChildren(QLabel)))
    editor.findChild(NumberInput).setValue(9)
    button(editor, "Save").click()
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


def test_clips_are_swapped_moved_by_days_and_scheduled_anew(calendar, stepped, qtbot):
    stepped.set({"quota.uploads_per_day": 2})
    for name, hour in (("Fan", 12), ("Cup", 19)):
        daily = {"start": f"2030-01-10 {hour}:00", "every_hours": 24}
        stepped.queue(name, 2, youtube={"title": name + " {video_number}"}, schedule=daily)
    stepped.finish()
    calendar.show()
    calendar.until(lambda: calendar.model.look_of(calendar.cell(10).chips[0]).picture)

    calendar.drag([10], [11], onto=1)
    calendar.press("Swap them")
    swapped = [["12:00 Cup 2", "19:00 Cup 1"], ["12:00 Fan 2", "19:00 Fan 1"]]
    calendar.until(lambda: calendar.titles(10, 11) == swapped)

    calendar.click(10, 1, Qt.KeyboardModifier.ControlModifier)
    calendar.click(11, 1, Qt.KeyboardModifier.ShiftModifier)
    calendar.until(lambda: len(calendar.model.selection.ids) == 3)
    calendar.press("Move by days")
    calendar.press("Bring forward")
    dialog(calendar.view).findChild(NumberInput).setValue(5)
    assert not button(dialog(calendar.view), "Move").isEnabled()
    calendar.press("Postpone")
    calendar.press("Move")
    calendar.until(lambda: calendar.titles(10, 15, 16) == [["12:00 Cup 2"], ["19:00 Cup 1"], swapped[1]])

    qtbot.keyClick(calendar.grid, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    calendar.until(lambda: len(calendar.model.selection.ids) == 4)
    calendar.press("Schedule anew")
    calendar.press("Products take turns")
    calendar.press("Use these times")
    in_turns = [["09:00 Cup 2", "21:00 Fan 2"], ["09:00 Cup 1", "21:00 Fan 1"]]
    calendar.until(lambda: calendar.titles(8, 9) == in_turns)
    on_youtube = {video.resource["status"]["publishAt"][:16] for video in stepped.server.videos}
    assert on_youtube == {"2030-01-09T02:00", "2030-01-09T14:00"}


def test_a_click_opens_a_published_clip_whose_thumbnail_is_then_replaced(calendar, stepped):
    stepped.set({"thumbnail.auto": True})
    stepped.queue("Fan", youtube={"privacy": "public"})
    stepped.finish()
    calendar.show()
    calendar.click(7, 0)
    calendar.until(lambda: dialog(calendar.view))
    editor = dialog(calendar.view)
    calendar.until(button(editor, "Change the thumbnail").isEnabled)
    button(editor, "Change the thumbnail").click()
    calendar.until(button(dialog(editor), "Use this thumbnail").isEnabled)
    button(dialog(editor), "Side by side").click()
    button(dialog(editor), "Use this thumbnail").click()
    sent_before = len(stepped.calls("thumbnails.set"))
    button(editor, "Save").click()
    calendar.until(lambda: len(stepped.calls("thumbnails.set")) == sent_before + 1)
    assert stepped.app.service(EditingService).thumbnail(stepped.task.id).choice.style == "split"
