"""A stack of pages, each of which is built when it is first shown."""

from collections.abc import Callable
from typing import TypeVar, cast

from PySide6.QtWidgets import QStackedWidget, QWidget

W = TypeVar("W", bound=QWidget)


class LazyStack(QStackedWidget):
    """Qt lays out every page of a stack, so a hidden one costs a screen's opening as much as the shown."""

    def __init__(self, first: QWidget | None = None) -> None:
        super().__init__()
        self._pages: dict[object, QWidget] = {}
        if first:
            self.addWidget(first)

    def show_page(self, name: str, build: Callable[[], W]) -> W:
        if name not in self._pages:
            self._pages[name] = build()
            self.addWidget(self._pages[name])
        self.setCurrentWidget(self._pages[name])
        return cast(W, self._pages[name])
