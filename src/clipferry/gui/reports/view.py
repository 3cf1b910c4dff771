from PySide6.QtWidgets import QWidget

from clipferry.gui.reports.viewmodel import ReportsViewModel
from clipferry.gui.theme import Look


class ReportsView(QWidget):
    def __init__(self, look: Look, model: ReportsViewModel) -> None:
        super().__init__()
