"""Reads the folders of an import, sparing the clips that an earlier one has read."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from clipferry.data_dir import DataDir
from clipferry.domain.clips.product import ProductFolder, Skipped
from clipferry.features.queueing.scan import scan
from clipferry.media.clips import examine
from clipferry.store.files.clip_cache import ClipCache


def read_folders(
    home: DataDir,
    paths: Iterable[Path],
    cancelled: Callable[[], bool] = lambda: False,
    *,
    remember: bool = True,
) -> Iterator[ProductFolder | Skipped]:
    """As `scan`. Unless it is to `remember`, it writes nothing."""
    cache = ClipCache(home.clip_cache)
    yield from scan(paths, cancelled, partial(cache.recall, examine=examine))
    if remember:
        cache.save()
