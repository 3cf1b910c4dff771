"""`support-file`."""

from clipferry.app.support_file import save_support_file
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import Refusal


def save(call: Invocation) -> None:
    console, _, file = call.console, call.console.words, call.arguments.file
    try:
        app = call.app
    except Refusal as refusal:
        # A data folder that does not open is when the file is needed most.
        console.refuse(refusal.problem)
        app = None
    save_support_file(file, call.home, app)
    console.say(_("The support file is saved: {file}", file=file))
    console.answer({"file": str(file)})
