from collections.abc import Callable
from typing import NamedTuple, TypeVar

from clipferry.domain.topics import Topic
from clipferry.gui.common.display_values import Action, Note
from clipferry.gui.common.screen_viewmodel import ReadingViewModel
from clipferry.gui.common.session import Session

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


class TeamTabViewModel(ReadingViewModel[T]):
    """A part of the Team screen. It follows the team's database while it is in sight."""

    def __init__(self, session: Session, prepare: Callable[[], Callable[[], T]]) -> None:
        super().__init__(session, prepare)
        self.refresh_on(Topic.TEAM)
        session.channels_changed.connect(self.changed)
        session.team_changed.connect(self.changed)
