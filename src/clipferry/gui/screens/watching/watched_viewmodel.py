from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from clipferry.domain.channel import find_channel
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.problems import Problem, plans
from clipferry.domain.topics import QUEUE_TOPICS, Topic
from clipferry.features.watching import text as say
from clipferry.features.watching.commands import AddWatch, RemoveWatch, WatchAdded
from clipferry.features.watching.model import WatchOptions, WatchView
from clipferry.features.watching.problems import FOLDER_AWAY
from clipferry.features.watching.service import WatchingService
from clipferry.gui.common.display_values import Action, Note, Option, Tone
from clipferry.gui.common.screen_viewmodel import DialogViewModel
from clipferry.gui.common.session import Refresher, Session

_MOST_STUCK = 10


class WatchCard(NamedTuple):
    folder: str
    terms: str
    notes: tuple[Note, ...]
    actions: tuple[Action, ...]


class WatchedViewModel(DialogViewModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._watches: list[WatchView] = []
        self._reader = Refresher(session, lambda: session.app.service(WatchingService).all, self._show)
        self._changes = session.changes_to(Topic.WATCHES, *QUEUE_TOPICS)
        self.is_loaded = self.is_adding = False
        self.notes: list[Note] = []
        self.proposed: Path | None = None
        """The folder whose terms are on screen, to be agreed to."""
        self.terms: dict[str, Any] = {}

    def start(self) -> None:
        self._changes.connect(self.refresh)
        self.refresh()

    def stop(self) -> None:
        self._changes.disconnect(self.refresh)
        self.withdraw()

    def refresh(self) -> None:
        self._reader.request()

    @property
    def cards(self) -> list[WatchCard]:
        return list(map(self._card, self._watches))

    def options(self, term: str) -> list[Option]:
        _ = self._session.words
        return {
            "channel": [Option(channel.id, channel.title) for channel in self._session.channels],
            "privacy": [Option(privacy, _.visibility(privacy)) for privacy in Privacy],
            "made_for_kids": [
                Option(False, _("No, they are not made for kids")),
                Option(True, _("Yes, they are made for kids (YouTube turns comments off)")),
            ],
        }[term]

    def propose(self, folder: Path, terms: WatchOptions | None = None) -> None:
        """Nothing that the user has not chosen is filled in."""
        session = self._session
        usual = find_channel(session.channels, session.settings.defaults.channel)
        defaults = session.settings.defaults_for(usual.id if usual else None)
        self.proposed = folder
        self.terms = (terms or defaults).model_dump(include=set(WatchOptions.model_fields))
        chosen = find_channel(session.channels, self.terms["channel"])
        self.terms["channel"] = chosen.id if chosen else None
        self.notes = [] if session.channels else [session.note(plans.NO_CHANNEL())]
        self.announce(self.changed)

    def choose(self, term: str, value: object) -> None:
        if term == "channel":
            self._follow_channel(str(value))
        self.terms[term] = value
        self.announce(self.changed)

    def withdraw(self) -> None:
        self.proposed, self.notes = None, []
        self.announce(self.changed)

    @property
    def can_add(self) -> bool:
        return self.proposed is not None and None not in self.terms.values() and not self.is_adding

    def add(self) -> None:
        if self.proposed and self.can_add:
            self.is_adding = True
            self.notes = [Note(self._session.words("Reading the clips…"), Tone.PLAIN)]
            command = AddWatch(folder=self.proposed, terms=WatchOptions(**self.terms))
            self._session.send(command, self._added, self._refused)
            self.announce(self.changed)

    def _follow_channel(self, channel_id: str) -> None:
        """The privacy goes with the channel, unless the user has chosen another."""
        defaults_for = self._session.settings.defaults_for
        if self.terms["privacy"] == defaults_for(self.terms["channel"]).privacy:
            self.terms["privacy"] = defaults_for(channel_id).privacy

    def _card(self, watch: WatchView) -> WatchCard:
        session, _, folder = self._session, self._session.words, str(watch.folder)
        notes = [] if watch.is_reachable else [session.note(FOLDER_AWAY(path=folder))]
        for file, problem in watch.stuck[:_MOST_STUCK]:
            note = session.note(problem)
            notes.append(Note(str(file.relative_to(watch.folder)), note.tone, _.problem(problem)))
        if (more := len(watch.stuck) - _MOST_STUCK) > 0:
            notes.append(Note(_("Other clips that were not queued: {count}", count=more), Tone.WARNING))
        remove = partial(session.send, RemoveWatch(folder=watch.folder), self._removed, self._refused)
        actions = (
            Action(_("Change"), partial(self.propose, watch.folder, watch.terms), "pencil-outline", folder),
            Action(_("Stop watching"), remove, "eye-off-outline", folder),
        )
        terms = say.terms_in_words(watch.terms, session.channel_title(watch.terms.channel), _)
        return WatchCard(folder, terms, tuple(notes), actions)

    def _show(self, watches: list[WatchView]) -> None:
        self._watches, self.is_loaded = watches, True
        self.announce(self.changed)

    def _added(self, result: WatchAdded) -> None:
        _ = self._session.words
        old = say.left_alone(result.left_alone, _) if result.left_alone else ""
        self.notes = [Note(_("The folder is being watched."), Tone.GOOD, old)]
        self.proposed, self.is_adding = None, False
        self.refresh()

    def _removed(self, _result: object) -> None:
        self.notes = []
        self.refresh()

    def _refused(self, problem: Problem) -> None:
        self.notes, self.is_adding = [self._session.note(problem)], False
        self.announce(self.changed)
