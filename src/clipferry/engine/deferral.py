from collections.abc import Mapping
from datetime import datetime

from clipferry.domain.problems import Problem
from clipferry.domain.queue.tasks import Status
from clipferry.store.repositories.base import AT_ONCE


class UploadDeferred(Exception):
    """Ends a try for a reason of our own, and says where that leaves the task. It uses up no try."""

    def __init__(
        self,
        problem: Problem | None,
        *,
        until: datetime = AT_ONCE,
        status: Status = Status.PENDING,
        columns: Mapping[str, object] | None = None,
    ) -> None:
        """`columns` of the task are written with its status, or not at all."""
        super().__init__(problem and problem.code)
        self.problem = problem
        self.until = until
        self.status = status
        self.columns = columns or {}
