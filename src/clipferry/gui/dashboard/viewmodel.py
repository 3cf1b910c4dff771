from PySide6.QtCore import QObject

from clipferry.gui.session import Session


class DashboardViewModel(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
