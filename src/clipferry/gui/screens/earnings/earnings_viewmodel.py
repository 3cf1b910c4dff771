from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.problems import Problem
from clipferry.domain.text.dates import day_in_words
from clipferry.domain.topics import Topic
from clipferry.features.earnings import commands
from clipferry.features.earnings.model import ORDERS_FOR_OWN_HOURS, Earnings
from clipferry.features.earnings.service import EarningsService
from clipferry.features.earnings.text import hours, imported, money
from clipferry.gui.common.display_values import Action, ChartBar, Note, Option, Question, TableData, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.earnings.display_values import TABLES

ORDER_HOURS = "order_hours"
_SHOPEE_AFFILIATE = "https://affiliate.shopee.co.th/"
_MOST_PROBLEMS_SHOWN = 100
_SETTLE_MS = 500


class EarningsFigure(NamedTuple):
    name: str
    value: str


class EarningsViewModel(ScreenViewModel):
    notes_wanted = Signal(str, list)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._summary = Refresher(session, lambda: session.app.service(EarningsService).summary, self._show)
        self.earnings = Earnings([], [], [], session.settings.zone)
        self.tab = "clips"
        self.is_loaded = False
        self.is_busy = False
        self.refresh_on(Topic.ORDERS, delay_ms=_SETTLE_MS)

    def refresh(self) -> None:
        self._summary.request()

    @property
    def tabs(self) -> list[Option]:
        _ = self._session.words
        return [
            Option("clips", _("By clip")),
            Option("products", _("By product")),
            Option("templates", _("By template")),
            Option("publish_hours", _("By publish hour")),
            Option("untraced", _("Not traced")),
            Option(ORDER_HOURS, _("When people order")),
        ]

    @property
    def figures(self) -> list[EarningsFigure]:
        _, total = self._session.words, self.earnings.total
        return [
            EarningsFigure(_("Total commission"), money(total.commission)),
            EarningsFigure(_("Confirmed"), money(total.confirmed)),
            EarningsFigure(_("Pending"), money(total.pending)),
            EarningsFigure(_("Orders"), f"{total.orders:,}"),
            EarningsFigure(_("Not traced"), money(self.earnings.untraced.commission)),
        ]

    @property
    def source(self) -> str:
        _, span = self._session.words, self.earnings.span
        if span is None:
            return ""
        first, last = (day_in_words(at.astimezone(_.zone), _.language) for at in span)
        return _("Shopee orders from {first} to {last}", first=first, last=last)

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
    def chart_remark(self) -> str:
        _ = self._session.words
        return _("Shopee orders in each hour of the day ({zone}).", zone=self.earnings.zone.key)

    @property
    def advice(self) -> Note:
        _, earnings = self._session.words, self.earnings
        if not earnings.best_hours:
            text = _(
                "From {count} orders on, your best hours for posting show here.", count=ORDERS_FOR_OWN_HOURS
            )
            return Note(text, detail=_("Orders so far: {count}", count=earnings.order_hours.total()))
        text = _("Your buyers order most at {hours}", hours=hours(earnings.best_hours))
        return Note(text, Tone.GOOD, _("When you schedule clips, these hours are recommended first."))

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
        _, session = self._session.words, self._session
        title = _("Remove all orders")
        text = _("Every imported order leaves Clipferry. To get them back, import the reports again.")
        forget = partial(session.send, commands.ForgetOrders(), lambda _result: self.refresh())
        session.asked.emit(Question(title, text, Action(title, forget)))

    def _show(self, earnings: Earnings) -> None:
        if not self.earnings.has_orders:
            self.tab = _first_tab(earnings)
        self.earnings, self.is_loaded = earnings, True
        self.changed.emit()

    def _imported(self, result: commands.OrdersImported) -> None:
        self._report(*imported(result, self._session.words), result.problems)

    def _fetched(self, result: commands.ViewsFetched) -> None:
        _, self.tab = self._session.words, "clips"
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


def _first_tab(earnings: Earnings) -> str:
    """The first that has orders to show."""
    if any(takings.orders for takings in earnings.by_clip.values()) or not earnings.total.orders:
        return "clips"
    return "products" if earnings.by_product else "untraced"
