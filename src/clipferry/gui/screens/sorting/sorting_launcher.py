"""Leads from the Upload screen to sorting and back. The rest of sorting is imported on first use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from clipferry.domain.clips.product import Skipped
from clipferry.domain.problems import configs
from clipferry.gui.common.display_values import Action, Question
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.session import Session
from clipferry.gui.screens.upload.pending_import import PendingImport
from clipferry.gui.screens.upload.scanning.folder_scanner import Found

if TYPE_CHECKING:
    from clipferry.gui.screens.sorting.sorting_viewmodel import SortingViewModel


class SortingLauncher(QObject):
    changed = Signal()

    def __init__(
        self,
        session: Session,
        pending: PendingImport,
        replan: Callable[[], None],
        read: Callable[[Sequence[Path]], None],
    ) -> None:
        super().__init__(session)
        self._session, self._pending, self._replan, self._read = session, pending, replan, read
        self._dropped: list[Path] = []
        self._left_unsorted = 0
        self.is_open = False
        session.sorting_wanted.connect(self.open)

    @cached_property
    def model(self) -> SortingViewModel:
        from clipferry.gui.screens.sorting.sorting_viewmodel import SortingViewModel

        model = SortingViewModel(self._session)
        model.clips_left.connect(self._forget)
        model.finished.connect(self._review)
        return model

    @property
    def actions(self) -> list[Action]:
        """The way back to clips that were left unsorted."""
        _, count = self._session.words, self._left_unsorted
        return [Action(_("To sort ({count})", count=count), self.open)] if count else []

    def open(self, paths: Sequence[Path] = ()) -> None:
        for path in paths:
            self._pending.skipped.pop(path, None)
        self.is_open = True
        self.model.open(paths)
        self._session.screen_wanted.emit(Screen.UPLOAD)
        self.changed.emit()

    def leave(self) -> None:
        if self.is_open:
            self.model.finish()

    def quit_question(self, go_on: Callable[[], object]) -> Question | None:
        """To be asked before the session ends, where that would drop choices that are not carried out yet."""
        _, left = self._session.words, self.model.copies_left if self.is_open else 0
        if not left:
            return None
        text = _(
            "Clips still to be copied to their products: {count}. Go back and wait a moment, "
            "or you will have to sort them again. The originals stay as they are.",
            count=left,
        )
        return Question(_("Clips are still being copied"), text, Action(_("Stop copying"), go_on))

    def expect(self, dropped: Sequence[Path]) -> None:
        self._dropped += (path.absolute() for path in dropped)

    def take_loose(self, found: Found, *, is_last: bool) -> Found:
        """Opens sorting for dropped videos of no product, and returns the rest of what a scan found.

        A stray folder somewhere among products interrupts nothing: it is told of as skipped.
        """
        loose = {each.path for each, _ in found if is_loose(each)}
        if len(loose) < len(found):
            loose &= {folder for path in self._dropped for folder in (path, path.parent)}
        above = {folder for path in loose for folder in (path, *path.parents)}
        to_sort = [path for path in self._dropped if path in above or path.parent in loose]
        if to_sort:
            self.open(to_sort)
        elif self._dropped and found:
            self.leave()
        if is_last:
            self._dropped = []
        return [each for each in found if not (to_sort and each.found.path in loose)]

    def _forget(self, clips: list[Path]) -> None:
        self._pending.remove(clips)
        self._replan()

    def _review(self, clips: list[Path]) -> None:
        self.is_open, self._left_unsorted = False, self.model.unsorted_count
        if clips:
            # As when the screen changes, an old message gives its room back.
            self._session.told.emit(None)
            self._read(clips)
        self.changed.emit()


def is_loose(found: object) -> bool:
    """Whether it is a folder of videos with no sign of a product, not even a misnamed config file."""
    return isinstance(found, Skipped) and found.problem.code == configs.NO_CONFIG.code
