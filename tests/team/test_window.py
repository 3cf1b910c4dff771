"""A team as its members see it: real windows, each on its own data folder, on one real server."""

import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLabel, QWidget

from clipferry.domain.editing.change import Change
from clipferry.domain.queue.tasks import Status
from clipferry.features.editing.commands import EditClips
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.theme import SMALLEST_WINDOW
from clipferry.gui.shell.queue_status import QueueStatus
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
from clipferry.practice.identity import CHANNELS
from clipferry.store.postgres.database import PostgresDatabase
from tests.gui.access import clipped, unnamed
from tests.gui.desk import Desk, button, dialog
from tests.gui.test_access import Inspector
from tests.support.videos import make_product
from tests.support.world import CHANNEL, OTHER_CHANNEL
from tests.team.agency import Agency

ANSWERS = {"defaults__privacy": "public", "defaults__made_for_kids": False}


class Seat(Desk):
    """Buttons and fields are found by their English names, in either language."""

    def __init__(self, qtbot, world):
        world.close_app()
        super().__init__(qtbot, ShellViewModel(world.home), world.server)
        self.window = MainWindow(self.shell, lambda url: None)
        self.window.resize(1280, 720)
        self.window.show()
        self.crashes = []
        self.shell.crashed.connect(self.crashes.append)

    @property
    def top(self):
        return dialog(self.window) or self.window

    def offers(self, name, **values):
        found = button(self.top, self.words(name, **values))
        return found if found and found.isEnabled() else None

    def press(self, name, **values):
        self.until(lambda: self.offers(name, **values))
        self.offers(name, **values).click()

    def field(self, name):
        controls = (each for each in self.top.findChildren(QWidget) if each.isVisible())
        return next(each for each in controls if each.accessibleName() == self.words(name))

    def choose(self, name, label):
        box = self.field(name)
        box.setCurrentText(label)
        box.activated.emit(box.currentIndex())

    def sees(self, text):
        return any(text in each.text() for each in self.top.findChildren(QLabel) if each.isVisible())

    def until_sees(self, text):
        self.until(lambda: self.sees(text))

    def open_tab(self, name):
        self.until(lambda: self.session.team.standing)
        self.shell.show(Screen.TEAM)
        self.press(name)

    def check_dialog(self):
        QCoreApplication.processEvents()
        assert (unnamed(dialog(self.window)), clipped(dialog(self.window))) == ([], [])


@pytest.fixture
def seat(qtbot, monkeypatch):
    seats, on_gui_thread, begin = [], [], PostgresDatabase._transaction

    def watched(database, opening):
        is_a_windows = any(database is each.session.app.services.context.database for each in seats)
        if is_a_windows and threading.current_thread() is threading.main_thread():
            on_gui_thread.append(opening)
        return begin(database, opening)

    def sit_down(world):
        seats.append(Seat(qtbot, world))
        return seats[-1]

    monkeypatch.setattr(PostgresDatabase, "_transaction", watched)
    yield sit_down
    for each in seats:
        each.window.close()
        each.shell.close()
        each.window.deleteLater()
        each.shell.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert (on_gui_thread, [crash for each in seats for crash in each.crashes]) == ([], [])


@pytest.fixture
def agency(tmp_path, empty_url):
    agency = Agency(tmp_path, empty_url)
    yield agency
    agency.close()


def labels(actions):
    return [action.label for action in actions]


def test_a_seller_makes_a_team_and_a_colleague_joins_and_is_removed(machine, seat, empty_url, tmp_path):
    seller = machine("seller")
    seller.connect(CHANNEL)
    colleague, owner = seat(machine("colleague", beside=seller)), seat(seller)
    owner.set(**ANSWERS)
    owner.finish(make_product(tmp_path / "fan"))
    assert not owner.offers("Team")
    assert Status.AWAITING_APPROVAL not in dict(owner.queue.filters.statuses)

    owner.press("Settings")
    owner.press("Create a team…")
    owner.field("The server's address").setText("my server")
    owner.field("Your name").setText("นิด")
    owner.press("Create the team")
    owner.until_sees("not the address of a PostgreSQL database")
    owner.check_dialog()
    owner.field("The server's address").setText(empty_url)
    owner.press("Create the team")
    owner.until(lambda: owner.session.team and owner.screen is Screen.QUEUE and not owner.queue.is_empty)
    owner.until_sees("Your team is ready.")

    owner.open_tab("Members")
    owner.press("Invite…")
    owner.field("Name").setText("<b>Ploy")
    assert not owner.offers("Make a join code")
    owner.top.findChildren(QCheckBox)[1].click()
    owner.check_dialog()
    owner.press("Make a join code")
    owner.press("Copy the code")
    owner.check_dialog()
    code = QGuiApplication.clipboard().text()
    owner.press("Close")
    owner.until_sees("Invited, and has not joined yet")

    colleague.press("Settings")
    colleague.press("Join a team…")
    colleague.field("Join code").setPlainText(code[:30])
    colleague.press("Join")
    colleague.until_sees("not a whole join code")
    colleague.check_dialog()
    colleague.field("Join code").setPlainText(f" {code[:30]}\n{code[30:]}\n")
    colleague.press("Join")
    colleague.until(lambda: colleague.session.team and colleague.screen is Screen.QUEUE)
    assert {Screen.CHANNELS, Screen.EARNINGS}.isdisjoint(colleague.screens)
    owner.until(lambda: not owner.sees("has not joined yet"))

    owner.press("Change role…")
    owner.choose("Role", "Viewer")
    owner.check_dialog()
    owner.press("Save")
    colleague.until(lambda: colleague.screen is Screen.REPORTS)
    assert colleague.screens == [Screen.REPORTS, Screen.TEAM, Screen.SETTINGS, Screen.HELP]
    colleague.shell.drop([tmp_path / "fan"])
    assert colleague.screen is Screen.REPORTS
    assert [each.value for each in colleague.settings.sections] == ["general", "desktop", "updates"]
    colleague.open_tab("Team report")
    colleague.until(lambda: colleague.team.results.clients.lines)
    assert [cell.text for cell in colleague.team.results.clients.lines[0]] == [CHANNELS[0].title, "1"]

    owner.press("Remove")
    owner.press("Yes, remove")
    colleague.until_sees("This computer is no longer in the team.")
    colleague.press("Leave the team…")
    colleague.press("Yes, leave")
    colleague.until(lambda: not colleague.session.team)
    assert Screen.TEAM not in colleague.screens


def test_an_editors_clips_are_sent_back_assigned_and_approved(agency, seat, tmp_path):
    editor, owner = seat(agency.hire("ploy", "editor", CHANNEL)), seat(agency.owner)
    editor.until(lambda: editor.session.channels)
    for each in (editor, owner):
        each.open_tab("Shared drives")
        each.press("Add a drive…")
        each.field("Name").setText("NAS")
        each.field("Its folder on this computer").setText(str(tmp_path))
        each.check_dialog()
        each.press("Save")
        each.until(lambda each=each: not dialog(each.window) and each.sees(str(tmp_path)))

    editor.set(**ANSWERS, thumbnail__auto=True, thumbnail__style="banner")
    editor.press("Upload")
    schedule = {"start": "2099-01-05 18:00"}
    editor.add(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4", "3.mp4"], schedule=schedule), clips=3)
    assert not editor.offers("Used another tool?")
    editor.until(lambda: editor.upload.pane.cover.picture)
    thumbnail = editor.upload.pane.cover.picture
    editor.press("Send for approval")
    editor.until_all(Status.AWAITING_APPROVAL, 3)
    assert not editor.needs_person
    assert editor.queue.headline.text.startswith("Awaiting approval")
    assert (editor.queue.actions, labels(editor.queue.details().actions)) == (
        (),
        ["Edit", "Change product", "Cancel", "Delete"],
    )
    tray = []
    editor.session.compute(lambda: QueueStatus.of(editor.session.app), tray.append)
    editor.until(lambda: tray)
    assert tray[0].in_words(editor.words) == "Awaiting approval: 3"
    editor.press("Dashboard")
    editor.until(lambda: editor.dashboard.today.values)
    assert editor.dashboard.today.values.commission is None
    assert not any(map(editor.offers, ("See earnings", "Go to Approvals")))
    editor.press("Upload status")
    editor.until(lambda: editor.dashboard.board)
    assert editor.dashboard.board.counts[-1][1:3] == ("Awaiting approval", "3")
    editor.press("Templates")
    assert not editor.offers("New template")
    editor.press("Products")
    assert "studio" not in dict(editor.products.tabs)
    editor.settings.show_tab("clips")
    assert {"auto_tags", "defaults.video_template"}.isdisjoint(field.key for field in editor.settings.fields)
    editor.shell.show(Screen.QUEUE)

    owner.press("Dashboard")
    owner.until(lambda: owner.offers("Go to Approvals") and owner.offers("See earnings"))
    owner.press("Queue ({count})", count=3)
    owner.press("Go to Approvals")
    approvals = owner.team.approvals
    owner.until(lambda: owner.offers("Team ({count})", count=3) and approvals.picture)
    assert approvals.picture == thumbnail
    owner.press("Play the clip")
    owner.until(lambda: dialog(owner.window))
    assert dialog(owner.window).player.source() == QUrl.fromLocalFile(tmp_path / "fan" / "1.mp4")
    dialog(owner.window).reject()
    owner.choose("Assign to", "ploy")
    owner.press("Send back…")
    assert not owner.offers("Send back")
    owner.field("What should change?").setPlainText("ราคาผิด")
    owner.check_dialog()
    owner.press("Send back")
    editor.until(
        lambda: (
            (row := editor.queue.rows.at(0)) and "Sent back: ราคาผิด" in row.spoken and "ploy" in row.spoken
        )
    )
    owner.until(lambda: owner.offers("Team ({count})", count=2))
    assert editor.queue.needing_person == 1

    owner.set(language="th")
    inspector = Inspector(owner, owner.window)
    for tab in owner.team.tabs:
        owner.team.show_tab(tab.value)
        owner.until(lambda tab=tab: getattr(getattr(owner.team, tab.value), "known", True) is not None)
        inspector.inspect(tab.value, [SMALLEST_WINDOW])
    for screen in (Screen.CALENDAR, Screen.DASHBOARD, Screen.QUEUE):
        owner.shell.show(screen)
        inspector.inspect(screen, [SMALLEST_WINDOW])
    assert not inspector.faults
    owner.set(language="en")

    owner.open_tab("Approvals")
    owner.press("Select several")
    clips = owner.field("Waiting for approval")
    owner.qtbot.mouseClick(
        clips.viewport(), Qt.MouseButton.LeftButton, pos=clips.visualRect(clips.model().index(1)).center()
    )
    assert approvals.heading == "2 clips selected"
    owner.press("Approve")
    owner.until_sees("Approve 2 clips?")
    owner.press("Approve")
    editor.until_all(Status.COMPLETED, 2)
    editor.press("Ask again")
    owner.until(lambda: approvals.rows.rowCount() == 1)

    seen = approvals.heading
    editor.session.send(EditClips(task_ids=tuple(approvals._marks), change=Change(title="พัดลมราคาใหม่")))
    owner.until(lambda: approvals.heading != seen)
    moved = (tmp_path / "fan" / "1.mp4").rename(tmp_path / "away.mp4")
    owner.press("Play the clip")
    owner.until_sees("This computer cannot find “1.mp4”.")
    moved.rename(tmp_path / "fan" / "1.mp4")
    owner.press("Approve")
    owner.until_sees("has changed since you looked at it")
    owner.press("Approve")
    editor.until_all(Status.COMPLETED, 3)

    owner.press("Audit trail")
    owner.until(lambda: any("ราคาผิด" in line[-1].text for line in owner.team.audit.sheet.lines))
    owner.press("Team report")
    owner.until(lambda: any(person.uploaded == 3 for person in owner.team.results.known.people))
    owner.press("Save CSV")
    owner.window.findChild(QFileDialog).fileSelected.emit(str(file := tmp_path / "team.csv"))
    owner.until(file.exists)
    assert {"ploy,3,1,0,0,3", "owner,0,0,3,1,0"} <= set(file.read_text("utf-8-sig").splitlines())


def test_the_window_outlasts_the_server_and_can_leave_without_it(agency, seat, postgres):
    manager = agency.hire("may", "manager", OTHER_CHANNEL)
    owner = seat(agency.owner)
    owner.until(lambda: owner.screen is Screen.QUEUE)
    postgres.kill()
    owner.until_sees("does not answer")
    assert (owner.screen, owner.message) == (Screen.QUEUE, None)

    late = seat(manager)
    late.until_sees("does not answer")
    late.press("ภาษาไทย")
    late.until_sees("ทีมของคุณ")
    late.press("Leave the team…")
    late.press("Yes, leave")
    late.press("Leave anyway")
    late.until_sees("คุณออกจากทีมแล้ว")

    postgres.start()
    owner.until(lambda: not owner.sees("does not answer"))
    owner.open_tab("Members")
    owner.until_sees("may")


def test_the_teams_limits_are_offered_to_those_who_manage_every_channel(agency, seat):
    key, manager = "quota.uploads_per_day", agency.hire("Lek", "manager")
    viewer = agency.hire("client", "viewer")
    agency.owner.set({key: 70})
    owner, of_one = seat(agency.owner), seat(manager)
    for each in (owner, of_one):
        each.until(lambda each=each: each.session.team.standing)
        each.shell.show(Screen.SETTINGS)
        each.settings.show_tab("connection")
    owner.until_sees("It holds for every computer in the team.")
    owner.until(lambda: owner.field("Daily quota: uploads").value() == 70)
    assert key not in [field.key for field in of_one.settings.fields]

    owner.settings.set(key, 80)
    owner.until(lambda: owner.settings.values[key] == 80)
    assert viewer.app.queries.quota().uploads_limit == 80
