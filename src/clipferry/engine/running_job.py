from collections.abc import Sequence
from dataclasses import dataclass

from clipferry.engine.platform import Transport
from clipferry.store.repositories.jobs import Job
from clipferry.store.repositories.tasks import Task


@dataclass(frozen=True)
class RunningJob:
    """Work that is under way on a thread: an upload, some of one channel's jobs, or maintenance."""

    transport: Transport
    task: Task | None = None
    jobs: Sequence[Job] = ()

    @property
    def leased(self) -> list[str]:
        return [self.task.id] if self.task else [job.id for job in self.jobs]

    @property
    def channel_id(self) -> str | None:
        return self.task.channel_id if self.task else next((job.channel_id for job in self.jobs), None)
