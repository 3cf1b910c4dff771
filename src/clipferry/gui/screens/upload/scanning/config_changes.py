"""Tells whether a folder's config has changed since it was read. All of it reads the disk."""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.clips.product import ProductFolder, Skipped
from clipferry.features.queueing.scan import scan
from clipferry.gui_yield import yielding
from clipferry.intake import config_file

Stamp = tuple[tuple[str, int, int], ...]
"""The name, size and time of each config file in a folder."""


class ScannedFolder(NamedTuple):
    found: ProductFolder | Skipped
    stamp: Stamp | None
    """None where it is not known which version was read."""


def read(paths: Sequence[Path], cancelled: Callable[[], bool]) -> Iterator[ScannedFolder]:
    began = time.time_ns()
    for found in scan(paths, cancelled):
        stamp = _stamp_of(found.path)
        was_saved_meanwhile = any(began <= saved <= time.time_ns() for _, _, saved in stamp or ())
        yield ScannedFolder(found, None if was_saved_meanwhile else stamp)


def read_changed(
    known: Mapping[Path, tuple[Stamp | None, Sequence[Path]]], cancelled: Callable[[], bool]
) -> list[ScannedFolder]:
    """`known` has each folder's stamp and clips. One that cannot be reached is left as it was read."""
    changed = [
        clip
        for folder, (stamp, clips) in yielding(known.items())
        if _stamp_of(folder) not in (stamp, None)
        for clip in clips
    ]
    return list(read(changed, cancelled))


def _stamp_of(folder: Path) -> Stamp | None:
    try:
        names = sorted(name for name in os.listdir(folder) if name.casefold() in config_file.CONFIG_NAMES)  # noqa: PTH208
        files = [(name, (folder / name).stat()) for name in names]
    except OSError:
        return None
    return tuple((name, stat.st_size, stat.st_mtime_ns) for name, stat in files)
