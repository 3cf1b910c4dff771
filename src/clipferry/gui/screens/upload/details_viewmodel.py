"""The table's current clip in full, and the user's changes to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Problem, plans
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import SCHEDULED, Action, ClipDraft, Form, Note, Option, Tone
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.upload import remarks
from clipferry.gui.screens.upload.covers import Cover, cover_of
from clipferry.gui.screens.upload.dialog_launcher import DialogLauncher
from clipferry.gui.screens.upload.listed_clip import ListedClip
from clipferry.gui.screens.upload.pending_import import PendingImport
from clipferry.gui.screens.upload.table.table_viewmodel import TableViewModel
from clipferry.i18n.translator import Translator


class ClipDetails(NamedTuple):
    heading: str
    facts: tuple[tuple[str, str], ...]
    remove: Action
    notes: tuple[Note, ...] = ()
    form: Form | None = None
    actions: tuple[Action, ...] = ()
    template: str | None = None
    """The one that was chosen for this clip alone."""
    has_dead_link: bool = False
    """It is a Short, under which no link can be clicked."""


class DetailsViewModel(ScreenViewModel):
    def __init__(
        self,
        session: Session,
        pending: PendingImport,
        table: TableViewModel,
        dialogs: DialogLauncher,
        replan: Callable[[], None],
    ) -> None:
        super().__init__(session)
        self._pending = pending
        self._table = table
        self._dialogs = dialogs
        self._replan = replan
        table.changed.connect(self.changed)
        table.covers.arrived.connect(self.changed)
        session.shared(PictureCache).arrived.connect(self.changed)

    @property
    def details(self) -> ClipDetails | None:
        return self._details(listed) if (listed := self._table.current) else None

    @property
    def templates(self) -> tuple[Option, ...]:
        _ = self._session.words
        return (Option(None, _("As the other clips")), *self._table.preview.templates)

    @property
    def cover(self) -> Cover | None:
        listed = self._table.current
        return (
            cover_of(listed.lead, self._session, self._table.covers)
            if listed and listed.is_editable
            else None
        )

    @property
    def frame(self) -> bytes | None:
        """Tells which clip this is, where it has no thumbnail to show."""
        return self._table.current_picture

    def choose_thumbnail(self) -> None:
        if listed := self._table.current:
            self._dialogs.choose_thumbnail(listed.lead)

    def open_page_of_links(self) -> None:
        self._session.tab_wanted.emit(Screen.PRODUCTS, "page")

    def edit(self, field: str, value: Any) -> None:
        if listed := self._table.current:
            self._edit(listed.lead, field, value)

    def _edit(self, planned: PlannedClip, field: str, value: Any) -> None:
        path = planned.clip.path
        typed = self._pending.typed.setdefault(path, {})
        typed[field] = value
        if field == "publish_at":
            typed["visibility"] = SCHEDULED
        elif value == SCHEDULED and field == "visibility" and not self._has_own_time(planned):
            typed["publish_at"] = self._draft(planned).publish_at
        self._replan()

    def _details(self, listed: ListedClip) -> ClipDetails:
        _, planned, path = self._session.words, listed.lead, listed.path
        form = self._form(planned) if listed.is_editable else None
        facts = _facts(planned, self._session.channel_title(planned.channel_id), _)
        # The form shows the published text itself, unless the user typed a variable or there is no form.
        for name, label in (
            ("description", _("Description as published")),
            ("title", _("Title as published")),
        ):
            published = getattr(planned.metadata, name)
            if "{" in getattr(form.draft, name) if form else planned.is_repeat:
                facts = ((label, published), *facts)
        remove = Action(_("Remove"), partial(self._table.edits.remove, [path]), "close", str(path))
        notes = tuple(self._note(planned, problem) for problem in remarks.problems_of(listed))
        notes += tuple(self._about_copy(copy, planned) for copy in listed.unsent[1:])
        heading = _("Clip {number} of {product}", number=planned.video_number, product=planned.short_name)
        is_short = (planned.clip.facts and planned.clip.facts.kind) is Kind.SHORT
        return ClipDetails(
            heading,
            facts,
            remove,
            notes,
            form,
            self._actions(planned),
            template=self._pending.typed.get(path, {}).get("template"),
            has_dead_link=is_short and bool(planned.link),
        )

    def _note(self, planned: PlannedClip, problem: Problem) -> Note:
        note = replace(
            self._session.note(problem, *self._mends(planned, problem)), tone=remarks.tone(problem)
        )
        # That fix is about the config file, and here a button does it.
        return replace(note, detail="") if problem.code == plans.NO_LINK.code else note

    def _about_copy(self, copy: PlannedClip, shown: PlannedClip) -> Note:
        """Where else it goes, with all that differs there from what the form shows."""
        _, own, usual = self._session.words, copy.metadata, shown.metadata
        lines = [drafts.visibility_badge(own, _).text]
        if own.title != usual.title:
            lines.append(own.title)
        if own.description != usual.description:
            lines.append(own.description)
        if own.tags != usual.tags:
            lines.append(", ".join(own.tags))
        if own.made_for_kids:
            lines.append(_("Made for kids"))
        lines.append(_("YouTube may strike channels that post the same clip."))
        text = _("Also goes to {channel}", channel=self._session.channel_title(copy.channel_id))
        return Note(text, Tone.INFO, "\n".join(lines))

    def _actions(self, planned: PlannedClip) -> tuple[Action, ...]:
        _, path = self._session.words, planned.clip.path
        actions = []
        if planned.metadata.publish_at and not planned.is_repeat:
            at_once = partial(self._edit, planned, "visibility", Visibility.PUBLIC.value)
            actions.append(
                Action(_("Remove its time, publish at once"), at_once, "calendar-remove", str(path))
            )
        if path in self._pending.typed or path in self._pending.again:
            actions.append(Action(_("Undo my changes"), partial(self._reset, path), "undo", str(path)))
        sort = partial(self._session.sorting_wanted.emit, [path])
        move = Action(_("Change product"), sort, "swap-horizontal", str(path))
        return (*actions, self._edit_product(planned), move)

    def _edit_product(self, planned: PlannedClip) -> Action:
        edit = partial(self._dialogs.edit_product, planned.folder)
        return Action(self._session.words("Edit product"), edit, "pencil-outline", str(planned.folder))

    def _form(self, planned: PlannedClip) -> Form:
        _ = self._session.words
        kinds = tuple(Option(kind.value, drafts.kind_name(kind, _)) for kind in Kind)
        return Form(self._draft(planned), drafts.visibilities(_), kinds, drafts.count)

    def _draft(self, planned: PlannedClip) -> ClipDraft:
        draft = drafts.draft_of(
            planned.metadata, planned.kind, self._session.words, self._session.app.clock()
        )
        return drafts.with_typed(draft, self._pending.typed.get(planned.clip.path, {}))

    def _mends(self, planned: PlannedClip, problem: Problem) -> list[Action]:
        _, session, path = self._session.words, self._session, planned.clip.path
        mends: list[tuple[str, Callable[[], object]]] = []
        match problem.code:
            case plans.ALREADY_UPLOADED.code:
                mends.append((_("Upload again"), partial(self._upload_again, path)))
                if planned.earlier and planned.earlier.video_id:
                    link = session.app.video_url(planned.earlier.video_id)
                    mends.append((_("Open the video"), partial(session.link_wanted.emit, link)))
            case plans.SCHEDULE_UNUSED.code:
                mends.append(
                    (_("Publish it on schedule"), partial(self._edit, planned, "visibility", SCHEDULED))
                )
            case plans.TIME_PASSED.code:
                at = drafts.tomorrow(_, session.app.clock())
                label = _("Move it to {time}", time=_.time(at.replace(tzinfo=_.zone)))
                mends.append((label, partial(self._edit, planned, "publish_at", at)))
            case plans.NO_LINK.code | plans.LINK_EARNS_NOTHING.code | plans.FOREIGN_LINK.code:
                mends.append((_("Edit product"), partial(self._dialogs.edit_product, planned.folder)))
            case plans.NO_CHANNEL.code | plans.UNKNOWN_CHANNEL.code:
                mends.append((_("Go to Channels"), partial(session.screen_wanted.emit, Screen.CHANNELS)))
        return [Action(label, run, target=str(path)) for label, run in mends]

    def _has_own_time(self, planned: PlannedClip) -> bool:
        return self._pending.has_own_time(planned.folder, planned.clip.path)

    def _reset(self, clip: Path) -> None:
        self._pending.typed.pop(clip, None)
        self._pending.again.discard(clip)
        self._replan()

    def _upload_again(self, clip: Path) -> None:
        self._pending.again.add(clip)
        self._replan()


def _facts(planned: PlannedClip, channel: str, _: Translator) -> tuple[tuple[str, str], ...]:
    clip, price = planned.clip, planned.recipe.values.get("price")
    shape = (
        f"{clip.facts.width}×{clip.facts.height} · {_.duration(clip.facts.duration_s)} · "
        if clip.facts
        else ""
    )
    facts = (
        (_("Channel"), channel),
        (_("Price"), _("{price} baht", price=price) if price else ""),
        (_("Affiliate link"), planned.link or ""),
        (_("Made for kids"), _("Yes") if planned.metadata.made_for_kids else _("No")),
        (_("Playlist"), str(planned.playlist or "")),
        (_("First comment"), planned.first_comment),
        (_("Captions"), ", ".join(caption.path.name for caption in clip.captions)),
        (_("File"), f"{clip.path.name}\n{shape}{_.size(clip.size)}"),
        (_("Folder"), str(planned.folder)),
    )
    return tuple(fact for fact in facts if fact[1])
