from functools import partial

from PySide6.QtWidgets import QWidget

from clipferry.gui.common.period_viewmodel import PeriodViewModel
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, row
from clipferry.gui.common.widgets.inputs import Tabs
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text


class PeriodPicker(ScreenView[PeriodViewModel]):
    """Arrows, the period's name, the caller's own `controls`, and tabs for the kinds of period."""

    def __init__(self, look: Look, model: PeriodViewModel, *controls: QWidget) -> None:
        super().__init__(look, model)
        _ = look.words
        self._earlier = Button.icon_only(look, _("Earlier"), partial(model.turn, -1), "chevron-left")
        self._later = Button.icon_only(look, _("Later"), partial(model.turn, 1), "chevron-right")
        today = Button(look, _("Today"), model.show_today)
        self._title = Text(role="heading", wraps=False)
        self._units = Tabs(look, model.units, on_choice=model.choose_unit)
        self.setLayout(row(self._earlier, self._later, today, self._title, STRETCH, *controls, self._units))

    def _refresh(self) -> None:
        model = self._model
        self._title.setText(model.title)
        self._earlier.setEnabled(model.can_turn(-1))
        self._later.setEnabled(model.can_turn(1))
        self._units.offer(model.units, model.unit)
