"""A trial upload: the consent to it, each step as it goes, and how it ended."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from clipferry.bus.envelope import Message
from clipferry.domain.problems import Problem
from clipferry.features.trial_upload.commands import RunTrialUpload, TrialProgress, TrialResult
from clipferry.features.trial_upload.model import (
    STEP_NAMES,
    UNITS,
    WHAT_IT_COSTS,
    WHAT_IT_DOES,
    StepResult,
    TrialStep,
)
from clipferry.gui.common.display_values import Note, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session, tone_of
from clipferry.gui.screens.channels.checkup_viewmodel import note_with_page


class StepLine(NamedTuple):
    text: str
    icon: str
    tone: Tone
    state: str


class TrialViewModel(ScreenViewModel):
    """It outlives its dialog, so that closing that does not stop a trial."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._channel_id = ""
        self._done: list[StepResult] = []
        self._running: TrialStep | None = None
        self._result: TrialResult | None = None
        self._refusal: Problem | None = None
        self._saved: Note | None = None
        session.app.bus.subscribe(TrialProgress.TYPE, self._hear)

    @property
    def is_running(self) -> bool:
        return self._running is not None

    @property
    def has_report(self) -> bool:
        return self._result is not None

    @property
    def has_passed(self) -> bool:
        return self.has_report and not any(each.problem for each in self._done)

    @property
    def consent(self) -> str:
        _, channel = self._session.words, self._session.channel_title(self._channel_id)
        return f"{_(WHAT_IT_DOES, channel=channel)}\n{_(WHAT_IT_COSTS, units=UNITS)}"

    @property
    def lines(self) -> list[StepLine]:
        return list(map(self._line, TrialStep))

    @property
    def notes(self) -> list[Note]:
        """What went wrong, or else that nothing did."""
        _ = self._session.words
        problems = filter(None, (self._refusal, *(each.problem for each in self._done)))
        notes = [note_with_page(self._session, problem) for problem in problems]
        if self.has_passed:
            notes.append(Note(_("It all works. The trial clip is deleted."), Tone.GOOD))
        if self._result and self._result.differences:
            text = _("YouTube did some things differently from what Clipferry expects.")
            ask = _("You can help by sending the report to whoever gave you Clipferry. It holds no secrets.")
            notes.append(Note(text, Tone.INFO, ask))
        return [*notes, *filter(None, [self._saved])]

    def choose(self, channel_id: str) -> None:
        """A trial that is under way keeps its channel."""
        if not self.is_running:
            self._channel_id = channel_id
            self._reset(None)

    def run(self) -> None:
        if not self.is_running:
            self._reset(TrialStep.SEND)
            self._session.send(RunTrialUpload(channel_id=self._channel_id), self._ended, self._refused)

    def save_report(self, file: Path) -> None:
        # Imported here, since the first paint needs no service.
        from clipferry.features.trial_upload.service import TrialUploadService

        session, _ = self._session, self._session.words
        saved = Note(_("The report is saved: {file}", file=file), Tone.GOOD)
        session.compute(
            partial(session.app.service(TrialUploadService).save_report, file),
            lambda _nothing: self._tell(saved),
            lambda problem: self._tell(session.note(problem)),
        )

    def _line(self, step: TrialStep) -> StepLine:
        _ = self._session.words
        line = partial(StepLine, _(STEP_NAMES[step]))
        if result := next((each for each in self._done if each.step is step), None):
            if not result.problem:
                return line("check-circle", Tone.GOOD, _("Passed"))
            return line("alert-circle", tone_of(result.problem), _("Did not pass"))
        if step is self._running:
            return line("progress-clock", Tone.INFO, _("Trying…"))
        return line("circle-outline", Tone.PLAIN, _("Not tried") if self._result else "")

    def _reset(self, running: TrialStep | None) -> None:
        self._done, self._running = [], running
        self._result = self._refusal = self._saved = None
        self.changed.emit()

    def _hear(self, message: Message) -> None:
        self._session.post(partial(self._advance, message.payload))

    def _advance(self, progress: object) -> None:
        # News may arrive after the result.
        if isinstance(progress, TrialProgress) and self.is_running:
            self._done, self._running = progress.done, progress.running
            self.changed.emit()

    def _ended(self, result: TrialResult) -> None:
        self._done, self._running, self._result = result.steps, None, result
        self._announce_end()

    def _refused(self, problem: Problem) -> None:
        self._running, self._refusal = None, problem
        self._announce_end()

    def _announce_end(self) -> None:
        self.changed.emit()
        if not self.is_on_screen:
            self._session.told.emit(self.notes[0])

    def _tell(self, note: Note) -> None:
        self._saved = note
        self.changed.emit()
