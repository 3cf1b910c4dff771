from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from clipferry.domain.problems import Level, ProblemKind
from clipferry.domain.queue.gate import Wait, step_scope
from clipferry.domain.queue.tasks import StepStatus
from clipferry.engine.clip_file import not_here
from clipferry.engine.context import Context
from clipferry.engine.steps.outcome import SOONEST_LOOK, StepOutcome, failed
from clipferry.store.repositories.jobs import Job
from clipferry.store.repositories.tasks import Task

if TYPE_CHECKING:
    from clipferry.youtube.platform import YouTubeChannel

_LATEST_LOOK = timedelta(minutes=30)
_WATCH_FOR = timedelta(days=2)
_WAIT_FOR_FILE = timedelta(days=14)


@dataclass(frozen=True)
class Step:
    """One job, with all that it needs."""

    context: Context
    job: Job
    task: Task
    api: "YouTubeChannel"

    @property
    def video_id(self) -> str:
        return self.task.video_id or ""

    @property
    def age(self) -> timedelta:
        return self.context.clock() - self.job.created_at

    def look_later(self, *, in_the_end: StepOutcome) -> StepOutcome:
        """The longer YouTube has taken, the longer until the next look."""
        if self.age > _WATCH_FOR:
            return in_the_end
        wait = min(_LATEST_LOOK, max(SOONEST_LOOK, self.age))
        return StepOutcome(StepStatus.WATCHING, None, self.context.clock() + wait)

    def beside(self, path: Path) -> Path:
        """A file in the clip's folder."""
        return self.context.coordinator.find_beside(self.task, path)

    def wait_for_file(self, path: Path) -> StepOutcome:
        problem = not_here(path)
        if self.age > _WAIT_FOR_FILE:
            return failed(problem.model_copy(update={"level": Level.ERROR}))
        until = self.context.clock() + _LATEST_LOOK
        if self.context.coordinator.skip_job_without_file(self.job, Wait(problem, until)):
            return StepOutcome(StepStatus.PENDING)
        return StepOutcome(StepStatus.PENDING, problem, until)

    def hold_its_kind(self, why: ProblemKind, wait: timedelta) -> StepOutcome:
        """Holds every step of this kind on this channel."""
        with self.context.database.write() as tx:
            until = tx.now + wait
            tx.holds.put(step_scope(self.job.kind, self.job.channel_id), Wait(why(until_at=until), until))
        return StepOutcome(StepStatus.PENDING)
