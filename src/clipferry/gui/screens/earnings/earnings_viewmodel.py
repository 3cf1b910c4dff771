from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl, Signal

from clipferry.domain.problems import Problem
from clipferry.domain.topics import Topic
from clipferry.features.earnings import commands, statement
from clipferry.features.earnings.attribution import PromotedProduct
from clipferry.features.earnings.model import (
    ORDERS_FOR_OWN_HOURS,
    Earnings,
    PeriodTotals,
    Selection,
    best_hours,
)
from clipferry.features.earnings.service import EarningsService
from clipferry.features.earnings.text import UNKNOWN, days_in_words, hours, imported, money, undated
from clipferry.features.products.folder_names import folder_name
from clipferry.gui.common.display_values import Action, ChartBar, Note, Option, Question, TableData, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.earnings.advice_lists import AdviceButtons, AdviceList, advice_lists
from clipferry.gui.screens.earnings.breakdown import (
    CLIPS,
    HOURS,
    OVERVIEW,
    Breakdown,
    earnings_of,
    read_breakdown,
)
from clipferry.gui.screens.earnings.day_range_viewmodel import DayRangeViewModel
from clipferry.gui.screens.earnings.display_values import (
    EarningsFigure,
    RowDetails,
    clip_details,
    product_details,
)
from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel
from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel
from clipferry.i18n.translator import Translator

_SHOPEE_AFFILIATE = "https://affiliate.shopee.co.th/"
_MOST_PROBLEMS_SHOWN = 100
_SETTLE_MS = 500


class EarningsViewModel(ScreenViewModel):
    """The `period`'s totals come at once. Its `breakdown` reads every clip and product, and follows."""

    notes_wanted = Signal(str, list)
    details_wanted = Signal(object)
    paste_wanted = Signal(object)
    editor_wanted = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._service = session.app.service(EarningsService)
        self._adding = Refresher(session, self._prepare_period, self._show_period, self._refused)
        self._tracing = Refresher(session, self._prepare_breakdown, self._show_breakdown, self._refused)
        self._reusable: Earnings | None = None
        self._folder = Path()
        self.is_practice = self._wants_samples = session.app.home.practice
        self.period = PeriodTotals()
        self.breakdown: Breakdown | None = None
        self.picker = DayRangeViewModel(session)
        self.picker.changed.connect(self._adding.request)
        self.channel_id: str | None = None
        self.tab = OVERVIEW
        self.is_loaded = False
        self.is_busy = False
        self.refresh_on(Topic.ORDERS, Topic.PRODUCTS, session.settings_changed, delay_ms=_SETTLE_MS)
        session.channels_changed.connect(self._follow_channels)

    def refresh(self) -> None:
        self._reusable = None
        if self._tracing.is_running:
            self._tracing.request()
        self._adding.request()

    def set_on_screen(self, is_on_screen: bool) -> None:
        if is_on_screen and self._wants_samples:
            # Each time, so that they follow the clips that were uploaded meanwhile.
            self.is_on_screen = True
            self.load_samples()
        else:
            super().set_on_screen(is_on_screen)

    @property
    def tabs(self) -> list[Option]:
        _ = self._session.words
        return [
            Option(OVERVIEW, _("Overview")),
            Option("products", _("By product")),
            Option(CLIPS, _("By clip")),
            Option("channels", _("By channel")),
            Option("sources", _("By link")),
            Option("templates", _("By template")),
            Option(HOURS, _("By hour")),
            Option("untraced", _("Not traced")),
        ]

    @property
    def selection(self) -> Selection:
        return Selection(self.picker.days, self.channel_id)

    @property
    def is_tracing(self) -> bool:
        """While the `breakdown` is missing, or is of other days, another channel or another tab."""
        shown = self.breakdown
        return not (shown and (shown.earnings.selection, shown.tab) == (self.selection, self.tab))

    @property
    def total(self) -> str:
        return money(self.period.total.commission)

    @property
    def comparison(self) -> tuple[str, str]:
        return statement.comparison(self.period, self._session.words)

    @property
    def change_tone(self) -> Tone:
        return Tone.WARNING if (self.period.change or 0) < 0 else Tone.GOOD

    @property
    def figures(self) -> list[EarningsFigure]:
        _, total, shown = self._session.words, self.period.total, self.breakdown
        traced = shown.earnings if shown and shown.advice and not self.is_tracing else None
        return [
            EarningsFigure(_("Confirmed"), money(total.confirmed)),
            EarningsFigure(_("Pending"), money(total.pending)),
            EarningsFigure(_("Orders"), f"{total.orders:,}"),
            EarningsFigure(_("Not traced"), money(traced.untraced.commission) if traced else UNKNOWN),
        ]

    @property
    def trend(self) -> tuple[str, list[ChartBar], range]:
        """The chart's title, bars and grid."""
        trend = statement.trend_of(self.period, self._session.words)
        bars = [
            ChartBar(bar.label, f"{bar.name} · {money(bar.commission)}", bar.height) for bar in trend.bars
        ]
        return trend.title, bars, trend.grid

    @property
    def advice_lists(self) -> list[AdviceList]:
        add_clip = partial(self._session.sorting_wanted.emit, [])
        buttons = AdviceButtons(add_clip, self._check_product, self._make_product)
        advice = self.breakdown.advice if self.breakdown and not self.is_tracing else None
        return advice_lists(advice, buttons, self._session.words)

    @property
    def source(self) -> str:
        _, stored = self._session.words, self.period.stored
        if stored.are_samples:
            return _("Sample orders")
        return _("Shopee orders: {days}", days=days_in_words(stored.days, _)) if stored.days else ""

    @property
    def notes(self) -> list[Note]:
        _, stored = self._session.words, self.period.stored
        if stored.are_samples and self.breakdown and not self.breakdown.earnings.attribution.clips:
            upload = Action(_("Go to Upload"), self.go_to_upload)
            return [Note(_("Upload the sample clips to see what each one earns."), actions=(upload,))]
        if stored.undated and self.period.selection.days:
            return [Note(undated(stored.undated, _), Tone.WARNING)]
        return []

    @property
    def sheet(self) -> TableData | None:
        """None until it is known."""
        return self.breakdown.sheet if self.breakdown and not self.is_tracing else None

    @property
    def hour_bars(self) -> list[ChartBar]:
        orders = self._order_hours
        best = best_hours(orders)
        return [
            ChartBar(f"{at:02}", f"{at:02}:00 · {orders[at]:,}", orders[at], is_muted=at not in best)
            for at in range(24)
        ]

    @property
    def hours_note(self) -> Note:
        _ = self._session.words
        if not (best := best_hours(self._order_hours)):
            text = _(
                "From {count} orders on, your best hours for posting show here.", count=ORDERS_FOR_OWN_HOURS
            )
            return Note(text, detail=_("Orders so far: {count}", count=self._order_hours.total()))
        text = _("Your buyers order most at {hours}", hours=hours(best))
        return Note(text, Tone.GOOD, _("When you schedule clips, your best hours of all time come first."))

    def choose_channel(self, channel_id: str | None) -> None:
        self.channel_id = channel_id
        self._adding.request()

    def open_row(self, key: str) -> None:
        self._open(clip_details if self.breakdown and self.breakdown.tab == CLIPS else product_details, key)

    def suggested_file(self, suffix: str) -> Path:
        days = self.picker.days or ()
        channel = folder_name(self._session.channel_title(self.channel_id)) if self.channel_id else ""
        name = "_".join(filter(None, ("earnings", *(day.isoformat() for day in days), channel)))
        return self._folder / f"{name}.{suffix}"

    def save(self, file: Path) -> None:
        """The days and the channel that are chosen."""
        self._folder, selection, known = file.parent, self.selection, self._reusable
        self._set_busy(True)

        def export() -> None:
            self._service.export(earnings_of(self._service, selection, known), file)

        self._session.compute(export, lambda _none: self._saved(file), self._refused)

    def load_samples(self) -> None:
        self._wants_samples = True
        self._session.send(commands.LoadSampleOrders(), lambda _result: self.refresh())

    def show_tab(self, tab: str) -> None:
        self.tab = tab
        self._tracing.request()
        self.changed.emit()

    def open_shopee(self) -> None:
        self._session.link_wanted.emit(_SHOPEE_AFFILIATE)

    def import_report(self, file: Path) -> None:
        self._set_busy(True)
        self._session.send(commands.ImportOrders(file=file), self._imported, self._refused)

    def fetch_views(self) -> None:
        self._set_busy(True)
        self._session.send(commands.FetchViews(), self._fetched, self._refused)

    def ask_forget(self) -> None:
        _ = self._session.words
        title = _("Remove all orders")
        text = _("Every imported order leaves Clipferry. To get them back, import the reports again.")
        self._session.asked.emit(Question(title, text, Action(title, self._forget)))

    def _forget(self) -> None:
        self._wants_samples = False
        self._session.send(commands.ForgetOrders(), lambda _result: self.refresh())

    @property
    def _order_hours(self) -> Counter[int]:
        return (self.breakdown and self.breakdown.order_hours) or Counter()

    def _prepare_period(self) -> Callable[[], PeriodTotals]:
        return partial(self._service.period_totals, self.picker.days)

    def _show_period(self, period: PeriodTotals) -> None:
        stored = period.stored
        if self._adding.is_outdated or (
            stored.exist and self.picker.follow(stored.days and stored.days.last)
        ):
            return
        # One channel's totals are known only once its orders are traced.
        if not (self.channel_id and stored.exist):
            self.period = period
        self.is_loaded = True
        if stored.exist:
            self._tracing.request()
        else:
            self.breakdown = None
        self.changed.emit()

    def _prepare_breakdown(self) -> Callable[[], Breakdown]:
        words = self._session.words
        return partial(read_breakdown, self._service, self.selection, self.tab, self._reusable, words)

    def _show_breakdown(self, breakdown: Breakdown) -> None:
        if self._tracing.is_outdated:
            return
        self.breakdown, self._reusable = breakdown, breakdown.earnings
        if breakdown.earnings.selection == self.selection:
            self.period = breakdown.earnings.period
        self.changed.emit()

    def _open(self, details: Callable[[str, Earnings, Translator], RowDetails], key: str) -> None:
        if self.breakdown:
            work = partial(details, key, self.breakdown.earnings, self._session.words)
            self._session.compute(work, self.details_wanted.emit)

    def _follow_channels(self) -> None:
        if self.channel_id and all(option.value != self.channel_id for option in self.channel_filters):
            self.choose_channel(None)
        self.changed.emit()

    def _check_product(self, product: PromotedProduct) -> None:
        if product.folder is None:
            self._open(product_details, product.key)
            return
        editor = ProductEditorViewModel(self._session, product.folder)
        editor.saved.connect(self.refresh)
        self.editor_wanted.emit(editor)

    def _make_product(self, name: str) -> None:
        paste = PasteViewModel(self._session, name)
        paste.saved.connect(self.refresh)
        self.paste_wanted.emit(paste)

    def _saved(self, file: Path) -> None:
        _, url = self._session.words, QUrl.fromLocalFile(file).toEncoded().toStdString()
        show = Action(_("Open the report"), partial(self._session.link_wanted.emit, url), "open-in-new", url)
        text = _("The report is saved as {file}.", file=str(file))
        self._session.told.emit(Note(text, Tone.GOOD, actions=(show,)))
        self._set_busy(False)

    def _imported(self, result: commands.OrdersImported) -> None:
        self._report(*imported(result, self._session.words), result.problems)

    def _fetched(self, result: commands.ViewsFetched) -> None:
        _ = self._session.words
        text = _("Clips with fresh views and likes: {count}", count=result.fetched)
        self._report(text, "", result.problems)

    def _report(self, text: str, detail: str, problems: list[Problem]) -> None:
        _, session = self._session.words, self._session
        actions: tuple[Action, ...] = ()
        if len(problems) == 1:
            detail = f"{_.problem(problems[0])} {detail}".strip()
        elif problems:
            title = _("Things to look at ({count})", count=len(problems))
            notes = [session.note(problem) for problem in problems[:_MOST_PROBLEMS_SHOWN]]
            actions = (Action(title, partial(self.notes_wanted.emit, title, notes)),)
        session.told.emit(Note(text, Tone.WARNING if problems else Tone.GOOD, detail, actions))
        self._set_busy(False)
        self.refresh()

    def _refused(self, problem: Problem) -> None:
        self._set_busy(False)
        self._session.tell(problem)

    def _set_busy(self, is_busy: bool) -> None:
        self.is_busy = is_busy
        self.changed.emit()
