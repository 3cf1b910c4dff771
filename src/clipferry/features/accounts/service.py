"""Connects channels, checks them, and keeps what is stored about them fresh."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from loguru import logger

from clipferry.bus.envelope import Message
from clipferry.bus.events import SystemStatus
from clipferry.domain.channel import SignInEnd
from clipferry.domain.problems import Problem, Refusal, plans
from clipferry.features.accounts.app_site import write_app_site
from clipferry.features.accounts.channel_facts import ChannelFacts
from clipferry.features.accounts.checkup import Checkup
from clipferry.features.accounts.commands import (
    AbandonSignIn,
    AppSiteWritten,
    CheckUp,
    CheckupResult,
    ConfirmAdvancedFeatures,
    EndWelcome,
    MarkAppPublished,
    RefreshChannels,
    SetUpClient,
    SignIn,
    SignOut,
    WriteAppSite,
)
from clipferry.features.accounts.connections import Connections
from clipferry.features.accounts.data_folder_check import damaged_files
from clipferry.features.accounts.model import Check, Finding
from clipferry.features.accounts.problems import ADVANCED_FEATURES_UNCONFIRMED
from clipferry.features.services import Service, Services
from clipferry.store.failures import StorageFailure
from clipferry.store.files.branding import branding_for
from clipferry.store.repositories import sign_in_ends
from clipferry.store.repositories.state import ADVANCED_FEATURES_KEY, RECONCILE_KEY, WELCOMED_KEY
from clipferry.store.transaction import Transaction

_UPKEEP_EVERY = timedelta(hours=1)


class AccountsService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        context, router = services.context, services.router
        self._connections = Connections(
            context.database,
            context.logins,
            services.settings,
            services.addresses,
            context.bus,
            is_practice=services.home.practice,
        )
        self._facts = ChannelFacts(context.database, context.logins, services.addresses, context.clock)
        self._is_working = False
        self._upkeep_at: datetime | None = None
        router.on_own_thread(CheckUp, self._check_up)
        router.on_own_thread(RefreshChannels, lambda _: self._facts.keep_fresh())
        router.in_transaction(EndWelcome, lambda tx, _: tx.state.put(WELCOMED_KEY, True))
        router.on_own_thread(SetUpClient, self._connections.set_up_client)
        router.on_own_thread(SignIn, self._connections.sign_in)
        router.outside_transaction(AbandonSignIn, self._connections.abandon)
        router.on_own_thread(SignOut, self._connections.sign_out)
        router.in_transaction(ConfirmAdvancedFeatures, _confirm_advanced_features)
        router.on_own_thread(WriteAppSite, self._write_app_site)
        router.on_own_thread(MarkAppPublished, self._mark_published)
        context.periodic_tasks.append(self.keep_fresh)
        context.bus.subscribe("state.*", self._hear)
        if services.home.is_in_team:
            context.before_work = self._share_sign_ins

    def connect(self, open_consent_page: Callable[[str], None]) -> None:
        """Signs in to a channel, and blocks until the consent page has been answered."""
        self._connections.connect(open_consent_page)

    def sign_in_ends(self) -> dict[str, SignInEnd]:
        """By channel id, for the sign-ins of this computer that have an end."""
        with self._database.read() as tx:
            return {channel.id: end for channel, end in sign_in_ends.by_channel(tx)}

    def sign_in_warnings(self) -> list[Problem]:
        """For each sign-in that ends within a day, or has ended. The soonest first."""
        with self._database.read() as tx:
            warnings = (end.warning(channel, tx.now) for channel, end in sign_in_ends.by_channel(tx))
            return list(filter(None, warnings))

    def reconcile_after_restore(self) -> None:
        """Brings a restored database's channels in line with the sign-ins in the vault."""
        # A locked vault is reported when a token is needed, and this is tried again at the next start.
        with suppress(Refusal):
            self._connections.reconcile()
            with self._database.write() as tx:
                tx.state.remove_all(RECONCILE_KEY)

    def close(self) -> None:
        self._connections.abandon()

    def _share_sign_ins(self) -> None:
        """Tells the team of sign-ins made before this computer joined, or before its member could publish."""
        try:
            self._connections.reconcile()
        except StorageFailure:
            raise
        except Refusal as refusal:
            logger.warning("sign_ins.unread", code=refusal.problem.code)

    def keep_fresh(self) -> None:
        """Starts the upkeep of YouTube's data if it is due, in the one process that works the queue."""
        now = self._context.clock()
        if self._is_working and (not self._upkeep_at or abs(now - self._upkeep_at) >= _UPKEEP_EVERY):
            self._upkeep_at = now
            if self._facts.due():
                self._context.bus.request(RefreshChannels(), "accounts")

    def _hear(self, message: Message) -> None:
        if isinstance(message.payload, SystemStatus):
            self._is_working = message.payload.role == "working"
        self.keep_fresh()

    def _check_up(self, _: CheckUp) -> CheckupResult:
        context = self._context
        findings = [Finding(check=Check.DATA_FOLDER, problem=each) for each in damaged_files(self._services)]
        findings += Checkup(context.database, context.logins, self._facts, context.clock).run()
        # A damaged client file or key is met again by the look at the sign-ins.
        told = [finding.problem for finding in findings if finding.check is Check.DATA_FOLDER]
        findings = [each for each in findings if each.check is Check.DATA_FOLDER or each.problem not in told]
        return CheckupResult(findings=findings, to_confirm=self._to_confirm(findings))

    def _to_confirm(self, findings: list[Finding]) -> list[Finding]:
        if self._services.home.practice:
            return []
        asked = {"check": Check.ADVANCED_FEATURES, "problem": ADVANCED_FEATURES_UNCONFIRMED()}
        with self._database.read() as tx:
            return [
                found.model_copy(update=asked)
                for found in findings
                if found.check is Check.VERIFIED
                and not tx.state.get(f"{ADVANCED_FEATURES_KEY}{found.channel_id}")
            ]

    def _write_app_site(self, command: WriteAppSite) -> AppSiteWritten:
        program = branding_for(self._services.home)[0].name
        return AppSiteWritten(folder=write_app_site(command.folder, command.app_name, command.email, program))

    def _mark_published(self, _: MarkAppPublished) -> None:
        client_id = self._context.logins.client().client_id
        with self._database.write() as tx:
            sign_in_ends.note_published(tx, client_id)


def _confirm_advanced_features(tx: Transaction, command: ConfirmAdvancedFeatures) -> None:
    if command.channel_id not in tx.accounts.ids():
        raise Refusal(plans.UNKNOWN_CHANNEL(channel=command.channel_id))
    tx.state.put(ADVANCED_FEATURES_KEY + command.channel_id, True)
