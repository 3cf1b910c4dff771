from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.channel import find_channel
from clipferry.domain.clips.matching import Match, MatchResult
from clipferry.domain.problems import Problem, plans
from clipferry.features.watching import text as say
from clipferry.features.watching.commands import ClipsMarked, MarkUploaded
from clipferry.features.watching.service import WatchingService
from clipferry.gui.common.display_values import Action, Badge, Note, Option, Tone
from clipferry.gui.common.screen_viewmodel import PagedViewModel
from clipferry.gui.common.session import Session

_AT_A_TIME = 40
_MOST_FAULTS = 3


class MatchRow(NamedTuple):
    video_id: str
    clip: str
    video: str
    evidence: str
    certainty: Badge
    watch: Action


class MatchViewModel(PagedViewModel[Match]):
    marked = Signal()

    def __init__(self, session: Session, paths: Sequence[Path]) -> None:
        super().__init__(session, _AT_A_TIME)
        self._paths = tuple(paths)
        self._is_closed = False
        usual = find_channel(session.channels, session.settings.defaults.channel)
        self.channel = usual.id if usual else None
        self.ticked: set[str] = set()
        """Video ids."""
        self.is_busy = False
        self.notes = [] if session.channels else [session.note(plans.NO_CHANNEL())]

    def stop(self) -> None:
        self._is_closed = True

    @property
    def channels(self) -> list[Option]:
        return [Option(channel.id, channel.title) for channel in self._session.channels]

    def choose_channel(self, channel_id: str) -> None:
        self.channel = channel_id
        self._show([], [])

    @property
    def can_compare(self) -> bool:
        return self.channel is not None and not self.is_busy

    def compare(self) -> None:
        if not self.can_compare:
            return
        service, wanted, _ = self._session.app.service(WatchingService), self.channel, self._session.words
        self._show([], [Note(_("Reading the folders and the channel…"), Tone.PLAIN)], is_busy=True)
        self._session.compute(
            lambda: service.compare(self._paths, service.channel(wanted), self._is_abandoned),
            self._compared,
            self._refused,
        )

    @property
    def rows(self) -> list[MatchRow]:
        return list(map(self._row, self._items[: self._most_shown]))

    def tick(self, video_id: str, is_ticked: bool) -> None:
        (self.ticked.add if is_ticked else self.ticked.discard)(video_id)
        self.announce(self.changed)

    @property
    def can_mark(self) -> bool:
        return bool(self.ticked) and not self.is_busy

    def mark(self) -> None:
        if self.channel and self.can_mark:
            chosen = tuple(match for match in self._items if match.video.id in self.ticked)
            self.is_busy = True
            command = MarkUploaded(channel_id=self.channel, matches=chosen)
            self._session.send(command, self._marked, self._refused)
            self.announce(self.changed)

    def _row(self, match: Match) -> MatchRow:
        _, video = self._session.words, match.video
        play = partial(self._session.link_wanted.emit, self._session.app.video_url(video.id))
        return MatchRow(
            video.id,
            f"{match.product_name} · {match.clip.path.name}",
            f"YouTube: {video.title}",
            say.evidence_in_words(match, _),
            Badge(_("Sure match"), Tone.GOOD) if match.is_sure else Badge(_("Look first"), Tone.WARNING),
            Action(_("Play"), play, "open-in-new", video.id),
        )

    def _is_abandoned(self) -> bool:
        return self._is_closed or self._session.is_closed

    def _compared(self, found: MatchResult) -> None:
        _ = self._session.words
        text = _("No further clip of these folders was found on the channel.")
        if found.matches:
            text = _("Tick the clips that are on the channel already. They will not be uploaded again.")
        faults = [self._session.note(skip.problem) for skip in found.skipped if skip.is_fault]
        notes = [Note(text, Tone.INFO, say.comparison_in_words(found, _)), *faults[:_MOST_FAULTS]]
        # The doubtful ones come first, since only they need a look.
        self._show(sorted(found.matches, key=lambda match: match.is_sure), notes)

    def _marked(self, result: ClipsMarked) -> None:
        rest = [match for match in self._items if match.video.id not in self.ticked]
        self._items, self.ticked, self.is_busy = rest, set(), False
        self.notes = [Note(say.marked(len(result.marked), self._session.words), Tone.GOOD)]
        self.announce(self.marked)
        self.announce(self.changed)

    def _refused(self, problem: Problem) -> None:
        self.notes, self.is_busy = [self._session.note(problem)], False
        self.announce(self.changed)

    def _show(self, matches: list[Match], notes: list[Note], *, is_busy: bool = False) -> None:
        self._items, self.notes, self.is_busy, self._most_shown = matches, notes, is_busy, _AT_A_TIME
        self.ticked = {match.video.id for match in matches if match.is_sure}
        self.announce(self.changed)
