from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import Connection

from clipferry.domain.problems import uploads
from clipferry.domain.queue.gate import NEVER, Gate, Wait
from clipferry.domain.queue.quota import Bucket, Quota
from clipferry.domain.queue.tasks import Status, StepKind, StepStatus
from clipferry.domain.settings import Settings
from clipferry.store.repositories.accounts import Accounts
from clipferry.store.repositories.base import Repository
from clipferry.store.repositories.history import History
from clipferry.store.repositories.holds import Holds
from clipferry.store.repositories.jobs import Jobs
from clipferry.store.repositories.journal import ActivityLog, Messages
from clipferry.store.repositories.listing import TaskList
from clipferry.store.repositories.state import Ledger, State
from clipferry.store.repositories.superseded import as_sent, correct_video, is_superseded
from clipferry.store.repositories.tallies import Tallies
from clipferry.store.repositories.tasks import NO_SESSION, Task, Tasks
from clipferry.store.write_locks import Turn, take_turn

if TYPE_CHECKING:
    from clipferry.store.team.transaction import TeamTransaction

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

    @property
    def team(self) -> "TeamTransaction | None":
        """The same transaction, with what only a team has. None for a lone seller."""
        return None

    def using(self, repository: type[R]) -> R:
        """For the repositories of a single feature."""
        return repository(self.connection, self.now)

    def take_turn(self, turn: Turn) -> None:
        """Waits for one more, unless it is held. What was read of its matters before then may be stale."""
        take_turn(self.connection, turn)

    def with_limits(self, settings: Settings) -> Settings:
        """In a team, quota and pacing are the team's."""
        return settings

    def gate(self, settings: Settings, subjects: Iterable[str] = ()) -> Gate:
        """For the screens. In a team it covers every computer, and knows `about` these tasks and jobs."""
        return self.own_gate(settings)

    def own_gate(self, settings: Settings) -> Gate:
        """For the engine: what this computer may start."""
        holds = self.holds.all()
        quota = self._quota(settings, self.ledger.used(), holds)
        return Gate(self.now, settings, quota, self.state.pace(), holds, self.accounts.connected())

    def _quota(self, settings: Settings, used: dict[Bucket, int], holds: Mapping[str, Wait]) -> Quota:
        limits = {Bucket.UPLOADS: settings.quota.uploads_per_day, Bucket.UNITS: settings.quota.units_per_day}
        for bucket, limit in limits.items():
            # The server is believed when it says that a bucket is empty, whatever the ledger counts.
            if bucket in holds and (holds[bucket].until or NEVER) > self.now:
                used[bucket] = max(used[bucket], limit)
        return Quota(
            uploads_used=used[Bucket.UPLOADS],
            uploads_limit=limits[Bucket.UPLOADS],
            units_used=used[Bucket.UNITS],
            units_limit=limits[Bucket.UNITS],
            resets_at=self.ledger.resets_at(),
        )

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
        # The clip may have been added again, with other text and steps, since its worker read it.
        stored = self.tasks.get(task.id)
        if stored is None or stored.status is Status.COMPLETED:
            return
        task = task._replace(metadata=as_sent(stored).metadata, extras=stored.extras)
        done = NO_SESSION | {"bytes_sent": task.size, "problem": None, "worker": None}
        self.tasks.update(task.id, status=Status.COMPLETED, video_id=video_id, **done)
        self.history.record(task, video_id, speed_bps)
        self.activity.add([task.id], "completed", uploads.FOUND_ON_CHANNEL() if found else None)
        self.jobs.remove(task.id, StepKind.CONFIRM)
        if video_id:
            self.jobs.add(task, task.extras.steps(), write_sent=found)
        if is_superseded(stored):
            correct_video(self, stored, video_id)
