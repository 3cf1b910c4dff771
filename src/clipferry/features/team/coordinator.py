"""How the engine works a team's queue: under leases, and leaving to others what this machine cannot do."""

from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from pathlib import Path

from loguru import logger

from clipferry.domain.problems import Problem, Refusal, edits, steps, uploads
from clipferry.domain.queue.backoff import backoff
from clipferry.domain.queue.gate import Wait
from clipferry.domain.queue.tasks import Status
from clipferry.domain.roles import EVERY_CHANNEL, Role
from clipferry.engine.coordinator import Coordinator, SavedSession
from clipferry.engine.deferral import UploadDeferred
from clipferry.engine.platform import Interrupted
from clipferry.engine.running_job import RunningJob
from clipferry.features.team import approved_files, file_finder, session_encryption
from clipferry.features.team.lease_keeper import LeaseKeeper
from clipferry.store.repositories.jobs import Job
from clipferry.store.repositories.tasks import Task
from clipferry.store.team.access import Access
from clipferry.store.team.transaction import in_team
from clipferry.store.transaction import Transaction

_MACHINE_FAULTS = (uploads.CONNECTION_LOST.code, uploads.CRASHED.code)
"""These use up this machine's tries, and not the clip's."""
_MACHINE_WAITS = (
    uploads.FILE_AWAY.code,
    uploads.FILE_BUSY.code,
    uploads.FILE_CHANGED.code,
    uploads.QUOTA_SPENT.code,
    steps.UNITS_SPENT.code,
)
_NO_UNITS = (steps.UNITS_SPENT.code, edits.EDITS_WAIT.code)
_TIME_TO_SYNC = timedelta(hours=1)
_WAIT_FOR_OTHERS = timedelta(days=1)
_FILES_AHEAD = 100


class TeamCoordinator(Coordinator):
    """A team's times come from its database server, so no clock is repaired."""

    retry_after_halt = timedelta(seconds=1)
    # A busy team commits all the time, and each look costs its server several queries.
    busy_poll_seconds = 0.4
    # Its news must also be read from the server and drawn, all within the second.
    polls_slower_at_rest = False
    # A machine must get through to Google before it takes a pacing slot from the others.
    renews_token_after_outage = True

    _lease_keeper: LeaseKeeper
    _readable: set[str]
    """The clips next in line whose files were there a moment ago."""

    def start(self, running: Callable[[], Sequence[RunningJob]]) -> None:
        self._lease_keeper, self._readable = LeaseKeeper(self._context, running), set()

    def stop(self, seconds: float) -> None:
        self._lease_keeper.stop(seconds)

    def take_over(self, tx: Transaction, *, is_first: bool) -> None:
        in_team(tx).machines.heard_from(self.lease_seconds)
        in_team(tx).skips.withdraw_own(None if is_first else ())

    def tolerates(self, crash: Exception) -> bool:
        if isinstance(crash, Refusal):
            # The member has just lost the channel. Its lease runs out, and another goes on.
            logger.warning("worker.refused", code=crash.problem.code)
        return isinstance(crash, Refusal)

    def may_prune(self, tx: Transaction) -> bool:
        return tx.using(Access).rights().has(Role.MANAGER, EVERY_CHANNEL)

    @property
    def lease_seconds(self) -> float:
        return self._context.settings().team.lease_seconds

    def survey(
        self, tx: Transaction, channels: Collection[str], own: Collection[str], active: Collection[str]
    ) -> tuple[bool, bool]:
        return in_team(tx).leases.survey(channels, own)

    def requeue_abandoned(self, channels: Collection[str], own: Collection[str]) -> None:
        with self._database.write() as tx:
            in_team(tx).leases.put_back_abandoned(channels, own)

    def channels_busy_elsewhere(self, tx: Transaction) -> Collection[str]:
        return in_team(tx).leases.steps_elsewhere()

    def claim_jobs(self, due: list[Job], choose_again: Callable[[Transaction], list[Job]]) -> list[Job]:
        with self._database.write() as tx:
            if not (jobs := choose_again(tx)):
                return []
            taken = in_team(tx).leases.take_jobs(jobs[0].channel_id, _ids(jobs), self.lease_seconds)
        return [job for job in jobs if job.id in taken]

    def renew_jobs(self, tx: Transaction, jobs: Sequence[Job]) -> bool:
        return bool(in_team(tx).leases.renew([], _ids(jobs), self.lease_seconds))

    def release_jobs(self, tx: Transaction, jobs: Sequence[Job]) -> Sequence[Job]:
        own = in_team(tx).leases.release_jobs(_ids(jobs))
        return [job for job in jobs if job.id in own]

    def abandon_jobs(self, jobs: Sequence[Job]) -> None:
        with self._database.write() as tx:
            self.release_jobs(tx, jobs)

    def before_opening(self, tx: Transaction, task: Task) -> None:
        """Another machine may have taken the last upload or the pacing slot since the claim."""
        if not tx.tasks.update_claimed(task, while_active=True):
            raise Interrupted
        if tx.own_gate(self._context.settings()).upload_wait(task.channel_id, resuming=False):
            raise UploadDeferred(None)
        self._take_pacing_slot(tx)

    def file_digest(self, read_digest: Callable[[], str]) -> str:
        """Another machine may finish the session, from a copy of the file that bears another time."""
        return read_digest()

    def seal(self, tx: Transaction, task: Task, session: SavedSession) -> bytes:
        return session_encryption.seal(tx, task.channel_id, task.id, "\n".join(session))

    def unseal(self, task: Task) -> SavedSession:
        with self._database.read() as tx:
            secret = session_encryption.unseal(tx, task.channel_id, task.id, task.session or b"")
        return SavedSession(*secret.split("\n", 1)) if secret else super().unseal(task)

    def skip_after_fault(self, tx: Transaction, task: Task, problem: Problem, job: Job | None = None) -> bool:
        """This machine backs off. After its last try, it waits for Retry."""
        if problem.code not in _MACHINE_FAULTS:
            return False
        skips, subject, retry = in_team(tx).skips, (job or task).id, self._context.settings().retry
        tries = skips.tries(subject, task.bytes_confirmed) + 1
        wait = Wait(problem, tx.now + backoff(tries, retry.base_seconds, self._context.random, None))
        if tries >= retry.max_attempts:
            wait = Wait(uploads.GAVE_UP(file=task.path.name, tries=tries), None)
        skips.put(subject, task.channel_id, wait, tries, task.bytes_confirmed)
        return True

    def skip_upload(self, tx: Transaction, task: Task, deferral: UploadDeferred) -> bool:
        if not (problem := deferral.problem):
            return False
        if problem.code not in _MACHINE_WAITS:
            # `skip_after_fault` has stored that wait.
            return problem.code in _MACHINE_FAULTS
        until = tx.now + _TIME_TO_SYNC if deferral.status is Status.FAILED else deferral.until
        in_team(tx).skips.put(task.id, task.channel_id, Wait(problem, until))
        return True

    def skip_job(self, tx: Transaction, job: Job, deferral: UploadDeferred) -> bool:
        if not deferral.problem or deferral.problem.code not in _NO_UNITS:
            return False
        # Another machine may have another Cloud project.
        in_team(tx).skips.put(job.id, job.channel_id, Wait(deferral.problem, deferral.until))
        return True

    def skip_job_without_file(self, job: Job, wait: Wait) -> bool:
        with self._database.write() as tx:
            in_team(tx).skips.put(job.id, job.channel_id, wait)
        return True

    def others_may_have_file(self, waited: timedelta) -> bool:
        return waited < _WAIT_FOR_OTHERS

    def can_claim(self, task: Task) -> bool:
        return task.id in self._readable

    def check_files_ahead(self, first: Task) -> None:
        with self._database.read() as tx:
            tasks = in_team(tx).tasks.coming_up(tx.accounts.connected(), _FILES_AHEAD)
        others = [task for task in tasks if task.id != first.id]
        self._readable = file_finder.check_files_ahead(self._database, [first, *others])

    def notice_returned_files(self) -> None:
        file_finder.notice_returned_files(self._database)

    def locate(self, tasks: Sequence[Task]) -> Sequence[Task]:
        found = file_finder.locate(self._database, tasks)
        return [file_finder.placed(task, found) for task in tasks]

    def find_beside(self, task: Task, path: Path) -> Path:
        """Its name may have been written on another system."""
        portable = Path(task.root, str(path).replace("\\", "/"))
        return file_finder.FileFinder().find(portable) or super().find_beside(task, path)

    def verify_approval(self, task: Task, sha256: str, save: Callable[..., None]) -> Task:
        return approved_files.verify(task, sha256, save)

    def is_approved(self, task: Task, sidecar: Path | None, content: bytes | None = None) -> bool:
        return approved_files.covers(task, sidecar, content)


def _ids(jobs: Sequence[Job]) -> list[str]:
    return [job.id for job in jobs]
