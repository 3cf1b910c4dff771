"""The rows of the Dashboard's lists."""

from collections.abc import Callable, Sequence
from typing import Generic

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import GAP, PAD, SMALL_PX, Look
from clipferry.gui.common.widgets.basics import column
from clipferry.gui.screens.dashboard.display_values import ActivityLine, WorkerLine
from clipferry.gui.screens.dashboard.painted_view import CENTRE, RIGHT, Brush, Painted, T

_NUMBER, _STATE, _FIGURES = 30, 112, 156


class RowList(QWidget, Generic[T]):
    """A row for each value. Rows are kept from one refresh to the next, so that nothing flickers."""

    def __init__(self, look: Look, make: Callable[[Look], Painted[T]], gap: int = 0) -> None:
        super().__init__()
        self._look, self._make = look, make
        self._rows: list[Painted[T]] = []
        self._box = column(gap=gap)
        self.setLayout(self._box)

    def show_values(self, values: Sequence[T]) -> None:
        while len(self._rows) < len(values):
            self._rows.append(self._make(self._look))
            self._box.addWidget(self._rows[-1])
        for place, each in enumerate(self._rows):
            each.setVisible(place < len(values))
            if place < len(values):
                each.show_value(values[place])


class WorkerRow(Painted[WorkerLine]):
    HEIGHT = 44

    def spoken(self, value: WorkerLine) -> str:
        return value.spoken

    def draw(self, brush: Brush, box: QRectF, value: WorkerLine) -> None:
        brush.rule(box)
        number = QRectF(0, 0, _NUMBER - GAP, box.height())
        brush.write(number, str(value.number), "muted", 14, CENTRE, strong=True)
        brush.pill(QRectF(_NUMBER, 10, _STATE, 25), value.state, value.icon, value.tone)
        upper, lower = QRectF(0, 3, box.width(), 22), QRectF(0, 23, box.width(), 19)
        brush.write(upper, value.speed, pixels=14, side=RIGHT, strong=True)
        taken = brush.write(lower if value.speed else box, value.totals, "muted", SMALL_PX, RIGHT)
        middle = box.adjusted(_NUMBER + _STATE + 12, 0, -max(taken, _FIGURES if value.speed else 0) - PAD, 0)
        if value.share is None:
            brush.write(middle, value.doing, "muted", 14)
        else:
            brush.write(QRectF(middle.left(), 4, middle.width(), 22), value.doing, pixels=14)
            brush.bar(QRectF(middle.left(), 30, middle.width(), 6), value.share, value.tone)


class ActivityRow(Painted[ActivityLine]):
    HEIGHT = 34

    def spoken(self, value: ActivityLine) -> str:
        return f"{value.time}, {value.what}, {value.subject}"

    def draw(self, brush: Brush, box: QRectF, value: ActivityLine) -> None:
        brush.rule(box)
        brush.sign(2, box.center().y(), value.icon, value.tone, 18)
        time = brush.write(box, value.time, "muted", SMALL_PX, RIGHT)
        room = box.adjusted(_NUMBER, 0, -time - PAD, 0)
        what = brush.write(room, value.what, pixels=14, strong=True)
        brush.write(room.adjusted(max(what, _STATE) + 12, 0, 0, 0), value.subject, "muted", 14)
