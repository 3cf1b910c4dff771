from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from clipferry.features.queueing.commands import Pause, Resume
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.channels.sign_in_ends_viewmodel import SignInEndsViewModel
from clipferry.gui.screens.queue.batched_command_sender import BatchedCommandSender
from clipferry.gui.shell.queue_status import Alert, Notifier, QueueStatus

_AT_MOST_EVERY_MS = 500


class TrayViewModel(QObject):
    """Follows the queue for the tray, whether or not the window is shown."""

    changed = Signal()
    alerted = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._notifier = Notifier()
        self.standing = QueueStatus()
        # A fault in reading is the Queue screen's to tell.
        self._reader = Refresher(
            session, lambda: partial(QueueStatus.of, session.app), self._show, lambda _: None
        )
        self._soon = QTimer(self, singleShot=True, interval=_AT_MOST_EVERY_MS)
        self._soon.timeout.connect(self._reader.request)
        session.queue_changed.connect(self._look_soon)
        session.status_changed.connect(self._look_soon)
        self._reader.request()
        self._sign_in_ends = session.shared(SignInEndsViewModel)
        self._sign_in_ends.changed.connect(self._warn_of_sign_in)
        self._warned_of: str | None = None

    def pause_all(self) -> None:
        self._session.shared(BatchedCommandSender).send(Pause(scope="all"))

    def resume_all(self) -> None:
        self._session.shared(BatchedCommandSender).send(Resume(scope="all"))

    def _look_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _warn_of_sign_in(self) -> None:
        _, warning = self._session.words, self._sign_in_ends.warning
        # Google's answers put the same end a second apart, so the time is left out.
        subject = f"{warning.code} {warning.values['channel']}" if warning else None
        if warning and subject != self._warned_of and self._session.settings.desktop.notifications:
            self.alerted.emit(Alert(_("Clipferry needs you"), _.problem(warning), is_trouble=True))
        self._warned_of = subject

    def _show(self, standing: QueueStatus) -> None:
        if standing != self.standing:
            self.standing = standing
            self.changed.emit()
        alert = self._notifier.hear(standing, self._session.words)
        if alert and self._session.may_edit() and self._session.settings.desktop.notifications:
            self.alerted.emit(alert)
