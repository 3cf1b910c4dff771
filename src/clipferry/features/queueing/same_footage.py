"""Finds new clips that repeat another's footage, with other tags or in another container.

A stream is looked at only where another clip has nearly the same length and size.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from pathlib import Path

from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.identity import VARIANT_PREFIX, FileVersion, FootageRecord
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.problems import plans
from clipferry.gui_yield import yielding
from clipferry.media.footage_hash import footage_hash
from clipferry.store.database import Database
from clipferry.store.repositories.identities import Identities

_LENGTH_TOLERANCE_S = 0.25
_CONTAINER_SHARE = 0.05
_TAG_BYTES = 256 * 1024


def warn_of_same_footage(
    database: Database | None, folders: Sequence[ProductFolder], known: Set[str]
) -> dict[Path, Clip]:
    """By path, the clips that have the warning. Those whose fingerprint is `known` are not new."""
    new: dict[str, tuple[Clip, str, float]] = {}
    for folder in yielding(folders):
        # Of two copies, the one that would be sent comes first.
        for clip in (entry.clip for entry in sorted(folder.clips, key=lambda entry: not entry.picked)):
            # A variant has the original's frame sizes, though its pictures may differ.
            if (
                clip.facts
                and clip.fingerprint not in known
                and not clip.fingerprint.startswith(VARIANT_PREFIX)
            ):
                new.setdefault(clip.fingerprint, (clip, folder.product.key, clip.facts.duration_s))
    stored: list[FootageRecord] = []
    if new and database:
        with database.read() as tx:
            stored = tx.using(Identities).footage({key for _, key, _ in new.values()})
    index, warned = _FootageIndex(stored), {}
    for clip, key, duration_s in yielding(sorted(new.values(), key=lambda each: each[0].mtime_ns)):
        if other := index.find_or_add(FootageRecord(clip.path.name, key, clip.version, duration_s)):
            problems = (*clip.problems, plans.SAME_FOOTAGE(file=clip.path.name, other=other))
            warned[clip.path] = clip.model_copy(update={"problems": problems})
    return warned


class _FootageIndex:
    def __init__(self, stored: Iterable[FootageRecord]) -> None:
        self._names: dict[str, str] = {}
        """By footage hash."""
        self._sizes: dict[int, list[int]] = defaultdict(list)
        """Of the clips in `_names`, in order, by their length in seconds."""
        self._unhashed: dict[str, list[FootageRecord]] = defaultdict(list)
        """Stored clips, by product."""
        self._imported: dict[str, dict[int, list[FootageRecord]]] = defaultdict(dict)
        """This import's clips that were not hashed, by product and size."""
        self._uploaded_from: dict[Path, list[FootageRecord]] = defaultdict(list)
        for record in stored:
            if record.footage_hash:
                self._add(record, record.footage_hash)
            else:
                self._unhashed[record.product_key].append(record)
            if record.is_uploaded:
                self._uploaded_from[record.file.path].append(record)

    def find_or_add(self, clip: FootageRecord) -> str | None:
        """The name of an earlier clip with this footage."""
        saved_over = self._uploaded_from.get(clip.file.path, ())
        for record in saved_over:
            # Its file is gone and left no hash, so its length and size are all there is to go by.
            if not record.footage_hash and _is_similar(clip, record):
                return record.name
        for record in self._take_similar(clip):
            self._add(record, _hash(record.file))
        if not saved_over and not self._has_similar(clip):
            self._imported[clip.product_key].setdefault(clip.file.size, []).append(clip)
            return None
        if (footage := _hash(clip.file)) in self._names:
            return self._names[footage]
        self._add(clip, footage)
        return None

    def _take_similar(self, clip: FootageRecord) -> list[FootageRecord]:
        """Takes out the product's clips that are worth hashing for this one."""
        low, high = _size_range(clip)
        groups = [self._unhashed[clip.product_key]]
        # Exports at a fixed bit rate all have one size, and an import of them must not read each again.
        groups += (
            group
            for size, group in self._imported[clip.product_key].items()
            if low <= size <= high and size != clip.file.size
        )
        similar = []
        for group in groups:
            similar += [record for record in group if _is_similar(clip, record)]
            group[:] = [record for record in group if not _is_similar(clip, record)]
        return similar

    def _has_similar(self, clip: FootageRecord) -> bool:
        low, high = _size_range(clip)
        sizes = self._sizes.get(round(clip.duration_s), ())
        return bisect_left(sizes, low) < bisect_left(sizes, high)

    def _add(self, record: FootageRecord, footage: str | None) -> None:
        if footage:
            self._names.setdefault(footage, record.name)
            for seconds in {round(record.duration_s + side * _LENGTH_TOLERANCE_S) for side in (-1, 1)}:
                insort(self._sizes[seconds], record.file.size)


def _size_range(clip: FootageRecord) -> tuple[float, float]:
    margin = clip.file.size * _CONTAINER_SHARE + _TAG_BYTES
    return clip.file.size - margin, clip.file.size + margin


def _is_similar(clip: FootageRecord, other: FootageRecord) -> bool:
    low, high = _size_range(clip)
    return abs(clip.duration_s - other.duration_s) <= _LENGTH_TOLERANCE_S and low <= other.file.size <= high


def _hash(file: FileVersion) -> str | None:
    try:
        return footage_hash(file)
    except OSError:
        return None
