from PySide6.QtCore import QObject

from clipferry.gui.pictures import Pictures
from clipferry.gui.session import Session


class TemplatesViewModel(QObject):
    def __init__(self, session: Session, pictures: Pictures) -> None:
        super().__init__(session)
