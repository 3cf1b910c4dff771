"""The dialog's fields. Each line shows only for the patterns that it belongs to."""

from collections.abc import Callable
from datetime import time
from functools import partial

from PySide6.QtCore import QLocale, QSignalBlocker, QTime
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QTimeEdit, QWidget

from clipferry.gui.common.theme import GAP, TIGHT, Look
from clipferry.gui.common.widgets.basics import STRETCH, Part, column, panel, row
from clipferry.gui.common.widgets.inputs import Choice, DateTimeInput, NumberInput
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.scheduling.form import Pattern
from clipferry.gui.screens.scheduling.schedule_viewmodel import RANGES, ScheduleViewModel

_NAME_WIDTH, _NUMBER_WIDTH = 128, 92
_LONGEST_TEXT = 800
_WITHIN_HOURS = (Pattern.DAILY, Pattern.SPREAD)
_BY_DAYS = (*_WITHIN_HOURS, Pattern.WEEKLY, Pattern.DATES)
_REPEATING = (*_BY_DAYS, Pattern.INTERVAL)


class RuleControls(QWidget):
    def __init__(self, look: Look, model: ScheduleViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self._updates: list[Callable[[], object]] = []
        self._lines = column(gap=6)
        self.setLayout(self._lines)

        pattern = Choice(_("Pattern"))
        pattern.chosen.connect(lambda value: model.edit("pattern", Pattern(value)))
        self._updates.append(lambda: pattern.offer(model.patterns, model.fields.pattern))
        self._line(tuple(Pattern), _("Pattern"), pattern)
        self._line((Pattern.ONCE, Pattern.INTERVAL), _("First clip"), self._moment("first_at"), STRETCH)
        self._line(_BY_DAYS, _("First day"), self._moment("first_day", with_time=False), STRETCH)
        self._number((Pattern.INTERVAL,), "every_hours", _("Then every"), _("hours"), decimals=2)
        self._number((Pattern.DAILY,), "per_day", _("Each day"), _("clips"))
        self._number((Pattern.SPREAD,), "days", _("Period"), _("days"))
        opens, closes = self._clock("opens", _("From the hour")), self._clock("closes", _("To the hour"))
        self._line(_WITHIN_HOURS, _("From the hour"), opens, Text(_("to"), wraps=False), closes, STRETCH)
        self._line(_WITHIN_HOURS, _("On these days"), self._weekdays())
        self._line((Pattern.WEEKLY,), "", self._slots())
        self._text("dates", _("Days of the month"), "25, 11.11")
        self._text("times", _("At these times"), "12:00, 19:30")
        self._number(_REPEATING, "random_minutes", _("Vary at random"), _("minutes either way"))
        self._number(
            _REPEATING, "min_gap_minutes", _("Keep apart"), _("minutes from the channel's other clips")
        )

    def refresh(self) -> None:
        for update in self._updates:
            update()

    def _line(self, patterns: tuple[Pattern, ...], name: str, *parts: Part) -> None:
        label = Text(name, "name")
        label.setFixedWidth(_NAME_WIDTH)
        line = panel(row(label, *parts) if name else row(*parts))
        self._lines.addWidget(line)
        self._updates.append(lambda: line.setVisible(self._model.fields.pattern in patterns))

    def _number(
        self, patterns: tuple[Pattern, ...], field: str, name: str, unit: str, decimals: int = 0
    ) -> None:
        box = NumberInput(name, *RANGES[field], decimals)
        box.setFixedWidth(_NUMBER_WIDTH)
        box.chosen.connect(partial(self._model.edit, field))
        self._updates.append(lambda: box.show_value(getattr(self._model.fields, field)))
        self._line(patterns, name, box, Text(unit, wraps=False), STRETCH)

    def _moment(self, field: str, *, with_time: bool = True) -> DateTimeInput:
        moment = DateTimeInput(self._look)
        for clock in moment.findChildren(QTimeEdit):
            clock.setHidden(not with_time)
        moment.chosen.connect(partial(self._model.edit, field))
        self._updates.append(lambda: moment.show_value(getattr(self._model.fields, field)))
        return moment

    def _clock(self, field: str, name: str) -> QTimeEdit:
        box = QTimeEdit()
        box.setAccessibleName(name)
        box.setLocale(QLocale(QLocale.Language.English))
        box.setDisplayFormat("HH:mm")
        box.setFixedWidth(_NUMBER_WIDTH)
        box.timeChanged.connect(lambda at: self._model.edit(field, time(at.hour(), at.minute())))

        def update() -> None:
            at = getattr(self._model.fields, field)
            if box.time() != QTime(at.hour, at.minute):
                with QSignalBlocker(box):
                    box.setTime(QTime(at.hour, at.minute))

        self._updates.append(update)
        return box

    def _weekdays(self) -> QGridLayout:
        grid = _grid()
        boxes = [QCheckBox(name) for name in self._model.weekdays]
        for day, box in enumerate(boxes):
            box.setAccessibleName(box.text())
            box.clicked.connect(lambda is_open, day=day: self._model.open_weekday(day, is_open))
            grid.addWidget(box, *divmod(day, 4))

        def update() -> None:
            for day, box in enumerate(boxes):
                box.setChecked(day not in self._model.fields.not_on)

        self._updates.append(update)
        return grid

    def _slots(self) -> QGridLayout:
        grid, model, _ = _grid(), self._model, self._look.words
        for day, name in enumerate(model.weekdays):
            box = self._typed(
                name, _("No clip on this day"), partial(lambda day: model.fields.slots[day], day)
            )
            box.textEdited.connect(partial(model.set_slots, day))
            line, side = divmod(day, 2)
            grid.addWidget(Text(name, "name", wraps=False), line, 2 * side)
            grid.addWidget(box, line, 2 * side + 1)
        return grid

    def _text(self, field: str, name: str, example: str) -> None:
        box = self._typed(name, example, lambda: getattr(self._model.fields, field))
        box.textEdited.connect(partial(self._model.edit, field))
        self._line((Pattern.DATES,), name, box)

    def _typed(self, name: str, hint: str, read: Callable[[], str]) -> QLineEdit:
        box = QLineEdit()
        box.setAccessibleName(name)
        box.setPlaceholderText(hint)
        box.setMaxLength(_LONGEST_TEXT)

        def update() -> None:
            if box.text() != read():
                box.setText(read())
                box.setCursorPosition(0)

        self._updates.append(update)
        return box


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(GAP)
    grid.setVerticalSpacing(TIGHT)
    return grid
