"""Says which clip, product and channel an ordered item is credited to."""

import re
from collections.abc import Iterable, Mapping, Sequence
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


@dataclass(eq=False, slots=True)
class LinkedClip:
    """A clip that carries links."""

    task_id: str
    title: str
    fingerprint: str
    channel_id: str
    product: PromotedProduct
    uploaded_at: datetime | None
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
    """A sub-id names a clip or a product. Failing that, the item bought may itself be a product.

    It holds no orders, so one serves any days.
    """

    def __init__(
        self, clips: Sequence[LinkedClip], products: Sequence[PromotedProduct], channels: Mapping[str, str]
    ) -> None:
        """Where a sub-id fits several `clips`, the first gets the credit.

        `products` may describe a product several times, the latest last. `channels` are titles by id.
        """
        self.clips, self._descriptions, self._titles = clips, products, channels
        self.products = {clip.product.key: clip.product for clip in clips} | {p.key: p for p in products}
        """By key, as last described."""
        self.channel_ids = {*channels, *(clip.channel_id for clip in clips)}
        self._by_tag = {product_tag(key): key for key in self.products}
        self._by_code = {_as_sub_id(product.code): product.key for product in products if product.code}
        self._by_item = {item_id: product.key for product in products for item_id in _item_ids(product)}
        self._by_name = {each.name.casefold(): each.key for each in (*products, *self.products.values())}
        self._channels = {channel_tag(each): each for each in self.channel_ids}
        self._clips: dict[str, list[LinkedClip]] = {}
        for clip in clips:
            self._clips.setdefault(clip_tag(clip.fingerprint), []).append(clip)
        self._by_sub_ids: dict[tuple[str, ...], Credit] = {}

    def with_clips(self, more: Sequence[LinkedClip]) -> "Attribution":
        return Attribution([*self.clips, *more], self._descriptions, self._titles) if more else self

    def unknown_clip_tags(self, sales: Iterable[Sale]) -> set[str]:
        """Those that name none of the clips, on the channel that they name."""
        credits = ((cells, self._of_link(cells)) for cells in {sale.sub_ids for sale in sales})
        return {
            SubId.parse(cells).clip
            for cells, (source, clip, _, channel_id) in credits
            if source is Source.DESCRIPTION and not (clip and clip.channel_id == channel_id)
        }

    def channel_title(self, channel_id: str) -> str:
        """A disconnected channel's title is forgotten."""
        return self._titles.get(channel_id, channel_id)

    def credit(self, sale: Sale) -> Credit:
        credit = self._of_link(sale.sub_ids)
        if credit.product is None and (key := self._by_item.get(sale.item_id)):
            return credit._replace(product=self.products[key])
        return credit

    def on_channel(self, channel_id: str, sales: Iterable[Sale]) -> list[Sale]:
        return [sale for sale in sales if self._of_link(sale.sub_ids).channel_id == channel_id]

    def product_bought(self, sale: Sale) -> PromotedProduct | None:
        """The seller's product that is this very item, whichever link led to it."""
        key = self._by_item.get(sale.item_id) or self._by_name.get(sale.name.casefold())
        return self.products[key] if key else None

    def _of_link(self, cells: tuple[str, ...]) -> Credit:
        if (credit := self._by_sub_ids.get(cells)) is None:
            credit = self._by_sub_ids[cells] = self._trace(cells)
        return credit

    def _trace(self, cells: tuple[str, ...]) -> Credit:
        found = SubId.parse(cells)
        channel_id = self._channels.get(found.channel)
        if copies := self._clips.get(found.clip):
            clip = next((each for each in copies if each.channel_id == channel_id), copies[0])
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
