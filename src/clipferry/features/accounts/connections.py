"""Signs channels in and out, and keeps the database and the vault in agreement about them."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress

from clipferry.bus.bus import Bus
from clipferry.bus.events import SignInUrl
from clipferry.domain.channel import Channel
from clipferry.domain.problems import Refusal, accounts, automation, plans, uploads
from clipferry.domain.queue import gate
from clipferry.domain.queue.gate import Wait
from clipferry.domain.queue.quota import Bucket
from clipferry.engine.platform import Remedy
from clipferry.features.accounts import commands
from clipferry.features.accounts.commands import SignedIn, SignedOut
from clipferry.store.database import Database
from clipferry.store.files.logins import Logins
from clipferry.store.files.settings_file import SettingsFile
from clipferry.store.repositories import sign_in_ends
from clipferry.store.repositories.playlist_privacy import PlaylistPrivacy
from clipferry.store.repositories.state import NO_THUMBNAILS_KEY, PROJECT_KEY, UNRECORDED_KEY
from clipferry.store.team.access import Access
from clipferry.store.transaction import Transaction
from clipferry.youtube import signin, tokens
from clipferry.youtube.addresses import Addresses
from clipferry.youtube.api import YouTubeApi
from clipferry.youtube.authorized_client import AuthorizedClient
from clipferry.youtube.client_file import read_client
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.transport import HttpTransport

FAILED_SIGN_IN_KEY = "failed_sign_in"
"""Why the last sign-in gave no channel, for the check-up."""
_TIMEOUT_SECONDS = 20


class Connections:
    def __init__(
        self,
        database: Database,
        logins: Logins,
        settings: SettingsFile,
        addresses: Addresses,
        bus: Bus,
        *,
        is_practice: bool,
    ) -> None:
        self._database = database
        self._logins = logins
        self._settings = settings
        self._addresses = addresses
        self._bus = bus
        self._is_practice = is_practice
        self._abandoned = threading.Event()

    def set_up_client(self, command: commands.SetUpClient) -> None:
        self._logins.save_client(read_client(command.client_file))
        with self._database.write() as tx:
            tx.state.remove_all(FAILED_SIGN_IN_KEY)
        self.reconcile()

    def sign_in(self, _: commands.SignIn) -> SignedIn:
        return self.connect(lambda url: self._bus.publish(SignInUrl(url=url), "accounts"))

    def connect(self, show: Callable[[str], None]) -> SignedIn:
        self.abandon()
        abandoned = self._abandoned = threading.Event()
        client = self._logins.client()
        try:
            grant = signin.sign_in(client, show, abandoned)
            with closing(HttpTransport(_TIMEOUT_SECONDS)) as transport:
                channel = _whose(
                    YouTubeApi(AuthorizedClient(transport, self._addresses, grant, self._database.spend))
                )
        except Refusal as refusal:
            if refusal.problem.code != accounts.SIGN_IN_ABANDONED.code:
                with self._database.write() as tx:
                    tx.state.put(FAILED_SIGN_IN_KEY, refusal.problem.model_dump(mode="json"))
            raise
        self._keep_default_channel(channel)
        # Logins change inside a transaction, so that a refresh of the facts cannot write an old one back.
        with self._database.write() as tx:
            tx.accounts.connect(channel)
            # An older token is replaced and never revoked, since that would end the new one too.
            self._logins.save(channel, grant.refresh_token, tx.now)
            if grant.life:
                sign_in_ends.note_stated(tx, channel.id, grant.life)
            elif not self._is_practice:
                sign_in_ends.note_unstated(tx, channel.id, client.client_id)
            tx.state.remove_all(FAILED_SIGN_IN_KEY)
            tx.holds.lift(gate.channel_scope(channel.id), gate.PROJECT, gate.NETWORK)
            tx.state.remove_all(NO_THUMBNAILS_KEY + channel.id)
        return SignedIn(channel_id=channel.id, title=channel.title)

    def abandon(self, _: commands.AbandonSignIn | None = None) -> None:
        self._abandoned.set()

    def sign_out(self, command: commands.SignOut) -> SignedOut:
        """The channel's clips stay in the queue, and its history stays, for when it is connected again."""
        channel_id = command.channel_id
        with self._database.read() as tx:
            if channel_id not in tx.accounts.ids():
                raise Refusal(plans.UNKNOWN_CHANNEL(channel=channel_id))
            # Revoking would end the other computers' sign-ins too.
            must_stay = tx.accounts.is_connected_elsewhere(channel_id)
        was_revoked = must_stay or self._revoke(channel_id)
        with self._database.write() as tx:
            self._logins.remove(channel_id)
            _forget(tx, channel_id)
        if self._settings.current().defaults.channel == channel_id and not self._database.machine:
            self._settings.change({"defaults.channel": None})
        return SignedOut(problem=None if was_revoked else accounts.NOT_REVOKED())

    def reconcile(self) -> None:
        """Makes the database agree with the vault, after a restore, a new client or joining a team."""
        if not self._logins.has_client():
            return
        project = self._logins.client().project
        channels = {channel.id: channel for channel in self._logins.channels()}
        signed_out = {channel_id for channel_id in channels if not self._logins.refresh_token(channel_id)}
        with self._database.write() as tx:
            may_publish = tx.using(Access).rights().may_publish
            channels = {
                channel_id: channel for channel_id, channel in channels.items() if may_publish(channel_id)
            }
            if tx.state.get(PROJECT_KEY) not in (None, project):
                tx.holds.lift(gate.PROJECT, *Bucket)
            tx.state.put(PROJECT_KEY, project)
            for channel_id in tx.accounts.connected() - channels.keys():
                _forget(tx, channel_id)
            for channel in channels.values():
                tx.accounts.connect(channel, self._logins.times(channel.id).fetched_at)
            tx.holds.mark_for_recheck(map(gate.channel_scope, channels))
            for channel_id in signed_out & channels.keys():
                sign_in_ends.forget(tx, channel_id)
                tx.holds.put(gate.channel_scope(channel_id), Wait(accounts.SIGNED_OUT(), None))

    def _keep_default_channel(self, new: Channel) -> None:
        """An only channel is the default without a setting, so it needs one before a second joins it."""
        with self._database.read() as tx:
            connected = tx.accounts.ids()
        # Settings that cannot be saved must not cost the sign-in: the preview then asks for a channel.
        with suppress(Refusal):
            if (
                len(connected) == 1
                and new.id not in connected
                and not self._settings.current().defaults.channel
            ):
                self._settings.change({"defaults.channel": connected.pop()})

    def _revoke(self, channel_id: str) -> bool:
        try:
            if refresh_token := self._logins.refresh_token(channel_id):
                with closing(HttpTransport(_TIMEOUT_SECONDS)) as transport:
                    tokens.revoke(self._logins.client(), refresh_token, transport)
        except Refusal:
            return False
        return refresh_token is not None


def _whose(api: YouTubeApi) -> Channel:
    try:
        return api.my_channel()
    except YouTubeError as error:
        if error.problem.code in (automation.PROXY_FAILED.code, uploads.UNTRUSTED_NETWORK.code):
            raise
        if error.remedy in (Remedy.RETRY, Remedy.WAIT_FOR_NETWORK):
            raise Refusal(accounts.SIGN_IN_OFFLINE()) from None
        if error.remedy is Remedy.GIVE_UP:
            raise Refusal(accounts.SIGN_IN_FAILED(reason=error.reason)) from None
        raise


def _forget(tx: Transaction, channel_id: str) -> None:
    tx.accounts.disconnect(channel_id)
    sign_in_ends.forget(tx, channel_id)
    tx.holds.lift(gate.channel_scope(channel_id))
    if not tx.team:
        tx.state.remove_all(UNRECORDED_KEY + channel_id)
        tx.using(PlaylistPrivacy).forget(channel_id)
