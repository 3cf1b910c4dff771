"""One try at one upload. Whatever it is about to do, it writes down first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NoReturn

from clipferry.domain.problems import ProblemKind, clock, has_error, plans, requeue, uploads
from clipferry.domain.queue import gate
from clipferry.domain.queue.quota import Bucket
from clipferry.domain.queue.tasks import Status
from clipferry.domain.queue.upload_match import Certainty, UploadMatch
from clipferry.engine import channel_search, clock_guard
from clipferry.engine.bandwidth import block_size
from clipferry.engine.clip_file import ClipFile
from clipferry.engine.content_check import ContentCheck
from clipferry.engine.context import Context
from clipferry.engine.coordinator import SavedSession
from clipferry.engine.deferral import UploadDeferred
from clipferry.engine.missed_times import next_slot
from clipferry.engine.platform import Interrupted, PlatformError, Remedy, Transport, UploadSession
from clipferry.engine.progress import Progress
from clipferry.store.repositories.superseded import as_sent, is_superseded
from clipferry.store.repositories.tasks import NO_SESSION, Task
from clipferry.store.transaction import Transaction

_LOOKS_WHILE_PROCESSING = 4
_BASES_BETWEEN_LOOKS = 8


@dataclass
class _Body:
    size: int
    blocks: Callable[[], Iterator[memoryview]]

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[memoryview]:
        return self.blocks()


class Upload:
    def __init__(self, context: Context, task: Task, transport: Transport) -> None:
        self.task = task
        self.progress = Progress(context, task)
        self.is_opening = False
        self.was_found = False
        self._context = context
        self._transport = transport
        self._coordinator = context.coordinator
        self._digest = ""
        self._client = context.platform.channel(task.channel_id, transport, self._spend)

    def run(self) -> str:
        """Returns the video's id, or raises a `UploadDeferred`, a `Refusal` or `Interrupted`."""
        match = channel_search.before_sending(self.task, self._client, self._context)
        if match.certainty is not Certainty.NOTHING:
            self.was_found = True
            return self._adopt(match, uploads.MAYBE_UPLOADED)

        session = None
        may_have_arrived = self.task.final_sent
        try:
            if self.task.session:
                uri, self._digest = self._coordinator.unseal(self.task)
                session = self._client.resume_session(self.task.size, uri)
                if session.video_id:
                    return session.video_id
                if is_superseded(self.task):
                    self._abandon_session()
                self._note(session)
            with (
                ClipFile.open(self.task, self._context.clock) as file,
                ContentCheck(self._context, self.task, file, self._transport.check, self._save) as content,
            ):
                self._check_clock()
                self._start_over_if_stale(content)
                session = session or self._open(content)
                while not session.video_id:
                    may_have_arrived = self.task.final_sent
                    if session.must_ask:
                        session.ask()
                    else:
                        self._send(session, content)
                return session.video_id
        except PlatformError as error:
            if error.remedy is Remedy.RESTART_SESSION and may_have_arrived:
                match = channel_search.after_lost_session(
                    as_sent(self.task), self._client, self._context.database
                )
                was_just_unfinished = session is not None
                if match.certainty is not Certainty.NOTHING or not was_just_unfinished:
                    return self._adopt(match, uploads.MAYBE_ARRIVED)
            if (
                error.remedy in (Remedy.RESTART_SESSION, Remedy.FIX_CLIP, Remedy.PARK_CHANNEL)
                and self.task.session
            ):
                self._save(**NO_SESSION)
            raise

    def _abandon_session(self) -> NoReturn:
        """Drops an unfinished session at the second look: at the first, bytes may be on their way."""
        if self.task.problem and self.task.problem.code == requeue.SETTLING_EARLIER_TRY.code:
            self._save(**NO_SESSION)
            raise UploadDeferred(None)
        wait = timedelta(seconds=self._context.settings().retry.base_seconds * _BASES_BETWEEN_LOOKS)
        until = self._context.clock() + wait
        raise UploadDeferred(requeue.SETTLING_EARLIER_TRY(until_at=until), until=until)

    def _open(self, content: ContentCheck) -> UploadSession:
        self._digest = self._coordinator.file_digest(content.verify_ahead)
        context, task = self._context, self.task
        with context.database.read() as tx:
            now_gate = tx.own_gate(context.settings())
        if now_gate.needs_recheck(task.channel_id) and now_gate.quota.units_left:
            # If the cause is still there, this finds it out for a unit rather than an upload.
            self._client.my_channel()
        session = self._client.new_session(task.size)
        self.is_opening = True
        opened_at = session.open(task.metadata)
        self.is_opening = False
        context.throttle.opened(task.channel_id)

        with context.database.write() as tx:
            self._write(
                tx,
                session=self._coordinator.seal(tx, task, SavedSession(session.uri, self._digest)),
                session_opened_at=opened_at or tx.now.replace(microsecond=0),
                sessions_opened=task.sessions_opened + 1,
                problem=None,
            )
            if task.extras.superseded:
                self._write(tx, extras=task.extras.model_copy(update={"superseded": None}))
            tx.activity.add([task.id], "session_opened")
            tx.holds.clear_expired((gate.NETWORK, *gate.recheck_scopes(task.channel_id)))
            self._coordinator.after_opening(tx)
        return session

    def _spend(self, bucket: Bucket, cost: int) -> None:
        with self._context.database.write() as tx:
            if bucket is Bucket.UPLOADS and cost > 0:
                self._coordinator.before_opening(tx, self.task)
            tx.ledger.spend(bucket, cost)

    def _send(self, session: UploadSession, content: ContentCheck) -> None:
        start, file = session.offset, content.file
        content.start_at(start)
        is_chunked = self._context.settings().upload.chunked
        end = min(file.size, start + self._context.platform.chunk_bytes) if is_chunked else file.size
        session.send(_Body(end - start, lambda: self._blocks(content, start, end)))
        if not session.video_id and not session.must_ask:
            self._note(session)
            if session.offset <= start:
                raise PlatformError(Remedy.RETRY, uploads.NOTHING_KEPT())

    def _blocks(self, content: ContentCheck, offset: int, end: int) -> Iterator[memoryview]:
        while offset < end:
            limit_mbps = self._context.settings().upload.limit_mbps
            size = min(block_size(limit_mbps, self.progress.average_bps), end - offset)
            self._transport.interrupted.wait(self._context.bandwidth.book(size, limit_mbps))
            self._transport.check()
            block = content.read(offset, size)
            offset += size
            if offset == content.file.size:
                self._before_last_block(content)
            yield block
            self.progress.advance(offset, size)

    def _before_last_block(self, content: ContentCheck) -> None:
        # After a jump of the clock, the next try learns the time anew.
        is_time_unknown = self.task.metadata.publish_at and not self._context.server_clock.is_known
        if is_time_unknown or self._has_missed_its_time() or self._must_pause():
            raise UploadDeferred(None)
        self._save(while_active=True, final_sent=True, **content.verify_sent())
        self._transport.check()

    def _note(self, session: UploadSession) -> None:
        """The server's offset is the truth, and when it has grown the count of failures starts again."""
        context, task = self._context, self.task
        with context.database.write() as tx:
            self._write(
                tx,
                session=self._coordinator.seal(tx, task, SavedSession(session.uri, self._digest)),
                bytes_sent=session.offset,
                bytes_confirmed=max(session.offset, task.bytes_confirmed),
                attempts=0 if session.offset > task.bytes_confirmed else task.attempts,
                problem=None,
            )
            tx.holds.clear_expired((gate.NETWORK, gate.PROJECT, gate.channel_scope(task.channel_id)))
        if session.retry_after:
            wait = timedelta(seconds=min(session.retry_after, 3600))
            raise UploadDeferred(uploads.RATE_LIMITED(status=308), until=context.clock() + wait)

    def _start_over_if_stale(self, content: ContentCheck) -> None:
        """A session is only ever fed the file, and only ever finished with the time, that it began with."""
        had_session = self.task.session is not None
        if content.file.mtime_ns != self.task.mtime_ns:
            # Before the time is stored, since an approval that has no hash goes by it.
            if self.task.content_hash:
                content.verify_ahead()
            digest = self._coordinator.file_digest(content.verify_ahead)
            if not digest or digest != self._digest:
                self._save(mtime_ns=content.file.mtime_ns, **NO_SESSION)
        if self._has_missed_its_time():
            self._save(**NO_SESSION)
            self._move_to_next_slot()
        if had_session and self.task.session is None:
            # Back in line, since a new session needs quota and a pacing slot.
            raise UploadDeferred(None)

    def _check_clock(self) -> None:
        if self.task.metadata.visibility in clock_guard.BECOMES_PUBLIC:
            self._client.server_time()
        if self._must_pause():
            raise UploadDeferred(clock.CLOCK_PAUSED(), status=Status.PAUSED)

    def _must_pause(self) -> bool:
        return clock_guard.must_pause(self._context.database, self._context.server_clock, self.task)

    def _has_missed_its_time(self) -> bool:
        publish_at = self.task.metadata.publish_at
        return publish_at is not None and publish_at <= self._context.server_clock.now()

    def _move_to_next_slot(self) -> None:
        task, rule = self.task, self.task.recipe.rule
        now = self._context.server_clock.now()
        missed = task.metadata.publish_at or now
        if rule:
            with self._context.database.write() as tx:
                slot = next_slot(tx, task, rule, now)
                moved, problems = task.recipe.write(
                    task.metadata.model_copy(update={"publish_at": slot}), now
                )
                if not has_error(problems):
                    self._write(tx, metadata=moved)
                    tx.activity.add([task.id], "edited", plans.TIME_MOVED(missed_at=missed, publish_at=slot))
                    return
        raise UploadDeferred(plans.TIME_PASSED(publish_at=missed), status=Status.NEEDS_REVIEW)

    def _adopt(self, match: UploadMatch, doubt: ProblemKind) -> str:
        task = self.task
        if match.certainty is Certainty.SURE and match.video_id:
            return match.video_id
        was_looking = task.problem is not None and task.problem.code == uploads.CONFIRMING.code
        looks = int(task.problem.values["looks"]) if task.problem and was_looking else 0
        if match.certainty is Certainty.PROCESSING and looks < _LOOKS_WHILE_PROCESSING:
            wait = timedelta(seconds=self._context.settings().retry.base_seconds * 2**looks)
            raise UploadDeferred(uploads.CONFIRMING(looks=looks + 1), until=self._context.clock() + wait)
        problem = doubt(
            file=task.path.name, title=as_sent(task).metadata.title, video_id=match.video_id or ""
        )
        raise UploadDeferred(problem, status=Status.NEEDS_REVIEW)

    def _save(self, **values: Any) -> None:
        with self._context.database.write() as tx:
            self._write(tx, **values)

    def _write(self, tx: Transaction, *, while_active: bool = False, **values: Any) -> None:
        if "bytes_sent" in values:
            self._context.progress.pop(self.task.id, None)
        if not tx.tasks.update_claimed(self.task, while_active=while_active, **values):
            raise Interrupted
        self.task = self.task._replace(**values)
