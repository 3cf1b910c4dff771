"""`clipferry` alone, and `open`."""

import os
import sys

from clipferry.app.logging.setup import start_logs
from clipferry.cli.invocation import Invocation
from clipferry.desktop.launch import LaunchRequest
from clipferry.domain.problems import Refusal, data


def open_window(call: Invocation) -> int:
    return launch(call, LaunchRequest(tuple(call.arguments.paths), hidden=call.arguments.hidden))


def launch(call: Invocation, opening: LaunchRequest) -> int:
    if not has_display() and not os.environ.get("QT_QPA_PLATFORM"):
        raise Refusal(data.NO_DISPLAY())
    start_logs(call.home, call.settings.log_level)
    try:
        return call.open_window(call.home, opening)
    except ImportError as missing:
        raise Refusal(data.NO_QT(error=str(missing))) from None


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
