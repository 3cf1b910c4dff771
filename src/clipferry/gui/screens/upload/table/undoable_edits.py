"""The changes to the pending import that Undo takes back."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

from clipferry.gui.screens.upload.pending_import import PendingImport

_Change = Callable[[], Callable[[], object]]
"""Makes a change, and returns what takes it back."""


class _Edit(QUndoCommand):
    def __init__(self, change: _Change, then: Callable[[], object]) -> None:
        super().__init__()
        self._change, self._then = change, then

    def redo(self) -> None:
        self._take_back = self._change()
        self._then()

    def undo(self) -> None:
        self._take_back()
        self._then()


class UndoableEdits(QUndoStack):
    def __init__(self, pending: PendingImport, edited: Callable[[], object], parent: QObject) -> None:
        super().__init__(parent)
        self._pending, self._edited = pending, edited

    def set_titles(self, titles: Mapping[Path, str | None]) -> None:
        """None gives a clip its template's title again."""
        if changed := {clip: title for clip, title in titles.items() if title != self.typed_title(clip)}:
            self.push(_Edit(partial(self._set_titles, changed), self._edited))

    def remove(self, clips: Collection[Path]) -> None:
        if clips:
            self.push(_Edit(partial(self._pending.remove, clips), self._edited))

    def reorder(self, clips: list[Path]) -> None:
        self.push(_Edit(partial(self._set_order, clips), self._edited))

    def typed_title(self, clip: Path) -> str | None:
        return self._pending.typed.get(clip, {}).get("title")

    def _set_order(self, clips: list[Path]) -> Callable[[], object]:
        before, self._pending.order = self._pending.order, clips
        return partial(self._set_order, before)

    def _set_titles(self, titles: Mapping[Path, str | None]) -> Callable[[], object]:
        before, typed = {clip: self.typed_title(clip) for clip in titles}, self._pending.typed
        for clip, title in titles.items():
            fields = {name: value for name, value in typed.pop(clip, {}).items() if name != "title"}
            if fields := fields if title is None else fields | {"title": title}:
                typed[clip] = fields
        return partial(self._set_titles, before)
