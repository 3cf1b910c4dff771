"""Thumbnails as YouTube wants them: JPEG, 1280 by 720, under 2 MB."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from clipferry.domain.problems import Refusal, files
from clipferry.media.frames import frames

if TYPE_CHECKING:
    from PIL.Image import Image

SIZE = (1280, 720)
MAX_PICTURE_BYTES = 50 * 1024**2
MAX_PICTURE_MEGAPIXELS = 80

_FORMATS = ("JPEG", "PNG", "WEBP")
_QUALITY = 90
"""Even pure noise stays under 1 MB at this quality."""
_MOMENTS = (0.15, 0.35, 0.55, 0.75)
"""Shares of a clip's length that miss its intro and its end card."""
_WELL_LIT = slice(40, 225)


def from_picture(path: Path) -> bytes:
    """Raises `Refusal`."""
    from PIL import ImageOps

    with _opened(path) as picture:
        picture.draft("RGB", (max(SIZE), max(SIZE)))
        return _as_thumbnail(_on_white(ImageOps.exif_transpose(picture)))


def from_clip(path: Path, duration_s: float) -> bytes:
    """The sharpest well-lit of a few frames. Raises `Refusal`."""
    from PIL import Image

    stills = frames(path, [duration_s * share for share in _MOMENTS], SIZE[0])
    return _as_thumbnail(max((Image.open(io.BytesIO(still)) for still in stills), key=_appeal))


def check_picture(path: Path) -> None:
    """Raises the `Refusal` that `from_picture` would, at a fraction of its cost."""
    with _opened(path) as picture:
        if picture.draft("L", (1, 1)):
            picture.load()
        else:
            picture.verify()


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


def _as_thumbnail(picture: Image) -> bytes:
    """Nothing is cropped: a picture of another shape stands on a blurred copy of itself."""
    from PIL import Image, ImageFilter

    picture = picture.convert("RGB")
    scale = min(SIZE[0] / picture.width, SIZE[1] / picture.height)
    width, height = (max(1, round(side * scale)) for side in picture.size)
    blurred = picture.resize((64, 36), Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(4))
    canvas = blurred.resize(SIZE, Image.Resampling.BILINEAR)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
    canvas.paste(fitted, ((SIZE[0] - width) // 2, (SIZE[1] - height) // 2))
    jpeg = io.BytesIO()
    canvas.save(jpeg, "JPEG", quality=_QUALITY)
    return jpeg.getvalue()


def _appeal(picture: Image) -> float:
    """The strength of the edges, times the share that is neither too dark nor washed out."""
    from PIL import ImageFilter, ImageOps, ImageStat

    grey = picture.convert("L").resize((640, 360))
    edges = ImageOps.crop(grey.filter(ImageFilter.FIND_EDGES), 1)
    well_lit = sum(grey.histogram()[_WELL_LIT]) / (grey.width * grey.height)
    return (1 + ImageStat.Stat(edges).rms[0]) * (0.01 + well_lit)
