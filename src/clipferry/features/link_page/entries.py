"""Chooses the products for a page, and words each one's entry."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from clipferry.domain.channel import Channel, find_channel
from clipferry.domain.clips.product import Price
from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.clips.tracking import page_link
from clipferry.domain.text.links import link_problem
from clipferry.features.link_page.model import Entry
from clipferry.features.link_page.problems import PAGE_LINK_EARNS_NOTHING
from clipferry.i18n.translator import Translator
from clipferry.intake.folders import natural_order


def for_channel(
    known: Iterable[KnownProduct], channels: list[Channel], channel_id: str
) -> list[KnownProduct]:
    """Without the products whose config file sends them to another channel."""

    def is_for_another(each: KnownProduct) -> bool:
        named = each.product and each.product.options.channel
        channel = find_channel(channels, named) if named else None
        return channel is not None and channel.id != channel_id

    return [each for each in known if not is_for_another(each)]


def entries_of(
    known: Iterable[KnownProduct],
    numbers: Mapping[str, int],
    _: Translator,
    *,
    affiliate_id: str,
    tracks_links: bool,
    channel_id: str,
) -> list[Entry]:
    """One for each product that has a link, however many folders it has."""
    entries = {}
    for each in sorted(known, key=lambda each: natural_order(each.folder)):
        if (product := each.product) and product.links:
            link = page_link(product, affiliate_id, tracks_links, channel_id)
            earns_nothing = PAGE_LINK_EARNS_NOTHING(name=product.title_name, link=link)
            entries[product.key] = Entry(
                key=product.key,
                number=numbers.get(product.key, 0),
                name=product.name,
                price=_price(product.price, _) if product.price else "",
                link=link,
                folder=each.folder,
                warning=earns_nothing if link_problem(link, affiliate_id) else None,
            )
    return list(entries.values())


def left_out(known: Iterable[KnownProduct]) -> list[Path]:
    return [each.folder for each in known if not (each.product and each.product.links)]


def _price(price: Price, _: Translator) -> str:
    if price.rounded_to:
        return _("about ฿{price}", price=price.rounded_to)
    written = str(price)
    return written if "฿" in written or "บาท" in written else f"฿{written}"
