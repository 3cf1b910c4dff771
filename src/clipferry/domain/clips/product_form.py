"""A product as a form holds it: every value is text, as the seller wrote it."""

from decimal import Decimal
from pathlib import Path

from clipferry.domain.clips.product import Product
from clipferry.domain.problems import Problem
from clipferry.domain.text.links import is_plain, product_ids
from clipferry.domain.value import Value


class ProductForm(Value):
    name: str = ""
    short_name: str = ""
    code: str = ""
    price: str = ""
    discount: str = ""
    discount_code: str = ""
    discount_ends: str = ""
    short_description: str = ""
    long_description: str = ""
    tags: str = ""
    links: tuple[str, ...] = ()
    """The primary link comes first."""
    spare_links: tuple[str, ...] = ()
    title: str = ""
    playlist: str = ""
    privacy: str = ""
    template: str = ""
    channel: str = ""

    def changes_since(self, before: "ProductForm") -> dict[str, str | tuple[str, ...]]:
        return {name: value for name, value in self if value != getattr(before, name)}

    def spares_beside(self, links: tuple[str, ...]) -> tuple[str, ...]:
        """The spares that outlast a change to `links`.

        A plain spare is tracked in the primary link's place, so it goes when that may lead to another item.
        """
        if not links or not self.links or links[0] == self.links[0]:
            return self.spare_links
        item = product_ids(links[0])
        return tuple(url for url in self.spare_links if not is_plain(url) or product_ids(url) == item)


class PastedProduct(Value):
    """What one share text says, or what the seller made of it. Any value may be blank."""

    name: str = ""
    short_name: str = ""
    price: str = ""
    link: str = ""


class KnownProduct(Value):
    """A line of the Products screen. It has a product, or the problem that hides it."""

    folder: Path
    videos: tuple[Path, ...]
    product: Product | None = None
    problem: Problem | None = None
    commission_rate: Decimal | None = None
    """In percent, where a link export gave one."""

    @property
    def name(self) -> str:
        return self.product.name if self.product else self.folder.name


def with_primary(product: Product, url: str) -> dict[str, str | tuple[str, ...]]:
    """The changes that make `url` the primary link, and keep today's as a spare."""
    published = [link.url for link in product.links]
    spare = [*published[:1], *(link.url for link in product.spare_links)]
    return {
        "links": (url, *(other for other in published[1:] if other != url)),
        "spare_links": tuple(other for other in spare if other != url),
    }
