from clipferry.gui.common.theme import GAP, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    column,
    empty_state,
    panel,
    row,
    scrolling,
    stack,
)
from clipferry.gui.common.widgets.inputs import Tabs
from clipferry.gui.common.widgets.notes import Actions, Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.dashboard.cards_view import Cards
from clipferry.gui.screens.dashboard.dashboard_viewmodel import DashboardViewModel
from clipferry.gui.screens.dashboard.log_view import LogView
from clipferry.gui.screens.dashboard.today_view import TodayView


class DashboardView(ScreenView[DashboardViewModel]):
    def __init__(self, look: Look, model: DashboardViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._tabs = Tabs(look, model.tabs, on_choice=model.show_tab)
        self._actions, self._notes = Actions(look), Notes(look)
        self._cards: Cards | None = None
        self._sheet = column(self._notes, STRETCH)
        self._overview = scrolling(self._sheet, _("Upload status"))
        lesson = _(
            "Add a product folder and press Start. This screen then shows how fast the clips go, "
            "how much quota is left and when all will be done."
        )
        upload = Button(look, _("Go to Upload"), model.go_to_upload, "cloud-upload-outline", "main")
        self._empty = panel(empty_state(look, "speedometer", _("Watch your uploads here"), lesson, upload))
        self._log = LogView(look, model.log)
        self._today = TodayView(look, model.today)
        self._pages = stack(self._today, self._overview, self._empty, self._log)
        title = Text(_("Dashboard"), "title", wraps=False)
        heading = row(title, self._tabs, STRETCH, self._actions, gap=2 * GAP)
        self.setLayout(column(heading, self._pages, grow=self._pages))

    def _refresh(self) -> None:
        model, is_log = self._model, self._model.tab == "log"
        self._tabs.offer(model.tabs, model.tab)
        self._actions.show_actions(model.actions if model.tab == "overview" else [])
        overview = self._empty if model.is_empty else self._overview
        page = {"today": self._today, "log": self._log}.get(model.tab, overview)
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            if is_log:
                self._log.setFocus()
        self._notes.show_notes(model.notes)
        if model.board and page is self._overview:
            if self._cards is None:
                self._cards = Cards(self._look, model, model.board)
                self._sheet.insertWidget(1, self._cards)
            self._cards.show_board(model.board)
