"""Runs one try at an upload, and writes down how it ended."""

from typing import Any

from loguru import logger

from clipferry.bus import events
from clipferry.domain.problems import Problem, Refusal, uploads
from clipferry.domain.queue import gate
from clipferry.domain.queue.backoff import backoff
from clipferry.domain.queue.gate import Wait
from clipferry.domain.queue.quota import Bucket
from clipferry.domain.queue.tasks import Status, StepKind, StepStatus
from clipferry.engine.context import Context
from clipferry.engine.deferral import UploadDeferred
from clipferry.engine.holds import hold
from clipferry.engine.platform import Interrupted, PlatformError, Remedy, Transport
from clipferry.engine.throttle import REFUSALS_BEFORE_ALERT
from clipferry.engine.upload import Upload
from clipferry.store.failures import StorageFailure
from clipferry.store.repositories.tasks import Task
from clipferry.store.transaction import Transaction

_FEWEST_SESSIONS = 3
_MOST_FORBIDDEN_OPENINGS = 3


class Worker:
    def __init__(self, context: Context, task: Task, transport: Transport) -> None:
        self._context = context
        self._upload = Upload(context, task, transport)
        self._who: dict[str, Any] = {"worker_id": task.worker, "task_id": task.id}

    def run(self) -> None:
        self._tell(events.WorkerBusy, events.TaskStarted)
        task = self._upload.task
        with logger.contextualize(correlation_id=task.id, title=task.metadata.title, file=task.path.name):
            logger.info("upload.started", worker=task.worker, size=task.size, from_byte=task.bytes_sent)
            try:
                video_id = self._upload.run()
            except StorageFailure:
                raise
            except Exception as error:
                with self._context.database.write() as tx:
                    self._release(tx, self._deferral_for(tx, error))
            else:
                try:
                    self._complete(video_id)
                except StorageFailure:
                    self._context.unrecorded.append(lambda: self._complete(video_id))
                    raise
        self._tell(events.WorkerIdle, bytes_moved=self._upload.progress.sent)

    def _complete(self, video_id: str) -> None:
        context, task, progress = self._context, self._upload.task, self._upload.progress
        settings = context.settings()
        with context.database.write() as tx:
            tx.complete(task, video_id, progress.average_bps, found=self._upload.was_found)
            tx.holds.clear_expired([gate.NETWORK])
            if (pacing := tx.with_limits(settings).pacing).enabled and progress.average_bps:
                tx.state.save_pace(tx.state.pace().after_finish(tx.now, pacing, context.random))
        context.throttle.succeeded(settings.workers)
        logger.info("upload.completed", video_id=video_id, size=task.size, seconds=round(progress.seconds, 1))
        url = context.platform.video_url(video_id)
        self._tell(
            events.TaskCompleted,
            youtube_video_id=video_id,
            youtube_url=url,
            duration_seconds=progress.seconds,
        )

    def _deferral_for(self, tx: Transaction, error: Exception) -> UploadDeferred:
        task = self._upload.task
        if isinstance(error, UploadDeferred):
            return error
        if isinstance(error, Interrupted):
            return UploadDeferred(None)
        if not isinstance(error, Refusal):
            logger.opt(exception=error).error("upload.crashed")
            return self._another_try(tx, uploads.CRASHED(error=type(error).__name__), None)

        uploading = self._upload.is_opening or getattr(error, "remedy", None) is not Remedy.PARK_UNITS
        if holds := hold(self._context, tx, error, task.channel_id, uploading=uploading):
            # No gate holds an open session for quota, so this one waits by itself.
            quota = holds.get(Bucket.UPLOADS) or holds.get(Bucket.UNITS)
            if quota and quota.until and not self._upload.is_opening:
                return UploadDeferred(quota.problem, until=quota.until)
            return UploadDeferred(None)

        assert isinstance(error, PlatformError)
        if error.remedy is Remedy.REFRESH_TOKEN:
            return UploadDeferred(None)
        if error.reason == "forbidden" and self._upload.is_opening:
            self._count_forbidden_opening(tx)
            return self._another_try(tx, uploads.OPENING_FORBIDDEN(), None)
        if error.remedy in (Remedy.FIX_CLIP, Remedy.GIVE_UP):
            return UploadDeferred(error.problem, status=Status.FAILED)
        if error.remedy is Remedy.RETRY:
            self._slow_down(tx, error)
        return self._another_try(tx, error.problem, error.retry_after)

    def _another_try(self, tx: Transaction, problem: Problem, retry_after: float | None) -> UploadDeferred:
        task, retry = self._upload.task, self._context.settings().retry
        if self._context.coordinator.skip_after_fault(tx, task, problem):
            return UploadDeferred(problem)
        attempts = task.attempts + 1
        tx.tasks.update_claimed(task, attempts=attempts)
        # Progress resets the tries, so a server that drops every session half-way needs a limit of its own.
        too_many_sessions = not task.session and task.sessions_opened >= max(
            retry.max_attempts, _FEWEST_SESSIONS
        )
        if attempts < retry.max_attempts and not too_many_sessions:
            return UploadDeferred(
                problem,
                until=tx.now + backoff(attempts, retry.base_seconds, self._context.random, retry_after),
            )
        tx.activity.add([task.id], "waiting", problem)
        gave_up = uploads.GAVE_UP(file=task.path.name, tries=max(attempts, task.sessions_opened))
        return UploadDeferred(
            problem if problem.code == uploads.CRASHED.code else gave_up, status=Status.FAILED
        )

    def _count_forbidden_opening(self, tx: Transaction) -> None:
        """One may be about the clip. Several in a row are about the channel, and each spends an upload."""
        in_a_row, channel_id = self._context.throttle.forbidden_openings, self._upload.task.channel_id
        in_a_row[channel_id] += 1
        if in_a_row[channel_id] >= _MOST_FORBIDDEN_OPENINGS:
            del in_a_row[channel_id]
            tx.holds.put(gate.cap_scope(channel_id), Wait(uploads.CHANNEL_REFUSES(), None))

    def _slow_down(self, tx: Transaction, error: PlatformError) -> None:
        context, throttle = self._context, self._context.throttle
        throttle.failed(context.settings().workers, error.status, opening=self._upload.is_opening)
        if throttle.refusals >= REFUSALS_BEFORE_ALERT and error.status in (403, 429):
            tx.state.add_notice(uploads.REFUSALS_REPEAT(count=throttle.refusals))
        if self._upload.is_opening and (throttle.failed_openings > 1 or error.retry_after):
            # One step shorter than the clip's own wait, so that another clip gets the next turn.
            base = context.settings().retry.base_seconds
            wait = backoff(throttle.failed_openings - 1, base, context.random, error.retry_after)
            tx.holds.put(gate.OPENING, Wait(error.problem, tx.now + wait))

    def _release(self, tx: Transaction, deferral: UploadDeferred) -> None:
        """A pause or a cancel that came in the meantime stands."""
        task, problem = self._upload.task, deferral.problem
        if self._context.coordinator.skip_upload(tx, task, deferral):
            deferral = UploadDeferred(None)
        changes = {
            "status": deferral.status,
            "not_before": deferral.until,
            "problem": deferral.problem,
            "worker": None,
            **deferral.columns,
        }
        if not tx.tasks.update_claimed(task, while_active=True, **changes) or problem is None:
            logger.info("upload.stopped")
            return
        goes_on = deferral.status is Status.PENDING
        tx.activity.add([task.id], "waiting" if goes_on else deferral.status.value, problem)
        if problem.code in uploads.IN_DOUBT:
            tx.jobs.remove(task.id, StepKind.CONFIRM)
            tx.jobs.add(task, [(StepKind.CONFIRM, 0)], status=StepStatus.WATCHING)
        level, event = ("WARNING", "upload.setback") if goes_on else ("ERROR", "upload.failed")
        logger.log(level, event, code=problem.code, values=problem.values, status=deferral.status.value)
        failure = events.Failure(code=problem.code, details=problem, retry_possible=goes_on)
        self._tell(events.TaskFailed, error=failure, retry_attempt=task.attempts + 1)

    def _tell(self, *kinds: type[events.TaskEvent], **values: Any) -> None:
        for kind in kinds:
            self._context.bus.publish(kind(**self._who, **values), "worker")
