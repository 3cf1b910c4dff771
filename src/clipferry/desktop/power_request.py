"""Asks the system not to suspend this process: in Windows's Modern Standby, and by macOS's App Nap."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_REASON = "Clips are being uploaded"

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _SIMPLE_STRING, _EXECUTION_REQUIRED = 1, 3

    class _ReasonContext(ctypes.Structure):
        _fields_ = (
            ("version", wintypes.ULONG),
            ("flags", wintypes.DWORD),
            ("text", wintypes.LPCWSTR),
            ("rest_of_union", wintypes.LPVOID * 2),
        )

    @contextmanager
    def execution_required() -> Iterator[None]:
        """Standby begins when the screen goes off. On battery, Windows honours this for five minutes."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.PowerCreateRequest.restype = wintypes.HANDLE
        reason = _ReasonContext(0, _SIMPLE_STRING, _REASON)
        request = wintypes.HANDLE(kernel.PowerCreateRequest(ctypes.byref(reason)))
        try:
            if not kernel.PowerSetRequest(request, _EXECUTION_REQUIRED):
                raise ctypes.WinError(ctypes.get_last_error())
            yield
        finally:
            # Closing it withdraws it.
            kernel.CloseHandle(request)

else:

    @contextmanager
    def execution_required() -> Iterator[None]:
        """App Nap slows a program whose window is hidden. Linux has nothing of the kind."""
        if sys.platform == "darwin":
            from appnope import nope_scope

            with nope_scope(reason=_REASON):
                yield
        else:
            yield
