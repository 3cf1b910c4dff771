"""Which of a product's links are published, once tracked links may take the place of short ones."""

from clipferry.domain.clips.product import Link, Product
from clipferry.domain.text.links import is_plain, tracked
from clipferry.domain.text.sub_ids import SubId


def trackable_link(product: Product) -> str | None:
    """The product's own address: its primary link, or else the spare that is kept beside a short one."""
    candidates = (*product.links[:1], *product.spare_links) if product.links else ()
    return next((link.url for link in candidates if is_plain(link.url)), None)


def published_links(product: Product, affiliate_id: str, prefers_tracked: bool) -> tuple[Link, ...]:
    """As `links.tracked` takes them. Without an affiliate id the short link stays, since only it earns."""
    if prefers_tracked and affiliate_id and (plain := trackable_link(product)):
        return product.links[0].model_copy(update={"url": plain}), *product.links[1:]
    return product.links


def page_link(product: Product, affiliate_id: str, prefers_tracked: bool, channel_id: str = "") -> str:
    """The product's link on the link page. Empty where it has none."""
    links = published_links(product, affiliate_id, prefers_tracked)
    return tracked(links[0].url, affiliate_id, SubId.for_link_page(product.key, channel_id)) if links else ""
