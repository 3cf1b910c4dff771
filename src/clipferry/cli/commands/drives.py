"""`team drive`: where this computer has the team's shared drives."""

from pathlib import Path

from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.clips.drives import spelling
from clipferry.features.team.commands import SetDrive
from clipferry.features.team.service import TeamService


def drive(call: Invocation) -> Exit:
    _, name, folder = call.console.words, call.arguments.name, call.arguments.folder
    if name is not None and (folder or call.arguments.forget):
        call.do(SetDrive(name=name, folder=None if call.arguments.forget else Path(folder).absolute()))
    drives = [
        each
        for each in call.app.service(TeamService).drives()
        if name is None or spelling(each.name) == spelling(name)
    ]
    call.console.answer({"drives": [each.model_dump(mode="json") for each in drives]})
    for each in drives:
        place = each.folder or _("not set on this computer")
        call.console.say(f"{each.name}  {place}")
    return Exit.DONE
