from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QUrl, Signal

from clipferry.domain.problems import Problem
from clipferry.domain.topics import Topic
from clipferry.features.earnings import commands, statement
from clipferry.features.earnings.advice import Advice, advise
from clipferry.features.earnings.attribution import PromotedProduct
from clipferry.features.earnings.model import ORDERS_FOR_OWN_HOURS, Earnings
from clipferry.features.earnings.service import EarningsService
from clipferry.features.earnings.text import days_in_words, hours, imported, money, undated
from clipferry.features.products.folder_names import folder_name
from clipferry.gui.common.display_values import Action, ChartBar, Note, Option, Question, TableData, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.earnings.advice_lists import AdviceButtons, AdviceList, advice_lists
from clipferry.gui.screens.earnings.day_range_viewmodel import DayRangeViewModel
from clipferry.gui.screens.earnings.display_values import (
    TABLES,
    EarningsFigure,
    clip_details,
    product_details,
)
from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel
from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel

OVERVIEW, CLIPS, HOURS = "overview", "clips", "hours"
_SHOPEE_AFFILIATE = "https://affiliate.shopee.co.th/"
_MOST_PROBLEMS_SHOWN = 100
_SETTLE_MS = 500


class _Answer(NamedTuple):
    earnings: Earnings
    advice: Advice


class EarningsViewModel(ScreenViewModel):
    notes_wanted = Signal(str, list)
    details_wanted = Signal(object)
    paste_wanted = Signal(object)
    editor_wanted = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._summary = Refresher(session, self._prepare, self._show)
        self._folder = Path()
        self.is_practice = self._wants_samples = session.app.home.practice
        self.earnings = Earnings.empty(session.settings.zone)
        self._advice = advise(self.earnings)
        self.picker = DayRangeViewModel(session)
        self.picker.changed.connect(self.refresh)
        self.channel_id: str | None = None
        self.tab = OVERVIEW
        self.is_loaded = False
        self.is_busy = False
        self.refresh_on(Topic.ORDERS, Topic.PRODUCTS, session.settings_changed, delay_ms=_SETTLE_MS)
        session.channels_changed.connect(self._follow_channels)

    def refresh(self) -> None:
        self._summary.request()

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
            Option("templates", _("By template")),
            Option(HOURS, _("By hour")),
            Option("untraced", _("Not traced")),
        ]

    @property
    def total(self) -> str:
        return money(self.earnings.total.commission)

    @property
    def comparison(self) -> tuple[str, str]:
        return statement.comparison(self.earnings, self._session.words)

    @property
    def change_tone(self) -> Tone:
        return Tone.WARNING if (self.earnings.change or 0) < 0 else Tone.GOOD

    @property
    def figures(self) -> list[EarningsFigure]:
        _, total = self._session.words, self.earnings.total
        return [
            EarningsFigure(_("Confirmed"), money(total.confirmed)),
            EarningsFigure(_("Pending"), money(total.pending)),
            EarningsFigure(_("Orders"), f"{total.orders:,}"),
            EarningsFigure(_("Not traced"), money(self.earnings.untraced.commission)),
        ]

    @property
    def trend(self) -> tuple[str, list[ChartBar], range]:
        """The chart's title, bars and grid."""
        trend = statement.trend_of(self.earnings, self._session.words)
        bars = [
            ChartBar(bar.label, f"{bar.name} · {money(bar.commission)}", bar.height) for bar in trend.bars
        ]
        return trend.title, bars, trend.grid

    @property
    def advice_lists(self) -> list[AdviceList]:
        add_clip = partial(self._session.sorting_wanted.emit, [])
        buttons = AdviceButtons(add_clip, self._check_product, self._make_product)
        return advice_lists(self._advice, self.earnings, buttons, self._session.words)

    @property
    def source(self) -> str:
        _, stored = self._session.words, self.earnings.stored
        if stored.are_samples:
            return _("Sample orders")
        return _("Shopee orders: {days}", days=days_in_words(stored.days, _)) if stored.days else ""

    @property
    def notes(self) -> list[Note]:
        _, earnings = self._session.words, self.earnings
        if earnings.stored.are_samples and not earnings.by_clip:
            upload = Action(_("Go to Upload"), self.go_to_upload)
            return [Note(_("Upload the sample clips to see what each one earns."), actions=(upload,))]
        if earnings.stored.undated and earnings.selection.days:
            return [Note(undated(earnings.stored.undated, _), Tone.WARNING)]
        return []

    @property
    def sheet(self) -> TableData:
        return TABLES[self.tab](self.earnings, self._session.words)

    @property
    def hour_bars(self) -> list[ChartBar]:
        orders, best = self.earnings.order_hours, self.earnings.best_hours
        return [
            ChartBar(f"{at:02}", f"{at:02}:00 · {orders[at]:,}", orders[at], is_muted=at not in best)
            for at in range(24)
        ]

    @property
    def hours_note(self) -> Note:
        _, earnings = self._session.words, self.earnings
        if not earnings.best_hours:
            text = _(
                "From {count} orders on, your best hours for posting show here.", count=ORDERS_FOR_OWN_HOURS
            )
            return Note(text, detail=_("Orders so far: {count}", count=earnings.order_hours.total()))
        text = _("Your buyers order most at {hours}", hours=hours(earnings.best_hours))
        return Note(text, Tone.GOOD, _("When you schedule clips, your best hours of all time come first."))

    def choose_channel(self, channel_id: str | None) -> None:
        self.channel_id = channel_id
        self.refresh()

    def open_row(self, key: str) -> None:
        details = clip_details if self.tab == CLIPS else product_details
        self.details_wanted.emit(details(key, self.earnings, self._session.words))

    def suggested_file(self, suffix: str) -> Path:
        days = self.earnings.selection.days or ()
        channel = folder_name(self._session.channel_title(self.channel_id)) if self.channel_id else ""
        name = "_".join(filter(None, ("earnings", *(day.isoformat() for day in days), channel)))
        return self._folder / f"{name}.{suffix}"

    def save(self, file: Path) -> None:
        """Exactly what is shown."""
        self._folder = file.parent
        self._set_busy(True)
        export = partial(self._session.app.service(EarningsService).export, self.earnings, file)
        self._session.compute(export, lambda _none: self._saved(file), self._refused)

    def load_samples(self) -> None:
        self._wants_samples = True
        self._session.send(commands.LoadSampleOrders(), lambda _result: self.refresh())

    def show_tab(self, tab: str) -> None:
        self.tab = tab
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

    def _prepare(self) -> Callable[[], _Answer]:
        summary = partial(
            self._session.app.service(EarningsService).summary, self.picker.days, self.channel_id
        )
        return lambda: _Answer(earnings := summary(), advise(earnings))

    def _show(self, answer: _Answer) -> None:
        stored = answer.earnings.stored
        if stored.exist and self.picker.follow(stored.days.last if stored.days else None):
            return
        self.earnings, self._advice = answer
        self.is_loaded = True
        self.changed.emit()

    def _follow_channels(self) -> None:
        if self.channel_id and all(option.value != self.channel_id for option in self.channel_filters):
            self.choose_channel(None)
        self.changed.emit()

    def _check_product(self, product: PromotedProduct) -> None:
        if product.folder is None:
            self.details_wanted.emit(product_details(product.key, self.earnings, self._session.words))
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
