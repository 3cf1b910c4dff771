"""Controls that have a name for screen readers, and that scrolling past cannot change."""

import calendar
from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale, QSignalBlocker, QSize, Qt, QTime, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QStyledItemDelegate, QTimeEdit, QWidget

from clipferry.gui.common.display_values import Option
from clipferry.gui.common.theme import TIGHT, Look
from clipferry.gui.common.widgets.basics import Button, row

# Whatever the system's locale, digits are 0 to 9.
_DIGITS = QLocale(QLocale.Language.English)
_NARROWEST_BOX, _WIDEST_LIST = 72, 560
_BUDDHIST_OFFSET = 543
_FIRST_BUDDHIST_YEAR = 2400
OnChoice = Callable[[Any], object] | None


class Choice(QComboBox):
    chosen = Signal(object)

    def __init__(self, name: str, letters: int = 8, on_choice: OnChoice = None) -> None:
        super().__init__()
        if on_choice:
            self.chosen.connect(on_choice)
        self._options: Sequence[Option] = ()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(14)
        self.activated.connect(self._choose)

    def offer(self, options: Sequence[Option], current: Any) -> None:
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([option.label for option in options])
        self.setCurrentIndex(next((i for i, option in enumerate(options) if option.value == current), -1))

    def minimumSizeHint(self) -> QSize:
        """In a tight row it gives way before a button does, since its list still shows the whole text."""
        return QSize(_NARROWEST_BOX, super().minimumSizeHint().height())

    def showPopup(self) -> None:
        # The list may be wider than a narrow box, so that no option is cut short.
        self.view().setMinimumWidth(min(_WIDEST_LIST, self.view().sizeHintForColumn(0) + 16))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _choose(self, index: int) -> None:
        self.chosen.emit(self._options[index].value)


class NumberInput(QDoubleSpinBox):
    chosen = Signal(object)

    def __init__(self, name: str, lowest: float, highest: float, decimals: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLocale(_DIGITS)
        self.setDecimals(decimals)
        self.setRange(lowest, highest)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(self._choose)

    def show_value(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def textFromValue(self, value: float) -> str:
        return f"{value:.2f}".rstrip("0").rstrip(".")

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _choose(self, value: float) -> None:
        self.chosen.emit(int(value) if value.is_integer() else value)


class Tabs(QWidget):
    chosen = Signal(object)

    def __init__(self, look: Look, options: Sequence[Option], on_choice: OnChoice = None) -> None:
        super().__init__()
        if on_choice:
            self.chosen.connect(on_choice)
        self._buttons = {
            value: Button(look, label, partial(self._choose, value), role="tab") for value, label in options
        }
        for button in self._buttons.values():
            button.setCheckable(True)
        self.setLayout(row(*self._buttons.values(), gap=TIGHT))

    def offer(self, options: Sequence[Option], current: Any) -> None:
        """`current` may be none of them."""
        for value, label in options:
            self._buttons[value].relabel(label)
            self._buttons[value].setChecked(value == current)

    def _choose(self, chosen: Any) -> None:
        for value, button in self._buttons.items():
            button.setChecked(value == chosen)
        self.chosen.emit(chosen)


class DateTimeInput(QWidget):
    """A day and a time. Thai shows the Buddhist year, and either year may be typed."""

    chosen = Signal(object)

    def __init__(self, look: Look, *, has_time: bool = True) -> None:
        super().__init__()
        _ = look.words
        is_thai = _.language == "th"
        self._offset = _BUDDHIST_OFFSET if is_thai else 0
        names = QLocale(QLocale.Language.Thai) if is_thai else _DIGITS
        self._months = [Option(n, names.monthName(n, QLocale.FormatType.ShortFormat)) for n in range(1, 13)]
        self._day = NumberInput(_("Day"), 1, 31)
        self._month = Choice(_("Month"), 3)
        self._year = NumberInput(_("Year"), 2000, 2700)
        self._time = QTimeEdit()
        self._time.setAccessibleName(_("Time"))
        self._time.setLocale(_DIGITS)
        self._time.setDisplayFormat("HH:mm")
        for part in (self._day, self._month, self._year):
            part.chosen.connect(self._choose)
        for box, width in ((self._day, 52), (self._year, 70), (self._time, 74)):
            box.setButtonSymbols(QTimeEdit.ButtonSymbols.NoButtons)
            box.setFixedWidth(width)
        self._time.timeChanged.connect(self._choose)
        self.setLayout(row(self._day, self._month, self._year, self._time, gap=TIGHT))
        self._time.setVisible(has_time)

    def show_value(self, at: datetime) -> None:
        self._day.show_value(at.day)
        self._month.offer(self._months, at.month)
        self._year.show_value(at.year + self._offset)
        if self._time.time() != QTime(at.hour, at.minute):
            with QSignalBlocker(self._time):
                self._time.setTime(QTime(at.hour, at.minute))

    def _choose(self) -> None:
        year, month, clock = int(self._year.value()), self._month.currentIndex() + 1, self._time.time()
        year -= _BUDDHIST_OFFSET if year >= _FIRST_BUDDHIST_YEAR else 0
        day = min(int(self._day.value()), calendar.monthrange(year, month)[1])
        at = datetime.combine(date(year, month, day), time(clock.hour(), clock.minute()))
        self.show_value(at)
        self.chosen.emit(at)


def search_box(name: str, edited: Callable[[str], object], longest: int = 32_767) -> QLineEdit:
    box = QLineEdit(placeholderText=name, maxLength=longest)
    box.setAccessibleName(name)
    box.textEdited.connect(edited)
    return box
