"""`approve`, `send-back`, `assign` and `team approvals`."""

from textwrap import indent

from clipferry.cli import shapes
from clipferry.cli.commands.queue import tell_changed
from clipferry.cli.console import Console, Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import Refusal, team
from clipferry.domain.roles import Role
from clipferry.features.team.commands import ApprovalResult, Approve, Assign, SendBack
from clipferry.features.team.model import Submission
from clipferry.features.team.problems import SENT_BACK
from clipferry.features.team.service import TeamService


def approvals(call: Invocation) -> None:
    console, _, waiting = call.console, call.console.words, call.app.service(TeamService).submissions()
    if call.arguments.mine and (standing := call.app.service(TeamService).standing()):
        waiting = [clip for clip in waiting if standing.me.name == (clip.assignee or clip.queued_by)]
    console.answer({"approvals": [clip.model_dump(mode="json") for clip in waiting]})
    for clip in waiting:
        _show(console, clip)
    if not waiting:
        console.say(_("No clip is waiting for approval."))


def approve(call: Invocation) -> Exit:
    service = call.app.service(TeamService)
    waiting, rights = {clip.task_id: clip for clip in service.submissions()}, service.rights()
    if not rights.has_anywhere(Role.MANAGER):
        raise Refusal(team.NOT_ALLOWED())
    # One that was sent back, or whose files changed after an approval, is approved only by name.
    ready = {
        key: clip.mark
        for key, clip in waiting.items()
        if rights.may_publish(clip.channel_id) and not clip.note and not clip.problem
    }
    marks = ready if call.arguments.all else {}
    for named in call.arguments.ids:
        start, _, seen = named.partition(":")
        scope, found = call.app.queries.identify(start)
        if scope == "task":
            marks[found] = seen or (waiting[found].mark if found in waiting else "")
        else:
            marks |= {key: ready[key] for key in call.app.queries.task_ids([found]) if key in ready}
    result = call.do(Approve(marks=marks))
    refused = {each.task_id for each in result.refused}
    for clip in (waiting[key] for key in marks if key in waiting and key not in refused):
        call.console.say(f"{clip.task_id[:8]}  {clip.metadata.title}")
    return _tell(call, result)


def send_back(call: Invocation) -> Exit:
    ids = tuple(call.app.queries.task_ids(call.arguments.ids))
    return _tell(call, call.do(SendBack(task_ids=ids, note=call.arguments.note)))


def assign(call: Invocation) -> Exit:
    ids = tuple(call.app.queries.task_ids(call.arguments.ids))
    return _tell(call, call.do(Assign(task_ids=ids, name=call.arguments.to)))


def _show(console: Console, clip: Submission) -> None:
    _, metadata, extras = console.words, clip.metadata, clip.extras
    facts = (
        clip.channel_id,
        _.visibility(metadata.visibility),
        _.time(metadata.publish_at) if metadata.publish_at else "",
        " → ".join(filter(None, (clip.queued_by, clip.assignee))),
    )
    picture = extras.thumbnail and extras.thumbnail.picture
    files = (clip.file, picture, *(each.path for each in extras.captions))
    lines = (
        " · ".join(filter(None, facts)),
        indent(metadata.description, "| ", bool),
        ", ".join(metadata.tags),
        extras.first_comment,
        extras.playlist,
        *files,
    )
    console.say(f"{clip.task_id[:8]}:{clip.mark}  {metadata.title}")
    console.say(indent("\n".join(str(line) for line in lines if line), "  "))
    if clip.note:
        console.problem(SENT_BACK(note=clip.note), "  ")
    if clip.problem:
        console.problem(clip.problem, "  ")


def _tell(call: Invocation, result: ApprovalResult) -> Exit:
    refused = []
    for each in result.refused:
        call.console.hint(f"{each.task_id[:8]}  {each.file}")
        call.console.refuse(each.problem)
        refused.append(each.model_dump() | {"problem": shapes.problem(each.problem, call.console.words)})
    tell_changed(call, result.changed, refused=refused)
    return Exit.NEEDS_ATTENTION if refused else Exit.DONE
