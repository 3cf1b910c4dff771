"""`doctor`."""

from typing import NamedTuple

from clipferry.cli import shapes
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.channel import Channel, channel_problem, find_channel
from clipferry.domain.problems import Problem, Refusal
from clipferry.features.accounts.commands import CheckUp
from clipferry.features.accounts.model import PASSED, Check, Finding
from clipferry.features.trial_upload.commands import DeleteTrialLeftovers, RunTrialUpload, TrialResult
from clipferry.features.trial_upload.model import STEP_NAMES, UNITS, WHAT_IT_COSTS, WHAT_IT_DOES, TrialStep
from clipferry.i18n.translator import Translator


class _Outcome(NamedTuple):
    check: str
    channel_id: str | None
    problem: Problem | None

    @classmethod
    def of(cls, found: Finding) -> "_Outcome":
        return cls(found.check, found.channel_id, found.problem)

    def to_json(self, words: Translator) -> dict[str, object]:
        return self._asdict() | {"problem": self.problem and shapes.problem(self.problem, words)}


def doctor(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    call.app.prepare_practice()
    checked = call.do(CheckUp())
    findings = checked.findings
    _tell_findings(call, findings, checked.to_confirm)
    outcomes = list(map(_Outcome.of, findings))
    for channel_id, problem in call.do(DeleteTrialLeftovers()).problems.items():
        console.problem(problem)
        outcomes.append(_Outcome(TrialStep.DELETE, channel_id, problem))
    trial = _trial_upload(call, outcomes) if call.arguments.upload else None
    is_well = not any(outcome.problem for outcome in outcomes)
    if is_well:
        console.say(_("Nothing needs mending."))
    answer: dict[str, object] = {
        "ok": is_well,
        "checks": [each.to_json(_) for each in outcomes],
        "to_confirm": [_Outcome.of(asked).to_json(_) for asked in checked.to_confirm],
    }
    if trial:
        answer["trial"] = {"report": str(trial.report_file), "differences": trial.differences}
    console.answer(answer)
    return Exit.DONE if is_well else Exit.NEEDS_ATTENTION


def _tell_findings(call: Invocation, findings: list[Finding], to_confirm: list[Finding]) -> None:
    console, _ = call.console, call.console.words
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
        for asked in to_confirm:
            if asked.problem and found.check is Check.VERIFIED and found.channel_id == asked.channel_id:
                console.problem(asked.problem, indent)
                console.say(
                    indent + _("If it is enabled, say so with “clipferry account advanced-features ID”.")
                )


def _heading(found: Finding, call: Invocation) -> str | None:
    _ = call.console.words
    if found.check is Check.LAST_SIGN_IN:
        return _("At your last sign-in")
    return found.channel_id and f"{found.channel_title} ({found.channel_id})"


def _trial_upload(call: Invocation, outcomes: list[_Outcome]) -> TrialResult | None:
    """Adds its steps to `outcomes`. None where it could not begin."""
    console, _ = call.console, call.console.words
    console.say(_("Trial upload"))
    channel = None
    try:
        channel = _chosen_channel(call)
        console.say("  " + _(WHAT_IT_DOES, channel=channel.title))
        console.say("  " + _(WHAT_IT_COSTS, units=UNITS))
        result = call.do(RunTrialUpload(channel_id=channel.id))
    except Refusal as refusal:
        console.problem(refusal.problem, "  ")
        outcomes.append(_Outcome(TrialStep.SEND, channel.id if channel else None, refusal.problem))
        return None
    for each in result.steps:
        name = _(STEP_NAMES[each.step])
        console.say("  " + (name if each.problem else _("OK: {text}", text=name)))
        if each.problem:
            console.problem(each.problem, "    ")
        outcomes.append(_Outcome(each.step, channel.id, each.problem))
    if result.differences:
        console.say("  " + _("YouTube did some things differently from what Clipferry expects."))
    console.say("  " + _("The report, which holds no secrets: {file}", file=result.report_file))
    return result


def _chosen_channel(call: Invocation) -> Channel:
    channels, wanted = call.app.queries.channels(), call.arguments.channel or call.settings.defaults.channel
    if channel := find_channel(channels, wanted):
        return channel
    raise Refusal(channel_problem(channels, wanted))
