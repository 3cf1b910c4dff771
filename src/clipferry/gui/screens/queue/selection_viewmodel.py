"""The clips that are picked to be acted on together. A pick outlives a change of tab or search."""

from collections.abc import Callable, Iterable
from functools import partial

from clipferry.domain.queue.listing import Listing
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session


class SelectionViewModel(ScreenViewModel):
    def __init__(self, session: Session, shown: Callable[[], Listing]) -> None:
        super().__init__(session)
        self._shown = shown
        self._anchor = 0
        self.is_on = False
        self.ids: dict[str, None] = {}
        """In the order in which they were picked. Always the same object, since buttons hold it."""

    def begin(self, *task_ids: str) -> None:
        self.is_on = True
        self._add(task_ids)

    def end(self) -> None:
        self.is_on = False
        self.ids.clear()
        self.changed.emit()

    def anchor_at(self, position: int) -> None:
        self._anchor = position

    def toggle(self, position: int, task_id: str) -> None:
        self._anchor = position
        if task_id in self.ids:
            del self.ids[task_id]
        else:
            self.ids[task_id] = None
        self.changed.emit()

    def extend_to(self, position: int) -> None:
        first, last = sorted((self._anchor, position))
        self._add_listed(first, last - first + 1)

    def take_all(self) -> None:
        self.begin()
        self._add_listed(0, None)

    def _add_listed(self, offset: int, limit: int | None) -> None:
        read = partial(self._session.app.queries.listed_ids, self._shown(), offset, limit)
        self._session.compute(read, self._add)

    def _add(self, task_ids: Iterable[str]) -> None:
        if self.is_on:
            self.ids |= dict.fromkeys(task_ids)
            self.changed.emit()
