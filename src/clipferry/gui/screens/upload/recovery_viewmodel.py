"""Has the pending import auto-saved, and brings back what the last run left unfinished."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from clipferry.domain.unsaved_work import ClipEdits, ImportChoices, UnsavedImport, UnsavedProduct
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.upload.dialog_launcher import DialogLauncher
from clipferry.gui.screens.upload.pending_import import PendingImport
from clipferry.gui.screens.upload.scanning.folder_scanner import FolderScanner


class RecoveryViewModel(ScreenViewModel):
    def __init__(
        self,
        session: Session,
        pending: PendingImport,
        scans: FolderScanner,
        dialogs: DialogLauncher,
        clear: Callable[[], None],
    ) -> None:
        super().__init__(session)
        self._autosave = session.autosave
        self._pending = pending
        self._scans = scans
        self._dialogs = dialogs
        self._clear = clear
        self._left = self._autosave.recovered.upload
        self._has_begun = self._is_back = self._cannot_save = False
        self._tells_unreadable = self._autosave.unreadable is not None
        self._autosave.saved.connect(self._saved)
        self._autosave.failed.connect(self._not_saved)

    def begin(self) -> None:
        """Only the first call counts. Until then, what was saved stays as it is."""
        if self._has_begun:
            return
        self._has_begun = True
        if left := self._left:
            self._pending.for_all, self._pending.schedule = left.for_all.made(), left.schedule
            self._pending.is_schedule_chosen, self._pending.order = True, list(left.order)
            self._pending.typed = {clip: edits.made() for clip, edits in left.edits.items()}
            self._pending.also_channels = left.also_channels
            self._is_back = True
            self._scans.start(partial(_paths_to_read, left.clips))

    def keep(self) -> None:
        """Takes the pending import as it stands. Half read, it would replace the whole one that was saved."""
        if self._has_begun and not (self._left and self._scans.is_running):
            self._autosave.keep_import(self._unsaved)

    def settle(self) -> None:
        """After Start or Clear, a crash must not bring the old list back."""
        self._left, self._is_back = None, False
        self.keep()
        self._autosave.save()

    @property
    def notes(self) -> list[Note]:
        return [*self._import_notes(), *self._product_notes(), *self._template_notes(), *self._file_notes()]

    def _unsaved(self) -> UnsavedImport | None:
        pending = self._pending
        # A folder on a drive that is unplugged today is tried again at the next start.
        missed = {} if self._left is None else self._left.clips
        clips = {folder: kept for folder, kept in missed.items() if folder in pending.skipped}
        clips |= {folder: tuple(kept) for folder, (_, kept) in pending.as_read().items() if kept}
        if not clips:
            return None
        # Validation would make every path anew, on the GUI thread.
        return UnsavedImport.model_construct(
            clips=clips,
            for_all=ImportChoices(**pending.for_all),
            also_channels=pending.also_channels,
            schedule=pending.schedule,
            order=tuple(pending.order),
            edits={clip: ClipEdits(**typed) for clip, typed in pending.typed.items()},
        )

    def _import_notes(self) -> list[Note]:
        _ = self._session.words
        if not self._is_back or not (self._pending.folders or self._pending.skipped):
            return []
        actions = (Action(_("Clear the list"), self._clear), Action(_("Got it"), self._acknowledge))
        if not self._pending.folders:
            return [Note(_("The folders of your list from last time cannot be read."), actions=actions)]
        return [Note(_("Your list from last time is back, with your choices and edits."), actions=actions)]

    def _product_notes(self) -> list[Note]:
        """One at a time, to leave room for the list."""
        _, unsaved = self._session.words, self._autosave
        left = [each for each in unsaved.recovered.products if each in unsaved.unsaved.products]
        return [
            Note(
                _("You had not saved the product “{name}”.", name=each.typed.name or each.folder.name),
                actions=(
                    Action(_("Discard"), partial(self._discard, each), target=str(each.folder)),
                    Action(_("Carry on"), partial(self._reopen, each), target=str(each.folder)),
                ),
            )
            for each in left[:1]
        ]

    def _template_notes(self) -> list[Note]:
        _, unsaved = self._session.words, self._autosave
        left = [name for name in unsaved.recovered.templates if name in unsaved.unsaved.templates]
        show = Action(_("Show me"), partial(self._session.screen_wanted.emit, Screen.TEMPLATES))
        return [Note(_("You had not saved your changes to a template."), actions=(show,))] if left else []

    def _file_notes(self) -> list[Note]:
        _, notes = self._session.words, []
        if self._tells_unreadable:
            text = _("What you left unfinished cannot be read: it is damaged, or from a newer Clipferry.")
            kept = _("Add your folders again. The file is kept as {file}.", file=self._autosave.unreadable)
            notes.append(Note(text, Tone.WARNING, kept, (Action(_("Got it"), self._acknowledge),)))
        if self._cannot_save:
            text = _("Auto-save cannot write in {folder}.", folder=self._session.app.home.folder)
            notes.append(Note(text, Tone.WARNING, _("Free some space on that disk.")))
        return notes

    def _reopen(self, product: UnsavedProduct) -> None:
        self._dialogs.resume_product(product.folder, is_new=product.is_new)

    def _discard(self, product: UnsavedProduct) -> None:
        others = self._autosave.unsaved.other_products(product.folder, is_new=product.is_new)
        self._autosave.keep(products=others)
        self._autosave.save()
        self.changed.emit()

    def _acknowledge(self) -> None:
        self._is_back = self._tells_unreadable = False
        self.changed.emit()

    def _saved(self) -> None:
        self._cannot_save = False
        self.changed.emit()

    def _not_saved(self) -> None:
        self._cannot_save = True
        self.changed.emit()


def _paths_to_read(clips: Mapping[Path, Sequence[Path]]) -> list[Path]:
    """Naming the clips keeps out those that were removed. A folder that has gone is named once."""
    there = set(filter(os.path.isdir, clips))
    return [path for folder, kept in clips.items() for path in (kept if folder in there else [folder])]
