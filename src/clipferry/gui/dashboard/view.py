from PySide6.QtWidgets import QWidget

from clipferry.gui.dashboard.viewmodel import DashboardViewModel
from clipferry.gui.theme import Look


class DashboardView(QWidget):
    def __init__(self, look: Look, model: DashboardViewModel) -> None:
        super().__init__()
        self._model = model
