"""How a clip's thumbnail is made."""

from enum import StrEnum
from pathlib import Path

from clipferry.domain.value import Value


class Style(StrEnum):
    PLAIN = "plain"
    """The frame alone. The others add the product's name, price and discount."""
    BANNER = "banner"
    PRICE_TAG = "price_tag"
    SPLIT = "split"


class ThumbnailChoice(Value):
    """The user's picture, else the frame that they picked, else the best frame."""

    picture: Path | None = None
    frame_s: float | None = None
    style: Style | None = None
