from PySide6.QtCore import QObject, Signal

from clipferry.gui.display import Option
from clipferry.gui.pictures import Pictures
from clipferry.gui.session import Session
from clipferry.gui.team.approvals import Approvals
from clipferry.gui.team.door import Door
from clipferry.gui.team.drives import Drives
from clipferry.gui.team.members import Members
from clipferry.gui.team.records import Audit, Results


class TeamViewModel(QObject):
    changed = Signal()

    def __init__(self, session: Session, pictures: Pictures) -> None:
        super().__init__(session)
        self._session = session
        self._wanted = ""
        self.approvals = Approvals(session, pictures)
        self.members = Members(session)
        self.drives = Drives(session, pictures)
        self.audit = Audit(session)
        self.results = Results(session)
        self.door = Door(session)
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
            (True, "door", _("This computer")),
        )
        return [Option(name, label) for is_offered, name, label in offers if is_offered]

    @property
    def tab(self) -> str:
        names: list[str] = [tab.value for tab in self.tabs]
        return self._wanted if self._wanted in names else names[0]

    def show_tab(self, tab: str) -> None:
        self._wanted = tab
        self.changed.emit()
