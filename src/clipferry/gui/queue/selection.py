"""The clips that are picked to be edited together. A pick outlives a change of tab or search."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal

from clipferry.gui.queue.overview import Filter
from clipferry.gui.session import Session


class Selection(QObject):
    changed = Signal()

    def __init__(self, session: Session, shown: Callable[[], Filter]) -> None:
        super().__init__(session)
        self._session = session
        self._shown = shown
        self._anchor = 0
        self.is_on = False
        self.ids: set[str] = set()

    def begin(self, *task_ids: str) -> None:
        self.is_on = True
        self._add(task_ids)

    def end(self) -> None:
        self.is_on, self.ids = False, set()
        self.changed.emit()

    def anchor_at(self, position: int) -> None:
        self._anchor = position

    def toggle(self, position: int, task_id: str) -> None:
        self._anchor = position
        self.ids ^= {task_id}
        self.changed.emit()

    def extend_to(self, position: int) -> None:
        first, last = sorted((self._anchor, position))
        self._add_matching(slice(first, last + 1))

    def take_all(self) -> None:
        self._add_matching(slice(None))

    def _add_matching(self, part: slice) -> None:
        read = partial(self._session.app.queries.task_ids, **vars(self._shown()))
        self._session.compute(read, lambda ids: self._add(ids[part]))

    def _add(self, task_ids: Iterable[str]) -> None:
        if self.is_on:
            self.ids.update(task_ids)
            self.changed.emit()
