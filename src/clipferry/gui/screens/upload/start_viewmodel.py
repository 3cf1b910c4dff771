"""What follows a press on Start: the questions, the last plan, and the queue's answer."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from clipferry.bus.events import QueueingProgress
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Problem
from clipferry.domain.unsaved_work import LongWrite
from clipferry.features.queueing.commands import ClipsQueued, StartUpload
from clipferry.features.queueing.text import start_progress
from clipferry.gui.common.display_values import Action, Note, Question, Tone
from clipferry.gui.common.long_writes import LongWrites
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.upload.preview import Preview

_PRODUCTS_NAMED = 5


class StartViewModel(ScreenViewModel):
    questions_asked = Signal()
    queued = Signal(object)
    """With the paths of the clips that the queue has now."""
    progressed = Signal()
    failed = Signal()

    def __init__(self, session: Session, settled: Callable[[], Preview | None]) -> None:
        """`settled` gives the preview, or None while a newer plan is on its way."""
        super().__init__(session)
        self._settled = settled
        self._shown_as_refused: set[tuple[Path, str | None]] = set()
        self._may_earn_nothing: set[Path] = set()
        self.awaits_plan = False
        self.is_sending = False
        self._progress: QueueingProgress | None = None
        session.queueing_progressed.connect(self._follow_progress)

    @property
    def progress(self) -> str:
        """For while it `is_sending`."""
        return start_progress(self._progress, self._session.words)

    def lacks_privacy(self, channels: Iterable[str | None]) -> bool:
        """Whether the user has never chosen one for some of these."""
        return any(self._session.settings.defaults_for(channel).privacy is None for channel in channels)

    def start(self, shown: Preview) -> None:
        self._shown_as_refused, self._may_earn_nothing = set(), set()
        if self.lacks_privacy(shown.channels) or self._session.settings.defaults.made_for_kids is None:
            self.questions_asked.emit()
        else:
            self.send_when_planned()

    def answer(self, privacy: str | None, made_for_kids: bool, shown: Preview) -> None:
        # The answer may happen to mend a clip. One that was shown as staying behind still stays.
        self._shown_as_refused = {clip.destination for clip in shown.clips if clip.is_refused}
        answers: dict[str, object] = {"defaults.made_for_kids": made_for_kids}
        if privacy:
            answers["defaults.privacy"] = privacy
        self._session.change_settings(answers, self.send_when_planned)

    def send_when_planned(self) -> None:
        preview = self._settled()
        self.awaits_plan = preview is None
        if preview is not None:
            clips = self._without_mended(preview.clips)
            unpaid = _unpaid(clips) if preview.counts.earn_nothing else {}
            if unpaid.keys() - self._may_earn_nothing:
                self._ask_about_links(unpaid)
            else:
                self.is_sending, self._progress = True, None
                self._session.send(StartUpload(videos=clips), partial(self._report, clips), self._fail)
        self._mark_running()
        self.changed.emit()

    def stop_waiting(self) -> None:
        """For when the plan that it awaits has failed."""
        self.awaits_plan = False
        self._mark_running()

    def _without_mended(self, clips: Sequence[PlannedClip]) -> tuple[PlannedClip, ...]:
        if not self._shown_as_refused:
            return tuple(clips)
        return tuple(c for c in clips if c.is_refused or c.destination not in self._shown_as_refused)

    def _mark_running(self) -> None:
        self._session.shared(LongWrites).set_running(LongWrite.START, self.awaits_plan or self.is_sending)

    def _ask_about_links(self, products_by_clip: dict[Path, str]) -> None:
        def agree() -> None:
            self._may_earn_nothing = set(products_by_clip)
            self.send_when_planned()

        _, names = self._session.words, list(dict.fromkeys(products_by_clip.values()))
        title = _.plural(
            "{count} clip has no earning link", "{count} clips have no earning link", len(products_by_clip)
        )
        lines = [f"• {name}" for name in names[:_PRODUCTS_NAMED]]
        if more := len(names) - len(lines):
            lines.append(_("And {count} more.", count=more))
        why = _("Orders from these clips pay you nothing. Go back and click a red row to mend its link.")
        question = Question(title, "\n".join((*lines, "", why)), Action(_("Upload them anyway"), agree))
        self._session.asked.emit(question)

    def _follow_progress(self, progress: QueueingProgress) -> None:
        self._progress = progress
        self.progressed.emit()

    def _report(self, clips: Sequence[PlannedClip], result: ClipsQueued) -> None:
        _, self.is_sending = self._session.words, False
        refused = result.refusals()
        # A clip stays in the list until every one of its channels has it.
        staying = {path for path, _channel in (*refused, *self._shown_as_refused)}
        self.queued.emit({clip.clip.path for clip in clips} - staying)
        self._mark_running()
        if refused:
            text = _.plural("{count} clip was not queued.", "{count} clips were not queued.", len(refused))
            back = Action(_("Show me"), partial(self._session.screen_wanted.emit, Screen.UPLOAD))
            why = _.problem(next(iter(refused.values())))
            self._session.told.emit(Note(text, Tone.WARNING, why, (back,)))

    def _fail(self, problem: Problem) -> None:
        self.is_sending = False
        self._mark_running()
        self._session.tell(problem)
        self.failed.emit()


def _unpaid(clips: Iterable[PlannedClip]) -> dict[Path, str]:
    """The product of each clip that would upload with no earning link."""
    return {c.clip.path: c.short_name for c in clips if c.will_upload and not c.has_earning_link}
