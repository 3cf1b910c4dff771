"""Confirms which clip each file of an import is. A file is read whole only where a match is in doubt."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.identity import ContentRecord, FileVersion, sample_key, variant_fingerprint
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.problems import files
from clipferry.features.queueing.same_footage import warn_of_same_footage
from clipferry.gui_yield import yielding
from clipferry.media.content_hash import FileChanged, content_hash
from clipferry.media.fingerprint import FULLY_SAMPLED_BYTES
from clipferry.store.database import Database
from clipferry.store.repositories.identities import Identities


@dataclass(frozen=True)
class _Stored:
    records: Mapping[str, Sequence[ContentRecord]] = field(default_factory=dict)
    files: Mapping[str, Sequence[ContentRecord]] = field(default_factory=dict)
    variants: Set[str] = frozenset()


def identify(database: Database | None, folders: Sequence[ProductFolder]) -> Sequence[ProductFolder]:
    """The folders, with a fingerprint of its own for each content, and a warning on repeated footage."""
    clips = [entry.clip for folder in folders for entry in folder.clips if entry.picked and entry.clip.facts]
    stored = _read(database, clips)
    folders = _replace_clips(folders, _confirm(clips, stored))
    known = stored.records.keys() | stored.variants
    return _replace_clips(folders, warn_of_same_footage(database, folders, known))


def identify_clips(database: Database, clips: Sequence[Clip]) -> list[Clip]:
    """The clips, with a fingerprint of its own for each content."""
    confirmed = _confirm(clips, _read(database, clips))
    return [confirmed.get(clip.path, clip) for clip in clips]


def _read(database: Database | None, clips: Sequence[Clip]) -> _Stored:
    if database is None:
        return _Stored()
    with database.read() as tx:
        identities = tx.using(Identities)
        sampled, variants = {clip.fingerprint for clip in clips}, identities.variants()
        return _Stored(identities.records(sampled), identities.known_files(sampled | variants), variants)


def _confirm(clips: Iterable[Clip], stored: _Stored) -> dict[Path, Clip]:
    """By path, the clips that were in doubt."""
    by_samples: dict[str, list[Clip]] = defaultdict(list)
    for clip in yielding(clips):
        if clip.size > FULLY_SAMPLED_BYTES:
            by_samples[clip.fingerprint].append(clip)
    with_variants = set(map(sample_key, stored.variants))
    hashes = {file: whole for records in stored.files.values() for whole, file in records if file and whole}
    confirmed: dict[Path, Clip] = {}
    for fingerprint, alike in yielding(by_samples.items()):
        has_rival = len(alike) > 1 or sample_key(fingerprint) in with_variants
        if has_rival or fingerprint in stored.records or fingerprint in stored.files:
            confirmed |= _Lookalikes(fingerprint, stored, hashes).tell_apart(alike, has_rival=has_rival)
    return confirmed


class _Lookalikes:
    """The files that have one sampled fingerprint. One content keeps it, and the others are variants."""

    def __init__(self, fingerprint: str, stored: _Stored, hashes: Mapping[FileVersion, str]) -> None:
        self._fingerprint = fingerprint
        self._variants = stored.variants
        self._hashes = hashes
        self._records = stored.records.get(fingerprint, ())
        self._files = stored.files.get(fingerprint, ())

    def tell_apart(self, clips: Sequence[Clip], *, has_rival: bool) -> dict[Path, Clip]:
        doubted = [clip for clip in clips if not self._is_original(clip.version)]
        if not doubted or not (has_rival or self._original_hashes):
            # With nothing to compare it with, it counts as moved: to send it might post it twice.
            return {}
        return {clip.path: self._judge(clip) for clip in sorted(doubted, key=self._precedence)}

    def _is_original(self, version: FileVersion) -> bool:
        """Whether it is a recorded file, in its place or moved. One with a known hash goes by that."""
        files = [file for _, file in self._records] + [file for whole, file in self._files if not whole]
        return version in files or any(file and _has_moved(file, version) for file in files)

    def _judge(self, clip: Clip) -> Clip:
        """Where no content has the fingerprint yet, this one takes it."""
        try:
            whole = self._hash(clip.version)
        except OSError as error:
            kind = files.CLIP_BEING_COPIED if isinstance(error, FileChanged) else files.CLIP_UNREADABLE
            return Clip(path=clip.path, problems=(kind(file=clip.path.name),))
        fingerprint = variant_fingerprint(self._fingerprint, whole)
        if fingerprint not in self._variants and (
            whole in self._original_hashes or not self._original_hashes
        ):
            self._original_hashes.add(whole)
            fingerprint = self._fingerprint
        return clip.model_copy(update={"fingerprint": fingerprint, "content_hash": whole})

    @cached_property
    def _original_hashes(self) -> set[str]:
        """What was recorded with its tasks and uploads, else what a file of theirs holds."""
        if recorded := {whole for whole, _ in self._records if whole}:
            return recorded
        for _, file in (*self._records, *self._files):
            with suppress(OSError):
                if file:
                    return {self._hash(file)}
        return set()

    def _precedence(self, clip: Clip) -> tuple[bool, bool, int]:
        """The likeliest to be the original first: by its time, by its name, and then the oldest."""
        recorded = [file for _, file in (*self._records, *self._files) if file]
        return (
            all(file.mtime_ns != clip.mtime_ns for file in recorded),
            all(file.path.name != clip.path.name for file in recorded),
            clip.mtime_ns,
        )

    def _hash(self, file: FileVersion) -> str:
        return self._hashes.get(file) or content_hash(file)


def _has_moved(old: FileVersion, new: FileVersion) -> bool:
    is_alike = (old.path.name, old.size, old.mtime_ns) == (new.path.name, new.size, new.mtime_ns)
    return is_alike and not os.path.lexists(old.path)


def _replace_clips(folders: Sequence[ProductFolder], new: Mapping[Path, Clip]) -> Sequence[ProductFolder]:
    def replaced(folder: ProductFolder) -> ProductFolder:
        clips = tuple(
            entry.model_copy(update={"clip": clip}) if (clip := new.get(entry.clip.path)) else entry
            for entry in folder.clips
        )
        return folder.model_copy(update={"clips": clips})

    return [replaced(folder) for folder in yielding(folders)] if new else folders
