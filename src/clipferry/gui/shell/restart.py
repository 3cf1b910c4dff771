"""How the window comes back: after a crash, and as a newer version."""

import signal
import socket
from contextlib import ExitStack

from loguru import logger
from PySide6.QtCore import QEvent, QObject, QSocketNotifier

from clipferry import __version__
from clipferry.desktop.watchdog_client import WatchdogClient, reopen_updated
from clipferry.features.updates.problems import RESTARTED
from clipferry.gui.common.display_values import Note, Tone
from clipferry.gui.screens.updates.updates_view import ask_consent
from clipferry.gui.screens.updates.updates_viewmodel import UpdatesViewModel
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
from clipferry.gui.shell.window_lifecycle import WindowLifecycle

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_SHOWN_OR_HIDDEN = (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.WindowStateChange)


class Restarter(QObject):
    def __init__(
        self,
        shell: ShellViewModel,
        window: MainWindow,
        lifecycle: WindowLifecycle,
        after: str,
        at_end: ExitStack,
    ) -> None:
        """`after` is why Clipferry started by itself. `at_end` unwinds once the data folder is closed."""
        super().__init__(window)
        self._shell, self._window, self._lifecycle, self._at_end = shell, window, lifecycle, at_end
        self._has_asked = False
        self._leave_on_signals()
        self._watchdog = WatchdogClient(is_watched=after == "crash")
        lifecycle.finished.connect(self._part)
        window.installEventFilter(self)
        shell.moved.connect(self._follow_session)
        self._follow_session()
        if after == "crash":
            logger.warning("window.restarted")
            shell.session.tell(RESTARTED())
        elif after == "update":
            _ = shell.words
            shell.tell(Note(_("Clipferry is updated to version {number}.", number=__version__), Tone.GOOD))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _SHOWN_OR_HIDDEN:
            self._follow_window()
        return False

    @property
    def _is_hidden(self) -> bool:
        return self._window.isHidden() or self._window.isMinimized()

    def _follow_session(self) -> None:
        self._updates = self._shell.session.shared(UpdatesViewModel)
        self._updates.installed.connect(self._restart)
        self._updates.start()
        self._follow_window()

    def _follow_window(self) -> None:
        shell, window = self._shell, self._window
        self._watchdog.report(shell.session.app.home, hidden=self._is_hidden)
        if self._updates.needs_consent and not (self._has_asked or self._is_hidden or shell.welcome.is_open):
            self._has_asked = True
            ask_consent(window, window.look, self._updates)

    def _restart(self) -> None:
        self._at_end.callback(reopen_updated, self._shell.session.app.home, hidden=self._is_hidden)
        self._lifecycle.leave()

    def _part(self) -> None:
        self._window.removeEventFilter(self)
        self._watchdog.say_goodbye()

    def _leave_on_signals(self) -> None:
        """Python runs a handler only when it is woken, which Qt's loop does for a socket."""
        heard, ring = map(self._at_end.enter_context, socket.socketpair())
        ring.setblocking(False)
        self._at_end.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(ring.fileno()))
        notifier = QSocketNotifier(heard.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(lambda: heard.recv(64))
        self._lifecycle.finished.connect(lambda: notifier.setEnabled(False))
        for stop in _STOPS:
            # Under nohup a hang-up stays ignored.
            if signal.getsignal(stop) is not signal.SIG_IGN:
                self._at_end.callback(signal.signal, stop, signal.signal(stop, self._stop))

    def _stop(self, stop: int, _frame: object) -> None:
        # A second one ends it at once.
        signal.signal(stop, signal.SIG_DFL)
        self._lifecycle.leave()
