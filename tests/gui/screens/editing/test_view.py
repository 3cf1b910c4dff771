from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit

from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.widgets.clip_list import ClipList
from tests.gui.desk import button, dialog, rows
from tests.support.videos import make_product

YOUTUBE = {"title": "Fan {video_number}", "description": "dead link"}


class Hands:
    def __init__(self, desk, window):
        self.desk, self.window = desk, window
        desk.session.screen_wanted.emit(Screen.QUEUE)

    def click(self, name):
        def find():
            found = button(dialog(self.window) or self.window, name)
            return found if found and found.isEnabled() else None

        self.desk.until(find)
        find().click()

    def field(self, name, kind=QLineEdit):
        return next(each for each in self.window.findChildren(kind) if each.accessibleName() == name)

    def read(self, text):
        self.desk.until(
            lambda: any(text in each.text() for each in self.window.findChildren(QLabel) if each.isVisible())
        )


def test_a_dead_link_is_replaced_in_queued_and_published_clips_and_undone_later(desk, show, server, tmp_path):
    desk.set(quota__uploads_per_day=1)
    desk.start(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4", "3.mp4"], youtube=YOUTUBE), clips=3)
    desk.until_all(Status.COMPLETED)
    hands = Hands(desk, show(desk))
    desk.qtbot.keyClicks(hands.field("Search titles, descriptions, products"), "fan 3")
    desk.until(lambda: [row and row.title for row in rows(desk.queue)] == ["Fan 3"])
    desk.queue.filters.show_matching("DEAD l")
    hands.click("Select several")
    hands.click("Select all 3 in this list")
    hands.read("Selected: 3")
    clips = hands.field("Clips in the queue", ClipList)
    for place, keys, count in ((2, Qt.NoModifier, 2), (1, Qt.ShiftModifier, 3), (2, Qt.NoModifier, 2)):
        centre = clips.visualRect(clips.model().index(place)).center()
        desk.qtbot.mouseClick(clips.viewport(), Qt.LeftButton, keys, centre)
        hands.read(f"Selected: {count}")

    hands.click("Edit 2 clips")
    hands.field("Find in titles and descriptions").setText("dead")
    hands.field("Replace with").setText("good")
    hands.click("New title")
    hands.read("The title is empty.")
    hands.click("New title")
    hands.read("good link")
    hands.read("Quota: about 51 units")
    hands.click("Make the changes")
    hands.read("2 clips changed.")
    assert ["good link" in task.metadata.description for task in desk.tasks] == [True, True, False]
    assert "good link" in server.videos[0].resource["snippet"]["description"]

    hands.click("Close")
    hands.click("Recent edits")
    hands.click("Undo")
    desk.confirm()
    desk.until(lambda: all("dead link" in task.metadata.description for task in desk.tasks))
    hands.read("This edit was undone.")


def test_a_pause_names_what_youtube_will_still_publish(desk, show, server, tmp_path):
    desk.set(quota__uploads_per_day=1)
    schedule = {"start": "2099-01-05 18:00", "every_hours": 24}
    desk.start(
        make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4"], youtube=YOUTUBE, schedule=schedule), clips=2
    )
    desk.until_all(Status.COMPLETED)
    hands = Hands(desk, show(desk))
    hands.click("Edit")
    hands.read("Choose what to change.")
    hands.click("New title")
    assert hands.field("New title", QPlainTextEdit).toPlainText() == "Fan 1"
    hands.click("Go back")

    hands.click("Pause all")
    hands.read("Fan 1 · 1.mp4")
    hands.click("Unschedule and keep private")
    hands.click("Make the changes")
    hands.read("1 clip changed.")
    assert "publishAt" not in server.videos[0].resource["status"]
    hands.click("Undo")
    desk.until(lambda: desk.tasks[0].metadata.publish_at)
    hands.click("Close")

    hands.click("Cancel all")
    hands.click("Yes, cancel")
    hands.click("Let them go public")
    hands.click("Stop scheduled clips…")
    hands.click("Delete from YouTube")
    assert len(server.videos) == 1
    desk.confirm()
    hands.read("1 clip deleted.")
    assert server.videos == []
