from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from clipferry.domain.problems import Problem
from clipferry.features.recovery import text
from clipferry.features.recovery.commands import ExportBackup, ImportBackup, Restore
from clipferry.features.recovery.model import BackupExported, BackupImported, FolderPlan, Manifest
from clipferry.features.recovery.service import RecoveryService
from clipferry.gui.common.display_values import Action, Note, Question, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session


class BackupFileViewModel(ScreenViewModel):
    """Saves the file for a new computer, and shows what one holds before it is brought in."""

    imported = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._command: ImportBackup | None = None
        self._preview: tuple[Manifest, FolderPlan] | None = None
        self._refusal: Problem | None = None
        self.is_busy = False

    @property
    def suggested_name(self) -> Path:
        today = self._session.app.clock().astimezone(self._session.settings.zone)
        return Path(f"{self._session.words.brand.name}-backup-{today:%Y-%m-%d}.zip")

    @property
    def can_import(self) -> bool:
        return self._preview is not None and not self.is_busy

    @property
    def notes(self) -> list[Note]:
        _ = self._session.words
        refused = [self._session.note(self._refusal)] if self._refusal else []
        if not self._preview:
            return refused or [Note(_("Reading the file, and looking for your folders…"), Tone.PLAIN)]
        manifest, plan = self._preview
        found, absent = list(dict.fromkeys(plan.found.values())), len(plan.to_make) + len(plan.lost)
        products = len(found) + len(plan.to_make)
        counts = _("Posted clips: {clips} · Products: {products}", clips=manifest.uploaded, products=products)
        notes = [Note(_("The backup of {time}", time=_.time(manifest.made_at)), Tone.INFO, counts)]
        if found:
            places = list(dict.fromkeys(str(folder.parent) for folder in found))
            where = "\n".join(places[:2]) + (" …" if places[2:] else "")
            notes.append(Note(_("Product folders found: {count}", count=len(found)), Tone.GOOD, where))
        if absent:
            advice = _(
                "Copy them to this computer, and show where they are. "
                "Or go on: the products are made again in {folder}, with no clips.",
                folder=plan.into,
            )
            notes.append(Note(_("Product folders not found: {count}", count=absent), Tone.WARNING, advice))
        return [*refused, *notes]

    def export(self, file: Path) -> None:
        _ = self._session.words
        self._session.told.emit(Note(_("Saving the backup…"), Tone.PLAIN))
        self._session.send(ExportBackup(file=file), self._exported)

    def open(self, file: Path) -> bool:
        """False for one of the data folder's own backups, which is asked about instead of being shown."""
        if file.suffix.lower() == ".db":
            self._ask_restore(file)
            return False
        self._read(ImportBackup(file=file))
        return True

    def look_in(self, folder: Path) -> None:
        if self._command:
            self._read(ImportBackup(file=self._command.file, places=(folder, *self._command.places)))

    def bring_in(self) -> None:
        if self._command and self.can_import:
            self.is_busy = True
            self.changed.emit()
            self._session.send(self._command, self._imported, self._not_imported)

    def _read(self, command: ImportBackup) -> None:
        self._command, self._preview, self._refusal, self.is_busy = command, None, None, True
        self.changed.emit()
        read = partial(self._session.app.service(RecoveryService).preview_import, command)
        # A drive may be slow or stall.
        self._session.compute_detached(read, partial(self._show, command), partial(self._show, command))

    def _show(self, command: ImportBackup, answer: tuple[Manifest, FolderPlan] | Problem) -> None:
        if command is self._command:
            self._preview, self._refusal = (None, answer) if isinstance(answer, Problem) else (answer, None)
            self.is_busy = False
            self.changed.emit()

    def _ask_restore(self, file: Path) -> None:
        _, session = self._session.words, self._session
        warning = _(
            "Clips that you added since then leave the queue. "
            "The channel is checked first, so nothing is posted twice."
        )
        done = Note(_("The backup is restored."), Tone.GOOD)
        restore = partial(session.send, Restore(file=file), lambda _result: session.told.emit(done))
        title = _("Go back to the backup {file}?", file=file.name)
        session.asked.emit(Question(title, warning, Action(_("Restore"), restore)))

    def _exported(self, result: BackupExported) -> None:
        _ = self._session.words
        headline, advice = text.exported(result, _)
        reveal = partial(self._session.link_wanted.emit, result.file.parent.as_uri())
        actions = (Action(_("Open its folder"), reveal, "folder-open-outline"),)
        self._session.told.emit(Note(headline, Tone.GOOD, advice, actions))

    def _imported(self, result: BackupImported) -> None:
        # The file may have changed the language.
        _ = self._session.app.words
        self.is_busy = False
        self.imported.emit()
        headline, advice = text.imported(result, _)
        remarks = [f"{_.cause(problem)} {_.fix(problem)}" for problem in result.problems]
        tone = Tone.WARNING if remarks else Tone.GOOD
        self._session.told.emit(Note(headline, tone, "\n".join([*remarks, advice])))

    def _not_imported(self, problem: Problem) -> None:
        self._refusal, self.is_busy = problem, False
        self.changed.emit()
        # The dialog may have been closed meanwhile.
        self._session.tell(problem)
