import ctypes
import sys

import pytest

IS_WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
NEEDS_CREATION_TIME = pytest.mark.skipif(IS_WINE, reason="Wine gives a file's mtime as its time of creation.")
