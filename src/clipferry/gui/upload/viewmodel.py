import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from clipferry.domain.clip import VIDEO_SUFFIXES
from clipferry.domain.plan import PlannedClip
from clipferry.domain.problems import Problem
from clipferry.domain.product import ProductFolder, Skipped
from clipferry.features.queueing.scan import scan
from clipferry.gui import drafts
from clipferry.gui.display import Action, Badge, Note, Option, Question, Row, Screen, Tone
from clipferry.gui.pictures import Pictures
from clipferry.gui.rows import Rows
from clipferry.gui.session import Refresher, Session
from clipferry.gui.upload import preview
from clipferry.gui.upload.basket import Basket
from clipferry.gui.upload.details import Details, Inspector
from clipferry.gui.upload.preview import Preview
from clipferry.messages.commands import StartUpload
from clipferry.messages.responses import Result

MAX_PICKED_VIDEOS = 1000
VIDEO_PATTERNS = " ".join(f"*{suffix}" for suffix in VIDEO_SUFFIXES)
_MOST_EXPLAINED = 100
_PLANNED_IN_A_BLINK = 500


class UploadViewModel(QObject):
    changed = Signal()
    first_start_asked = Signal()
    """Answered with `answer_first_start`, or not at all."""
    started = Signal()

    def __init__(self, session: Session, pictures: Pictures) -> None:
        super().__init__(session)
        self._session = session
        self._pictures = pictures
        self._basket = Basket()
        self._inspector = Inspector(session, self._basket, self.replan)
        self._planner = Refresher(session, self._planning, self._show, self._not_planned)
        self._scans: set[threading.Event] = set()
        self._found = 0
        self._selected: Path | None = None
        self._start_when_planned = False
        self._is_sending = False
        self._shown_as_refused: set[Path] = set()
        self.preview = Preview()
        self.rows = Rows(self._row, self)
        pictures.arrived.connect(self.rows.redraw)
        session.channels_changed.connect(self.replan)
        session.settings_changed.connect(self.replan)

    # Adding

    def add(self, paths: Sequence[Path]) -> None:
        _ = self._session.words
        videos = sum(path.suffix.lower() in VIDEO_SUFFIXES for path in paths)
        if videos > MAX_PICKED_VIDEOS:
            text = _(
                "That is {count} videos, and {limit} can be picked at once.",
                count=videos,
                limit=MAX_PICKED_VIDEOS,
            )
            self._session.told.emit(
                Note(text, Tone.ERROR, _("Add their folders instead: those have no such limit."))
            )
        elif paths:
            self._scan(lambda: paths)

    def load_samples(self) -> None:
        self._scan(self._session.app.sample_products)

    def cancel_scan(self) -> None:
        for cancelled in self._scans:
            cancelled.set()
        if not self.preview.clips and self._basket.folders:
            self._basket.empty(keep_faults=False)
            self.replan()
        self._scans.clear()
        self.changed.emit()

    def clear(self) -> None:
        _ = self._session.words
        if self._basket.typed:
            text = _("The changes that you typed here are lost. Your files are not touched.")
            self._session.asked.emit(Question(_("Clear the list?"), text, Action(_("Clear"), self._clear)))
        else:
            self._clear()

    @property
    def scanning(self) -> str:
        """Empty while no folder is being read."""
        _ = self._session.words
        is_first_plan = self._planner.is_running and self._basket.folders and not self.preview.clips
        return (
            _("Reading folders… clips found: {count}", count=self._found)
            if self._scans or is_first_plan
            else ""
        )

    @property
    def skipped(self) -> Badge | None:
        _, skipped = self._session.words, self._basket.skipped.values()
        text = _.plural("{count} folder skipped", "{count} folders skipped", len(skipped))
        if faults := sum(each.is_fault for each in skipped):
            return Badge(_("{skipped}, {count} with an error", skipped=text, count=faults), Tone.ERROR)
        return Badge(text) if skipped else None

    def why_skipped(self) -> list[Note]:
        _ = self._session.words
        skipped = sorted(self._basket.skipped.values(), key=lambda each: not each.is_fault)
        notes = [
            Note(
                _.cause(each.problem),
                Tone.ERROR if each.is_fault else Tone.INFO,
                f"{_.mend(each.problem)}\n{each.path}",
            )
            for each in skipped[:_MOST_EXPLAINED]
        ]
        more = len(skipped) - len(notes)
        return [*notes, Note(_("And {count} more.", count=more))] if more else notes

    # Choosing

    @property
    def needs_channel(self) -> bool:
        return not self._session.channels and not self.is_practice

    @property
    def is_practice(self) -> bool:
        return self._session.app.home.practice

    def try_practice(self) -> None:
        self._session.practice_wanted.emit()

    def connect_channel(self) -> None:
        self._session.screen_wanted.emit(Screen.CHANNELS)

    def options_for_all(self, name: str) -> tuple[tuple[Option, ...], Any]:
        """The options for the whole import's "channel" or "privacy", and the one that holds."""
        _ = self._session.words
        channels = tuple(Option(channel.id, channel.title) for channel in self._session.channels)
        options = channels if name == "channel" else drafts.privacies(_)
        return (Option(None, _("As each product says")), *options), self._basket.for_all.get(name)

    def choose_for_all(self, name: str, value: str | None) -> None:
        self._basket.for_all[name] = value
        self.replan()

    def select(self, position: int) -> None:
        self._selected = preview.path_of(self.preview.entries[position])
        self.rows.redraw()
        self.changed.emit()

    @property
    def details(self) -> Details | None:
        return self._inspector.details(entry) if (entry := self._selection) else None

    def edit(self, field: str, value: Any) -> None:
        if isinstance(entry := self._selection, PlannedClip):
            self._inspector.edit(entry, field, value)

    def replan(self) -> None:
        self._planner.request()
        self.changed.emit()

    # Starting

    @property
    def tally(self) -> str:
        _ = self._session.words
        if self._is_sending:
            return _("Adding the clips to the queue…")
        if self._planner.is_running and len(self.preview.clips) > _PLANNED_IN_A_BLINK:
            return _("Updating the preview…")
        return preview.tally(self.preview, _)

    @property
    def forecast(self) -> str:
        return self._session.words.forecast(self.preview.forecast) if self.preview.forecast else ""

    @property
    def warnings(self) -> list[Note]:
        _ = self._session.words
        if self.needs_channel:
            practice = Action(_("Try the practice channel"), self.try_practice)
            connect = Action(_("Connect my channel"), self.connect_channel, is_main=True)
            return [Note(_("Connect a channel before you start."), actions=(practice, connect))]
        late = _.late(self.preview.forecast) if self.preview.forecast else ""
        return [Note(late, Tone.WARNING)] if late else []

    @property
    def can_start(self) -> bool:
        is_busy = self._scans or self._start_when_planned or self._is_sending
        return bool(self.preview.ready or self.preview.queued_already) and not is_busy

    def start(self) -> None:
        defaults = self._session.settings.defaults
        if not self.can_start:
            return
        self._shown_as_refused = set()
        if defaults.privacy is None or defaults.made_for_kids is None:
            self.first_start_asked.emit()
        else:
            self._plan_and_start()

    def answer_first_start(self, privacy: str, made_for_kids: bool) -> None:
        if self._basket.for_all.get("privacy"):
            self._basket.for_all["privacy"] = privacy
        # The answer may happen to mend a clip. One that was shown as staying behind still stays.
        self._shown_as_refused = {clip.clip.path for clip in self.preview.clips if clip.is_refused}
        answers = {"defaults.privacy": privacy, "defaults.made_for_kids": made_for_kids}
        self._session.change_settings(answers, self._plan_and_start)

    def open_link(self, link: str) -> None:
        self._session.link_wanted.emit(link)

    def _plan_and_start(self) -> None:
        if self._planner.is_running:
            self._start_when_planned = True
        else:
            self._is_sending = True
            clips = [
                c for c in self.preview.clips if c.is_refused or c.clip.path not in self._shown_as_refused
            ]
            self._session.send(
                StartUpload(videos=tuple(clips)), partial(self._queued, clips), self._not_queued
            )
        self.changed.emit()

    def _queued(self, clips: Sequence[PlannedClip], result: Result) -> None:
        _, self._is_sending = self._session.words, False
        refused = {Path(each["file"]): Problem.model_validate(each["problem"]) for each in result["refused"]}
        self._basket.remove({c.clip.path for c in clips if not c.is_refused} - set(refused))
        if not self._basket.folders:
            self._clear(keep_faults=True)
        self.replan()
        self.started.emit()
        self._session.screen_wanted.emit(Screen.QUEUE)
        if refused:
            text = _.plural("{count} clip was not queued.", "{count} clips were not queued.", len(refused))
            back = Action(_("Show me"), partial(self._session.screen_wanted.emit, Screen.UPLOAD))
            self._session.told.emit(
                Note(text, Tone.WARNING, _.problem(next(iter(refused.values()))), (back,))
            )

    def _not_planned(self, problem: Problem) -> None:
        self._start_when_planned = False
        self._session.tell(problem)
        self.changed.emit()

    def _not_queued(self, problem: Problem) -> None:
        self._is_sending = False
        self._session.tell(problem)
        self.replan()

    def _clear(self, *, keep_faults: bool = False) -> None:
        self.cancel_scan()
        self._basket.empty(keep_faults=keep_faults)
        self.replan()

    def _scan(self, find_paths: Callable[[], Sequence[Path]]) -> None:
        cancelled = threading.Event()
        self._found = self._found if self._scans else 0
        self._scans.add(cancelled)

        def read() -> list[ProductFolder | Skipped]:
            found = []
            for each in scan(find_paths(), cancelled.is_set):
                found.append(each)
                if isinstance(each, ProductFolder):
                    self._session.post(partial(self._count, sum(clip.picked for clip in each.clips)))
            return found

        def finish(found: list[ProductFolder | Skipped]) -> None:
            self._scans.discard(cancelled)
            if not cancelled.is_set():
                self._basket.add(found)
                self._pictures.forget()
            self.replan()

        def fail(problem: Problem) -> None:
            finish([])
            self._session.tell(problem)

        self._session.compute(read, finish, fail)
        self.changed.emit()

    def _count(self, clips: int) -> None:
        self._found += clips
        self.changed.emit()

    def _planning(self) -> Callable[[], Preview]:
        folders, choices = list(self._basket.folders.values()), self._basket.choices(self._session.words)
        return partial(preview.make_preview, self._session.app, folders, choices)

    def _show(self, planned: Preview) -> None:
        was_at = self.preview.positions.get(self._selected or Path(), 1)
        self.preview = planned
        if self._selected not in planned.positions and planned.entries:
            self._selected = preview.path_of(planned.entries[min(was_at, len(planned.entries) - 1)])
        self.rows.resize(len(planned.entries), planned.headings)
        if self._start_when_planned and not self._planner.is_outdated:
            self._start_when_planned = False
            self._plan_and_start()
        self.changed.emit()

    @property
    def _selection(self) -> preview.Group | PlannedClip | None:
        position = self.preview.positions.get(self._selected or Path())
        return None if position is None else self.preview.entries[position]

    def _row(self, position: int) -> Row | None:
        if position >= len(self.preview.entries):
            return None
        _, entry = self._session.words, self.preview.entries[position]
        is_selected = preview.path_of(entry) == self._selected
        if isinstance(entry, tuple):
            return preview.product_row(entry, _, is_selected=is_selected)
        facts = entry.clip.facts
        picture = self._pictures.of(entry.clip.path, min(1, facts.duration_s / 2)) if facts else None
        channel = self._session.channel_title(entry.channel_id)
        return preview.clip_row(entry, channel, picture, _, is_selected=is_selected)
