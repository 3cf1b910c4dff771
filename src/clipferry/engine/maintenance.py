"""Housekeeping, off the orchestrator's thread since a drive may be slow to answer."""

import threading
from contextlib import suppress
from datetime import datetime, timedelta

from loguru import logger

from clipferry.domain.problems import data
from clipferry.engine.context import Context
from clipferry.store.failures import StorageFailure

_PERIODIC_WAIT_SECONDS = 1
_BACKUP_EVERY = timedelta(days=1)
_BACKUP_RETRY = timedelta(hours=1)
_KEEP_RECORDS = timedelta(days=30)


class Maintenance:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._backup_due: datetime | None = None
        self._periodic: threading.Thread | None = None

    def do(self) -> None:
        self._context.coordinator.notice_returned_files()
        self._back_up_daily()
        self._start_periodic_tasks()

    def _start_periodic_tasks(self) -> None:
        """Waits a moment for them. A slow one goes on alone, and holds nothing up."""
        if self._periodic is None or not self._periodic.is_alive():
            self._periodic = threading.Thread(target=self._run_periodic_tasks, name="periodic", daemon=True)
            self._periodic.start()
            self._periodic.join(_PERIODIC_WAIT_SECONDS)

    def _run_periodic_tasks(self) -> None:
        for task in self._context.periodic_tasks:
            try:
                task()
            except Exception:
                logger.exception("round.crashed")

    def _back_up_daily(self) -> None:
        database, now = self._context.database, self._context.clock()
        if self._backup_due is None or self._backup_due > now + _BACKUP_EVERY:
            made = [backup.made_at for backup in database.backups.all()] if database.backups else []
            self._backup_due = next((at + _BACKUP_EVERY for at in made if at <= now), now)
        if now < self._backup_due:
            return
        with database.read() as tx:
            if not tx.tasks.last_serial():
                return
        self._backup_due = now + _BACKUP_RETRY
        with database.write() as tx:
            tx.messages.prune(now - _KEEP_RECORDS)
            if self._context.coordinator.may_prune(tx):
                tx.activity.prune(now - _KEEP_RECORDS)
                tx.accounts.forget_playlists(fetched_before=now - _BACKUP_EVERY)
        if not database.backups:
            self._backup_due = now + _BACKUP_EVERY
            return
        try:
            database.backups.make("daily")
        except StorageFailure as failure:
            if failure.problem.code == data.DATA_DAMAGED.code:
                raise
            # There may be room for the queue's small writes, though none for a whole copy.
            with database.write() as tx:
                tx.state.add_notice(data.BACKUP_FAILED(**failure.problem.values))
        else:
            self._backup_due = now + _BACKUP_EVERY
            with suppress(OSError):
                database.backups.prune(self._context.settings().backup.keep)
