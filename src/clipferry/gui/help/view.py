from PySide6.QtWidgets import QWidget

from clipferry.gui.help.viewmodel import HelpViewModel
from clipferry.gui.theme import Look


class HelpView(QWidget):
    def __init__(self, look: Look, model: HelpViewModel) -> None:
        super().__init__()
        self._model = model
