from collections.abc import Collection
from datetime import datetime
from typing import TypeVar

from sqlalchemy import Connection

from clipferry.domain.gate import NEVER, Gate, Wait
from clipferry.domain.quota import Bucket, Quota, next_reset
from clipferry.domain.settings import Settings
from clipferry.domain.tasks import Status, StepKind, StepStatus
from clipferry.store.accounts import Accounts
from clipferry.store.history import History
from clipferry.store.holds import Holds
from clipferry.store.jobs import Jobs
from clipferry.store.journal import ActivityLog, Messages
from clipferry.store.listing import TaskList
from clipferry.store.repository import Repository
from clipferry.store.state import Ledger, State
from clipferry.store.tallies import Tallies
from clipferry.store.tasks import NO_SESSION, Task, Tasks

R = TypeVar("R", bound=Repository)


class Transaction:
    """One view of the data, at one moment."""

    def __init__(self, connection: Connection, now: datetime) -> None:
        self.connection = connection
        self.now = now
        self.accounts = Accounts(connection, now)
        self.activity = ActivityLog(connection, now)
        self.history = History(connection, now)
        self.holds = Holds(connection, now)
        self.jobs = Jobs(connection, now)
        self.ledger = Ledger(connection, now)
        self.listing = TaskList(connection, now)
        self.messages = Messages(connection, now)
        self.state = State(connection, now)
        self.tallies = Tallies(connection, now)
        self.tasks = Tasks(connection, now)

    def using(self, repository: type[R]) -> R:
        """For the repositories of a single feature."""
        return repository(self.connection, self.now)

    def gate(self, settings: Settings) -> Gate:
        holds, used = self.holds.all(), self.ledger.used()
        limits = {Bucket.UPLOADS: settings.quota.uploads_per_day, Bucket.UNITS: settings.quota.units_per_day}
        for bucket, limit in limits.items():
            # The server is believed when it says that a bucket is empty, whatever the ledger counts.
            if bucket in holds and (holds[bucket].until or NEVER) > self.now:
                used[bucket] = max(used[bucket], limit)
        quota = Quota(
            uploads_used=used[Bucket.UPLOADS],
            uploads_limit=limits[Bucket.UPLOADS],
            units_used=used[Bucket.UNITS],
            units_limit=limits[Bucket.UNITS],
            resets_at=next_reset(self.now),
        )
        return Gate(self.now, settings, quota, self.state.pace(), holds, self.accounts.ids())

    def upload_waits(self, gate: Gate) -> list[tuple[Wait | None, datetime]]:
        """For each group of pending clips: what holds all of it, and when its first clip can go."""
        return [
            (wait := gate.upload_wait(channel, resuming=resuming), gate.free_at(wait, soonest))
            for channel, resuming, soonest in self.tasks.waiting_groups()
        ]

    def step_waits(self, gate: Gate, statuses: Collection[StepStatus]) -> list[tuple[Wait | None, datetime]]:
        return [
            (wait := gate.step_wait(channel, kind, cost), gate.free_at(wait, soonest))
            for channel, kind, cost, soonest in self.jobs.waiting_groups(statuses)
        ]

    def complete(
        self, task: Task, video_id: str | None, speed_bps: float = 0, *, found: bool = False
    ) -> None:
        """Records the video, and what is left to do for it. It needs no claim, since it is a fact.

        A video that was `found` may have had its later steps already.
        """
        if self.tasks.status_of(task.id) in (None, Status.COMPLETED):
            return
        done = NO_SESSION | {"bytes_sent": task.size, "problem": None, "worker": None}
        self.tasks.update(task.id, status=Status.COMPLETED, video_id=video_id, **done)
        self.history.record(task, video_id, speed_bps)
        self.activity.add([task.id], "completed")
        self.jobs.remove(task.id, StepKind.CONFIRM)
        if video_id:
            self.jobs.add(task, task.extras.steps(), write_sent=found)
