"""Timed jobs. Each is a row, which is deleted when its work is done."""

import logging
import secrets
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from clipduel.rules.refusals import Refusal
from clipduel.services.site import Site
from clipduel.store.tables import jobs

TransactionalJob = Callable[[Site, Connection, int], float | None]
LeasedJob = Callable[[Site, int], float | None]
_log = logging.getLogger(__name__)


def schedule(link: Connection, kind: str, subject: int, due_at: float) -> None:
    """Moves the job, if there is one of this kind for this subject."""
    unschedule(link, subject, kind)
    link.execute(insert(jobs).values(kind=kind, subject=subject, due_at=due_at))


def unschedule(link: Connection, subject: int, *kinds: str) -> None:
    link.execute(delete(jobs).where(jobs.c.kind.in_(kinds), jobs.c.subject == subject))


class JobRunner:
    """Runs due jobs, in any number of processes. A job returns None when done, or the time to run again."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._transactional: dict[str, TransactionalJob] = {}
        self._leased: dict[str, LeasedJob] = {}
        self._stopping = threading.Event()

    def register(self, kind: str, work: TransactionalJob) -> None:
        """The work shares a transaction with the job's deletion, so it happens exactly once."""
        self._transactional[kind] = work

    def register_leased(self, kind: str, work: LeasedJob) -> None:
        """One runner at a time holds the job. If it dies another starts over, so the work must bear that."""
        self._leased[kind] = work

    def run_due(self) -> None:
        self._drain(self._transactional, self._run_transactional)
        self._drain(self._leased, self._run_leased)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Each kind of leased job has a thread, so a long merge delays no duel's end and no take-down."""
        self._stopping.clear()
        lanes = [
            (list(self._transactional), self._run_transactional),
            *(([kind], self._run_leased) for kind in self._leased),
        ]
        threads = [threading.Thread(target=self._poll, args=lane, daemon=True) for lane in lanes]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            for thread in threads:
                thread.join(5)

    def _poll(self, kinds: Collection[str], run: Callable[[Any], None]) -> None:
        while not self._stopping.wait(self._site.settings.job_poll_seconds):
            try:
                self._drain(kinds, run)
            except Exception:
                _log.exception("Timed jobs could not be read")

    def _drain(self, kinds: Collection[str], run: Callable[[Any], None]) -> None:
        while not self._stopping.is_set():
            due = select(jobs).where(jobs.c.kind.in_(list(kinds)), jobs.c.due_at <= self._site.clock.now())
            with self._site.database.read() as link:
                job = link.execute(due.order_by(jobs.c.due_at, jobs.c.id).limit(1)).first()
            if job is None:
                return
            try:
                run(job)
            except Exception as error:
                _log.exception("The job %s of %s failed, and will be tried again", job.kind, job.subject)
                wait = self._site.settings.job_retry_seconds * 2 ** min(job.attempts, 7)
                self._change(
                    job, due_at=self._site.clock.now() + wait, attempts=job.attempts + 1, problem=str(error)
                )

    def _run_transactional(self, job: Any) -> None:
        with self._site.database.write() as link:
            if link.execute(delete(jobs).where(jobs.c.id == job.id, jobs.c.due_at == job.due_at)).rowcount:
                again_at = self._transactional[job.kind](self._site, link, job.subject)
                if again_at is not None:
                    schedule(link, job.kind, job.subject, again_at)

    def _run_leased(self, job: Any) -> None:
        owner = secrets.token_hex(8)
        if not self._change(job, jobs.c.due_at == job.due_at, owner=owner, due_at=self._lease()):
            return
        is_ours = jobs.c.owner == owner
        with self._renewing(job, is_ours):
            again_at = self._leased[job.kind](self._site, job.subject)
        if again_at is not None:
            self._change(job, is_ours, due_at=again_at, owner=None)
            return
        with self._site.database.write() as link:
            link.execute(delete(jobs).where(jobs.c.id == job.id, is_ours))

    @contextmanager
    def _renewing(self, job: Any, is_ours: Any) -> Iterator[None]:
        is_over = threading.Event()

        def renew() -> None:
            while not is_over.wait(self._site.settings.job_lease_seconds / 3):
                with suppress(Refusal):
                    self._change(job, is_ours, due_at=self._lease())

        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()

    def _lease(self) -> float:
        return self._site.clock.now() + self._site.settings.job_lease_seconds

    def _change(self, job: Any, *conditions: Any, **values: object) -> bool:
        with self._site.database.write() as link:
            return bool(
                link.execute(update(jobs).where(jobs.c.id == job.id, *conditions).values(values)).rowcount
            )
