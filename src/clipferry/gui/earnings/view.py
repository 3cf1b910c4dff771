from PySide6.QtWidgets import QWidget

from clipferry.gui.earnings.viewmodel import EarningsViewModel
from clipferry.gui.theme import Look


class EarningsView(QWidget):
    def __init__(self, look: Look, model: EarningsViewModel) -> None:
        super().__init__()
