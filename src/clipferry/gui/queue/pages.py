"""The few pages of the queue that are on screen."""

from collections import OrderedDict
from collections.abc import Callable, Sequence

from clipferry.domain.tasks import TaskView

_PAGE = 25
_KEPT = 8


class Pages:
    def __init__(self, read: Callable[[int, int], Sequence[TaskView]]) -> None:
        """`read` takes an offset and a limit."""
        self._read = read
        self._pages: OrderedDict[int, Sequence[TaskView]] = OrderedDict()

    def at(self, position: int) -> TaskView | None:
        number, place = divmod(position, _PAGE)
        if number not in self._pages:
            self._pages[number] = self._read(number * _PAGE, _PAGE)
            if len(self._pages) > _KEPT:
                self._pages.popitem(last=False)
        page = self._pages[number]
        return page[place] if place < len(page) else None

    def forget(self) -> None:
        self._pages.clear()
