"""Copies loose clips onto products. The clip itself is only ever read."""

import filecmp
import os
import shutil
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.problems import Refusal, files
from clipferry.features.products.folder_names import folded, folder_name, numbered
from clipferry.features.products.library import read_product
from clipferry.features.products.writing import writing_in
from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.intake.folders import list_folder, printable, walk
from clipferry.media.clips import examine
from clipferry.media.copy_detection import still_changing
from clipferry.media.fingerprint import fingerprint
from clipferry.store.files.atomic_write import flush, hidden_part

MAX_FOLDERS = 2000


def loose_clips(inbox: Path) -> list[Path]:
    """The videos in and below a folder that belong to no product."""
    listings = islice(walk(inbox, set()), MAX_FOLDERS)
    loose = (listing for listing in listings if listing.videos and not read_product(listing))
    return [video for listing in loose for video in listing.videos if printable(video) == video]


def already_filed(clips: Sequence[Path], products: Sequence[KnownProduct]) -> dict[Path, str]:
    """The product that has a copy of each clip. Only files of the same size are opened."""
    by_size: dict[int, list[tuple[Path, str]]] = defaultdict(list)
    for known in products if clips else ():
        for video in known.videos:
            with suppress(OSError):
                by_size[video.stat().st_size].append((video, known.name))
    filed = {}
    for clip in clips:
        with suppress(OSError):
            for video, name in by_size[clip.stat().st_size] if clip.is_file() else ():
                if video.is_file() and _is_same_content(video, clip):
                    filed[clip] = name
    return filed


def _is_same_content(one: Path, other: Path) -> bool:
    return fingerprint(one) == fingerprint(other) and filecmp.cmp(one, other, shallow=False)


def copy_clip(source: Path, folder: Path) -> tuple[Path, bool]:
    """The copy, and whether the product had it already. Raises `Refusal`."""
    if still_changing([source], lambda: False):
        raise Refusal(files.CLIP_BEING_COPIED(file=source.name))
    clip = examine(source)
    if clip.facts is None:
        raise Refusal(clip.problems[0])
    for video in list_folder(folder).videos:
        with suppress(OSError):
            if filecmp.cmp(source, video, shallow=False):
                return video, True
    with writing_in(folder), hidden_part(folder) as part:
        with source.open("rb") as original, part.open("xb") as copy:
            shutil.copyfileobj(original, copy)
            flush(copy)
            after = os.fstat(original.fileno())
            if (copy.tell(), after.st_size, after.st_mtime_ns) != (clip.size, clip.size, clip.mtime_ns):
                raise Refusal(files.CLIP_BEING_COPIED(file=source.name))
        with suppress(OSError):
            os.utime(part, ns=(after.st_atime_ns, after.st_mtime_ns))
        return retry_on_file_lock(lambda: part.rename(_free_path(source, folder))), False


def _free_path(source: Path, folder: Path) -> Path:
    """Its stem is free too, or the clip would take another's thumbnail and captions."""
    names = [folded(path.name) for path in folder.iterdir()]
    stems = numbered(folder_name(source.stem))
    stem = next(stem for stem in stems if not any(name.startswith(f"{folded(stem)}.") for name in names))
    return folder / f"{stem}{source.suffix}"
