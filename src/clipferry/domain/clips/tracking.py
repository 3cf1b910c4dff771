"""Which of a product's links are published, once tracked links may take the place of short ones."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from clipferry.domain.clips.product import Link, Product
from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.text.links import is_plain, tracked
from clipferry.domain.text.sub_ids import Source, SubId


class TrackingCoverage(NamedTuple):
    """The folders of the products that have a link, by whether a tracked one can be made of it."""

    trackable: dict[Path, str]
    """With the product's own address."""
    untrackable: list[Path]

    @classmethod
    def of(cls, known: Iterable[KnownProduct]) -> Self:
        plain = {
            each.folder: trackable_link(each.product) for each in known if each.product and each.product.links
        }
        return cls(
            {folder: url for folder, url in plain.items() if url},
            [folder for folder, url in plain.items() if not url],
        )


def trackable_link(product: Product) -> str | None:
    """The product's own address: its primary link, or else the spare that is kept beside a short one."""
    candidates = (*product.links[:1], *product.spare_links) if product.links else ()
    return next((link.url for link in candidates if is_plain(link.url)), None)


def trial_link(plain: str, affiliate_id: str) -> str:
    """For the seller to open, and then to look for in Shopee's click report."""
    return tracked(plain, affiliate_id, SubId(Source.TEST))


def published_links(product: Product, affiliate_id: str, prefers_tracked: bool) -> tuple[Link, ...]:
    """As `links.tracked` takes them. Without an affiliate id the short link stays, since only it earns."""
    if prefers_tracked and affiliate_id and (plain := trackable_link(product)):
        return product.links[0].model_copy(update={"url": plain}), *product.links[1:]
    return product.links


def page_link(product: Product, affiliate_id: str, prefers_tracked: bool, channel_id: str = "") -> str:
    """The product's link on the link page. Empty where it has none."""
    links = published_links(product, affiliate_id, prefers_tracked)
    return tracked(links[0].url, affiliate_id, SubId.for_link_page(product.key, channel_id)) if links else ""
