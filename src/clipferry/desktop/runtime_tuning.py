"""Tunes the program's memory. The libraries are loaded once and stay, so the collector is kept off them."""

import ctypes
import gc
import sys

_OBJECTS_IN_A_START = 1_000_000
_OBJECTS_AT_WORK = 20_000
"""At Python's own 700, a tenth of a large import's time goes to searches that find nothing."""
_M_ARENA_MAX, _ARENAS = -8, 2


def begin_loading() -> None:
    """No search for garbage is made for a long while."""
    gc.set_threshold(_OBJECTS_IN_A_START)


def end_loading() -> None:
    """Searches go on, and pass over all that exists by now."""
    if gc.get_threshold()[0] == _OBJECTS_IN_A_START:
        gc.freeze()
        gc.set_threshold(_OBJECTS_AT_WORK)


def share_among_threads() -> None:
    """glibc gives each thread a heap of its own, where what it frees is of no use to the others."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_ARENA_MAX, _ARENAS)
