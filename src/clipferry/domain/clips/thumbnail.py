"""How a clip's thumbnail is made, and what is written on it."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Self

import regex

from clipferry.domain.text.length import shorten
from clipferry.domain.value import Value

_LONGEST_TEXT = 200
# Emoji are left out, because each computer has other ones, or none. Digits, ™ and ® count as emoji too.
_UNDRAWN = regex.compile(
    r"(?V1)[[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\p{Cc}\p{Cs}\p{Co}]--[™®©]]",
)
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}\u20e3\ufffc]")
_CURRENCY = regex.compile(r"(?i)฿|บาท|baht|thb|\.-")
_BARE_AMOUNT = regex.compile(r"(?i)-?\s*(฿?\s*\d[\d,.]*\s*(?:%|฿|บาท|baht)?)")


class ThumbnailStyle(StrEnum):
    PLAIN = "plain"
    """The frame alone. The others add the product's name, price and discount."""
    BANNER = "banner"
    PRICE_TAG = "price_tag"
    SPLIT = "split"


class ThumbnailChoice(Value):
    """The user's picture, else the frame that they picked, else the best frame."""

    picture: Path | None = None
    frame_s: float | None = None
    style: ThumbnailStyle | None = None
    """Unsaid, a picture stays as it is, and a frame takes the style of the settings."""


class ThumbnailText(Value):
    """The words on a thumbnail. Any of them may be empty."""

    name: str = ""
    price: str = ""
    discount: str = ""

    @classmethod
    def of(cls, values: Mapping[str, str], language: str) -> Self:
        """`values` are those that fill the clip's text, so the picture never says another price."""
        named_by = "short_name" if values.get("short_name") else "product_name"
        name, price, discount = (_drawable(values.get(key, "")) for key in (named_by, "price", "discount"))
        if price and not _CURRENCY.search(price):
            price = regex.sub(r"(?=\d)", "฿", price, count=1)
        if amount := _BARE_AMOUNT.fullmatch(discount):
            discount = f"ลด {amount[1]}" if language.startswith("th") else f"{amount[1]} OFF"
        return cls(name=name, price=price, discount=discount)


def _drawable(text: str) -> str:
    return shorten(" ".join(_UNDRAWN.sub(" ", _INVISIBLE.sub("", text)).split()), _LONGEST_TEXT)
