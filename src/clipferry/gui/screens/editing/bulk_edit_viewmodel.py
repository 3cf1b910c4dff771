from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from clipferry.bus.command import Command
from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.editing.change import Change, ClipPreview, EditPreview, EditView
from clipferry.domain.problems import Problem, has_error
from clipferry.domain.text.templates import as_template
from clipferry.features.editing import text as editing_text
from clipferry.features.editing.commands import EditClips, EditResult, UndoEdit
from clipferry.features.editing.service import EditingService
from clipferry.features.templates.service import TemplatesService
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import Action, Note, Option, Tone
from clipferry.gui.common.screen_viewmodel import DialogViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.editing.product_fixes_viewmodel import ProductFixesViewModel
from clipferry.gui.screens.editing.recent_edits_viewmodel import refusal_notes, remark_notes, state_note

_AT_A_TIME = 20


@dataclass(frozen=True)
class BeforeAfter:
    heading: str
    lines: tuple[tuple[str, str, str], ...]
    """A part's name, before, and after."""
    notes: tuple[Note, ...]


class BulkEditViewModel(DialogViewModel):
    """With a `change` given, there is no form: only its preview, and the button."""

    applied = Signal()
    """The edit, or its undoing, was taken. Published clips may still be waiting for it."""

    def __init__(self, session: Session, task_ids: Sequence[str], change: Change | None = None) -> None:
        super().__init__(session)
        self._task_ids = tuple(task_ids)
        self._change = change or Change()
        self._typed: dict[str, Any] = {}
        self._seen: Mapping[str, Metadata] | None = None
        self._preview: EditPreview | None = None
        self._refusal: Problem | None = None
        self._result: EditResult | None = None
        self._edit: EditView | None = None
        self._is_sending = False
        self._most_shown = _AT_A_TIME
        self._previewer = Refresher(session, self._previewing, self._show_preview, self._refuse)
        self._follower = Refresher(session, self._following, self._show_edit)
        self.products = ProductFixesViewModel(session, self)
        self.products.changed.connect(self.changed)
        self.has_form = change is None
        self.templates: tuple[Option, ...] = ()
        self.starting_texts: dict[str, str] = {}
        """What a single clip says now, to be typed over."""
        self.starting_time = drafts.tomorrow(session.words, session.app.clock())

    def start(self) -> None:
        self._session.queue_changed.connect(self._follow)
        self._session.compute(self._read, self._show_read, self._refuse)

    @property
    def title(self) -> str:
        _ = self._session.words
        return _.plural("Edit {count} clip", "Edit {count} clips", len(self._task_ids))

    # The form

    def choices(self, field: str) -> tuple[Option, ...]:
        _ = self._session.words
        offered = {"template": self.templates, "visibility": drafts.visibilities(_)}
        options = offered[field] if field in offered else drafts.choices(field, _)
        return (Option(None, _("Leave as it is")), *options)

    def value(self, field: str) -> Any:
        return self._typed.get(field)

    def edit(self, field: str, value: Any) -> None:
        """A field is `Draft`'s, `template`, `playlist`, `find` or `by`. None leaves it as it is."""
        self._typed[field] = value
        typed = {"publish_at": self.starting_time} | {k: v for k, v in self._typed.items() if v is not None}
        find, by = typed.pop("find", ""), typed.pop("by", "")
        if "visibility" not in typed:
            del typed["publish_at"]
        self._change = Change(
            **drafts.changes(typed, self._session.words), replace=(find, by) if find else None
        )
        self._most_shown = _AT_A_TIME
        self._look_ahead()

    # Before and after

    @property
    def summary(self) -> list[Note]:
        _, preview = self._session.words, self._preview
        if self._refusal:
            return [self._session.note(self._refusal)]
        if self._seen is None:
            return [Note(_("Reading the clips…"), Tone.PLAIN)]
        if not preview:
            return [
                Note(_("Choose what to change."), detail=_("You see before and after here, and then decide."))
            ]
        tone = Tone.WARNING if preview.last_day_at or not preview.worth_sending else Tone.INFO
        tally = Note(editing_text.tally(preview, _), tone, editing_text.cost(preview, _))
        return [tally, *map(self._session.note, preview.problems)]

    @property
    def comparisons(self) -> list[BeforeAfter]:
        return list(map(self._comparison, self._listed[: self._most_shown]))

    @property
    def has_more(self) -> bool:
        return len(self._listed) > self._most_shown

    def show_more(self) -> None:
        self._most_shown += _AT_A_TIME
        self.announce(self.changed)

    @property
    def can_apply(self) -> bool:
        """Only what is on screen can be applied."""
        is_settled = not (self._previewer.is_running or self._previewer.is_outdated or self._is_sending)
        is_settled = is_settled and self.products.is_settled
        return is_settled and not self.is_applied and bool(self._preview and self._preview.worth_sending)

    def apply(self) -> None:
        if self._preview and self.can_apply:
            self._send(EditClips(task_ids=self._preview.worth_sending, change=self._change))

    # Afterwards

    @property
    def is_applied(self) -> bool:
        return self._result is not None

    @property
    def outcome(self) -> list[Note]:
        session, edit, _ = self._session, self._edit, self._session.words
        notes = refusal_notes(self._result, session) if self._result else []
        notes += [session.note(self._refusal)] if self._refusal else []
        notes += self.products.outcome
        if not edit:
            return notes
        undo = Action(_("Undo"), partial(self._send, UndoEdit(edit_id=edit.id)), "undo", edit.id)
        state = state_note(edit, session, (undo,) if edit.can_be_undone else ())
        return [state, *map(session.note, edit.waits), *notes, *remark_notes(edit, session)]

    @property
    def _listed(self) -> list[ClipPreview]:
        clips = [clip for clip in self._preview.clips if clip.parts or clip.problems] if self._preview else []
        return sorted(clips, key=lambda clip: (not has_error(clip.problems), not clip.problems))

    def _comparison(self, clip: ClipPreview) -> BeforeAfter:
        _ = self._session.words
        place = _("On YouTube") if clip.is_published else _("In the queue")
        return BeforeAfter(
            f"{clip.before.metadata.title} · {clip.file_name} · {place}",
            tuple(editing_text.differences(clip, _)),
            tuple(map(self._session.note, clip.problems)),
        )

    def _read(self) -> tuple[dict[str, Metadata], Metadata | None, tuple[Option, ...]]:
        app, _ = self._session.app, self._session.words
        seen = app.service(EditingService).read_live(self._task_ids)
        only = app.queries.tasks(ids=self._task_ids) if len(self._task_ids) == 1 else []
        templates = tuple(Option(each.name, each.label) for each in app.service(TemplatesService).all())
        return seen, seen.get(only[0].id, only[0].metadata) if only else None, templates

    def _show_read(self, read: tuple[dict[str, Metadata], Metadata | None, tuple[Option, ...]]) -> None:
        self._seen, only, self.templates = read
        if only:
            texts = {"title": as_template(only.title), "description": as_template(only.description)}
            self.starting_texts = texts | {"tags": ", ".join(only.tags)}
        self._look_ahead()

    def _look_ahead(self) -> None:
        if self._seen is not None:
            self._previewer.request()
        self.announce(self.changed)

    def _previewing(self) -> Callable[[], EditPreview | None]:
        service, change, seen = self._session.app.service(EditingService), self._change, self._seen or {}
        return lambda: service.preview(self._task_ids, change, seen) if change.asked else None

    def _show_preview(self, preview: EditPreview | None) -> None:
        self._preview, self._refusal = preview, None
        self.products.look(preview.worth_sending if preview else (), self._change.replace)
        self.announce(self.changed)

    def _refuse(self, problem: Problem) -> None:
        self._preview, self._refusal, self._is_sending = None, problem, False
        if self._previewer.is_outdated:
            self._previewer.request()
        self.announce(self.changed)

    def _send(self, command: Command[EditResult]) -> None:
        if not self._is_sending:
            self._is_sending = True
            self._session.send(command, partial(self._taken, isinstance(command, UndoEdit)), self._refuse)
            self.announce(self.changed)

    def _taken(self, is_undo: bool, result: EditResult) -> None:
        if result.edit_id:
            self.products.save(is_undo=is_undo)
        self._result, self._edit, self._is_sending = result, None, False
        self._follow()
        self.announce(self.applied)
        self.announce(self.changed)

    def _follow(self) -> None:
        if self._result and self._result.edit_id:
            self._follower.request()

    def _following(self) -> Callable[[], EditView]:
        assert self._result
        return partial(self._session.app.service(EditingService).progress, self._result.edit_id or "")

    def _show_edit(self, edit: EditView) -> None:
        if self._result and edit.id == self._result.edit_id:
            self._edit = edit
            self.announce(self.changed)
