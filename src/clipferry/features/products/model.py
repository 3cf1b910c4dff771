"""What the products feature answers."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.clips.filming import FilmedClip
from clipferry.domain.clips.product import Product
from clipferry.domain.text.links import product_ids


class ClipToSort(NamedTuple):
    filmed: FilmedClip
    clip: Path | None
    """Its file in the product that has it, if one does."""
    is_only_copy: bool
    """It is a copy whose original is gone, so it moves with its product."""


class StudioStep(StrEnum):
    """What only a person can do for a Short, in YouTube Studio, since its links cannot be clicked."""

    TAG_PRODUCT = "tag_product"
    RELATED_VIDEO = "related_video"


class StudioClip(NamedTuple):
    video_id: str
    channel_id: str
    title: str
    product_key: str
    product_name: str
    file: Path
    related_title: str
    """Of the channel's newest long video of the same product, where links can be clicked. Or empty."""
    possible: frozenset[StudioStep]
    """What its channel can do."""
    done: frozenset[StudioStep]

    @property
    def left(self) -> frozenset[StudioStep]:
        return self.possible - self.done

    @property
    def is_done(self) -> bool:
        return self.possible <= self.done


def link_to_tag(product: Product) -> str:
    """The product's own address where a link shows it, since a tag names the product and no affiliate."""
    urls = [link.url for link in (*product.links, *product.spare_links)]
    if ids := next(filter(None, map(product_ids, urls)), None):
        return "https://shopee.co.th/product/{}/{}".format(*ids)
    return urls[0] if urls else ""
