"""Where the team's shared drives are on this computer."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from clipferry.domain.clips.drives import Drive
from clipferry.features.team.commands import SetDrive
from clipferry.features.team.service import TeamService
from clipferry.gui.common.display_values import Action
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.session import Session
from clipferry.gui.screens.team.tab_viewmodel import Done, Failed, ListLine, TeamTabViewModel


class DrivesViewModel(TeamTabViewModel[Sequence[Drive]]):
    folder_wanted = Signal(str)
    """With the drive's name. Answered with `place`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, lambda: session.app.service(TeamService).drives)
        self._pictures = session.shared(PictureCache)

    @property
    def lines(self) -> list[ListLine]:
        return list(map(self._line, self.known or ()))

    def place(self, name: str, folder: Path, done: Done, failed: Failed) -> None:
        def placed(_result: object) -> None:
            done()
            self._pictures.forget()
            self.refresh()

        command = SetDrive(name=name, folder=folder)
        self._session.send(command, placed, lambda problem: failed(self._session.note(problem)))

    def _line(self, drive: Drive) -> ListLine:
        _, name = self._session.words, drive.name
        find = Action(_("Find the folder…"), partial(self.folder_wanted.emit, name), target=name)
        if drive.folder is None:
            unknown = _("Clips are on this drive, but this computer does not know where it is.")
            return ListLine("alert-outline", name, unknown, "", (find,))
        unset = partial(self._session.send, SetDrive(name=name, folder=None))
        forget = Action(_("Forget"), unset, target=name)
        return ListLine("folder-network-outline", name, str(drive.folder), "", (find, forget))
