"""Keeps the garbage collector off the libraries, which are loaded once and stay to the end."""

import gc

_OBJECTS_IN_A_START = 1_000_000
_OBJECTS_AT_WORK = 20_000
"""At Python's own 700, a tenth of a large import's time goes to searches that find nothing."""


def begin_loading() -> None:
    """No search for garbage is made for a long while."""
    gc.set_threshold(_OBJECTS_IN_A_START)


def end_loading() -> None:
    """Searches go on, and pass over all that exists by now."""
    if gc.get_threshold()[0] == _OBJECTS_IN_A_START:
        gc.freeze()
        gc.set_threshold(_OBJECTS_AT_WORK)
