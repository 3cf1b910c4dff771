"""The order in which an import's clips take their publish times."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """In the order of each group's first item."""
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def round_robin(groups: Iterable[Iterable[T]], uses_turn: Callable[[T], bool] = bool) -> Iterator[T]:
    """One from each group in turn. A group goes on until it has given an item that uses its turn."""
    waiting = deque(map(iter, groups))
    while waiting:
        group = waiting.popleft()
        for item in group:
            yield item
            if uses_turn(item):
                waiting.append(group)
                break


def moved(items: Sequence[T], rows: Iterable[int], before: int) -> list[T]:
    """With those rows put in front of the row `before`, which may be one past the last."""
    rows = set(rows)
    ahead = [item for row, item in enumerate(items[:before]) if row not in rows]
    behind = [item for row, item in enumerate(items[before:], before) if row not in rows]
    return [*ahead, *(items[row] for row in sorted(rows)), *behind]
