"""The Today tab: what needs the seller, and a card for each of the other answers."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QFrame

from clipferry.gui.common.display_values import Action, Tone
from clipferry.gui.common.theme import GAP, PAD, SMALL_PX, TIGHT, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, Part, column, row, scrolling, symbol
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.small_picture import small_picture
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.dashboard.display_values import Answer, ClipLine, DayCount
from clipferry.gui.screens.dashboard.painted_view import CENTRE, Brush, Painted
from clipferry.gui.screens.dashboard.rows_view import RowList
from clipferry.gui.screens.dashboard.today_viewmodel import TodayViewModel

_BETWEEN, _SIDE_WIDTH = GAP + TIGHT, 364
_TIME, _PICTURE = 52, 44
_UNLIMITED, _TALLEST_CLIP = 10_000, 80


class TodayView(ScreenView[TodayViewModel]):
    def __init__(self, look: Look, model: TodayViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._needs, self._clips, self._days = Notes(look), RowList(look, ClipRow), DayStrip(look)
        calendar = Action(_("Open the calendar"), model.open_calendar)
        self._public = AnswerCard(look, _("Public today"), calendar, self._clips)
        self._next_day, self._next_clips = Text(role="name"), RowList(look, ClipRow)
        self._public.body.addLayout(column(self._next_day, self._next_clips, STRETCH, gap=TIGHT), 1)
        add = Action(_("Add clips"), model.go_to_upload)
        self._schedule = AnswerCard(look, _("Schedule runs dry"), add, self._days)
        self._schedule.body.setStretchFactor(self._days, 1)
        earnings = Action(_("See earnings"), model.open_earnings)
        self._commission = AnswerCard(look, _("Commission this month"), earnings)
        # Each column scrolls by itself, so that a long list pushes no answer out of sight.
        main = scrolling(column(self._needs, self._public, gap=_BETWEEN, grow=self._public), _("Today"))
        answers = column(self._schedule, self._commission, gap=_BETWEEN, grow=self._schedule)
        side = scrolling(answers, _("Schedule runs dry"))
        side.setFixedWidth(_SIDE_WIDTH)
        self.setLayout(row(main, side, grow=main))

    def _refresh(self) -> None:
        values = self._model.values
        self._needs.show_notes(self._model.needs)
        self._public.show_answer(values and values.public)
        self._schedule.show_answer(values and values.schedule)
        self._commission.show_answer(values and values.commission)
        if values:
            self._clips.show_values(values.clips)
            self._clips.setVisible(bool(values.clips))
            self._next_day.say(values.next_day)
            self._next_clips.show_values(values.next_clips)
            self._days.show_value(values.days)


class AnswerCard(QFrame):
    """A question with its way on, the answer in large type, and what backs it up."""

    def __init__(self, look: Look, question: str, action: Action, *more: Part) -> None:
        super().__init__()
        self.setObjectName("card")
        self._figure, self._aside = Text(role="title", wraps=False), Text(role="muted", wraps=False)
        self._detail, self._warning = Text(role="small"), symbol(look, "alert-outline", Tone.WARNING, 22)
        title = Text(question, "heading")
        heading = row(title, Button(look, action.label, action.run, role="quiet"), gap=0, grow=title)
        answer = row(self._warning, self._figure, self._aside, STRETCH, gap=10)
        self.body = column(heading, answer, *more, self._detail, gap=TIGHT, margin=PAD - 2)
        self.setLayout(self.body)
        self.hide()

    def show_answer(self, answer: Answer | None) -> None:
        self.setVisible(answer is not None)
        if answer:
            self._figure.setText(answer.figure)
            self._aside.say(answer.aside)
            self._detail.say(answer.detail)
            self._warning.setVisible(answer.is_urgent)


class ClipRow(Painted[ClipLine]):
    HEIGHT = 58

    def spoken(self, value: ClipLine) -> str:
        return f"{value.time}, {value.title}, {value.subtitle}, {value.stage}"

    def draw(self, brush: Brush, box: QRectF, value: ClipLine) -> None:
        brush.rule(box)
        brush.write(box, value.time, strong=True)
        self._draw_picture(brush, QRectF(_TIME, 8, _PICTURE, _PICTURE), value.picture)
        left = _TIME + _PICTURE + 12
        brush.write(QRectF(left, 8, box.width() - left, 22), value.title, pixels=14, strong=True)
        lower = QRectF(left, 31, box.width() - left, 20)
        brush.sign(left, lower.center().y(), value.icon, value.tone, 16)
        taken = brush.write(lower.adjusted(20, 0, 0, 0), value.stage, value.tone, SMALL_PX, strong=True)
        brush.write(lower.adjusted(20 + taken + 12, 0, 0, 0), value.subtitle, "muted", SMALL_PX)

    def _draw_picture(self, brush: Brush, box: QRectF, jpeg: bytes | None) -> None:
        brush.slab(box, "plain_soft", 8)
        if jpeg:
            rounded = QPainterPath()
            rounded.addRoundedRect(box, 8, 8)
            brush.painter.setClipPath(rounded)
            picture = small_picture(jpeg, box.size().toSize(), self.devicePixelRatioF())
            brush.painter.drawPixmap(box.topLeft(), picture)
            brush.painter.setClipping(False)


class DayStrip(Painted[tuple[DayCount, ...]]):
    """A bar for each coming day, so that a gap before the last clip shows too."""

    HEIGHT = 72

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.setMaximumHeight(_UNLIMITED)

    def spoken(self, value: tuple[DayCount, ...]) -> str:
        return ", ".join(day.spoken for day in value)

    def draw(self, brush: Brush, box: QRectF, value: tuple[DayCount, ...]) -> None:
        width, floor, most = box.width() / len(value), box.height() - 20, max(day.clips for day in value)
        a_clip = min(_TALLEST_CLIP, (floor - 24) / max(1, most))
        for place, day in enumerate(value):
            left, height = place * width, max(6, a_clip * day.clips) if day.clips else 3
            brush.slab(
                QRectF(left + 3, floor - height, width - 6, height), "info" if day.clips else "line", 3
            )
            if day.clips:
                above = QRectF(left - 6, floor - height - 18, width + 12, 18)
                brush.write(above, str(day.clips), pixels=12, side=CENTRE, strong=True)
            brush.write(QRectF(left, floor + 2, width, 18), day.number, "muted", 12, CENTRE)
