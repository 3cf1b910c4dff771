"""On Windows, ends a child process when this one is killed."""

import ctypes
from ctypes import wintypes

_EXTENDED_LIMITS = 9
_LIMITS_BYTES, _FLAGS_OFFSET = (144 if ctypes.sizeof(ctypes.c_void_p) == 8 else 112), 16
# With the second, what the child starts, such as a browser, lives on.
_KILL_ON_JOB_CLOSE, _SILENT_BREAKAWAY_OK = 0x2000, 0x1000
_SET_QUOTA_AND_TERMINATE = 0x0101


def kill_with_this_process(pid: int) -> None:
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
    # Never closed: Windows closes it when this process ends.
    job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
    limits = ctypes.create_string_buffer(_LIMITS_BYTES)
    wintypes.DWORD.from_buffer(limits, _FLAGS_OFFSET).value = _KILL_ON_JOB_CLOSE | _SILENT_BREAKAWAY_OK
    kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, _LIMITS_BYTES)
    kernel.AssignProcessToJobObject(
        job, wintypes.HANDLE(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
    )
