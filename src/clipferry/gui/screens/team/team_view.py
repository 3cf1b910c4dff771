from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QWidget

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, column, panel, row
from clipferry.gui.common.widgets.inputs import Tabs
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.team.approvals_view import ApprovalsPage
from clipferry.gui.screens.team.drives_view import DrivesPage
from clipferry.gui.screens.team.join_leave_view import JoinLeaveCard
from clipferry.gui.screens.team.members_view import MembersPage
from clipferry.gui.screens.team.records_view import AuditPage, ResultsPage
from clipferry.gui.screens.team.team_viewmodel import TeamViewModel


class TeamView(ScreenView[TeamViewModel]):
    """For one set of rights: the window is built again when they change."""

    def __init__(self, look: Look, model: TeamViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._makers: dict[str, Callable[[], QWidget]] = {
            "approvals": lambda: ApprovalsPage(look, model.approvals),
            "members": lambda: MembersPage(look, model.members),
            "drives": lambda: DrivesPage(look, model.drives),
            "audit": lambda: AuditPage(look, model.audit),
            "results": lambda: ResultsPage(look, model.results),
            "join_leave": lambda: panel(column(JoinLeaveCard(look, model.join_leave), STRETCH)),
        }
        self._pages: dict[str, QWidget] = {}
        self._stack = QStackedWidget()
        self._offered = model.tabs
        self._tabs = Tabs(look, self._offered, on_choice=model.show_tab)
        header = row(Text(_("Team"), "title", wraps=False), self._tabs, STRETCH, gap=PAD)
        self.setLayout(column(header, self._stack, gap=10, grow=self._stack))
        self._refresh()

    def _refresh(self) -> None:
        tab = self._model.tab
        self._tabs.offer(self._offered, tab)
        if tab not in self._pages:
            self._pages[tab] = self._makers[tab]()
            self._stack.addWidget(self._pages[tab])
        self._stack.setCurrentWidget(self._pages[tab])
