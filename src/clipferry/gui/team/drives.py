"""Where the team's shared drives are on this computer."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from clipferry.domain.drives import Drive
from clipferry.gui.display import Action
from clipferry.gui.pictures import Pictures
from clipferry.gui.session import Session
from clipferry.gui.team.tab import Done, Failed, Line, Tab
from clipferry.messages.drives import SetDrive
from clipferry.messages.responses import Result


class Drives(Tab[Sequence[Drive]]):
    folder_wanted = Signal(str)
    """With the drive's name. Answered with `place`."""

    def __init__(self, session: Session, pictures: Pictures) -> None:
        super().__init__(session, lambda: session.app.drives.all)
        self._pictures = pictures

    @property
    def lines(self) -> list[Line]:
        return list(map(self._line, self.known or ()))

    def place(self, name: str, folder: Path, done: Done, failed: Failed) -> None:
        def placed(_result: Result) -> None:
            done()
            self._pictures.forget()
            self.refresh()

        session = self._session
        session.send(
            SetDrive(name=name, folder=folder), placed, lambda problem: failed(session.note(problem))
        )

    def _line(self, drive: Drive) -> Line:
        _, name = self._session.words, drive.name
        find = Action(_("Find the folder…"), partial(self.folder_wanted.emit, name), target=name)
        if drive.folder is None:
            unknown = _("Clips are on this drive, but this computer does not know where it is.")
            return Line("alert-outline", name, unknown, "", (find,))
        forget = Action(
            _("Forget"), partial(self._session.send, SetDrive(name=name, folder=None)), target=name
        )
        return Line("folder-network-outline", name, str(drive.folder), "", (find, forget))
