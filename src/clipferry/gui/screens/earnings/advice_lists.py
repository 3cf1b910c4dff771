"""The three lists that say what to film next, each line with its reason and its button."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from clipferry.features.earnings import advice
from clipferry.features.earnings.advice import Advice, WantedItem
from clipferry.features.earnings.attribution import PromotedProduct
from clipferry.features.earnings.model import ProductEarnings
from clipferry.features.earnings.text import money, too_few_traced
from clipferry.gui.common.display_values import Action
from clipferry.i18n.translator import Translator

T = TypeVar("T")
_MOST_LINES = 3


class AdviceLine(NamedTuple):
    name: str
    reason: str
    action: Action


class AdviceList(NamedTuple):
    title: str
    icon: str
    tone: str
    reason: str
    lines: list[AdviceLine]
    nothing: str
    """Why there are no lines."""


class AdviceButtons(NamedTuple):
    add_clip: Callable[[], object]
    check_product: Callable[[PromotedProduct], object]
    make_product: Callable[[str], object]


def advice_lists(known: Advice | None, buttons: AdviceButtons, _: Translator) -> list[AdviceList]:
    """With no `known` advice yet, the lists say that they are loading."""
    found = known or Advice(0, 0, None, None, None)
    add_clip = Action(_("Add clips"), buttons.add_clip)

    def orders(count: int) -> str:
        return _.plural("{count} order", "{count} orders", count)

    def winner(row: ProductEarnings) -> AdviceLine:
        per_clip = _("{amount} a clip", amount=money(row.totals.commission / len(row.clips)))
        return AdviceLine(row.product.name, f"{per_clip} · {orders(row.totals.orders)}", add_clip)

    def idle(row: ProductEarnings) -> AdviceLine:
        is_tracked = found.are_samples or any(clip.has_tracked_link for clip in row.clips)
        clips = _.plural("{count} clip", "{count} clips", len(row.clips))
        reason = " · ".join((clips, orders(0) if is_tracked else _("its link is not tracked")))
        check = Action(_("Check it"), partial(buttons.check_product, row.product), target=row.product.key)
        return AdviceLine(row.product.name, reason, check)

    def wanted(item: WantedItem) -> AdviceLine:
        make = Action(_("Make this a product"), partial(buttons.make_product, item.name), target=item.name)
        reason = f"{money(item.totals.commission)} · {orders(item.totals.orders)}"
        return AdviceLine(item.name, reason, add_clip if item.product else make)

    def lines(
        cases: Sequence[T] | None, line: Callable[[T], AdviceLine], too_few: str
    ) -> tuple[list[AdviceLine], str]:
        if known is None:
            return [], _("Loading…")
        nothing = too_few if cases is None else "" if cases else _("None in this period.")
        return [line(case) for case in (cases or ())[:_MOST_LINES]], nothing

    needed = advice.ORDERS_FOR_ADVICE
    few_traced = too_few_traced(found.traced_orders, _)
    few = _("Too few orders to say: {count} of {needed}.", count=found.orders, needed=needed)
    return [
        AdviceList(
            _("Film more of these"),
            "trending-up",
            "good",
            _("They earn the most for each clip."),
            *lines(found.film_more, winner, few_traced),
        ),
        AdviceList(
            _("Clips, but no orders"),
            "alert-outline",
            "warning",
            _("Check the link and the price first."),
            *lines(found.no_orders, idle, few_traced),
        ),
        AdviceList(
            _("Buyers chose these"),
            "cart-outline",
            "info",
            _("You have no clip of them yet."),
            *lines(found.wanted, wanted, few),
        ),
    ]
