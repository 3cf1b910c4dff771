"""The folders on screen, and what the user has chosen for them."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.product import NOTHING_SAID, Options, ProductFolder, Skipped
from clipferry.domain.planning.planned import Choices
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import SCHEDULED
from clipferry.gui.screens.upload.scanning.config_changes import ScannedFolder, Stamp
from clipferry.i18n.translator import Translator


@dataclass
class PendingImport:
    folders: dict[Path, ProductFolder] = field(default_factory=dict)
    skipped: dict[Path, Skipped] = field(default_factory=dict)
    for_all: dict[str, Any] = field(default_factory=dict)
    also_channels: tuple[str, ...] = ()
    schedule: Schedule | None = None
    is_schedule_chosen: bool = False
    """Until it is, `schedule` is the last import's pattern."""
    order: list[Path] = field(default_factory=list)
    """Of the clips that were dragged into place. Otherwise products take turns."""
    typed: dict[Path, dict[str, Any]] = field(default_factory=dict)
    """For each clip, what the user changed: the fields of its form, its template and its thumbnail."""
    again: set[Path] = field(default_factory=set)
    left_out: set[Path] = field(default_factory=set)
    glimpsed: dict[Path, ProductFolder] = field(default_factory=dict)
    """The first folders of a scan that is still running. They are shown, but neither saved nor sent."""
    _stamps: dict[Path, Stamp | None] = field(default_factory=dict)
    _set_aside: dict[Path, ProductFolder] = field(default_factory=dict)
    """Folders that were on screen until their config broke. Once mended, the same clips come back."""
    _options: dict[Path, tuple[object, Options]] = field(default_factory=dict)
    """What each entry of `typed` came to when it was last read, since thousands may have been pasted."""

    def glimpse(self, folders: Iterable[ProductFolder]) -> None:
        for folder in folders:
            if folder.path not in self.folders:
                self.glimpsed[folder.path] = folder
                self.left_out -= _picked(folder)

    def add(self, readings: Iterable[ScannedFolder]) -> None:
        """What is added again is read anew, and keeps what was typed for it."""
        for each, stamp in readings:
            self._stamps[each.path] = stamp
            self.skipped.pop(each.path, None)
            earlier = self.folders.get(each.path) or self._set_aside.pop(each.path, None)
            if isinstance(each, Skipped):
                self.folders.pop(each.path, None)
                self.skipped[each.path] = each
                if earlier:
                    self._set_aside[each.path] = earlier
                continue
            # A clip that was removed while the scan went on stays removed.
            if not self.glimpsed.pop(each.path, None) and self.left_out:
                self.left_out -= _picked(each)
            if earlier and not all(entry.picked for entry in each.clips):
                picked = _picked(each) | _picked(earlier)
                clips = tuple(c.model_copy(update={"picked": c.clip.path in picked}) for c in each.clips)
                each = each.model_copy(update={"clips": clips})
            self.folders[each.path] = each

    def as_read(self) -> dict[Path, tuple[Stamp | None, list[Path]]]:
        return {path: (self._stamps[path], self.clips_of(path)) for path in (*self.folders, *self._set_aside)}

    def renew(self, readings: Iterable[ScannedFolder]) -> None:
        """Unlike `add`, it brings back nothing that was removed while these were being read."""
        left_out = set(self.left_out)
        self.add([reading for reading in readings if self.clips_of(reading.found.path)])
        self.left_out = left_out

    def remove(self, clips: Collection[Path]) -> Callable[[], None]:
        """Returns what puts them back."""
        folders, again = self.folders, self.again.intersection(clips)
        typed = {clip: self.typed.pop(clip) for clip in clips if clip in self.typed}
        self.left_out.update(clips)
        self.again -= again
        self.folders = {path: kept for path, kept in folders.items() if _picked(kept) - self.left_out}
        emptied = folders.keys() - self.folders.keys()

        def put_back() -> None:
            self.left_out.difference_update(clips)
            self.again |= again
            self.typed |= typed
            still_there = {
                path: kept for path, kept in folders.items() if path in emptied or path in self.folders
            }
            self.folders = still_there | self.folders

        return put_back

    def empty(self, *, keep_faults: bool) -> None:
        self.folders, self.for_all, self.typed, self.again, self.left_out = {}, {}, {}, set(), set()
        self.schedule, self._stamps, self._set_aside = None, {}, {}
        self.also_channels, self._options = (), {}
        self.is_schedule_chosen, self.order = False, []
        self.skipped = {path: each for path, each in self.skipped.items() if keep_faults and each.is_fault}

    def clips_of(self, folder: Path) -> list[Path]:
        found = self.folders.get(folder) or self.glimpsed.get(folder) or self._set_aside.get(folder)
        picked = [entry.clip.path for entry in found.clips if entry.picked] if found else []
        return [clip for clip in picked if clip not in self.left_out] if self.left_out else picked

    def has_own_time(self, folder: Path, clip: Path) -> bool:
        """Whether the config file or the import's schedule gives the clip a time."""
        if not (found := self.folders.get(folder)):
            return False
        own = (entry.options.publish_at for entry in found.clips if entry.clip.path == clip)
        return bool(self.schedule or found.product.schedule or found.product.options.publish_at or any(own))

    @property
    def has_times_in_files(self) -> bool:
        return any(
            found.product.schedule
            or found.product.options.publish_at
            or any(entry.options.publish_at for entry in found.clips)
            for found in self.folders.values()
        )

    def choices(self, words: Translator) -> Choices:
        # Validation would make every path anew, on the GUI thread.
        return Choices.model_construct(
            for_all=Options(**self.for_all),
            for_clip={clip: self._options_for(clip, typed, words) for clip, typed in self.typed.items()},
            also_channels=tuple(self.also_channels),
            schedule=self.schedule,
            mix_products=True,
            order=tuple(self.order),
            upload_again=frozenset(self.again),
            left_out=frozenset(self.left_out),
        )

    def _options_for(self, clip: Path, typed: dict[str, Any], words: Translator) -> Options:
        source, options = self._options.get(clip, (None, NOTHING_SAID))
        if source != (typed, words.zone):
            self._options[clip] = (dict(typed), words.zone), (options := _options(typed, words))
        return options


def _picked(folder: ProductFolder) -> set[Path]:
    return {entry.clip.path for entry in folder.clips if entry.picked}


def _options(typed: dict[str, Any], words: Translator) -> Options:
    timing: dict[str, Any] = {}
    if visibility := typed.get("visibility"):
        timing = {"privacy": Privacy.PUBLIC} if visibility == SCHEDULED else {"unscheduled": True}
    return Options(**drafts.changes(typed, words), **timing)
