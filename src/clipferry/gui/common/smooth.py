"""Sets Python up so that work on other threads does not make the window stutter."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SWITCH_SECONDS = 0.0002
"""Each of Qt's hundred calls into Python for one frame waits this long for a busy thread. Usually 5 ms."""
_THRESHOLDS = (5000, 2, 1000)
"""A collection stops every thread. So the young ones are kept small, and a full one is rare."""


@contextmanager
def smoothly() -> Iterator[None]:
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_SWITCH_SECONDS)
    # What is loaded by now stays for good. Frozen first, or the lower threshold sets off a search of it all.
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    try:
        yield
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)
