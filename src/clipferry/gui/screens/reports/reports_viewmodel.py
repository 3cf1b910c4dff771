from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl

from clipferry.domain.problems import Problem
from clipferry.domain.scheduling.period import Period, Unit
from clipferry.features.products.folder_names import folder_name
from clipferry.features.reports.digest import Digest
from clipferry.features.reports.service import ReportsService
from clipferry.features.reports.text import period_in_words
from clipferry.gui.common.display_values import Action, Note, Option, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session

_SETTLE_MS = 2000
_FEW_PRODUCTS, _MANY_PRODUCTS = 8, 100


class ReportsViewModel(ScreenViewModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._digests = Refresher(session, self._prepare, self._show)
        self._unit = Unit.WEEK
        self._earlier: Period | None = None
        self._most_products = _FEW_PRODUCTS
        self._folder: Path | None = None
        self.channel_id: str | None = None
        self.digest: Digest | None = None
        self.notes: list[Note] = []
        self.is_saving = False
        # A busy queue changes many times a second, and a report need not keep up.
        self.refresh_on(session.queue_changed, delay_ms=_SETTLE_MS)
        self.refresh_on(session.settings_changed)
        session.channels_changed.connect(self._follow_channels)

    def refresh(self) -> None:
        self._digests.request()

    @property
    def period(self) -> Period:
        return self._earlier or self._session.app.service(ReportsService).current(self._unit)

    @property
    def title(self) -> str:
        return period_in_words(self.period, self._session.words.language)

    @property
    def is_current(self) -> bool:
        return self._earlier is None

    @property
    def units(self) -> list[Option]:
        _ = self._session.words
        return [
            Option(Unit.DAY, _("Daily")),
            Option(Unit.WEEK, _("Weekly")),
            Option(Unit.MONTH, _("Monthly")),
        ]

    @property
    def can_save(self) -> bool:
        return self.digest is not None and not self.digest.nothing and not self.is_saving

    @property
    def can_show_more(self) -> bool:
        return self._most_products == _FEW_PRODUCTS

    def turn(self, steps: int) -> None:
        self._open(self.period.turned(steps))

    def show_today(self) -> None:
        self._open(self._session.app.service(ReportsService).current(self._unit))

    def choose_unit(self, unit: str) -> None:
        self._unit = Unit(unit)
        if self._earlier:
            self._open(Period.around(self._earlier.first_day, self._unit))
        else:
            self.show_today()

    def choose_channel(self, channel_id: str | None) -> None:
        self.channel_id = channel_id
        self._open(self.period)

    def show_more(self) -> None:
        self._most_products = _MANY_PRODUCTS
        self.refresh_if_on_screen()

    @property
    def may_edit(self) -> bool:
        return self._session.may_edit()

    def go_to_queue(self) -> None:
        self._session.needs_person_wanted.emit()

    def suggested_file(self, suffix: str) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        channel = folder_name(self._session.channel_title(self.channel_id)) if self.channel_id else ""
        name = "-".join(filter(None, ("report", self._unit, self.period.first_day.isoformat(), channel)))
        return (self._folder or Path(documents)) / f"{name}.{suffix}"

    def save(self, file: Path) -> None:
        _, self._folder = self._session.words, file.parent
        self._say(Note(_("Making the report…")), is_saving=True)
        export = partial(self._session.app.service(ReportsService).export, self.period, self.channel_id, file)
        self._session.compute(export, lambda _nothing: self._saved(file), self._not_saved)

    def _saved(self, file: Path) -> None:
        _, url = self._session.words, QUrl.fromLocalFile(file).toEncoded().toStdString()
        show = Action(_("Open the report"), partial(self._session.link_wanted.emit, url), "open-in-new", url)
        self._say(Note(_("The report is saved as {file}.", file=str(file)), Tone.GOOD, actions=(show,)))

    def _not_saved(self, problem: Problem) -> None:
        self._say(self._session.note(problem))

    def _say(self, note: Note, *, is_saving: bool = False) -> None:
        self.notes, self.is_saving = [note], is_saving
        self.changed.emit()

    def _open(self, period: Period) -> None:
        is_past = period.first_day < self._session.app.service(ReportsService).current(self._unit).first_day
        self._earlier = period if is_past else None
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
        desk, period, channel_id = self._session.app.service(ReportsService), self.period, self.channel_id
        most_products = self._most_products
        return lambda: desk.digest(desk.read(period, channel_id, most_clips=0), most_products)

    def _show(self, digest: Digest) -> None:
        self.digest = digest
        self.changed.emit()
