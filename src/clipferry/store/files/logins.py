"""The OAuth client and each channel's refresh token, in the vault."""

from collections.abc import Callable
from datetime import datetime

from clipferry.domain.channel import Channel, LoginTimes, OAuthClient
from clipferry.domain.problems import Refusal, accounts
from clipferry.store.files.vault import Vault

_CLIENT = "client"
_LOGIN = "login"


class Logins:
    def __init__(self, vault: Vault, built_in_client: Callable[[], OAuthClient] | None = None) -> None:
        self._vault = vault
        self._built_in_client = built_in_client

    def has_client(self) -> bool:
        return self._built_in_client is not None or self._vault.has(_CLIENT)

    def client(self) -> OAuthClient:
        if self._built_in_client:
            return self._built_in_client()
        if stored := self._vault.get(_CLIENT):
            return OAuthClient.model_validate(stored)
        self._vault.require_intact(_CLIENT)
        raise Refusal(accounts.NO_CLIENT())

    def save_client(self, client: OAuthClient) -> None:
        if self._built_in_client:
            raise Refusal(accounts.PRACTICE_NEEDS_NO_CLIENT())
        self._vault.put(_CLIENT, client.model_dump())

    def refresh_token(self, channel_id: str) -> str | None:
        """None also for a token that another client was given, since it would not work."""
        login = self._vault.get(f"{_LOGIN}:{channel_id}")
        return login["refresh_token"] if login and login["client_id"] == self.client().client_id else None

    def require_intact(self, channel_id: str) -> None:
        self._vault.require_intact(f"{_LOGIN}:{channel_id}")

    def save(self, channel: Channel, refresh_token: str, now: datetime) -> None:
        login = {
            "channel": channel.model_dump(),
            "client_id": self.client().client_id,
            "refresh_token": refresh_token,
            **LoginTimes(signed_in_at=now, fetched_at=now).model_dump(mode="json"),
        }
        self._vault.put(f"{_LOGIN}:{channel.id}", login)

    def save_facts(self, channel: Channel, fetched_at: datetime | None = None) -> None:
        if login := self._vault.get(f"{_LOGIN}:{channel.id}"):
            stamp = {"fetched_at": fetched_at.isoformat()} if fetched_at else {}
            self._vault.put(f"{_LOGIN}:{channel.id}", login | {"channel": channel.model_dump()} | stamp)

    def times(self, channel_id: str) -> LoginTimes:
        return LoginTimes.model_validate(self._vault.get(f"{_LOGIN}:{channel_id}") or {})

    def remove(self, channel_id: str) -> None:
        self._vault.remove(f"{_LOGIN}:{channel_id}")

    def channels(self) -> list[Channel]:
        return [Channel.model_validate(login["channel"]) for login in self._vault.all(_LOGIN)]
