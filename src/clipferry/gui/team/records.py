"""What has been done: the audit trail, and the report of each person's work and each client's results."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from clipferry.app.report_words import period_in_words
from clipferry.app.team_words import deed_name, role_name
from clipferry.domain.period import Period, Unit
from clipferry.domain.spreadsheet import to_csv
from clipferry.domain.team import AuditEntry, Deed, Role, TeamReport
from clipferry.features.reports.saving import save_whole
from clipferry.gui.display import Note, Option, Tone
from clipferry.gui.earnings.sheets import Cell, Sheet
from clipferry.gui.session import Session
from clipferry.gui.team.tab import Tab
from clipferry.gui.team.wording import channel_name

_AT_FIRST, _MORE = 200, 5
_ABOUT_A_ROLE = {Deed.INVITED, Deed.JOINED, Deed.ROLE_CHANGED, Deed.REMOVED}

Figures = tuple[tuple[str, ...], list[tuple[str | int, ...]]]


class Audit(Tab[Sequence[AuditEntry]]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, lambda: partial(session.app.team.audit, self._limit))
        self._limit = _AT_FIRST

    @property
    def sheet(self) -> Sheet:
        _ = self._session.words
        headings = (_("Time"), _("Member"), _("What they did"), _("Channel"), _("Concerning"))
        remark = _("Nobody in the team can change or delete these lines.")
        return Sheet(headings, list(map(self._line, self.known or ())), remark, len(headings))

    @property
    def has_more(self) -> bool:
        return len(self.known or ()) >= self._limit

    def show_more(self) -> None:
        self._limit *= _MORE
        self.refresh()

    def _line(self, entry: AuditEntry) -> tuple[Cell, ...]:
        _, detail = self._session.words, entry.detail
        if entry.deed in _ABOUT_A_ROLE:
            detail = role_name(_, Role(detail)) if detail else _("No role")
        about = " ".join(" · ".join(filter(None, (detail, entry.subject))).split())
        texts = (entry.member, deed_name(_, entry.deed), channel_name(entry.channel_id, self._session), about)
        return (Cell(_.time(entry.at), entry.id), *(Cell(text, text) for text in texts))


class Results(Tab[TeamReport]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, lambda: partial(session.app.team.report, self.period))
        self.period = session.app.reports.current(Unit.MONTH)

    @property
    def title(self) -> str:
        return period_in_words(self.period, self._session.words.language)

    @property
    def is_current(self) -> bool:
        return self.period.first_day >= self._session.app.reports.current(self.period.unit).first_day

    @property
    def units(self) -> list[Option]:
        _ = self._session.words
        return [
            Option(Unit.DAY, _("Daily")),
            Option(Unit.WEEK, _("Weekly")),
            Option(Unit.MONTH, _("Monthly")),
        ]

    def turn(self, steps: int) -> None:
        self._open(self.period.turned(steps))

    def choose_unit(self, unit: str) -> None:
        self._open(self._session.app.reports.current(Unit(unit)))

    @property
    def people(self) -> Sheet:
        return _sheet(self._people)

    @property
    def clients(self) -> Sheet:
        return _sheet(self._clients)

    @property
    def suggested_file(self) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return Path(documents) / f"team-{self.period.unit}-{self.period.first_day.isoformat()}.csv"

    def save(self, file: Path) -> None:
        _, rows = self._session.words, list[Sequence[str | int]]([(self.title,)])
        for headings, lines in (self._clients, self._people):
            rows += [(), headings, *lines] if lines else []
        saved = Note(_("The report is saved as {file}.", file=str(file)), Tone.GOOD)
        self._session.compute(
            partial(save_whole, file, to_csv(rows)), lambda _none: self._session.told.emit(saved)
        )

    @property
    def _people(self) -> Figures:
        _, people = self._session.words, self.known.people if self.known else ()
        headings = (
            _("Member"),
            _("Clips queued"),
            _("Clips edited"),
            _("Approved"),
            _("Sent back"),
            _("Uploaded"),
        )
        return headings, [(p.name, p.queued, p.edited, p.approved, p.sent_back, p.uploaded) for p in people]

    @property
    def _clients(self) -> Figures:
        """A viewer cannot see unfinished clips, so a count of them would be a false 0."""
        _, clients = self._session.words, self.known.clients if self.known else ()
        headings = (
            _("Channel"),
            _("Uploaded"),
            _("To approve"),
            _("To upload"),
            _("Stuck"),
        )
        lines = [(c.title, c.uploaded, c.awaiting, c.waiting, c.stuck) for c in clients]
        shown = None if self._session.may_edit() else -3
        return headings[:shown], [line[:shown] for line in lines]

    def _open(self, period: Period) -> None:
        self.period = period
        self.refresh()
        self.changed.emit()


def _sheet(figures: Figures) -> Sheet:
    headings, lines = figures
    cells = [
        tuple(Cell(each if isinstance(each, str) else f"{each:,}", each) for each in line) for line in lines
    ]
    return Sheet(headings, cells, "")
