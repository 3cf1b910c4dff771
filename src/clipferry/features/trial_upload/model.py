"""The steps of a trial upload, what it costs, and what it notes about YouTube."""

from datetime import datetime
from enum import StrEnum

from pydantic import Field

from clipferry.domain.problems import Problem
from clipferry.domain.queue.quota import LIST_COST, WRITE_COST
from clipferry.domain.text.translatable import translatable
from clipferry.domain.value import Value

UNITS = 4 * WRITE_COST + 10 * LIST_COST
"""Two edits, a thumbnail and the deletion, with the reads between them."""

WHAT_IT_DOES = translatable(
    "Clipferry sends a 2-second private clip to {channel}, tries on it what your own clips will need, "
    "and deletes it. Nobody else sees it, and it takes about a minute."
)
WHAT_IT_COSTS = translatable("It uses 1 upload and about {units} units of today's quota.")


class TrialStep(StrEnum):
    SEND = "trial_send"
    RESUME = "trial_resume"
    READ_BACK = "trial_read_back"
    EDIT = "trial_edit"
    THUMBNAIL = "trial_thumbnail"
    DELETE = "trial_delete"


STEP_NAMES = {
    TrialStep.SEND: translatable("Start sending a tiny private clip"),
    TrialStep.RESUME: translatable("Hang up half-way, and go on from there"),
    TrialStep.READ_BACK: translatable("See that it arrived as it was sent"),
    TrialStep.EDIT: translatable("Change its title"),
    TrialStep.THUMBNAIL: translatable("Set its thumbnail"),
    TrialStep.DELETE: translatable("Delete it from the channel"),
}


class StepResult(Value):
    step: TrialStep
    problem: Problem | None = None


class Observation(Value):
    """One thing that Clipferry assumes of YouTube, beside what happened."""

    name: str
    assumed: bool
    seen: bool


class TrialVideo(Value):
    """What it takes to find the clip again after a crash. It is in the vault until the clip is gone."""

    channel_id: str
    marker: str
    """Random, and in each title that the clip is given."""
    size: int
    started_at: datetime
    session_uri: str = Field("", repr=False)
    video_id: str | None = None
    was_seen: bool = False
    """YouTube has shown it, so "not found" means deleted rather than too new."""

    @property
    def title(self) -> str:
        return f"Trial upload {self.marker}"
