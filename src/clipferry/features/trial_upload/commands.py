"""Commands that run a trial upload, and clear up after one."""

from pathlib import Path

from clipferry.bus.command import Command
from clipferry.bus.envelope import Payload
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value
from clipferry.features.trial_upload.model import StepResult, TrialStep


class TrialResult(Value):
    steps: list[StepResult]
    """Without those that an earlier failure ruled out."""
    differences: list[str]
    """The names of the assumptions that did not hold."""
    report_file: Path


class RunTrialUpload(Command[TrialResult]):
    """Announces a `TrialProgress` before each step."""

    TYPE = "command.trial.run"

    channel_id: str


class TrialProgress(Payload):
    TYPE = "event.trial.progress"

    done: list[StepResult]
    running: TrialStep


class Leftovers(Value):
    problems: dict[str, Problem]
    """By channel, for each where a trial clip may remain."""


class DeleteTrialLeftovers(Command[Leftovers]):
    """Deletes the clips of trials that were cut short. It asks YouTube nothing where there are none."""

    TYPE = "command.trial.clean_up"
