"""Keeps the garbage collector off the libraries, which are loaded once and stay to the end."""

import gc

_USUAL = gc.get_threshold()
_OBJECTS_IN_A_START = 1_000_000


def begin_loading() -> None:
    """No search for garbage is made for a long while."""
    gc.set_threshold(_OBJECTS_IN_A_START)


def end_loading() -> None:
    """Searches go on as usual, and pass over all that exists by now."""
    if gc.get_threshold() != _USUAL:
        gc.freeze()
        gc.set_threshold(*_USUAL)
