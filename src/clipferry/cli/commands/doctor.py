"""`doctor`."""

from clipferry.cli import shapes
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.features.accounts.commands import CheckUp
from clipferry.features.accounts.model import PASSED, Check, Finding


def doctor(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    call.app.prepare_practice()
    findings = call.do(CheckUp()).findings
    heading = None
    for found in findings:
        before, heading = heading, _heading(found, call)
        if heading and heading != before:
            console.say(heading)
        indent = "  " if heading else ""
        if found.problem:
            console.problem(found.problem, indent)
        else:
            console.say(indent + _("OK: {text}", text=_(PASSED[found.check])))
    is_well = not any(found.problem for found in findings)
    if is_well:
        console.say(_("Nothing needs mending."))
    checks = [
        {
            "check": found.check,
            "channel_id": found.channel_id,
            "problem": found.problem and shapes.problem(found.problem, _),
        }
        for found in findings
    ]
    console.answer({"ok": is_well, "checks": checks})
    return Exit.DONE if is_well else Exit.NEEDS_ATTENTION


def _heading(found: Finding, call: Invocation) -> str | None:
    _ = call.console.words
    if found.check is Check.LAST_SIGN_IN:
        return _("At your last sign-in")
    return found.channel_id and f"{found.channel_title} ({found.channel_id})"
