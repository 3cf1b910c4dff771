"""Thumbnails as YouTube wants them: JPEG, under 2 MB, and upright for a Short."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from loguru import logger

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.thumbnail import ThumbnailChoice, ThumbnailStyle, ThumbnailText
from clipferry.media import text_overlay
from clipferry.media.clips import examine
from clipferry.media.frames import frames
from clipferry.media.pictures import load_picture

if TYPE_CHECKING:
    from PIL.Image import Image

SIZES = {Kind.VIDEO: (1280, 720), Kind.SHORT: (720, 1280)}
"""YouTube crops a Short's thumbnail to 9:16."""

_LONGEST_SIDE = 1280
_QUALITY = 90
"""Even pure noise stays under 2 MB at this quality."""
_MOMENTS = (0.15, 0.35, 0.55, 0.75)
"""Shares of a clip's length that miss its intro and its end card."""
_WELL_LIT = slice(40, 225)
_WIDE = 1.3
_SHADE = 0.6
_FOCUS = (0.5, 0.4)
"""What is filmed upright, a face above all, stands a little above the middle."""
_WINDOWS = {
    ThumbnailStyle.BANNER: (360, 920),
    ThumbnailStyle.PRICE_TAG: (680, 1280),
    ThumbnailStyle.SPLIT: (560, 1280),
}
"""The left and right edges of a picture that does not fill a wide thumbnail."""
_UPRIGHT_WINDOWS = {
    ThumbnailStyle.BANNER: (150, 870),
    ThumbnailStyle.PRICE_TAG: (300, 1020),
    ThumbnailStyle.SPLIT: (560, 1280),
}
"""The top and bottom edges of a picture that does not fill an upright one."""


class Thumbnail(NamedTuple):
    jpeg: bytes
    lacks_words: bool = False
    """Its style has words, but they cannot be drawn on this computer."""


def make(
    video: Path, duration_s: float, choice: ThumbnailChoice, offer: ThumbnailText, kind: Kind = Kind.VIDEO
) -> Thumbnail:
    """The picture that is sent. `kind` is the clip's own, whatever it is marked as. Raises `Refusal`."""
    style = choice.style or ThumbnailStyle.PLAIN
    return in_styles(video, duration_s, choice, offer, [style], kind)[style]


def in_styles(
    video: Path,
    duration_s: float,
    choice: ThumbnailChoice,
    offer: ThumbnailText,
    styles: Sequence[ThumbnailStyle],
    kind: Kind = Kind.VIDEO,
) -> dict[ThumbnailStyle, Thumbnail]:
    """What `make` would give with each of `styles` in place of the choice's own."""
    own = choice.picture
    picture = load_picture(own, _LONGEST_SIDE) if own else _frame(video, duration_s, choice.frame_s)
    worded = tuple(
        style for style in styles if style is not ThumbnailStyle.PLAIN and offer != ThumbnailText()
    )
    try:
        overlays = text_overlay.overlays(offer, worded, kind is Kind.SHORT) if worded else {}
    except text_overlay.OverlayFailed as failure:
        logger.warning("thumbnail.no_lettering", reason=str(failure))
        overlays = {}
    return {
        style: Thumbnail(_jpeg(_lettered(picture, style, overlays[style], kind)))
        if style in overlays
        else Thumbnail(_jpeg(_whole(picture, SIZES[kind])), lacks_words=style in worded)
        for style in styles
    }


def strip(video: Path, duration_s: float, count: int, width: int) -> list[tuple[float, bytes]]:
    """Evenly spread frames to pick from, each with its time. Raises `Refusal`."""
    times = sorted({round(duration_s * (number + 0.5) / count, 3) for number in range(count)})
    # The sound may outlast the picture, so the last times may have no frame.
    return list(zip(times, frames(video, times, width), strict=False))


def kind_on_youtube(video: Path, marked: Kind) -> Kind:
    """YouTube goes by a clip's shape and length. What it is `marked` as stands in if the file is away."""
    facts = examine(video).facts
    return facts.kind if facts else marked


def _frame(video: Path, duration_s: float, at_s: float | None) -> Image:
    """The one at `at_s`, else the sharpest well-lit of a few."""
    from PIL import Image

    times = [duration_s * share for share in _MOMENTS] if at_s is None else [at_s]
    stills = (Image.open(io.BytesIO(still)) for still in frames(video, times, _LONGEST_SIDE))
    return max(stills, key=_appeal).convert("RGB")


def _whole(picture: Image, size: tuple[int, int]) -> Image:
    """Nothing is cropped: a picture of another shape stands on a blurred copy of itself."""
    from PIL import Image

    scale = min(size[0] / picture.width, size[1] / picture.height)
    width, height = (max(1, round(side * scale)) for side in picture.size)
    canvas = _blurred(picture, size)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
    canvas.paste(fitted, ((size[0] - width) // 2, (size[1] - height) // 2))
    return canvas


def _lettered(picture: Image, style: ThumbnailStyle, overlay: bytes, kind: Kind) -> Image:
    """The picture is cropped to fill the room that the style leaves it."""
    from PIL import Image, ImageOps

    left, top, right, bottom = _window(picture, style, kind)
    canvas = _blurred(picture, SIZES[kind]).point(lambda level: level * _SHADE)
    cropped = ImageOps.fit(picture, (right - left, bottom - top), Image.Resampling.LANCZOS, centering=_FOCUS)
    canvas.paste(cropped, (left, top))
    words = Image.open(io.BytesIO(overlay))
    canvas.paste(words, mask=words)
    return canvas


def _window(picture: Image, style: ThumbnailStyle, kind: Kind) -> tuple[int, int, int, int]:
    """The box that the picture fills: the whole thumbnail, if that crops little of it."""
    width, height = SIZES[kind]
    along, across = picture.size[::-1] if kind is Kind.SHORT else picture.size
    if along >= across * _WIDE and style is not ThumbnailStyle.SPLIT:
        return 0, 0, width, height
    if kind is Kind.SHORT:
        top, bottom = _UPRIGHT_WINDOWS[style]
        return 0, top, width, bottom
    left, right = _WINDOWS[style]
    return left, 0, right, height


def _blurred(picture: Image, size: tuple[int, int]) -> Image:
    from PIL import Image, ImageFilter

    small = picture.resize((size[0] // 20, size[1] // 20), Image.Resampling.BOX)
    return small.filter(ImageFilter.GaussianBlur(4)).resize(size, Image.Resampling.BILINEAR)


def _jpeg(picture: Image) -> bytes:
    jpeg = io.BytesIO()
    # Colour at full resolution keeps the edges of letters on red clean.
    picture.save(jpeg, "JPEG", quality=_QUALITY, subsampling=0)
    return jpeg.getvalue()


def _appeal(picture: Image) -> float:
    """The strength of the edges, times the share that is neither too dark nor washed out."""
    from PIL import ImageFilter, ImageOps, ImageStat

    grey = picture.convert("L").resize((640, 360))
    edges = ImageOps.crop(grey.filter(ImageFilter.FIND_EDGES), 1)
    well_lit = sum(grey.histogram()[_WELL_LIT]) / (grey.width * grey.height)
    return (1 + ImageStat.Stat(edges).rms[0]) * (0.01 + well_lit)
