"""Thumbnails as YouTube wants them: JPEG, 1280 by 720, under 2 MB."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from loguru import logger

from clipferry.domain.problems import Refusal, files
from clipferry.domain.thumbnail import Offer, Style, ThumbnailChoice
from clipferry.media import lettering
from clipferry.media.frames import frames

if TYPE_CHECKING:
    from PIL.Image import Image

SIZE = (1280, 720)
MAX_PICTURE_BYTES = 50 * 1024**2
MAX_PICTURE_MEGAPIXELS = 80

_FORMATS = ("JPEG", "PNG", "WEBP")
_QUALITY = 90
"""Even pure noise stays under 2 MB at this quality."""
_MOMENTS = (0.15, 0.35, 0.55, 0.75)
"""Shares of a clip's length that miss its intro and its end card."""
_WELL_LIT = slice(40, 225)
_WIDE = 1.3
_SHADE = 0.6
_FOCUS = (0.5, 0.4)
"""What is filmed upright, a face above all, stands a little above the middle."""
_WINDOWS = {Style.BANNER: (360, 920), Style.PRICE_TAG: (680, 1280), Style.SPLIT: (560, 1280)}
"""The left and right edges of a picture that does not fill the whole width."""


class Thumbnail(NamedTuple):
    jpeg: bytes
    lacks_words: bool = False
    """Its style has words, but they cannot be drawn on this computer."""


def make(video: Path, duration_s: float, choice: ThumbnailChoice, offer: Offer) -> Thumbnail:
    """The picture that is sent. Raises `Refusal`."""
    style = choice.style or Style.PLAIN
    return in_styles(video, duration_s, choice, offer, [style])[style]


def in_styles(
    video: Path, duration_s: float, choice: ThumbnailChoice, offer: Offer, styles: Sequence[Style]
) -> dict[Style, Thumbnail]:
    """What `make` would give with each of `styles` in place of the choice's own."""
    picture = _own(choice.picture) if choice.picture else _frame(video, duration_s, choice.frame_s)
    worded = tuple(style for style in styles if style is not Style.PLAIN and offer != Offer())
    try:
        overlays = lettering.overlays(offer, worded) if worded else {}
    except lettering.LetteringFailed as failure:
        logger.warning("thumbnail.no_lettering", reason=str(failure))
        overlays = {}
    return {
        style: Thumbnail(_jpeg(_lettered(picture, style, overlays[style])))
        if style in overlays
        else Thumbnail(_jpeg(_whole(picture)), lacks_words=style in worded)
        for style in styles
    }


def strip(video: Path, duration_s: float, count: int, width: int) -> list[tuple[float, bytes]]:
    """Evenly spread frames to pick from, each with its time. Raises `Refusal`."""
    times = sorted({round(duration_s * (number + 0.5) / count, 3) for number in range(count)})
    # The sound may outlast the picture, so the last times may have no frame.
    return list(zip(times, frames(video, times, width), strict=False))


def check_picture(path: Path) -> None:
    """Raises the `Refusal` that `make` would, at a fraction of its cost."""
    with _opened(path) as picture:
        if picture.draft("L", (1, 1)):
            picture.load()
        else:
            picture.verify()


def _own(path: Path) -> Image:
    from PIL import ImageOps

    with _opened(path) as picture:
        picture.draft("RGB", (max(SIZE), max(SIZE)))
        return _on_white(ImageOps.exif_transpose(picture)).convert("RGB")


def _frame(video: Path, duration_s: float, at_s: float | None) -> Image:
    """The one at `at_s`, else the sharpest well-lit of a few."""
    from PIL import Image

    times = [duration_s * share for share in _MOMENTS] if at_s is None else [at_s]
    stills = (Image.open(io.BytesIO(still)) for still in frames(video, times, SIZE[0]))
    return max(stills, key=_appeal).convert("RGB")


@contextmanager
def _opened(path: Path) -> Iterator[Image]:
    from PIL import Image

    too_large = files.PICTURE_TOO_LARGE(
        file=path.name, limit_bytes=MAX_PICTURE_BYTES, megapixels=MAX_PICTURE_MEGAPIXELS
    )
    try:
        if not path.is_file():
            raise Refusal(files.PICTURE_MISSING(file=path.name))
        if path.stat().st_size > MAX_PICTURE_BYTES:
            raise Refusal(too_large)
        with Image.open(path, formats=_FORMATS) as picture:
            if picture.width * picture.height > MAX_PICTURE_MEGAPIXELS * 1e6:
                raise Refusal(too_large)
            yield picture
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as bomb:
        raise Refusal(too_large) from bomb
    except (OSError, ValueError, SyntaxError, EOFError) as damaged:
        raise Refusal(files.PICTURE_UNUSABLE(file=path.name)) from damaged


def _on_white(picture: Image) -> Image:
    from PIL import Image

    if picture.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        picture = picture.point(lambda level: level / 256)
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))


def _whole(picture: Image) -> Image:
    """Nothing is cropped: a picture of another shape stands on a blurred copy of itself."""
    from PIL import Image

    scale = min(SIZE[0] / picture.width, SIZE[1] / picture.height)
    width, height = (max(1, round(side * scale)) for side in picture.size)
    canvas = _blurred(picture)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
    canvas.paste(fitted, ((SIZE[0] - width) // 2, (SIZE[1] - height) // 2))
    return canvas


def _lettered(picture: Image, style: Style, overlay: bytes) -> Image:
    """The picture is cropped to fill the room that the style leaves it."""
    from PIL import Image, ImageOps

    is_wide = picture.width >= picture.height * _WIDE
    left, right = (0, SIZE[0]) if is_wide and style is not Style.SPLIT else _WINDOWS[style]
    canvas = _blurred(picture).point(lambda level: level * _SHADE)
    cropped = ImageOps.fit(picture, (right - left, SIZE[1]), Image.Resampling.LANCZOS, centering=_FOCUS)
    canvas.paste(cropped, (left, 0))
    words = Image.open(io.BytesIO(overlay))
    canvas.paste(words, mask=words)
    return canvas


def _blurred(picture: Image) -> Image:
    from PIL import Image, ImageFilter

    small = picture.resize((64, 36), Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(4))
    return small.resize(SIZE, Image.Resampling.BILINEAR)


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
