"""The sub-id of a tracked link, which Shopee repeats beside each order: `SOURCE-CHANNEL-PRODUCT--`.

A slot takes at most 22 letters and digits. Each starts with two letters that say what it holds, since a
report is read without its empty slots. Published links cannot be changed, so neither can these forms.
"""

import hashlib
import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self

_CLIP = re.compile(r"cf[0-9a-f]{14}")
_CHANNEL = re.compile(r"ch[0-9a-f]{8}")
_PRODUCT = re.compile(r"pr[0-9a-f]{12}")


class Source(StrEnum):
    """Where the buyer found the link."""

    DESCRIPTION = "description"
    """Or the clip's first comment, which has the same link."""
    LINK_PAGE = "link_page"
    TEST = "test"


_IN_PLACE_OF_A_CLIP = {Source.LINK_PAGE: "cfpage", Source.TEST: "cftest"}


def clip_tag(fingerprint: str) -> str:
    return "cf" + fingerprint[:14]


@lru_cache(maxsize=64)
def channel_tag(channel_id: str) -> str:
    """A hash, since YouTube's id is too long and may hold `-` or `_`. Empty for no channel."""
    return "ch" + _hex_digest(channel_id)[:8] if channel_id else ""


def product_tag(product_key: str) -> str:
    return "pr" + _hex_digest(product_key)[:12]


class SubId(NamedTuple):
    """The tags that a link carries. One that it does not carry is empty."""

    source: Source | None = None
    """None for a link that Clipferry did not make."""
    clip: str = ""
    channel: str = ""
    product: str = ""

    @classmethod
    def for_clip(cls, fingerprint: str, channel_id: str = "") -> Self:
        """The clip tells its product, so a link stays the same when the product gets another code."""
        return cls(Source.DESCRIPTION, clip_tag(fingerprint), channel_tag(channel_id))

    @classmethod
    def for_link_page(cls, product_key: str, channel_id: str = "") -> Self:
        return cls(Source.LINK_PAGE, "", channel_tag(channel_id), product_tag(product_key))

    @classmethod
    def parse(cls, cells: Iterable[str]) -> Self:
        """From a report's `Sub_id` cells, or from a link's whole `sub_id`, in any letter case."""
        slots = [slot for cell in cells for slot in cell.casefold().split("-")]
        clip, channel, product = (
            next(filter(form.fullmatch, slots), "") for form in (_CLIP, _CHANNEL, _PRODUCT)
        )
        named = (source for source, word in _IN_PLACE_OF_A_CLIP.items() if word in slots)
        source = Source.DESCRIPTION if clip else next(named, None)
        return cls(source, clip, channel, product) if source else cls()

    def __str__(self) -> str:
        first = self.clip or (_IN_PLACE_OF_A_CLIP[self.source] if self.source else "")
        return f"{first}-{self.channel}-{self.product}--"


def _hex_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
