"""The base of every ViewModel under `screens/`."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal, SignalInstance
from shiboken6 import isValid

from clipferry.domain.topics import Topic
from clipferry.gui.common.display_values import Option
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.session import Refresher, Session

T = TypeVar("T")


class ScreenViewModel(QObject):
    """The state of a screen, or of a part of one. It lives as long as its session.

    To read only while on screen, override `refresh`, and say with `refresh_on` what outdates the answer.
    """

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.is_on_screen = False

    def refresh(self) -> None:
        """Reads again what the screen shows."""

    def set_on_screen(self, is_on_screen: bool) -> None:
        """Called by `ScreenView` as it is shown and hidden."""
        self.is_on_screen = is_on_screen
        self.refresh_if_on_screen()

    def refresh_if_on_screen(self) -> None:
        if self.is_on_screen:
            self.refresh()

    def refresh_on(self, *causes: Topic | SignalInstance, delay_ms: int = 0) -> None:
        """Refreshes while on screen, when data of these topics changes and at these signals.

        Causes within `delay_ms` lead to one refresh.
        """
        timer = QTimer(self, singleShot=True, interval=delay_ms)
        timer.timeout.connect(self.refresh_if_on_screen)

        def start() -> None:
            if self.is_on_screen and not timer.isActive():
                timer.start()

        for cause in causes:
            signal = self._session.changes_to(cause) if isinstance(cause, Topic) else cause
            signal.connect(start)

    @property
    def channel_filters(self) -> list[Option]:
        """The choices of a filter by channel. The value `None` means all of them."""
        _ = self._session.words
        return [Option(None, _("All channels")), *(Option(c.id, c.title) for c in self._session.channels)]

    @property
    def has_several_channels(self) -> bool:
        return len(self._session.channels) > 1

    def go_to_upload(self) -> None:
        self._session.screen_wanted.emit(Screen.UPLOAD)


class ReadingViewModel(ScreenViewModel, Generic[T]):
    """Shows one answer, `known`, which each `refresh` reads again off the GUI thread."""

    def __init__(self, session: Session, prepare: Callable[[], Callable[[], T]]) -> None:
        """`prepare` is as for a `Refresher`."""
        super().__init__(session)
        self._reader = Refresher(session, prepare, self._show)
        self.known: T | None = None

    def refresh(self) -> None:
        self._reader.request()

    def _show(self, known: T) -> None:
        self.known = known
        self.changed.emit()


class DialogViewModel(ScreenViewModel):
    """A ViewModel that ends with its dialog, perhaps before an answer that it asked for arrives."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setParent(None)

    def announce(self, signal: SignalInstance, *values: object) -> None:
        """Emits the signal, unless the dialog is gone."""
        if isValid(self):
            signal.emit(*values)


class PagedViewModel(DialogViewModel, Generic[T]):
    """A dialog's list, of which `show_more` uncovers another page."""

    def __init__(self, session: Session, page_size: int) -> None:
        super().__init__(session)
        self._items: list[T] = []
        self._page_size = self._most_shown = page_size

    @property
    def has_more(self) -> bool:
        return len(self._items) > self._most_shown

    def show_more(self) -> None:
        self._most_shown += self._page_size
        self.announce(self.changed)
