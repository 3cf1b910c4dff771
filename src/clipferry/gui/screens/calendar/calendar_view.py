from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QHBoxLayout

from clipferry.gui.common.display_values import Action, Note, Option, Tone
from clipferry.gui.common.theme import GAP, TIGHT, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, panel, row, symbol
from clipferry.gui.common.widgets.inputs import Choice, Tabs
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.calendar.calendar_viewmodel import CalendarViewModel
from clipferry.gui.screens.calendar.cell_painter import channel_colour
from clipferry.gui.screens.calendar.day_list_view import DayList
from clipferry.gui.screens.calendar.display_values import Chip
from clipferry.gui.screens.calendar.grid_view import CalendarGrid
from clipferry.gui.screens.clip_editor.clip_editor_view import ClipEditorDialog
from clipferry.gui.screens.clip_editor.clip_editor_viewmodel import ClipEditorViewModel
from clipferry.gui.screens.scheduling.reschedule_view import RescheduleDialogs

_SWATCH = QSize(6, 16)


class CalendarView(ScreenView[CalendarViewModel]):
    def __init__(self, look: Look, model: CalendarViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._title = Text(role="title", wraps=False)
        self._scales = [Option(False, _("Month")), Option(True, _("Week"))]
        self._scale = Tabs(look, self._scales)
        self._scale.chosen.connect(model.show_weeks)
        self._channel = Choice(_("Channel"), 12)
        self._channel.chosen.connect(model.choose_channel)
        self._grid, self._notes = CalendarGrid(look, model), Notes(look)
        self._select = Button(
            look, _("Select several"), model.selection.begin, "checkbox-multiple-marked-outline"
        )
        self._selected, self._actions = Text(role="strong"), Actions(look)
        self._selection_bar = panel(row(self._selected, self._actions, margin=6, grow=self._selected), "note")
        self._legend_bar = panel(self._legend())
        header = row(
            Button.icon_only(look, _("Earlier"), partial(model.turn, -1), "chevron-left"),
            Button.icon_only(look, _("Later"), partial(model.turn, 1), "chevron-right"),
            Button(look, _("Today"), model.show_today),
            self._title,
            STRETCH,
            self._select,
            self._channel,
            self._scale,
        )
        sheet = card(self._grid, margin=6)
        self.setLayout(column(header, sheet, self._notes, self._selection_bar, self._legend_bar, grow=sheet))
        model.reschedule.changed.connect(self._refresh)
        model.selection.changed.connect(self._refresh)
        RescheduleDialogs(self, look, model.reschedule)
        model.list_wanted.connect(self._list)
        model.edit_wanted.connect(self._edit)
        self._refresh()

    def _legend(self) -> QHBoxLayout:
        _ = self._look.words
        marks = (
            row(
                symbol(self._look, mark.icon, mark.tone, 14), Text(mark.name, "small", wraps=False), gap=TIGHT
            )
            for mark in self._model.legend
        )
        hint = Text(_("Click to edit · Drag to move · Space plays"), "small", wraps=False)
        return row(*marks, STRETCH, hint, gap=GAP + TIGHT)

    def _refresh(self) -> None:
        model, _ = self._model, self._look.words
        self._scale.offer(self._scales, model.page.is_week)
        self._channel.offer(model.channel_filters, model.channel_id)
        for number in range(self._channel.count() - 1):
            swatch = QPixmap(_SWATCH)
            swatch.fill(channel_colour(number))
            # The first choice is “All channels”.
            self._channel.setItemIcon(number + 1, swatch)
        self._channel.setVisible(model.has_several_channels)
        if model.sheet:
            self._title.setText(model.sheet.title)
            self._grid.show_sheet(model.sheet)
        is_selecting, count = model.selection.is_on, len(model.selection.ids)
        self._select.setEnabled(not is_selecting)
        self._selection_bar.setVisible(is_selecting)
        self._legend_bar.setVisible(not is_selecting)
        self._selected.setText(
            _("Selected: {count}", count=count) if count else _("Click clips, or whole days.")
        )
        self._actions.show_actions(model.selection_actions)
        upload = Action(_("Add clips to schedule"), model.go_to_upload, "plus")
        nothing = Note(_("No clip is published on these days."), Tone.INFO, actions=(upload,))
        self._notes.show_notes(model.reschedule.notes or ([nothing] if model.is_empty else []))

    def _list(self, name: str, chips: list[Chip]) -> None:
        DayList(self, self._look, self._model, name, chips)

    def _edit(self, editor: ClipEditorViewModel) -> None:
        ClipEditorDialog(self, self._look, editor)
