"""`clipferry` alone, `open` and `demo`."""

import os
import sys

from clipferry.app.logging.setup import start_logs
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.desktop.launch import LaunchRequest
from clipferry.domain.problems import Refusal, data
from clipferry.lazy import lazy_imports

with lazy_imports():
    from clipferry.cli.commands.importing import upload

_AS_A_PLAIN_UPLOAD = {
    "channel": None,
    "template": None,
    "privacy": None,
    "again": False,
    "workers": None,
    "wait": False,
}


def open_window(call: Invocation) -> int:
    return _open(call, LaunchRequest(tuple(call.arguments.paths), hidden=call.arguments.hidden))


def demo(call: Invocation) -> int:
    if has_display() and not call.arguments.headless:
        return _open(call, LaunchRequest(demo=True))
    _ = call.console.words
    call.console.say(_("This is practice: the clips go to a channel on this computer, not to YouTube."))
    vars(call.arguments).update(_AS_A_PLAIN_UPLOAD)
    status = upload(call, call.app.sample_products())
    if status is Exit.DONE:
        call.console.say(_("The sample folders are in {folder}", folder=call.home.sample_products))
        call.console.say(
            _("The links work while “clipferry demo” or “clipferry --practice run --wait” is open.")
        )
    return status


def _open(call: Invocation, opening: LaunchRequest) -> int:
    if not has_display() and not os.environ.get("QT_QPA_PLATFORM"):
        raise Refusal(data.NO_DISPLAY())
    start_logs(call.home, call.settings.log_level)
    try:
        return call.open_window(call.home, opening)
    except ImportError as missing:
        raise Refusal(data.NO_QT(error=str(missing))) from None


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
