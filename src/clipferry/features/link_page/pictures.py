"""Each product's picture on the page: small, square, and made again only when its source changes."""

import io
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.problems import Refusal
from clipferry.features.link_page.model import digest
from clipferry.intake.folders import is_video, list_folder
from clipferry.media.frames import frame
from clipferry.media.pictures import PICTURE_SUFFIXES, load_picture
from clipferry.media.sidecars import name_key

NAME_PATTERN = "[0-9a-f]" * 16 + ".webp"
_SIDE = 400
_QUALITY = 72
_FRAME_AT_S = 1
"""Clips often fade in from black."""


class Picture(NamedTuple):
    source: Path
    name: str
    """Of its file on the page. It changes with the source, so that no browser keeps an old one."""


def find_picture(folder: Path) -> Picture | None:
    """`cover.jpg`, else the first clip's own thumbnail, else that clip. Any other picture may be private."""
    listing = list_folder(folder)
    clips, by_name = listing.videos[:1], {name_key(file.name): file for file in listing.files}
    stems = ("cover", *(clip.stem for clip in clips))
    names = (name_key(stem + suffix) for stem in stems for suffix in PICTURE_SUFFIXES)
    for source in (*(by_name[name] for name in names if name in by_name), *clips):
        try:
            found = source.stat()
        except OSError:
            continue
        return Picture(source, f"{digest(str(source), found.st_size, found.st_mtime_ns)}.webp")
    return None


def square_webp(source: Path) -> bytes | None:
    """With none of the source's metadata, such as where it was taken. None where it cannot be read."""
    from PIL import Image, ImageOps

    try:
        if is_video(source):
            whole: Image.Image = Image.open(io.BytesIO(frame(source, _FRAME_AT_S, 2 * _SIDE)))
        else:
            whole = load_picture(source, _SIDE)
    except Refusal:
        return None
    ImageOps.fit(whole, (_SIDE, _SIDE)).save(content := io.BytesIO(), "WEBP", quality=_QUALITY)
    return content.getvalue()
