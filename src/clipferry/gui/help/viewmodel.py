from PySide6.QtCore import QObject, Signal

from clipferry.gui.session import Session


class HelpViewModel(QObject):
    shortcuts_wanted = Signal()
    support_file_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session

    def open(self, page: str) -> None:
        self.page = page
