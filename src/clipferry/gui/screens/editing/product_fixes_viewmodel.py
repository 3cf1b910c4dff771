from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from clipferry.domain.problems import Problem
from clipferry.features.products.commands import SaveProduct
from clipferry.features.watching.product_fixes import ProductFix
from clipferry.features.watching.service import WatchingService
from clipferry.gui.common.display_values import Note, Tone
from clipferry.gui.common.screen_viewmodel import DialogViewModel
from clipferry.gui.common.session import Refresher, Session

_LISTED = 2


class ProductFixesViewModel(DialogViewModel):
    """Offers to replace a link or price in the clips' products too."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(session)
        self.setParent(parent)
        self._asked: tuple[Sequence[str], tuple[str, str] | None] = ((), None)
        self._fixes: list[ProductFix] = []
        self._saved: list[ProductFix] = []
        self._problems: list[Problem] = []
        self._is_undone = False
        self._finder = Refresher(session, self._finding, self._show)
        self.is_wanted = True

    @property
    def is_settled(self) -> bool:
        return not self._finder.is_running

    @property
    def offer(self) -> str:
        """Empty where no product has the old text."""
        _, more = self._session.words, len(self._fixes) - _LISTED
        lines = [fix.summary for fix in self._fixes[:_LISTED]]
        return "\n".join([*lines, _("…and {count} more", count=more)] if more > 0 else lines)

    @property
    def outcome(self) -> list[Note]:
        _, count = self._session.words, len(self._saved)
        done = (
            _("Products put back: {count}", count=count)
            if self._is_undone
            else _("Products changed: {count}", count=count)
        )
        return [*([Note(done, Tone.GOOD)] if count else []), *map(self._session.note, self._problems)]

    def want(self, is_wanted: bool) -> None:
        self.is_wanted = is_wanted

    def look(self, task_ids: Sequence[str], replacement: tuple[str, str] | None) -> None:
        self._asked, self._fixes = (task_ids, replacement), []
        if replacement or self._finder.is_running:
            self._finder.request()

    def save(self, *, is_undo: bool) -> None:
        fixes = self._saved if is_undo else self._fixes if self.is_wanted else []
        self._saved, self._problems, self._is_undone = [], [], is_undo
        for fix in fixes:
            command = SaveProduct(folder=fix.folder, changes=fix.undo if is_undo else fix.changes)
            self._session.send(command, partial(self._note_saved, fix), self._note_refused)

    def _finding(self) -> Callable[[], list[ProductFix]]:
        (task_ids, replacement), app = self._asked, self._session.app
        return lambda: (
            app.service(WatchingService).product_fixes(task_ids, replacement) if replacement else []
        )

    def _show(self, fixes: list[ProductFix]) -> None:
        if not self._finder.is_outdated:
            self._fixes = fixes
            self.announce(self.changed)

    def _note_saved(self, fix: ProductFix, _result: object) -> None:
        self._saved.append(fix)
        self.announce(self.changed)

    def _note_refused(self, problem: Problem) -> None:
        self._problems.append(problem)
        self.announce(self.changed)
