from PySide6.QtWidgets import QWidget

from clipferry.gui.templates.viewmodel import TemplatesViewModel
from clipferry.gui.theme import Look


class TemplatesView(QWidget):
    def __init__(self, look: Look, model: TemplatesViewModel) -> None:
        super().__init__()
