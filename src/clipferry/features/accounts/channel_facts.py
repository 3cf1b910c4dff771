"""What is stored about a channel is fetched again in time, or else deleted."""

from contextlib import closing, suppress
from datetime import timedelta

from clipferry.domain.channel import Channel
from clipferry.domain.clock import Clock
from clipferry.domain.problems import Refusal
from clipferry.domain.queue import gate
from clipferry.domain.queue.gate import Wait
from clipferry.domain.server_clock import ServerClock
from clipferry.engine.platform import Remedy
from clipferry.features.accounts.model import KEEP_FACTS, REFRESH_AFTER
from clipferry.store.database import Database
from clipferry.store.files.logins import Logins
from clipferry.store.repositories import sign_in_ends
from clipferry.store.repositories.playlist_privacy import PlaylistPrivacy
from clipferry.store.repositories.state import NO_THUMBNAILS_KEY
from clipferry.store.team.access import Access
from clipferry.youtube.addresses import Addresses
from clipferry.youtube.api import YouTubeApi
from clipferry.youtube.authorized_client import AuthorizedClient
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.token_life import life_left
from clipferry.youtube.tokens import AccessToken
from clipferry.youtube.transport import HttpTransport

_TIMEOUT_SECONDS = 15


class ChannelFacts:
    def __init__(self, database: Database, logins: Logins, addresses: Addresses, clock: Clock) -> None:
        self._database = database
        self._logins = logins
        self._addresses = addresses
        self.server_clock = ServerClock(clock)

    def refresh(self, channel_id: str) -> Channel:
        """Asks YouTube, with a new access token. The channel's hold follows the answer."""
        login = self._logins.client(), self._logins.refresh_token(channel_id)
        token = AccessToken(lambda: login, self.server_clock)
        try:
            with closing(HttpTransport(_TIMEOUT_SECONDS)) as transport:
                channel = YouTubeApi(
                    AuthorizedClient(transport, self._addresses, token, self._database.spend)
                ).my_channel()
        except YouTubeError as error:
            if error.remedy is Remedy.SIGN_IN:
                with self._database.write() as tx:
                    if self._still_has(channel_id, login[1]):
                        tx.holds.put(gate.channel_scope(channel_id), Wait(error.problem, None))
            raise
        with self._database.write() as tx:
            if self._still_has(channel_id, login[1]):
                self._logins.save_facts(channel, tx.now)
                tx.accounts.save(channel)
                sign_in_ends.note_working(tx, channel_id, login[0].client_id)
                tx.using(PlaylistPrivacy).forget(channel_id)
                tx.holds.lift(gate.channel_scope(channel_id), gate.PROJECT, gate.NETWORK)
                if channel.allows_long_videos:
                    tx.state.remove_all(NO_THUMBNAILS_KEY + channel_id)
        return channel

    def sign_in_life(self, channel_id: str) -> timedelta | None:
        """Asks Google, and stores the end if it states one."""
        refresh_token = self._logins.refresh_token(channel_id)
        with closing(HttpTransport(_TIMEOUT_SECONDS)) as transport:
            life = life_left(self._logins.client(), refresh_token, transport) if refresh_token else None
        if life:
            with self._database.write() as tx:
                if self._still_has(channel_id, refresh_token):
                    sign_in_ends.note_stated(tx, channel_id, life)
        return life

    def due(self) -> list[str]:
        with self._database.read() as tx:
            old = tx.accounts.fetched_before(tx.now - REFRESH_AFTER)
            return list(filter(tx.using(Access).rights().may_publish, old))

    def keep_fresh(self) -> None:
        for channel_id in self.due():
            with suppress(Refusal):
                self.refresh(channel_id)
        self.delete_expired()

    def delete_expired(self) -> None:
        """The ids stay: the queue needs them to send each clip once."""
        with self._database.write() as tx:
            rights = tx.using(Access).rights()
            for channel_id in filter(rights.may_publish, tx.accounts.fetched_before(tx.now - KEEP_FACTS)):
                nameless = tx.accounts.forget_facts(channel_id)
                tx.using(PlaylistPrivacy).forget(channel_id)
                # The copy in a locked vault goes at a later try.
                with suppress(Refusal):
                    self._logins.save_facts(nameless)

    def _still_has(self, channel_id: str, refresh_token: str | None) -> bool:
        """The user may have signed in again, or disconnected, while YouTube was asked."""
        return self._logins.refresh_token(channel_id) == refresh_token
