"""`team …`: the team itself, its members, its records and its shared drives."""

from pathlib import Path

from clipferry.cli.commands.reports import period_of
from clipferry.cli.invocation import Invocation
from clipferry.domain.clips.drives import spelling
from clipferry.domain.roles import EVERY_CHANNEL, Role
from clipferry.features.team.commands import RemoveMember, SetDrive, SetRole
from clipferry.features.team.model import Member
from clipferry.features.team.service import TeamService
from clipferry.features.team.text import audit_action_name, role_name
from clipferry.i18n.translator import Translator


def create(call: Invocation) -> None:
    _, arguments = call.console.words, call.arguments
    moved = call.app.service(TeamService).create(arguments.url, arguments.name, move=not arguments.no_move)
    call.console.say(_("The team is made, and you are its owner. Add people with “clipferry team invite”."))
    _tell_moved(call, moved)


def move(call: Invocation) -> None:
    _tell_moved(call, call.app.service(TeamService).move())


def invite(call: Invocation) -> None:
    _, role = call.console.words, Role(call.arguments.role)
    channel_ids = _channels(call, role)
    code = call.app.service(TeamService).invite(call.arguments.name, role, channel_ids)
    call.console.answer({"code": code})
    call.console.show(code)
    known = {EVERY_CHANNEL, *(each.id for each in call.app.queries.channels())}
    for unknown in sorted({*channel_ids} - known):
        call.console.hint(_("Nobody in the team has connected the channel {id} yet.", id=unknown))


def join(call: Invocation) -> None:
    _ = call.console.words
    call.app.service(TeamService).join(call.arguments.code)
    call.console.say(_("You have joined. From now on, this computer works on the team's queue."))
    if own := call.app.service(TeamService).own_clips():
        call.console.hint(_("Clips that stay behind on this computer: {count}. See “team move”.", count=own))
    call.console.answer({"joined": True})


def leave(call: Invocation) -> None:
    _ = call.console.words
    call.app.service(TeamService).leave(anyway=call.arguments.anyway)
    call.console.say(_("You have left the team. This computer works on its own queue again."))
    call.console.answer({"joined": False})


def repair(call: Invocation) -> None:
    _ = call.console.words
    call.app.service(TeamService).repair(call.arguments.url, call.arguments.name)
    call.console.say(_("The team's database is up to date, and this computer is in the team."))
    call.console.answer({"joined": True})


def remove(call: Invocation) -> None:
    call.do(RemoveMember(name=call.arguments.name))
    members(call)


def set_role(call: Invocation) -> None:
    role = None if call.arguments.role == "none" else Role(call.arguments.role)
    call.do(SetRole(name=call.arguments.name, role=role, channel_ids=_channels(call, role)))
    members(call)


def status(call: Invocation) -> None:
    console, _, standing = call.console, call.console.words, call.app.service(TeamService).standing()
    console.answer({"joined": bool(standing)} | (standing.model_dump(mode="json") if standing else {}))
    if not standing:
        console.say(_("This computer is not in a team."))
        return
    console.say(f"{standing.server}\n{_member_line(_, standing.me)}")
    console.say(f"{_('Awaiting approval')}: {standing.awaiting}")
    if not standing.is_encrypted:
        console.say(_("The connection to the server is not encrypted."))


def members(call: Invocation) -> None:
    found = call.app.service(TeamService).members()
    call.console.answer({"members": [member.model_dump(mode="json") for member in found]})
    for member in found:
        call.console.say(_member_line(call.console.words, member))


def audit(call: Invocation) -> None:
    _, arguments = call.console.words, call.arguments
    task_id = arguments.id and call.app.queries.identify(arguments.id)[1]
    entries = call.app.service(TeamService).audit(arguments.limit, task_id)
    call.console.answer({"audit": [entry.model_dump(mode="json") for entry in entries]})
    for entry in entries:
        what = f"{entry.member} {audit_action_name(_, entry.deed)}"
        parts = (_.time(entry.at), what, entry.subject, entry.detail, entry.channel_id)
        call.console.say(" · ".join(filter(None, parts)))


def report(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    found = call.app.service(TeamService).report(period_of(call))
    console.answer(found.model_dump(mode="json"))
    console.say(f"{_.time(found.since)} - {_.time(found.until)}")
    for person in found.people:
        work = _(
            "{name}: queued {queued}, edited {edited}, approved {approved}, sent back {sent_back}, "
            "uploaded {uploaded}",
            **person.model_dump(),
        )
        console.say(work)
    for client in found.clients:
        results = _(
            "{title}: uploaded {uploaded}; "
            "now awaiting approval {awaiting}, waiting {waiting}, stuck {stuck}",
            **client.model_dump(),
        )
        console.say(results)


def _channels(call: Invocation, role: Role | None) -> tuple[str, ...]:
    """An owner is the whole team's, unless channels are named."""
    named = tuple(dict.fromkeys(call.arguments.channel))
    return (EVERY_CHANNEL,) if call.arguments.all_channels or (role is Role.OWNER and not named) else named


def _member_line(_: Translator, member: Member) -> str:
    roles = (
        f"{role_name(_, role)} ({_('All channels') if channel_id == EVERY_CHANNEL else channel_id})"
        for channel_id, role in sorted(member.roles.items())
    )
    remark = "" if member.has_joined else _("not joined yet")
    return "  ".join(filter(None, (member.name, ", ".join(roles), remark)))


def _tell_moved(call: Invocation, moved: int) -> None:
    _ = call.console.words
    call.console.say(_("Clips moved into the team: {count}.", count=moved))
    call.console.answer({"joined": True, "moved": moved})


def drive(call: Invocation) -> None:
    _, name, folder = call.console.words, call.arguments.name, call.arguments.folder
    if name is not None and (folder or call.arguments.forget):
        call.do(SetDrive(name=name, folder=None if call.arguments.forget else Path(folder).absolute()))
    known = call.app.service(TeamService).drives()
    drives = [each for each in known if name is None or spelling(each.name) == spelling(name)]
    call.console.answer({"drives": [each.model_dump(mode="json") for each in drives]})
    for each in drives:
        place = each.folder or _("not set on this computer")
        call.console.say(f"{each.name}  {place}")
