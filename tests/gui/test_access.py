"""Every screen and every page of the guide, for a screen reader, a keyboard and a small display."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QRadioButton, QScrollArea

from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.display_values import Note
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.theme import SMALLEST_WINDOW
from clipferry.gui.common.widgets.basics import Button
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.inputs import Tabs
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.welcome.welcome_viewmodel import PAGES
from clipferry.practice.faults import Refuse
from tests.gui.access import clipped, cramped, described, shows_focus, tab_stops, unnamed
from tests.gui.desk import button, dialog
from tests.support.orders import write_report
from tests.support.videos import make_product

SIZES = ((1280, 720), SMALLEST_WINDOW)
MOST_TABS = 80


class Inspector:
    def __init__(self, desk, window):
        self._desk, self._window = desk, window
        self._kinds = set()
        self.faults = set()
        activate(desk, window)

    def inspect(self, place, sizes=SIZES):
        for size in sizes:
            self._window.resize(*size)
            self._settle()
            self._note(f"{place} at {size}: clipped", self._clipped())
            self._note(f"{place} at {size}: cramped", cramped(self._window))
        self._note(f"{place}: unnamed", unnamed(self._window))
        new = [each for each in tab_stops(self._window) if self._is_a_new_kind(each)]
        self._note(f"{place}: hides its focus", [described(each) for each in new if not shows_focus(each)])

    def inspect_other_tabs(self, place):
        """In the smallest window only, to keep it quick."""
        tabs = [each for each in tab_stops(self._window) if isinstance(each.parent(), Tabs)]
        for tab in [each for each in tabs if not each.isChecked()]:
            tab.click()
            self.inspect(f"{place}, {tab.accessibleName()}", SIZES[-1:])

    def _clipped(self):
        """What has only just arrived may not be laid out yet, so it gets a second look."""
        if first := clipped(self._window):
            self._settle()
        return first and [each for each in clipped(self._window) if each in first]

    def _settle(self):
        """Lets what the screen reads on being shown arrive, and be laid out."""
        read = []
        self._desk.session.compute(lambda: None, read.append)
        self._desk.until(lambda: read)
        for _pass in range(4):
            QApplication.processEvents()

    def _is_a_new_kind(self, control):
        kind = type(control), control.parent().objectName(), *map(control.property, ("role", "checked"))
        is_new = kind not in self._kinds
        self._kinds.add(kind)
        return is_new

    def _note(self, fault, culprits):
        self.faults |= {f"{fault}: {culprit}" for culprit in culprits}


def activate(desk, window):
    window.activateWindow()
    desk.until(window.isActiveWindow)


@pytest.mark.parametrize("language", ["th", "en"])
def test_everything_is_named_shows_its_focus_and_fits(desk, show, tmp_path, language):
    desk.set(language=language, workers=1)
    desk.server.faults.add("videos.insert", Refuse(400, "invalidTitle"))
    desk.start(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4"]), clips=2)
    desk.until_all(Status.COMPLETED)
    desk.add(make_product(tmp_path / "lamp", schedule={"start": "2099-01-05 18:00"}), clips=1)
    desk.earnings.import_report(write_report(tmp_path / "orders.csv", {"baht": "1234567"}))
    desk.until(lambda: desk.earnings.breakdown)
    window = show(desk)
    inspector = Inspector(desk, window)

    for screen in desk.shell.screens:
        desk.shell.show(screen)
        # It takes as much room as the practice channel's band.
        desk.shell.tell(Note("A message"))
        if screen is Screen.REPORTS:
            desk.until(lambda: desk.reports.digest)
        inspector.inspect(screen.name)
        if language == "th":
            inspector.inspect_other_tabs(screen.name)
    desk.channels.open_guide()
    while desk.welcome.position:
        desk.welcome.go_back()
    for number in range(len(PAGES)):
        if number:
            desk.welcome.go_on()
        desk.until(lambda: not desk.channels.checkup.is_running)
        inspector.inspect(f"guide {number}")
    assert not inspector.faults, "\n".join(sorted(inspector.faults))


def test_a_dialog_too_tall_for_a_laptop_scrolls_above_its_buttons(newcomer, show):
    window = show(newcomer)
    tall, close = Dialog(window, "Tall"), Button(window.look, "Close", lambda: None)
    tall.present([Text(f"Line {number}") for number in range(40)], [close])
    tall.resize(tall.width(), SMALLEST_WINDOW[1])
    newcomer.until(lambda: tall.findChild(QScrollArea).verticalScrollBar().maximum())
    assert (tall.height(), clipped(tall)) == (SMALLEST_WINDOW[1], [])


def test_the_main_job_needs_no_mouse(newcomer, show, qtbot):
    desk = newcomer
    desk.set(pacing__enabled=False, thumbnail__auto=False)
    desk.welcome.open_on_first_run()
    window = show(desk)

    def key(pressed):
        qtbot.keyClick(QApplication.focusWidget() or QApplication.activeWindow(), pressed)

    def tab_to(wanted):
        for _press in range(MOST_TABS):
            if wanted.hasFocus():
                return
            key(Qt.Key.Key_Tab)
        pytest.fail(f"Tab never reaches {described(wanted)}")

    def press(top, name):
        desk.until(lambda: (found := button(top, name)) and found.isEnabled())
        activate(desk, top)
        tab_to(button(top, name))
        key(Qt.Key.Key_Return)

    for name in ("ภาษาไทย", "ลองกับช่องทดลอง"):
        press(window, name)
    _ = desk.words
    desk.until(lambda: desk.is_practice and desk.session.channels)
    press(window, _("Load sample products"))
    desk.until(lambda: desk.upload.can_start)
    clips = len(desk.upload.preview.clips)
    press(window, _("Start upload"))

    desk.until(lambda: dialog(window))
    asking = dialog(window)
    activate(desk, asking)
    assert (unnamed(asking), clipped(asking)) == ([], [])
    answers = asking.findChildren(QRadioButton)
    for answer in (answers[0], answers[3]):
        tab_to(answer)
        assert shows_focus(answer)
        key(Qt.Key.Key_Space)
    press(asking, _("Save and start"))

    desk.until_all(Status.COMPLETED, clips)
    assert desk.screen is Screen.QUEUE
    done = _.plural("{count} clip uploaded.", "{count} clips uploaded.", clips)
    desk.until(lambda: any(done in label.text() for label in window.findChildren(QLabel)))
