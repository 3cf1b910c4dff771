from __future__ import annotations

from datetime import datetime, timedelta

from clipferry.bus.envelope import Message
from clipferry.bus.events import SystemStatus
from clipferry.bus.responses import Result
from clipferry.features.accounts.commands import CheckUp, EndWelcome, RefreshChannels
from clipferry.features.services import Services
from clipferry.lazy import built_once, lazy_imports

with lazy_imports():
    from clipferry.features.accounts.channel_facts import ChannelFacts
    from clipferry.features.accounts.checkup import Checkup
    from clipferry.features.accounts.data_folder_check import damaged_files
    from clipferry.features.accounts.model import Check, Finding

UPKEEP_EVERY = timedelta(hours=1)
_WELCOMED_KEY = "welcomed"


class AccountsService:
    def __init__(self, services: Services) -> None:
        context, router = services.context, services.router
        self._services = services
        self._context = context
        self._is_practice = services.home.practice
        self._is_working = False
        self._upkeep_at: datetime | None = None
        router.on_own_thread(CheckUp, self._check_up)
        router.on_own_thread(RefreshChannels, lambda _: self._facts.keep_fresh())
        router.in_transaction(EndWelcome, lambda tx, _: tx.state.put(_WELCOMED_KEY, True))
        context.bus.subscribe("state.*", self._hear)

    @built_once
    def _facts(self) -> ChannelFacts:
        context = self._context
        return ChannelFacts(context.database, context.logins, context.addresses, context.clock)

    def is_first_run(self) -> bool:
        with self._context.database.read() as tx:
            return not (self._is_practice or tx.accounts.ids() or tx.state.get(_WELCOMED_KEY))

    def keep_fresh(self) -> None:
        """Starts the upkeep of YouTube's data if it is due, in the one process that works the queue."""
        now = self._context.clock()
        if self._is_working and (not self._upkeep_at or abs(now - self._upkeep_at) >= UPKEEP_EVERY):
            self._upkeep_at = now
            if self._facts.needs_upkeep():
                self._context.bus.request(RefreshChannels(), "accounts")

    def _hear(self, message: Message) -> None:
        if isinstance(message.payload, SystemStatus):
            self._is_working = message.payload.role == "working"
        self.keep_fresh()

    def _check_up(self, _: CheckUp) -> Result:
        context = self._context
        findings = [Finding(check=Check.DATA_FOLDER, problem=each) for each in damaged_files(self._services)]
        findings += Checkup(context.database, context.logins, self._facts, context.clock).run()
        # A damaged client file or key is met again by the look at the sign-ins.
        told = [finding.problem for finding in findings if finding.check is Check.DATA_FOLDER]
        findings = [each for each in findings if each.check is Check.DATA_FOLDER or each.problem not in told]
        return {"findings": [finding.model_dump(mode="json") for finding in findings]}
