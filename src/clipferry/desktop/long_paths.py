"""Lifts Windows's limit of 260 characters in a path, for this process alone."""

import ctypes
import sys

_FLAGS_OFFSET, _IS_LONG_PATH_AWARE = 3, 0x80


def allow_long_paths() -> None:
    """Sets the flag that Windows sets at start-up where an administrator has turned long paths on.

    A seller may be no administrator. The flag is not documented, but Go sets it in every program it builds.
    """
    if sys.platform == "win32":
        find_environment_block = ctypes.WinDLL("ntdll").RtlGetCurrentPeb
        find_environment_block.restype = ctypes.c_void_p
        ctypes.c_ubyte.from_address(find_environment_block() + _FLAGS_OFFSET).value |= _IS_LONG_PATH_AWARE
