"""Tracks the changes that are stored slice by slice: quitting waits for them, and a crash in one is told."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from clipferry.domain.unsaved_work import LongWrite
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.session import Session


class LongWrites(QObject):
    """One for a session, from `Session.shared`."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.running: set[LongWrite] = set()
        self._cut_short = set(session.autosave.recovered.long_writes)

    def set_running(self, kind: LongWrite, is_running: bool) -> None:
        if is_running != (kind in self.running):
            self.running ^= {kind}
            self._dismiss_and_save(kind)

    def banners(self) -> list[Note]:
        _ = self._session.words
        told = {
            LongWrite.START: (
                _("Clipferry closed while it was adding clips to the queue."),
                _("Any that are missing are still on Upload: press Start there. No clip is sent twice."),
                Screen.UPLOAD,
            ),
            LongWrite.BULK_ACTION: (
                _("Clipferry closed while it was changing many clips at once."),
                _("Some may be unchanged, and may upload. Look at the Queue, and do it again."),
                Screen.QUEUE,
            ),
        }
        return [
            Note(text, Tone.WARNING, fix, (Action(_("Show me"), partial(self._show, kind, screen)),))
            for kind, (text, fix, screen) in told.items()
            if kind in self._cut_short
        ]

    def _show(self, kind: LongWrite, screen: Screen) -> None:
        self._dismiss_and_save(kind)
        self._session.screen_wanted.emit(screen)

    def _dismiss_and_save(self, kind: LongWrite) -> None:
        self._cut_short.discard(kind)
        self._session.autosave.keep(long_writes=tuple(sorted(self.running | self._cut_short)))
        self._session.autosave.save()
        self.changed.emit()
