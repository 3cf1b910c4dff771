"""The few pages of the queue that are on screen."""

from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence

from clipferry.domain.queue.tasks import TaskView

PAGE = 25
_KEPT = 2
"""No screen shows more than two pages at once."""

Page = Sequence[TaskView]


class PageCache:
    def __init__(self, want: Callable[[], object]) -> None:
        """`want` is called when a missing page is scrolled to. Its rows are blank until `replace`."""
        self._want = want
        self._pages: OrderedDict[int, Page] = OrderedDict()

    @property
    def numbers(self) -> list[int]:
        return list(self._pages) or [0]

    def at(self, position: int) -> TaskView | None:
        number, place = divmod(position, PAGE)
        if number not in self._pages:
            self._pages[number] = ()
            if len(self._pages) > _KEPT:
                self._pages.popitem(last=False)
            self._want()
        self._pages.move_to_end(number)
        page = self._pages[number]
        return page[place] if place < len(page) else None

    def holds(self, task_id: str) -> bool:
        return any(task.id == task_id for page in self._pages.values() for task in page)

    def replace(self, pages: Mapping[int, Page]) -> None:
        """A page that was wanted since these were read stays wanted."""
        self._pages = OrderedDict((number, pages.get(number, ())) for number in self.numbers)
