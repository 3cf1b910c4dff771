"""Traces the orders of some days for the tab that is open. It runs off the GUI thread."""

from collections import Counter
from typing import NamedTuple

from clipferry.features.earnings.advice import Advice, advise
from clipferry.features.earnings.model import Earnings, Selection
from clipferry.features.earnings.service import EarningsService
from clipferry.gui.common.display_values import TableData
from clipferry.gui.screens.earnings.display_values import TABLES
from clipferry.i18n.translator import Translator

OVERVIEW, CLIPS, HOURS = "overview", "clips", "hours"


class Breakdown(NamedTuple):
    earnings: Earnings
    tab: str
    advice: Advice | None = None
    """For the overview."""
    sheet: TableData | None = None
    """For any other tab."""
    order_hours: Counter[int] | None = None


def earnings_of(service: EarningsService, selection: Selection, known: Earnings | None) -> Earnings:
    """`known` is an answer since which nothing has changed. As much of it as fits is used again."""
    if known and known.selection == selection:
        return known
    return service.summary(*selection, attribution=known.attribution if known else None)


def read_breakdown(
    service: EarningsService, selection: Selection, tab: str, known: Earnings | None, _: Translator
) -> Breakdown:
    earnings = earnings_of(service, selection, known)
    if tab == OVERVIEW:
        return Breakdown(earnings, tab, advise(earnings))
    order_hours = earnings.order_hours if tab == HOURS else None
    return Breakdown(earnings, tab, None, TABLES[tab](earnings, _), order_hours)
