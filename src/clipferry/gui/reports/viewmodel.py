from PySide6.QtCore import QObject

from clipferry.gui.session import Session


class ReportsViewModel(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
