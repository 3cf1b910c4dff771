"""All that differs between working a queue on one machine and in a team.

`TeamCoordinator` is in `features/team`. The `Application` chooses one of the two for the `Context`.
"""
# ruff: noqa: B027 (a method that only one of the two needs does nothing by default)

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from clipferry.domain.problems import Problem
from clipferry.domain.queue.gate import Wait
from clipferry.domain.queue.tasks import Status
from clipferry.engine import clock_guard
from clipferry.engine.clip_file import is_readable
from clipferry.engine.copy_check import CopyCheck
from clipferry.engine.deferral import UploadDeferred
from clipferry.engine.running_job import RunningJob
from clipferry.store.repositories.jobs import Job
from clipferry.store.repositories.tasks import Task
from clipferry.store.transaction import Transaction

if TYPE_CHECKING:
    from clipferry.engine.context import Context


class SavedSession(NamedTuple):
    uri: str
    digest: str = ""
    """See `Coordinator.file_digest`."""


class Coordinator(ABC):
    """A method that only one of the two needs has a default, which changes nothing."""

    copy_check: CopyCheck | None = None
    """Set where a copy of the data folder would have a queue of its own."""
    retry_after_halt = timedelta(seconds=5)
    busy_poll_seconds = 0.0
    """The least time between two looks for changes, while uploads run."""
    polls_slower_at_rest = True
    renews_token_after_outage = False

    def __init__(self, context: "Context") -> None:
        self._context = context
        self._database = context.database

    # Starting and stopping

    def start(self, running: Callable[[], Sequence[RunningJob]]) -> None:
        """This process has begun to run the workers. `running` lists what they are doing."""

    def stop(self, seconds: float) -> None:
        """Every worker has let go."""

    @abstractmethod
    def take_over(self, tx: Transaction, *, is_first: bool) -> None:
        """At the start of work, and after each halt."""

    def tolerates(self, crash: Exception) -> bool:
        """Whether the queue goes on after a worker ended with this. Otherwise it halts."""
        return False

    def may_prune(self, tx: Transaction) -> bool:
        """Whether this machine may delete old records of every channel."""
        return True

    def catch_up_clock(self, tx: Transaction, last_seen: datetime | None = None) -> None:
        """Repairs stored waits at the start of work, and after the clock has gone back from `last_seen`."""

    def record_clock_offset(self, tx: Transaction) -> None:
        """The clock has been found wrong, or right again."""

    # Who works on what

    @property
    def lease_seconds(self) -> float:
        """How long a claim holds unless it is renewed."""
        return math.inf

    @abstractmethod
    def survey(
        self, tx: Transaction, channels: Collection[str], own: Collection[str], active: Collection[str]
    ) -> tuple[bool, bool]:
        """Whether an `active` task has nobody sending it, and whether another machine holds a lease."""

    @abstractmethod
    def requeue_abandoned(self, channels: Collection[str], own: Collection[str]) -> None:
        """Puts active tasks that nobody is sending back in the queue. This process is sending its `own`."""

    def channels_busy_elsewhere(self, tx: Transaction) -> Collection[str]:
        """Those whose later steps another machine is doing."""
        return ()

    def claim_jobs(self, due: list[Job], choose_again: Callable[[Transaction], list[Job]]) -> list[Job]:
        """Returns the jobs to run now. On one machine, the workers' lock is claim enough."""
        return due

    def renew_jobs(self, tx: Transaction, jobs: Sequence[Job]) -> bool:
        """Before each request of a step. False where another machine has taken the jobs over."""
        return True

    def release_jobs(self, tx: Transaction, jobs: Sequence[Job]) -> Sequence[Job]:
        """Returns those that no other machine has taken over meanwhile."""
        return jobs

    def abandon_jobs(self, jobs: Sequence[Job]) -> None:
        """They were interrupted before any write."""

    # Upload sessions

    def before_opening(self, tx: Transaction, task: Task) -> None:
        """In the transaction that spends an upload. It may raise, to stop the request."""

    def after_opening(self, tx: Transaction) -> None:
        """In the transaction that stores the new session."""

    def file_digest(self, read_digest: Callable[[], str]) -> str:
        """Stored with a session, to know the same file under another time. Empty where the time decides."""
        return ""

    @abstractmethod
    def seal(self, tx: Transaction, task: Task, session: SavedSession) -> bytes:
        """Encrypts a session for the task's row, since its URI is a secret."""

    def unseal(self, task: Task) -> SavedSession:
        """Its URI is empty where it cannot be read."""
        return SavedSession(self._context.vault.unseal(task.session or b"", task.id) or "")

    # Trouble that may be this machine's alone. True: this machine waits, and the work is left to the others.

    def skip_after_fault(self, tx: Transaction, task: Task, problem: Problem, job: Job | None = None) -> bool:
        """For a failed try at an upload, or at its `job`."""
        return False

    def skip_upload(self, tx: Transaction, task: Task, deferral: UploadDeferred) -> bool:
        return False

    def skip_job(self, tx: Transaction, job: Job, deferral: UploadDeferred) -> bool:
        return False

    def skip_job_without_file(self, job: Job, wait: Wait) -> bool:
        return False

    def others_may_have_file(self, waited: timedelta) -> bool:
        """Whether an optional step should still wait for a machine that can read its clip."""
        return False

    # Files

    def can_claim(self, task: Task) -> bool:
        """False until `check_files_ahead` has found the task's file."""
        return True

    def check_files_ahead(self, first: Task) -> None:
        """Looks for the files of the clips next in line. On its own thread: a drive may be slow."""

    @abstractmethod
    def notice_returned_files(self) -> None:
        """Frees the clips that waited for a file that is back."""

    def locate(self, tasks: Sequence[Task]) -> Sequence[Task]:
        """The same tasks, with the paths that their files have on this machine."""
        return tasks

    def find_beside(self, task: Task, path: Path) -> Path:
        """A picture or a caption in the clip's folder."""
        return Path(task.root, path)

    def verify_approval(self, task: Task, sha256: str, save: Callable[..., None]) -> Task:
        """Raises `UploadDeferred` unless the clip is as it was approved. `save` writes the task's columns."""
        return task

    def is_approved(self, task: Task, sidecar: Path | None, content: bytes | None = None) -> bool:
        """Whether a later step may use this picture or caption, or with None the video. Raises `OSError`."""
        return True

    def _take_pacing_slot(self, tx: Transaction) -> None:
        if (pacing := tx.with_limits(self._context.settings()).pacing).enabled:
            tx.state.save_pace(tx.state.pace().after_start(tx.now, pacing, self._context.random))


class SoloCoordinator(Coordinator):
    """For a queue in SQLite. Whoever holds the workers' lock knows that nobody else is sending."""

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        with self._database.read() as tx:
            self.copy_check = CopyCheck(tx.tasks.last_serial())

    def take_over(self, tx: Transaction, *, is_first: bool) -> None:
        if is_first:
            # A copy of this folder may have done them meanwhile.
            tx.jobs.doubt_repeatable_writes()

    def catch_up_clock(self, tx: Transaction, last_seen: datetime | None = None) -> None:
        clock_guard.catch_up(tx, self._context.server_clock, last_seen)

    def record_clock_offset(self, tx: Transaction) -> None:
        clock_guard.record_offset(tx, self._context.server_clock)

    def survey(
        self, tx: Transaction, channels: Collection[str], own: Collection[str], active: Collection[str]
    ) -> tuple[bool, bool]:
        return any(task_id not in own for task_id in active), False

    def requeue_abandoned(self, channels: Collection[str], own: Collection[str]) -> None:
        with self._database.write() as tx:
            for task_id in {claim.task_id for claim in tx.tasks.claims()}.difference(own):
                tx.tasks.update_all([Status.ACTIVE], "task", task_id, status=Status.PENDING, worker=None)

    def after_opening(self, tx: Transaction) -> None:
        self._take_pacing_slot(tx)

    def seal(self, tx: Transaction, task: Task, session: SavedSession) -> bytes:
        return self._context.vault.seal(session.uri, task.id)

    def notice_returned_files(self) -> None:
        with self._database.read() as tx:
            parked = tx.tasks.parked()
        if back := [task_id for task_id, path in parked if is_readable(path)]:
            with self._database.write() as tx:
                tx.tasks.unpark(back)
