"""How one try at a step ended."""

from datetime import datetime, timedelta
from typing import NamedTuple

from clipferry.domain.problems import Problem, steps
from clipferry.domain.queue.tasks import StepStatus
from clipferry.store.repositories.base import AT_ONCE
from clipferry.store.repositories.jobs import Job

SOONEST_LOOK = timedelta(seconds=15)
_TIME_TO_APPEAR = timedelta(minutes=10)


class StepOutcome(NamedTuple):
    status: StepStatus | None
    """None: the step turned out not to apply."""
    problem: Problem | None = None
    not_before: datetime = AT_ONCE


DONE = StepOutcome(StepStatus.DONE)
DROPPED = StepOutcome(None)


def failed(problem: Problem) -> StepOutcome:
    return StepOutcome(StepStatus.FAILED, problem)


def await_video(job: Job, now: datetime) -> StepOutcome | None:
    """For a step whose video the platform does not find. None once the video has had its time to appear."""
    if (age := now - job.created_at) > _TIME_TO_APPEAR:
        return None
    until = now + max(SOONEST_LOOK, age)
    return StepOutcome(StepStatus.PENDING, steps.VIDEO_NOT_SHOWN(until_at=until), until)
