"""Chooses the products for a page, and words each one's entry."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from clipferry.domain.channel import Channel, find_channel
from clipferry.domain.clips.product import Price, Product
from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.clips.tracking import page_link
from clipferry.domain.text.links import link_problem
from clipferry.features.link_page.model import Entry
from clipferry.features.link_page.problems import PAGE_LINK_EARNS_NOTHING
from clipferry.i18n.translator import Translator
from clipferry.intake.folders import natural_order


def for_channel(
    known: Iterable[KnownProduct],
    channel_id: str,
    channels: list[Channel],
    with_clips: Mapping[str, set[str]],
) -> list[KnownProduct]:
    """A product belongs to the channels that have its clips, and to the one that its config file names.

    With neither, it belongs to all. `with_clips` has those channels by product key.
    """
    connected = {channel.id for channel in channels}

    def belongs(product: Product) -> bool:
        owners = with_clips.get(product.key, set()) & connected
        if product.options.channel and (named := find_channel(channels, product.options.channel)):
            owners.add(named.id)
        return not owners or channel_id in owners

    return [each for each in known if not each.product or belongs(each.product)]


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
                short_name=product.title_name,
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
