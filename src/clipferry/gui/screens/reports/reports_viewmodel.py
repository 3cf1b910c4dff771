from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl

from clipferry.domain.scheduling.period import Unit
from clipferry.domain.text.length import shorten
from clipferry.domain.topics import Topic
from clipferry.features.products.folder_names import folder_name
from clipferry.features.reports.digest import Chart, Digest, ErrorSummary, ReportFigure, ReportTable
from clipferry.features.reports.service import ReportsService
from clipferry.gui.common.display_values import Action, ChartBar, Note, Tone
from clipferry.gui.common.period_viewmodel import PeriodViewModel
from clipferry.gui.common.screen_viewmodel import ReadingViewModel
from clipferry.gui.common.session import Session

# A digest is plain, translated values, which the view draws as they are.
__all__ = ["Chart", "Digest", "ErrorSummary", "ReportFigure", "ReportTable", "ReportsViewModel"]

_SETTLE_MS = 2000
_LONGEST_NAME = 110
_FEW_PRODUCTS, _MANY_PRODUCTS = 8, 100


class ReportsViewModel(ReadingViewModel[Digest]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, self._prepare)
        self.picker = PeriodViewModel(session, Unit.WEEK)
        self.picker.changed.connect(self._open)
        self._most_products = _FEW_PRODUCTS
        self._folder = Path()
        self.channel_id: str | None = None
        self.notes: list[Note] = []
        self.is_saving = False
        # A busy queue changes many times a second, and a report need not keep up.
        self.refresh_on(Topic.TASKS, Topic.CHANNELS, Topic.TEAM, Topic.ORDERS, delay_ms=_SETTLE_MS)
        self.refresh_on(session.settings_changed)
        session.channels_changed.connect(self._follow_channels)

    @property
    def digest(self) -> Digest | None:
        return self.known

    @property
    def can_save(self) -> bool:
        return self.digest is not None and not self.digest.nothing and not self.is_saving

    @property
    def can_show_more(self) -> bool:
        return self._most_products == _FEW_PRODUCTS

    def choose_channel(self, channel_id: str | None) -> None:
        self.channel_id = channel_id
        self._open()

    def show_more(self) -> None:
        self._most_products = _MANY_PRODUCTS
        self.refresh_if_on_screen()

    @property
    def may_edit(self) -> bool:
        return self._session.may_edit()

    def go_to_queue(self) -> None:
        self._session.needs_person_wanted.emit()

    def suggested_file(self, suffix: str) -> Path:
        period = self.picker.period
        channel = folder_name(self._session.channel_title(self.channel_id)) if self.channel_id else ""
        name = "-".join(filter(None, ("report", period.unit, period.first_day.isoformat(), channel)))
        return self._folder / f"{name}.{suffix}"

    def save(self, file: Path) -> None:
        session, _, self._folder = self._session, self._session.words, file.parent
        self._say(Note(_("Making the report…")), is_saving=True)
        reports = session.app.service(ReportsService)
        export = partial(reports.export, self.picker.period, self.channel_id, file)
        session.compute(export, lambda _none: self._saved(file), lambda why: self._say(session.note(why)))

    def _saved(self, file: Path) -> None:
        _, url = self._session.words, QUrl.fromLocalFile(file).toEncoded().toStdString()
        show = Action(_("Open the report"), partial(self._session.link_wanted.emit, url), "open-in-new", url)
        self._say(Note(_("The report is saved as {file}.", file=str(file)), Tone.GOOD, actions=(show,)))

    def _say(self, note: Note, *, is_saving: bool = False) -> None:
        self.notes, self.is_saving = [note], is_saving
        self.changed.emit()

    def _open(self) -> None:
        self._most_products = _FEW_PRODUCTS
        if not self.is_saving:
            self.notes = []
        self.refresh_if_on_screen()
        self.changed.emit()

    def _follow_channels(self) -> None:
        is_listed = any(option.value == self.channel_id for option in self.channel_filters)
        self.channel_id = self.channel_id if is_listed else None
        self.refresh_if_on_screen()

    def _prepare(self) -> Callable[[], Digest]:
        service = self._session.app.service(ReportsService)
        period, channel_id, most_products = self.picker.period, self.channel_id, self._most_products
        return lambda: service.digest(service.read(period, channel_id, most_clips=0), most_products)


def bars_of(chart: Chart) -> list[ChartBar]:
    uploaded, failed = chart.legend
    bars = []
    for bar in chart.bars:
        spoken = f"{bar.name} · {uploaded}: {bar.uploaded:,} · {failed}: {bar.failed:,}"
        bars.append(ChartBar(bar.label, spoken, bar.uploaded, bar.failed))
    return bars


def short_name(name: str) -> str:
    return shorten(name, _LONGEST_NAME)
