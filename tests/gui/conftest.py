import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtGui import QDesktopServices

from clipferry.data_dir import DataDir
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
from clipferry.practice.server import PracticeServer
from tests.gui.access import oversized, unnamed
from tests.gui.desk import Desk


@pytest.fixture(autouse=True)
def no_browser(monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: pytest.fail(f"A browser opened {url}"))


@pytest.fixture(autouse=True)
def dialogs_are_named_and_fit(monkeypatch):
    """Whichever test opens a dialog also checks that its controls have names, and that it fits a laptop."""
    present, found = Dialog.present, []

    def present_and_look(dialog, *arguments, **options):
        present(dialog, *arguments, **options)
        QTimer.singleShot(0, dialog, lambda: found.extend(unnamed(dialog) + oversized(dialog)))

    monkeypatch.setattr(Dialog, "present", present_and_look)
    yield
    assert not found, f"A dialog is too large, or has controls with no accessible name: {found}"


@pytest.fixture
def server(tmp_path, monkeypatch):
    with PracticeServer(tmp_path / "youtube") as server:
        monkeypatch.setenv("CLIPFERRY_API_URL", server.url)
        yield server


@pytest.fixture
def sit_down(qtbot, server, tmp_path, prepare_home):
    """Opens the same data folder each time that it is called."""
    shells = []

    def sit_down(*, practice=False, **options):
        shells.append(ShellViewModel(prepare_home(DataDir(tmp_path / "data", practice)), **options))
        return Desk(qtbot, shells[-1], server)

    yield sit_down
    for shell in shells:
        if not shell.session.is_closed:
            shell.close()
        shell.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def newcomer(sit_down):
    return sit_down()


@pytest.fixture
def connected(newcomer, tmp_path):
    """Has a channel, and has never pressed Start."""
    newcomer.channels.set_up_client(newcomer.client_file(tmp_path))
    newcomer.until(lambda: newcomer.channels.has_client)
    newcomer.sign_in()
    newcomer.set(pacing__enabled=False, thumbnail__auto=False, retry__base_seconds=0.01)
    newcomer.links.clear()
    return newcomer


@pytest.fixture
def desk(connected):
    connected.set(defaults__privacy="public", defaults__made_for_kids=False)
    return connected


@pytest.fixture
def show(qtbot):
    # qtbot holds a window weakly, and a worker's thread must not be the one to collect it.
    held = []

    def show(desk):
        held.append(window := MainWindow(desk.shell, lambda url: None))
        qtbot.addWidget(window)
        window.resize(1280, 720)
        window.show()
        return window

    yield show
    held.clear()
