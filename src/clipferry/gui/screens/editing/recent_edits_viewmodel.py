"""How edits went, and the way to undo them later."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from clipferry.domain.editing.change import EditView
from clipferry.domain.problems import Problem, has_error
from clipferry.features.editing.commands import EditResult, UndoEdit
from clipferry.features.editing.service import EditingService
from clipferry.features.editing.text import products_not_undone, progress, subject
from clipferry.gui.common.display_values import Action, Note, Question, Tone
from clipferry.gui.common.screen_viewmodel import DialogViewModel
from clipferry.gui.common.session import Refresher, Session, tone_of

_MOST_NAMED = 30


def state_note(edit: EditView, session: Session, actions: tuple[Action, ...]) -> Note:
    _ = session.words
    detail = _("It goes on while Clipferry is open. You can close this.") if edit.waiting else ""
    return Note(f"{subject(edit, _)} · {progress(edit, _)}", _tone(edit), detail, actions)


def remark_notes(edit: EditView, session: Session) -> list[Note]:
    return [_named(each.title, each.problem, session) for each in edit.remarks[:_MOST_NAMED]]


def refusal_notes(result: EditResult, session: Session) -> list[Note]:
    return [_named(Path(each.file).name, each.problem, session) for each in result.refused[:_MOST_NAMED]]


def _named(name: str, problem: Problem, session: Session) -> Note:
    return Note(name, tone_of(problem), session.words.problem(problem))


def _tone(edit: EditView) -> Tone:
    if has_error(remark.problem for remark in edit.remarks):
        return Tone.ERROR
    return Tone.WARNING if edit.remarks else Tone.PLAIN if edit.waiting or edit.is_undone else Tone.GOOD


class RecentEditsViewModel(DialogViewModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._edits: Sequence[EditView] | None = None
        self._refused: list[Note] = []
        self._reader = Refresher(session, lambda: session.app.service(EditingService).recent, self._show)

    def start(self) -> None:
        self._session.queue_changed.connect(self._refresh)
        self._refresh()

    @property
    def notes(self) -> list[Note]:
        _ = self._session.words
        if self._edits == []:
            return [
                Note(_("No edits in the last 30 days."), detail=_("Each edit is listed here, to be undone."))
            ]
        return self._refused + [self._note(edit) for edit in self._edits or ()]

    def _note(self, edit: EditView) -> Note:
        _ = self._session.words
        others = f" +{edit.clips - 1:,}" if edit.clips > 1 else ""
        lines = [f"{_.time(edit.created_at)} · {edit.first_title}{others}"]
        lines.append(_("This edit was undone.") if edit.is_undone else progress(edit, _))
        lines += map(_.problem, edit.waits)
        lines += [f"{remark.title}: {_.cause(remark.problem)}" for remark in edit.remarks[:3]]
        undo = Action(_("Undo"), partial(self._ask, edit), "undo", edit.id)
        return Note(subject(edit, _), _tone(edit), "\n".join(lines), (undo,) * edit.can_be_undone)

    def _ask(self, edit: EditView) -> None:
        _ = self._session.words
        text = _(
            "The clips go back to what they were before it. What was changed again since is left alone. "
            "Each clip on YouTube uses about 51 units of quota."
        )
        text = f"{text}\n\n{products_not_undone(edit, _)}".strip()
        undo = partial(self._session.send, UndoEdit(edit_id=edit.id), self._undone)
        self._session.asked.emit(Question(_("Undo this edit?"), text, Action(_("Undo"), undo)))

    def _undone(self, result: EditResult) -> None:
        self._refused = refusal_notes(result, self._session)
        self._refresh()

    def _refresh(self) -> None:
        self._reader.request()

    def _show(self, edits: Sequence[EditView]) -> None:
        self._edits = edits
        self.announce(self.changed)
