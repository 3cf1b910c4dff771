"""Runs another program with no console, and at a priority that leaves the processor to the uploads."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

_NICENESS = 5
"""Any lower a priority, and a busy computer would let the program run out of time."""

if sys.platform == "win32":
    _FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _FLAGS = 0


def run_in_background(command: Sequence[str], timeout_s: float) -> subprocess.CompletedProcess[bytes]:
    """Raises what `subprocess.run` does with `check`."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        creationflags=_FLAGS,
    ) as process:
        try:
            if sys.platform != "win32":
                # From outside, since `preexec_fn` is not safe beside threads.
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
            output, errors = process.communicate(timeout=timeout_s)
        finally:
            process.kill()
    result = subprocess.CompletedProcess(command, process.returncode, output, errors)
    result.check_returncode()
    return result
