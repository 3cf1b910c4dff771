"""Opens a user's picture as a viewer would show it: upright, in sRGB, and on white."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from clipferry.domain.problems import Refusal, files

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFilter import Color3DLUT

PICTURE_SUFFIXES = (
    *(".jpg", ".jpeg", ".png", ".webp"),
    *(".jfif", ".jpe", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff", ".gif"),
)
"""Of two pictures with a clip's name, the earlier type is its thumbnail."""
MAX_PICTURE_BYTES = 50 * 1024**2
MAX_PICTURE_MEGAPIXELS = 80

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF")
_NCLX_DISPLAY_P3 = 12
_P3_TO_SRGB = ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0982))


def load_picture(path: Path, longest_side: int) -> Image:
    """In RGB, and reduced if it is far larger than `longest_side`. Raises `Refusal`."""
    from PIL import ImageOps

    with _opened(path) as original:
        original.draft("RGB", (longest_side, longest_side))
        picture = _on_white(ImageOps.exif_transpose(original))
        return _in_srgb(picture.reduce(max(1, min(picture.size) // longest_side)), original)


def check_picture(path: Path) -> None:
    """Raises the `Refusal` that `load_picture` would, at a fraction of its cost."""
    with _opened(path) as picture:
        if picture.format in ("PNG", "WEBP", "HEIF", "AVIF"):
            picture.verify()
        else:
            picture.draft("L", (1, 1))
            picture.load()


@contextmanager
def _opened(path: Path) -> Iterator[Image]:
    from PIL import Image

    _register_heif()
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
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as damaged:
        raise Refusal(files.PICTURE_UNUSABLE(file=path.name)) from damaged


@cache
def _register_heif() -> None:
    # Not pillow-heif, whose wheel holds x265, which is GPL.
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _on_white(picture: Image) -> Image:
    """Grey and CMYK keep their mode, which their colour profile is for."""
    from PIL import Image

    if picture.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        picture = picture.convert("I").point(lambda level: level / 256).convert("L")
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture if picture.mode in ("L", "CMYK") else picture.convert("RGB")


def _in_srgb(picture: Image, original: Image) -> Image:
    from PIL import ImageCms

    if profile := original.info.get("icc_profile"):
        # Viewers, too, ignore a profile that is damaged or for another mode.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode="RGB") or picture
    # A HEIC may name its colour space by a number, with no profile.
    is_p3 = original.info.get("nclx_profile", {}).get("color_primaries") == _NCLX_DISPLAY_P3
    return picture.convert("RGB").filter(_p3_to_srgb()) if is_p3 else picture.convert("RGB")


@cache
def _p3_to_srgb() -> Color3DLUT:
    from PIL.ImageFilter import Color3DLUT

    def convert(*p3: float) -> tuple[float, ...]:
        red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in p3)
        linear = (r * red + g * green + b * blue for r, g, b in _P3_TO_SRGB)
        return tuple(v * 12.92 if v <= 0.0031308 else 1.055 * v ** (1 / 2.4) - 0.055 for v in linear)

    return Color3DLUT.generate(33, convert)
