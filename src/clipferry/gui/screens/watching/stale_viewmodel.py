from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from clipferry.bus.command import Command
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.editing.change import Change
from clipferry.domain.planning.recipe import VARIABLES
from clipferry.domain.problems import Problem
from clipferry.domain.queue.quota import EDIT_COST
from clipferry.features.editing.commands import EditClips, EditResult
from clipferry.features.products.service import ProductsService
from clipferry.features.watching.commands import LeaveStale, PauseStale
from clipferry.features.watching.outdated_text import StaleClip, StaleProduct
from clipferry.features.watching.service import WatchingService
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_viewmodel import PagedViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.editing.recent_edits_viewmodel import refusal_notes

_AT_A_TIME = 20
_MOST_LINES = 6


class StaleCard(NamedTuple):
    name: str
    changes: tuple[str, ...]
    clips: tuple[str, ...]
    cost: str
    actions: tuple[Action, ...]


class StaleViewModel(PagedViewModel[StaleProduct]):
    """It reads nothing before `refresh`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, _AT_A_TIME)
        self._reader = Refresher(session, lambda: self._read, self._show, self._fail)
        self._unanswered = 0
        self.is_loaded = False
        self.notes: list[Note] = []

    def refresh(self) -> None:
        self._reader.request()

    def start(self) -> None:
        self.notes, self._most_shown = [], _AT_A_TIME
        self.refresh()

    @property
    def count(self) -> int:
        """Of clips."""
        return sum(len(product.clips) for product in self._items)

    @property
    def is_busy(self) -> bool:
        return bool(self._unanswered) or self._reader.is_running

    @property
    def cards(self) -> list[StaleCard]:
        return list(map(self._card, self._items[: self._most_shown]))

    @property
    def for_all(self) -> list[Note]:
        if len(self._items) < 2:
            return []
        _, clips = self._session.words, [clip for product in self._items for clip in product.clips]
        text = _("All products: {count} clips", count=len(clips))
        return [Note(text, Tone.INFO, self._cost(clips), self._actions(clips))]

    def _card(self, product: StaleProduct) -> StaleCard:
        _, clips = self._session.words, product.clips
        ends = (clip.outdated.ended_at for clip in clips)
        changes = [_("The discount ends {time}", time=_.time(at)) for at in ends if at]
        changes += (
            f"{_(VARIABLES[variable])}: {old or '—'}  →  {new or '—'}"
            for clip in clips
            for variable, old, new in clip.outdated.differences
        )
        lines = [
            f"{clip.title} · {_.visibility('scheduled') if clip.is_scheduled else _.status(clip.status)}"
            for clip in clips[:_MOST_LINES]
        ]
        lines += [f"+{len(clips) - _MOST_LINES:,}"] if len(clips) > _MOST_LINES else []
        distinct = tuple(dict.fromkeys(changes))[:_MOST_LINES]
        return StaleCard(product.name, distinct, tuple(lines), self._cost(clips), self._actions(clips))

    def _cost(self, clips: Sequence[StaleClip]) -> str:
        _ = self._session.words
        units = EDIT_COST * sum(clip.is_on_youtube for clip in clips)
        text = _("Quota units to refresh: {units}", units=units)
        if holding := EDIT_COST * sum(clip.is_scheduled for clip in clips):
            text += " · " + _("To hold: {units}", units=holding)
        return text

    def _actions(self, clips: Sequence[StaleClip]) -> tuple[Action, ...]:
        _ = self._session.words
        target = str(hash(tuple((clip.task_id, clip.status, clip.outdated.signature) for clip in clips)))
        actions = [Action(_("Leave as they are"), partial(self._leave, clips), target=target)]
        if not self._session.may_publish():
            clips = [clip for clip in clips if not clip.is_on_youtube]
        elif any(clip.can_pause or clip.is_scheduled for clip in clips):
            actions.append(Action(_("Hold them"), partial(self._hold, clips), "pause", target))
        renew = Action(_("Refresh the text"), partial(self._renew, clips), "refresh", target, is_main=True)
        return (*actions, renew) if clips else tuple(actions)

    def _renew(self, clips: Sequence[StaleClip]) -> None:
        _, recipes = self._session.words, {clip.task_id: clip.outdated.recipe for clip in clips}
        later = _("Clips on YouTube follow as the quota allows. Paused clips stay paused until you resume.")
        later += " " + _("A price on a thumbnail that is on YouTube already stays as it was.")
        edit = EditClips(task_ids=tuple(recipes), change=Change(recipes=recipes))
        self._send([edit], Note(_("The text is being refreshed."), Tone.GOOD, later))

    def _hold(self, clips: Sequence[StaleClip]) -> None:
        _ = self._session.words
        commands: list[Command[Any]] = [PauseStale(task_ids=tuple(c.task_id for c in clips if c.can_pause))]
        if scheduled := tuple(clip.task_id for clip in clips if clip.is_scheduled):
            commands.append(EditClips(task_ids=scheduled, change=Change(privacy=Privacy.PRIVATE)))
        text = _("Queued clips are paused, and scheduled ones are being taken off their schedule.")
        self._send(commands, Note(text, Tone.GOOD, _("Clips that are public already stay public.")))

    def _leave(self, clips: Sequence[StaleClip]) -> None:
        _ = self._session.words
        leave = LeaveStale(signatures={clip.task_id: clip.outdated.signature for clip in clips})
        self._send([leave], Note(_("They stay as they are, until their product changes again."), Tone.GOOD))

    def _send(self, commands: Sequence[Command[Any]], done: Note) -> None:
        if not self._unanswered:
            self.notes, self._unanswered = [done], len(commands)
            for command in commands:
                self._session.send(command, self._answered, self._refused)

    def _answered(self, result: object) -> None:
        if isinstance(result, EditResult) and result.refused:
            is_partly_done = result.edit_id
            self.notes = [*(self.notes if is_partly_done else ()), *refusal_notes(result, self._session)]
        self._unanswered -= 1
        self.refresh()

    def _refused(self, problem: Problem) -> None:
        self.notes = [self._session.note(problem)]
        self._answered({})

    def _read(self) -> list[StaleProduct]:
        app, checkpoint = self._session.app, self._session.checkpoint
        return app.service(WatchingService).stale(app.service(ProductsService).folders(), checkpoint)

    def _show(self, products: list[StaleProduct]) -> None:
        self._items, self.is_loaded = products, True
        self.announce(self.changed)

    def _fail(self, problem: Problem) -> None:
        self.notes = [self._session.note(problem)]
        self.announce(self.changed)
