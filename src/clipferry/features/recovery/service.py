"""Backs the database up and restores it, moves it, dismisses notices, and settles dead letters."""

from typing import TYPE_CHECKING

from clipferry.domain.problems import Refusal, data, server
from clipferry.features.accounts.service import AccountsService
from clipferry.features.recovery.commands import (
    BackUp,
    BackupMade,
    DismissNotice,
    ExportBackup,
    ImportBackup,
    Restore,
    SettleDeadLetter,
)
from clipferry.features.recovery.model import FolderPlan, Manifest
from clipferry.features.services import Service, Services
from clipferry.store.transaction import Transaction

if TYPE_CHECKING:
    from clipferry.features.recovery.transfer import Transfer


class RecoveryService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        router = services.router
        router.on_own_thread(BackUp, self._back_up)
        router.on_own_thread(Restore, self._restore)
        router.on_own_thread(ExportBackup, lambda command: self._transfer().export(command))
        router.on_own_thread(ImportBackup, lambda command: self._transfer().bring_in(command))
        router.in_transaction(DismissNotice, lambda tx, notice: tx.state.dismiss_notice(notice.code))
        router.in_transaction(SettleDeadLetter, self._settle_dead_letter)

    def preview_import(self, command: ImportBackup) -> tuple[Manifest, FolderPlan]:
        return self._transfer().preview(command.file, command.places)

    def _transfer(self) -> "Transfer":
        # It loads every feature's tables, which dismissing a notice must not wait for.
        from clipferry.features.recovery.transfer import Transfer

        return Transfer(self._services)

    def _back_up(self, _: BackUp) -> BackupMade:
        if not self._database.backups:
            raise Refusal(server.BACKUPS_ON_SERVER())
        return BackupMade(file=self._database.backups.make("manual"))

    def _restore(self, command: Restore) -> None:
        if not self._database.backups:
            raise Refusal(server.BACKUPS_ON_SERVER())
        with self._services.orchestrator.standstill():
            self._database.restore(command.file)
            self._services.get(AccountsService).reconcile_after_restore()

    def _settle_dead_letter(self, tx: Transaction, command: SettleDeadLetter) -> None:
        if not (message := tx.messages.take_dead_letter(command.message_id)):
            raise Refusal(data.UNKNOWN_LETTER(id=command.message_id))
        if command.action == "replay":
            self._context.bus.post(message)
