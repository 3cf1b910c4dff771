"""The chosen clip or product, and the user's changes to it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Problem, plans
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import SCHEDULED, Action, ClipDraft, Form, Note, Option
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.session import Session
from clipferry.gui.screens.upload.dialog_launcher import DialogLauncher
from clipferry.gui.screens.upload.pending_import import PendingImport
from clipferry.gui.screens.upload.preview import Group, clip_facts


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


class Inspector:
    def __init__(
        self, session: Session, pending: PendingImport, dialogs: DialogLauncher, replan: Callable[[], None]
    ) -> None:
        self._session = session
        self._pending = pending
        self._dialogs = dialogs
        self._replan = replan

    def details(self, entry: Group | PlannedClip) -> ClipDetails:
        return self._product(entry) if isinstance(entry, tuple) else self._clip(entry)

    def edit(self, planned: PlannedClip, field: str, value: Any) -> None:
        path = planned.clip.path
        typed = self._pending.typed.setdefault(path, {})
        typed[field] = value
        if field == "publish_at":
            typed["visibility"] = SCHEDULED
        elif value == SCHEDULED and field == "visibility" and not self._has_own_time(planned):
            typed["publish_at"] = self._draft(planned).publish_at
        self._replan()

    def _product(self, group: Group) -> ClipDetails:
        _, first = self._session.words, group[0]
        amount = f"{first.price or 0:,.2f}".removesuffix(".00")
        price = _("{price} baht", price=amount) if first.price else ""
        facts = (
            (_("Price"), price),
            (_("Affiliate link"), first.link or ""),
            (_("Folder"), str(first.folder)),
        )
        remove = partial(self._remove, [planned.clip.path for planned in group])
        action = Action(_("Remove"), remove, "close", f"{first.folder} {len(group)}")
        shown = tuple(fact for fact in facts if fact[1])
        return ClipDetails(first.product_name, shown, action, actions=(self._edit_product(first),))

    def _clip(self, planned: PlannedClip) -> ClipDetails:
        _, path = self._session.words, planned.clip.path
        form = None if planned.is_repeat or not planned.clip.facts else self._form(planned)
        facts = clip_facts(planned, self._session.channel_title(planned.channel_id), _)
        # The form shows the published text itself, unless the user typed a variable or there is no form.
        for name, label in (
            ("description", _("Description as published")),
            ("title", _("Title as published")),
        ):
            published = getattr(planned.metadata, name)
            if "{" in getattr(form.draft, name) if form else planned.is_repeat:
                facts = ((label, published), *facts)
        remove = Action(_("Remove"), partial(self._remove, [path]), "close", str(path))
        notes = tuple(
            self._session.note(problem, *self._mends(planned, problem)) for problem in planned.problems
        )
        heading = _("Clip {number} of {product}", number=planned.video_number, product=planned.product_name)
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

    def _actions(self, planned: PlannedClip) -> tuple[Action, ...]:
        _, path = self._session.words, planned.clip.path
        actions = []
        if planned.metadata.publish_at and not planned.is_repeat:
            at_once = partial(self.edit, planned, "visibility", Visibility.PUBLIC.value)
            actions.append(
                Action(_("Remove its time, publish at once"), at_once, "calendar-remove", str(path))
            )
        if path in self._pending.typed or path in self._pending.again:
            actions.append(Action(_("Undo my changes"), partial(self._reset, path), "undo", str(path)))
        return (*actions, self._edit_product(planned))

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
                    (_("Publish it on schedule"), partial(self.edit, planned, "visibility", SCHEDULED))
                )
            case plans.TIME_PASSED.code:
                at = drafts.tomorrow(_, session.app.clock())
                label = _("Move it to {time}", time=_.time(at.replace(tzinfo=_.zone)))
                mends.append((label, partial(self.edit, planned, "publish_at", at)))
            case plans.NO_LINK.code:
                mends.append((_("Edit product"), partial(self._dialogs.edit_product, planned.folder)))
            case plans.NO_CHANNEL.code | plans.UNKNOWN_CHANNEL.code:
                mends.append((_("Go to Channels"), partial(session.screen_wanted.emit, Screen.CHANNELS)))
        return [Action(label, run, target=str(path)) for label, run in mends]

    def _has_own_time(self, planned: PlannedClip) -> bool:
        return self._pending.has_own_time(planned.folder, planned.clip.path)

    def _remove(self, clips: list[Path]) -> None:
        self._pending.remove(clips)
        self._replan()

    def _reset(self, clip: Path) -> None:
        self._pending.typed.pop(clip, None)
        self._pending.again.discard(clip)
        self._replan()

    def _upload_again(self, clip: Path) -> None:
        self._pending.again.add(clip)
        self._replan()
