"""Has the window's background threads pause while it draws, since they all share the GIL."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_TIME_SLICE_SECONDS = 0.003


class _TimeSlices:
    def __init__(self, wait_for_gui: Callable[[], object]) -> None:
        self._wait_for_gui = wait_for_gui
        self._slice_ends_at = self.check_at = 0.0

    def pause_if_spent(self) -> None:
        # In the thread's CPU time, so that a busy computer or a slow disk does not shorten a slice.
        if (left := self._slice_ends_at - time.thread_time()) <= 0:
            self._wait_for_gui()
            self._slice_ends_at, left = time.thread_time() + _TIME_SLICE_SECONDS, _TIME_SLICE_SECONDS
        self.check_at = time.perf_counter() + left


_slices: ContextVar[_TimeSlices | None] = ContextVar("time_slices", default=None)


def run_thread_in_slices(wait_for_gui: Callable[[], object]) -> None:
    """From now on, `yield_to_gui` on this thread calls `wait_for_gui` every few milliseconds."""
    _slices.set(_TimeSlices(wait_for_gui))


def runs_in_slices() -> bool:
    return _slices.get() is not None


def yield_to_gui() -> None:
    """For a long loop to call often. It does nothing on a thread that is not one of the window's."""
    if (slices := _slices.get()) and time.perf_counter() >= slices.check_at:
        slices.pause_if_spent()


def yielding(items: Iterable[T]) -> Iterator[T]:
    """The items, with a `yield_to_gui` before each."""
    for item in items:
        yield_to_gui()
        yield item
