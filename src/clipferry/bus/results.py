"""Results that the commands of several features share."""

from pydantic import Field

from clipferry.domain.problems import Problem
from clipferry.domain.value import Value


class Changed(Value):
    changed: int
    """How many tasks the command applied to."""
    kept: list[str] | None = Field(default=None, exclude_if=lambda kept: kept is None)
    """Only after a deletion: the ids of the tasks that stay, because they may be on the channel."""


class RefusedTask(Value):
    task_id: str
    file: str
    """Empty for an unknown task."""
    problem: Problem
