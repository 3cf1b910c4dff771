from PySide6.QtWidgets import QWidget

from clipferry.gui.calendar.viewmodel import CalendarViewModel
from clipferry.gui.theme import Look


class CalendarView(QWidget):
    def __init__(self, look: Look, model: CalendarViewModel) -> None:
        super().__init__()
