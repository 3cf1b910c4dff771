"""Opens a file as POSIX does on Windows too: it can be moved while it is open, and appending is atomic."""

import os
import sys
from io import BufferedReader
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _GENERIC_READ, _FILE_GENERIC_WRITE, _FILE_WRITE_DATA, _FILE_READ_ATTRIBUTES = (
        0x80000000,
        0x120116,
        2,
        0x80,
    )
    # A handle that may append but not write always lands at the end, whoever else writes.
    _APPEND_ONLY = _FILE_GENERIC_WRITE & ~_FILE_WRITE_DATA | _FILE_READ_ATTRIBUTES
    _SHARE_READ_WRITE_DELETE = 7
    _OPEN_EXISTING, _OPEN_ALWAYS = 3, 4

    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.restype = ctypes.c_ssize_t
    _create_file.argtypes = (
        *(wintypes.LPCWSTR, wintypes.DWORD, wintypes.DWORD, wintypes.LPVOID),
        *(wintypes.DWORD, wintypes.DWORD, wintypes.HANDLE),
    )

    def shared_opener(path: str | Path, flags: int) -> int:
        """An `opener` for `open`, to read or to append."""
        access, creation = (
            (_APPEND_ONLY, _OPEN_ALWAYS) if flags & os.O_APPEND else (_GENERIC_READ, _OPEN_EXISTING)
        )
        handle = _create_file(str(path), access, _SHARE_READ_WRITE_DELETE, None, creation, 0, None)
        if handle == -1:
            code = ctypes.get_last_error()
            raise OSError(None, ctypes.FormatError(code), str(path), code)
        return msvcrt.open_osfhandle(handle, flags & (os.O_APPEND | os.O_NOINHERIT))

else:

    def shared_opener(path: str | Path, flags: int) -> int:
        return os.open(path, flags, 0o666)


def open_shared(path: Path) -> BufferedReader:
    """For reading."""
    return open(path, "rb", opener=shared_opener)
