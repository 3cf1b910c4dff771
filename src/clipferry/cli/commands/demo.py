"""`demo`: sample products on the practice channel, in the window or the terminal."""

from clipferry.cli.commands.importing import upload
from clipferry.cli.commands.window import has_display, launch
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.desktop.launch import LaunchRequest
from clipferry.features.earnings.commands import LoadSampleOrders

_AS_A_PLAIN_UPLOAD = {
    "channel": None,
    "also_channel": (),
    "template": None,
    "privacy": None,
    "again": False,
    "mix_products": False,
    "workers": None,
    "wait": False,
}


def demo(call: Invocation) -> int:
    if has_display() and not call.arguments.headless:
        return launch(call, LaunchRequest(demo=True))
    _ = call.console.words
    call.console.say(_("This is practice: the clips go to a channel on this computer, not to YouTube."))
    vars(call.arguments).update(_AS_A_PLAIN_UPLOAD)
    status = upload(call, call.app.sample_products())
    if status is Exit.DONE:
        call.do(LoadSampleOrders())
        call.console.say(_("The sample folders are in {folder}", folder=call.home.sample_products))
        call.console.say(
            _("The links work while “clipferry demo” or “clipferry --practice run --wait” is open.")
        )
    return status
