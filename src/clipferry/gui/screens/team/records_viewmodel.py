"""What has been done: the audit trail, and the report of each person's work and each client's results."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from clipferry.domain.roles import Role
from clipferry.domain.scheduling.period import Unit
from clipferry.domain.text.spreadsheet import to_csv
from clipferry.features.export_file import save_export
from clipferry.features.team.model import AuditAction, AuditEntry, TeamReport
from clipferry.features.team.service import TeamService
from clipferry.features.team.text import audit_action_name, role_name
from clipferry.gui.common.display_values import Note, TableCell, TableData, Tone
from clipferry.gui.common.period_viewmodel import PeriodViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.team.tab_viewmodel import TeamTabViewModel
from clipferry.gui.screens.team.text import channel_name

_AT_FIRST, _MORE = 200, 5
_ABOUT_A_ROLE = {AuditAction.INVITED, AuditAction.JOINED, AuditAction.ROLE_CHANGED, AuditAction.REMOVED}

Figures = tuple[tuple[str, ...], list[tuple[str | int, ...]]]


class AuditViewModel(TeamTabViewModel[Sequence[AuditEntry]]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, lambda: partial(session.app.service(TeamService).audit, self._limit))
        self._limit = _AT_FIRST

    @property
    def sheet(self) -> TableData:
        _ = self._session.words
        headings = (_("Time"), _("Member"), _("What they did"), _("Channel"), _("Concerning"))
        remark = _("Nobody in the team can change or delete these lines.")
        return TableData(headings, list(map(self._line, self.known or ())), remark, len(headings))

    @property
    def has_more(self) -> bool:
        return len(self.known or ()) >= self._limit

    def show_more(self) -> None:
        self._limit *= _MORE
        self.refresh()

    def _line(self, entry: AuditEntry) -> tuple[TableCell, ...]:
        _, detail = self._session.words, entry.detail
        if entry.deed in _ABOUT_A_ROLE:
            detail = role_name(_, Role(detail)) if detail else _("No role")
        about = " ".join(" · ".join(filter(None, (detail, entry.subject))).split())
        channel = channel_name(entry.channel_id, self._session)
        texts = (entry.member, audit_action_name(_, entry.deed), channel, about)
        return (TableCell(_.time(entry.at), entry.id), *(TableCell(text, text) for text in texts))


class ResultsViewModel(TeamTabViewModel[TeamReport]):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session, lambda: partial(session.app.service(TeamService).report, self.picker.period)
        )
        self.picker = PeriodViewModel(session, Unit.MONTH)
        self.picker.changed.connect(self.refresh)

    @property
    def people(self) -> TableData:
        return _sheet(self._people)

    @property
    def clients(self) -> TableData:
        return _sheet(self._clients)

    @property
    def suggested_file(self) -> Path:
        period = self.picker.period
        return Path(f"team-{period.unit}-{period.first_day.isoformat()}.csv")

    def save(self, file: Path) -> None:
        _, rows = self._session.words, list[Sequence[str | int]]([(self.picker.title,)])
        for headings, lines in (self._clients, self._people):
            rows += [(), headings, *lines] if lines else []
        saved = Note(_("The report is saved as {file}.", file=str(file)), Tone.GOOD)
        export = partial(save_export, file, to_csv(rows))
        self._session.compute(export, lambda _none: self._session.told.emit(saved))

    @property
    def _people(self) -> Figures:
        _, people = self._session.words, self.known.people if self.known else ()
        counted = (_("Clips queued"), _("Clips edited"), _("Approved"), _("Sent back"), _("Uploaded"))
        headings = (_("Member"), *counted)
        return headings, [(p.name, p.queued, p.edited, p.approved, p.sent_back, p.uploaded) for p in people]

    @property
    def _clients(self) -> Figures:
        """A viewer cannot see unfinished clips, so a count of them would be a false 0."""
        _, clients = self._session.words, self.known.clients if self.known else ()
        headings = (_("Channel"), _("Uploaded"), _("To approve"), _("To upload"), _("Stuck"))
        lines = [(c.title, c.uploaded, c.awaiting, c.waiting, c.stuck) for c in clients]
        shown = None if self._session.may_edit() else -3
        return headings[:shown], [line[:shown] for line in lines]


def _sheet(figures: Figures) -> TableData:
    headings, lines = figures
    cells = [
        tuple(TableCell(each if isinstance(each, str) else f"{each:,}", each) for each in line)
        for line in lines
    ]
    return TableData(headings, cells, "")
