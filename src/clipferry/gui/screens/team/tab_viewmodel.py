from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from clipferry.gui.common.display_values import Action, Note
from clipferry.gui.common.session import Refresher, Session

T = TypeVar("T")
Done = Callable[[], object]
Failed = Callable[[Note], object]


class ListLine(NamedTuple):
    """A member or a drive, in a list."""

    icon: str
    title: str
    detail: str
    remark: str
    actions: tuple[Action, ...]


class TeamTabViewModel(QObject, Generic[T]):
    """A part of the Team screen. It follows the team's database while it is in sight."""

    changed = Signal()

    def __init__(self, session: Session, prepare: Callable[[], Callable[[], T]]) -> None:
        super().__init__(session)
        self._session = session
        self._reader = Refresher(session, prepare, self._show)
        self._is_on_screen = False
        self.known: T | None = None
        session.queue_changed.connect(self.refresh)
        session.channels_changed.connect(self.changed)
        session.team_changed.connect(self.changed)

    def watch(self, is_on_screen: bool) -> None:
        self._is_on_screen = is_on_screen
        self.refresh()

    def refresh(self) -> None:
        if self._is_on_screen:
            self._reader.request()

    def _show(self, known: T) -> None:
        self.known = known
        self.changed.emit()
