"""Runs the jobs that are due, under one retry policy."""

import time
from collections.abc import Sequence
from datetime import timedelta

from loguru import logger

from clipferry.domain.problems import Problem, ProblemKind, Refusal, edits, steps
from clipferry.domain.queue import gate
from clipferry.domain.queue.backoff import backoff
from clipferry.domain.queue.gate import Gate, Wait
from clipferry.domain.queue.quota import LIST_COST, Bucket
from clipferry.domain.queue.tasks import StepKind, StepStatus
from clipferry.engine.context import Context
from clipferry.engine.crashes import problem_of
from clipferry.engine.deferral import UploadDeferred
from clipferry.engine.holds import hold
from clipferry.engine.platform import Interrupted, PlatformError, Remedy, Transport
from clipferry.engine.steps.outcome import DROPPED, StepOutcome, await_video, failed
from clipferry.store.failures import StorageFailure
from clipferry.store.repositories.jobs import OPEN, Job
from clipferry.store.transaction import Transaction

_BASES_TO_SHOW = 5
_NEED_FILES = (StepKind.THUMBNAIL, StepKind.CAPTIONS)
_FAILURES: dict[StepKind, ProblemKind] = {
    StepKind.READ_BACK: steps.READ_BACK_FAILED,
    StepKind.THUMBNAIL: steps.THUMBNAIL_FAILED,
    StepKind.PLAYLIST: steps.PLAYLIST_FAILED,
    StepKind.CAPTIONS: steps.CAPTIONS_FAILED,
    StepKind.COMMENT: steps.COMMENT_FAILED,
    StepKind.EDIT: edits.EDIT_FAILED,
}


def next_jobs(context: Context, tx: Transaction, now_gate: Gate, only: StepKind | None = None) -> list[Job]:
    """Reads go first, fifty videos to a call, and then the edits that the user waits for.

    Then the oldest write, so that clips finish one by one.
    """
    elsewhere = context.coordinator.channels_busy_elsewhere(tx)
    due = [
        tx.jobs.soonest(channel, kind, context.platform.read_back_batch if kind is StepKind.READ_BACK else 1)
        for channel, kind, cost, soonest in tx.jobs.waiting_groups(OPEN)
        if only in (None, kind)
        and channel not in elsewhere
        and soonest <= now_gate.now
        and not now_gate.step_wait(channel, kind, cost)
    ]
    order = list(StepKind)
    return min(
        due,
        key=lambda jobs: (
            jobs[0].cost > LIST_COST,
            jobs[0].kind is not StepKind.EDIT,
            jobs[0].created_at,
            order.index(jobs[0].kind),
        ),
        default=[],
    )


def claim_jobs(context: Context, due: list[Job], only: StepKind | None = None) -> list[Job]:
    return due and context.coordinator.claim_jobs(
        due, lambda tx: next_jobs(context, tx, tx.own_gate(context.settings()), only)
    )


class StepRunner:
    def __init__(self, context: Context, jobs: Sequence[Job], transport: Transport) -> None:
        self._context = context
        self._coordinator = context.coordinator
        self._jobs = jobs
        self._first = jobs[0]
        self._transport = transport
        self._client = context.platform.channel(self._first.channel_id, transport, self._spend)
        self._has_called = self._has_written = False

    def run(self) -> None:
        database = self._context.database
        with database.read() as tx:
            tasks = {job.id: task for job in self._jobs if (task := tx.tasks.get(job.task_id))}
        jobs, found = [job for job in self._jobs if job.id in tasks], list(tasks.values())
        located = self._coordinator.locate(found) if self._first.kind in _NEED_FILES else found
        try:
            outcomes = self._client.run_steps(list(zip(jobs, located, strict=True)))
        except StorageFailure:
            raise
        except Interrupted:
            # After a write the lease is left to run out, so that the write shows before anyone looks.
            if not self._has_written:
                self._coordinator.abandon_jobs(self._jobs)
        except Exception as error:
            with database.write() as tx:
                for job in self._coordinator.release_jobs(tx, self._jobs):
                    if outcome := self._after_error(tx, job, error):
                        self._settle(tx, job, outcome)
        else:
            with database.write() as tx:
                own = {job.id for job in self._coordinator.release_jobs(tx, self._jobs)}
                for job, outcome in zip(jobs, outcomes, strict=True):
                    if job.id in own:
                        self._settle(tx, job, outcome)
                if self._has_called:
                    channel = gate.channel_scope(self._first.channel_id)
                    tx.holds.clear_expired((gate.NETWORK, gate.PROJECT, channel))

    def _keep_lease(self, tx: Transaction) -> None:
        good_until = time.time() + self._coordinator.lease_seconds
        if not self._coordinator.renew_jobs(tx, self._jobs):
            raise Interrupted
        self._transport.good_until = good_until

    def _spend(self, bucket: Bucket, cost: int) -> None:
        """A step may need more calls than its row says, so each is checked against the day's units."""
        with self._context.database.write() as tx:
            if cost > 0:
                self._keep_lease(tx)
                if wait := tx.own_gate(self._context.settings()).units_wait(self._first.kind, cost):
                    raise UploadDeferred(wait.problem, until=wait.until or tx.now)
            tx.ledger.spend(bucket, cost)
            if cost > LIST_COST:
                tx.jobs.update(self._first.id, write_sent=True)
        self._has_called = True
        self._has_written = cost > LIST_COST

    def _after_error(self, tx: Transaction, job: Job, error: Exception) -> StepOutcome | None:
        """None leaves the job as it is."""
        if isinstance(error, UploadDeferred):
            if self._coordinator.skip_job(tx, job, error):
                return None
            return StepOutcome(job.status, error.problem, error.until)
        if not isinstance(error, Refusal):
            logger.opt(exception=error).error("step.crashed")
            name = type(error).__name__
            return self._another_try(tx, job, problem_of(error), name, None)
        if hold(self._context, tx, error, job.channel_id, uploading=False):
            return None
        assert isinstance(error, PlatformError)
        if error.remedy is Remedy.REFRESH_TOKEN:
            return None
        if error.remedy is Remedy.RETRY:
            if self._has_written:
                self._let_it_show(tx, job, error.problem)
            return self._another_try(tx, job, error.problem, error.reason, error.retry_after)
        if error.remedy is Remedy.AWAIT_VIDEO and (wait := await_video(job, tx.now)):
            return wait
        return _given_up(job, error.reason)

    def _let_it_show(self, tx: Transaction, job: Job, problem: Problem) -> None:
        """A write takes seconds to show in lists. A look before then would lead to a second one.

        The whole kind waits, since another clip may want the same new playlist.
        """
        wait = timedelta(seconds=self._context.settings().retry.base_seconds * _BASES_TO_SHOW)
        tx.holds.put(gate.step_scope(job.kind, job.channel_id), Wait(problem, tx.now + wait))

    def _another_try(
        self, tx: Transaction, job: Job, problem: Problem, reason: str, retry_after: float | None
    ) -> StepOutcome | None:
        if (task := tx.tasks.get(job.task_id)) and self._coordinator.skip_after_fault(tx, task, problem, job):
            return None
        retry, attempts = self._context.settings().retry, job.attempts + 1
        if attempts >= retry.max_attempts:
            return _given_up(job, reason)
        tx.jobs.update(job.id, attempts=attempts)
        wait = backoff(attempts, retry.base_seconds, self._context.random, retry_after)
        return StepOutcome(job.status, problem, tx.now + wait)

    def _settle(self, tx: Transaction, job: Job, outcome: StepOutcome) -> None:
        if outcome.status is None:
            tx.jobs.drop(job.id)
            return
        is_clear = {} if outcome.problem else {"attempts": 0}
        tx.jobs.update(job.id, **outcome._asdict(), **is_clear)
        if outcome.status is StepStatus.FAILED and outcome.problem:
            tx.activity.add([job.task_id], "failed", outcome.problem)
            task = tx.tasks.get(job.task_id)
            logger.warning(
                "step.failed",
                kind=job.kind.value,
                code=outcome.problem.code,
                values=outcome.problem.values,
                task_id=job.task_id,
                title=task and task.metadata.title,
            )


def _given_up(job: Job, reason: str) -> StepOutcome:
    return failed(_FAILURES[job.kind](reason=reason)) if job.kind in _FAILURES else DROPPED
