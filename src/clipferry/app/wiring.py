"""Builds the parts for one data folder, and says which handler takes which command."""

from __future__ import annotations

import threading
from contextlib import suppress
from functools import partial

from loguru import logger

from clipferry.bus.bus import Bus
from clipferry.bus.envelope import Message
from clipferry.data_dir import DataDir
from clipferry.domain.clock import Clock
from clipferry.domain.problems import Refusal, data, server
from clipferry.engine.context import Context
from clipferry.engine.copy_check import CopyCheck
from clipferry.engine.orchestrator import Orchestrator
from clipferry.engine.router import Router
from clipferry.engine.threads import Threads
from clipferry.features.earnings.view_expiry import forget_expired_views
from clipferry.features.services import Services
from clipferry.lazy import built_once, lazy_imports
from clipferry.store.failures import StorageFailure
from clipferry.store.files.logins import Logins
from clipferry.store.files.settings_file import SettingsFile
from clipferry.store.files.vault import Vault
from clipferry.store.open_database import open_database
from clipferry.store.repositories.state import RECONCILE_KEY
from clipferry.store.transaction import Transaction
from clipferry.youtube.addresses import Addresses

with lazy_imports():
    from clipferry.app.practice_mode import PracticeMode
    from clipferry.bus.command import Command
    from clipferry.features.accounts.commands import AbandonSignIn, SetUpClient, SignIn, SignOut
    from clipferry.features.accounts.connections import Connections
    from clipferry.features.editing import apply
    from clipferry.features.editing.commands import EditTask
    from clipferry.features.queueing import control, manual_fixes
    from clipferry.features.queueing.commands import (
        ActOnTasks,
        Cancel,
        Pause,
        Relink,
        Resume,
        Retry,
        Review,
        StartUpload,
    )
    from clipferry.features.queueing.enqueue import enqueue
    from clipferry.features.recovery.commands import BackUp, DismissNotice, Restore, SettleDeadLetter
    from clipferry.features.settings.commands import SetSettings, SetWorkers

_CLOSING_SECONDS = 1


class Wiring:
    def __init__(self, home: DataDir, settings: SettingsFile, clock: Clock, threads: Threads) -> None:
        self._settings = settings
        self._threads = threads
        self._practice = PracticeMode(home.practice_channel) if home.practice else None
        self._preparing = threading.Lock()
        self.addresses = self._practice.addresses if self._practice else Addresses.from_environment()
        self.vault = Vault(home.vault, guarded=not home.practice)
        self.database = open_database(home, clock, self.vault)
        self.clock = clock = self.database.now if home.is_in_team else clock
        self.logins = Logins(self.vault, self._practice.client if self._practice else None)
        self.bus = Bus(clock, self._bury)
        self._context = Context(
            self.database, self.vault, self.logins, self.addresses, self.bus, settings.current, clock
        )
        self.orchestrator = Orchestrator(self._context, threads, home.workers_lock)
        self.services = Services(home, self._context, Router(self.bus, self.database, threads), settings)
        # A team is never restored from here, and opens while its server is away.
        if not home.is_in_team:
            self._reconcile_if_restored()
            forget_expired_views(self.database)
            with self.database.read() as tx:
                self._context.copy_check = CopyCheck(tx.tasks.last_serial())
        else:
            self._context.before_work = self._bring_sign_ins
        with suppress(StorageFailure):
            if notice := settings.keep_good_copy():
                with self.database.write() as tx:
                    tx.state.add_notice(notice)

    @built_once
    def _connections(self) -> Connections:
        return Connections(self.database, self.logins, self._settings, self.addresses, self.bus)

    def prepare_practice(self) -> None:
        with self._preparing:
            with self.database.read() as tx:
                is_connected = any(channel.signed_in for channel in tx.accounts.all())
            if self._practice and not is_connected:
                self._connections.connect(self._practice.approve)

    def close(self) -> None:
        if "_connections" in vars(self):
            self._connections.abandon()
        self.orchestrator.stop()
        self._threads.join(_CLOSING_SECONDS)
        if self._practice:
            self._practice.stop()
        self.database.close()

    @built_once
    def router(self) -> Router:
        """With the commands that have no desk."""
        router, settings, connections = self.services.router, self._settings, self._connections
        stored, other, slow = router.in_transaction, router.outside_transaction, router.on_own_thread

        stored(
            StartUpload,
            lambda tx, start: enqueue(tx, start, settings.current(), self._context.random),
        )
        stored(Pause, control.pause)
        stored(Resume, control.resume)
        stored(Cancel, control.cancel)
        stored(Retry, control.retry)
        stored(ActOnTasks, control.act)
        stored(Review, manual_fixes.review)
        stored(EditTask, lambda tx, edit: apply.edit_task(tx, edit, settings.current()))
        slow(Relink, partial(manual_fixes.relink, self.database))

        other(SetWorkers, lambda command: settings.change({"workers": command.worker_count}))
        other(SetSettings, lambda command: settings.change(command.values))

        slow(SetUpClient, connections.set_up_client)
        slow(SignIn, connections.sign_in)
        other(AbandonSignIn, connections.abandon)
        slow(SignOut, connections.sign_out)

        slow(BackUp, self._back_up)
        slow(Restore, self._restore)
        stored(DismissNotice, lambda tx, notice: tx.state.dismiss_notice(notice.code))
        stored(SettleDeadLetter, self._settle_dead_letter)
        return router

    def _back_up(self, _: BackUp) -> dict[str, str]:
        if not self.database.backups:
            raise Refusal(server.BACKUPS_ON_SERVER())
        return {"file": str(self.database.backups.make("manual"))}

    def _restore(self, command: Restore) -> None:
        if not self.database.backups:
            raise Refusal(server.BACKUPS_ON_SERVER())
        with self.orchestrator.standstill():
            self.database.restore(command.file)
            self._reconcile_if_restored()

    def _bring_sign_ins(self) -> None:
        """They may have been made before this computer joined, or before its member could publish."""
        try:
            self._connections.reconcile()
        except StorageFailure:
            raise
        except Refusal as refusal:
            logger.warning("sign_ins.unread", code=refusal.problem.code)

    def _reconcile_if_restored(self) -> None:
        with self.database.read() as tx:
            if not tx.state.get(RECONCILE_KEY):
                return
        # A locked vault is reported when a token is needed, and this is tried again at the next start.
        with suppress(Refusal):
            self._connections.reconcile()
            with self.database.write() as tx:
                tx.state.remove_all(RECONCILE_KEY)

    def _bury(self, message: Message, error: str) -> None:
        # News is stale by the time anyone could replay it. Its crash is in the log.
        if isinstance(message.payload, Command):
            with self.database.write() as tx:
                tx.messages.bury(message, error)

    def _settle_dead_letter(self, tx: Transaction, command: SettleDeadLetter) -> None:
        if not (message := tx.messages.take_dead_letter(command.message_id)):
            raise Refusal(data.UNKNOWN_LETTER(id=command.message_id))
        if command.action == "replay":
            self.bus.post(message)
