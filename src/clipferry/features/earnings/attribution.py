"""Says which clip, product and channel an ordered item is credited to."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.text import links
from clipferry.domain.text.sub_ids import Source, SubId, channel_tag, clip_tag, product_tag
from clipferry.features.earnings.orders import Sale, Views


class PromotedProduct(NamedTuple):
    """One of the seller's products."""

    key: str
    name: str
    code: str = ""
    links: tuple[str, ...] = ()
    folder: Path | None = None
    """None where only its clips are known."""
    commission_rate: Decimal | None = None
    """In percent, from Shopee's link export."""


@dataclass(frozen=True, eq=False, slots=True)
class LinkedClip:
    """A clip that carries links."""

    task_id: str
    title: str
    fingerprint: str
    channel_id: str
    product: PromotedProduct
    uploaded_at: datetime | None
    template: str | None = None
    published_at: datetime | None = None
    views: Views | None = None

    @property
    def has_tracked_link(self) -> bool:
        return any("sub_id=" in link for link in self.product.links)


class Credit(NamedTuple):
    source: Source | None = None
    clip: LinkedClip | None = None
    product: PromotedProduct | None = None
    channel_id: str | None = None


class Attribution:
    """A sub-id names a clip or a product. Failing that, the item bought may itself be a product."""

    def __init__(
        self, clips: Sequence[LinkedClip], products: Iterable[PromotedProduct], channel_ids: Iterable[str]
    ) -> None:
        """Where a sub-id fits several `clips`, the first gets the credit."""
        # Each product once, in the place of its last mention.
        every = [*reversed(dict.fromkeys(clip.product for clip in reversed(clips))), *products]
        self.products = {product.key: product for product in every}
        """By key, as last described."""
        self._by_tag = {product_tag(key): key for key in self.products}
        self._by_code = {_as_sub_id(product.code): product.key for product in every if product.code}
        self._by_item = {item_id: product.key for product in every for item_id in _item_ids(product)}
        self._by_name = {product.name.casefold(): product.key for product in every}
        self._channels = {channel_tag(each): each for each in {*channel_ids, *(c.channel_id for c in clips)}}
        self._clips = {
            (clip_tag(clip.fingerprint), channel): clip
            for clip in reversed(clips)
            for channel in ("", channel_tag(clip.channel_id))
        }
        self._by_sub_ids: dict[tuple[str, ...], Credit] = {}

    def credit(self, sale: Sale) -> Credit:
        if (credit := self._by_sub_ids.get(sale.sub_ids)) is None:
            credit = self._by_sub_ids[sale.sub_ids] = self._of_link(sale.sub_ids)
        if credit.product is None and (key := self._by_item.get(sale.item_id)):
            return credit._replace(product=self.products[key])
        return credit

    def product_bought(self, sale: Sale) -> PromotedProduct | None:
        """The seller's product that is this very item, whichever link led to it."""
        key = self._by_item.get(sale.item_id) or self._by_name.get(sale.name.casefold())
        return self.products[key] if key else None

    def _of_link(self, cells: tuple[str, ...]) -> Credit:
        found = SubId.parse(cells)
        channel_id = self._channels.get(found.channel)
        if clip := self._clips.get((found.clip, found.channel)) or self._clips.get((found.clip, "")):
            return Credit(found.source, clip, self.products[clip.product.key], channel_id or clip.channel_id)
        by_code = (self._by_code.get(cell.casefold()) for cell in cells)
        key = self._by_tag.get(found.product) or next(filter(None, by_code), None)
        return Credit(found.source, None, self.products[key] if key else None, channel_id)


def _as_sub_id(code: str) -> str:
    """Shopee takes only letters and digits there, so FAN-001 is typed as FAN001."""
    return re.sub(r"[\W_]", "", code).casefold()


def _item_ids(product: PromotedProduct) -> list[str]:
    linked = [ids[1] for ids in map(links.product_ids, product.links) if ids]
    return [*linked, product.code] if product.code.isdecimal() else linked
