"""The commands of a team, and their flags."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

ROLES = ("viewer", "editor", "manager", "owner")
"""Said again here, since the domain's own come with pydantic. A test keeps them the same."""

_Translate = Callable[[str], str]
_AddCommand = Callable[[str, str, str], ArgumentParser]


def approval_commands(command: _AddCommand, _: _Translate) -> None:
    approve = command("approve", "approvals.approve", _("release clips that an editor queued"))
    targets = approve.add_mutually_exclusive_group(required=True)
    targets.add_argument(
        "ids",
        nargs="*",
        default=[],
        metavar="ID",
        help=_("as “team approvals” shows it, or a clip's or batch's id"),
    )
    targets.add_argument("--all", action="store_true")

    back = command("send-back", "approvals.send_back", _("send clips back to their editor, with a note"))
    back.add_argument("ids", nargs="+", metavar="ID")
    back.add_argument("--note", required=True, metavar="TEXT")

    assign = command("assign", "approvals.assign", _("give clips to a member to work on"))
    assign.add_argument("ids", nargs="+", metavar="ID")
    whom = assign.add_mutually_exclusive_group(required=True)
    whom.add_argument("--to", metavar="NAME")
    whom.add_argument("--nobody", action="store_true")


def team_commands(team: _AddCommand, _: _Translate) -> None:
    create = team("create", "team.create", _("make a team in an empty PostgreSQL database"))
    create.add_argument("--no-move", action="store_true", help=_("leave this computer's clips behind"))
    repair = team("repair", "team.repair", _("update the team's database, or come back in as an owner"))
    for command in (create, repair):
        command.add_argument("url", metavar="URL", help="postgresql://USER:PASSWORD@HOST/DATABASE")
        command.add_argument("--name", default="owner", metavar="NAME", help=_("your name in the team"))

    _role_flags(team("invite", "team.invite", _("print a join code for a new member")), ROLES)
    _role_flags(team("role", "team.set_role", _("change a member's role")), (*ROLES, "none"))
    team("join", "team.join", _("join a team with a join code")).add_argument("code", metavar="CODE")
    team("remove", "team.remove", _("end a member's access at once")).add_argument("name", metavar="NAME")
    team("leave", "team.leave", _("leave the team")).add_argument(
        "--anyway", action="store_true", help=_("even if the server cannot be told")
    )
    team("move", "team.move", _("move this computer's own clips into the team"))
    team("status", "team.status", _("show your place in the team"))
    team("members", "team.members", _("list the members and their roles"))
    team("approvals", "approvals.approvals", _("show the clips that wait for approval")).add_argument(
        "--mine", action="store_true", help=_("only those that are yours to work on")
    )
    drive = team("drive", "team.drive", _("say where this computer has a shared drive, or list them"))
    drive.add_argument("name", nargs="?", metavar="NAME")
    where = drive.add_mutually_exclusive_group()
    where.add_argument("folder", nargs="?", metavar="PATH")
    where.add_argument("--forget", action="store_true", help=_("forget where the drive is"))
    audit = team("audit", "team.audit", _("show who did what, the newest first"))
    audit.add_argument("id", nargs="?", metavar="ID")
    audit.add_argument("--limit", type=_count, default=200, metavar="N")


def _role_flags(command: ArgumentParser, roles: tuple[str, ...]) -> None:
    command.add_argument("name", metavar="NAME")
    command.add_argument("--role", required=True, type=str.lower, choices=roles)
    channels = command.add_mutually_exclusive_group()
    channels.add_argument("--channel", action="extend", nargs="+", default=[], metavar="ID")
    channels.add_argument("--all-channels", action="store_true")


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 6):
        raise ArgumentTypeError("0-999999")
    return int(text)
