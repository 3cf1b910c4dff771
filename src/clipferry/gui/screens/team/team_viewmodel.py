from clipferry.gui.common.display_values import Option
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.team.approvals_viewmodel import ApprovalsViewModel
from clipferry.gui.screens.team.drives_viewmodel import DrivesViewModel
from clipferry.gui.screens.team.join_leave_viewmodel import JoinLeaveViewModel
from clipferry.gui.screens.team.members_viewmodel import MembersViewModel
from clipferry.gui.screens.team.records_viewmodel import AuditViewModel, ResultsViewModel


class TeamViewModel(ScreenViewModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted = ""
        self.approvals = ApprovalsViewModel(session)
        self.members = MembersViewModel(session)
        self.drives = DrivesViewModel(session)
        self.audit = AuditViewModel(session)
        self.results = ResultsViewModel(session)
        self.join_leave = JoinLeaveViewModel(session)
        session.team_changed.connect(self.changed)

    @property
    def tabs(self) -> list[Option]:
        session, _ = self._session, self._session.words
        offers = (
            (session.may_publish(), "approvals", _("Approvals")),
            (session.may_edit(), "members", _("Members")),
            (session.may_edit(), "drives", _("Shared drives")),
            (session.may_edit(), "audit", _("Audit trail")),
            (session.team and session.team.standing, "results", _("Team report")),
            (True, "join_leave", _("This computer")),
        )
        return [Option(name, label) for is_offered, name, label in offers if is_offered]

    @property
    def tab(self) -> str:
        names: list[str] = [tab.value for tab in self.tabs]
        return self._wanted if self._wanted in names else names[0]

    def show_tab(self, tab: str) -> None:
        self._wanted = tab
        self.changed.emit()
