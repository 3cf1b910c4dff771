"""Windows refuses to replace a file that is being read, and to read one that is being replaced."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

PAUSES_S = (0.01, 0.02, 0.05, 0.1, 0.2, 0.6) if sys.platform == "win32" else ()
"""Enough for another thread, a virus scanner or the search index to let go."""


def retry_on_file_lock(action: Callable[[], T]) -> T:
    for pause in PAUSES_S:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()
