"""All tuning of the interpreter. docs/performance.md gives what each piece saves."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_LOADING_GC_THRESHOLD = 1_000_000
_GC_THRESHOLDS = (5000, 2, 1000)
"""A collection stops every thread, so young ones are kept small and a full one is rare."""
_GUI_SWITCH_SECONDS = 0.0002
"""Each of Qt's calls into Python waits this long for a busy thread. The default is 5 ms."""
_M_ARENA_MAX, _ARENAS = -8, 2


@contextmanager
def tuned_runtime() -> Iterator[None]:
    """For the whole life of the process. Garbage collection is put off until `end_loading`."""
    gc.set_threshold(_LOADING_GC_THRESHOLD)
    limit_malloc_arenas()
    try:
        yield
    finally:
        # The system frees memory faster than the interpreter's last collections would.
        gc.freeze()


def end_loading(*, has_window: bool = False) -> None:
    """Collects garbage again, passing over what is loaded by now. Does nothing outside `tuned_runtime`."""
    if gc.get_threshold()[0] != _LOADING_GC_THRESHOLD:
        return
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    if has_window:
        sys.setswitchinterval(_GUI_SWITCH_SECONDS)


def limit_malloc_arenas() -> None:
    """glibc gives each thread a heap of its own, where what it frees is of no use to the others."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_ARENA_MAX, _ARENAS)
