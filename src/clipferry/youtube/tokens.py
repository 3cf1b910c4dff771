"""Access tokens, which live only in memory.

google-auth's refresh is not used: it sleeps between retries, and fails obscurely on a portal's page.
"""

import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urljoin

from clipferry.domain.channel import OAuthClient
from clipferry.domain.problems import accounts
from clipferry.domain.server_clock import ServerClock
from clipferry.engine.platform import Remedy
from clipferry.youtube import remedies
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.transport import HttpTransport

_RENEW_EARLY = timedelta(minutes=15)
_MOST_REFUSALS = 3


class _Token(NamedTuple):
    value: str
    fetched_at: datetime
    renew_at: datetime


class AccessToken:
    """One channel's, shared by all workers."""

    def __init__(
        self, login: Callable[[], tuple[OAuthClient, str | None]], server_clock: ServerClock
    ) -> None:
        self._login = login
        self._server_clock = server_clock
        self._lock = threading.Lock()
        self._token: _Token | None = None
        self._refusals = 0

    def get(self, transport: HttpTransport) -> str:
        """Renewed well before it ends, since a refused request may have been a long one."""
        while not self._lock.acquire(timeout=0.2):
            transport.check()
        try:
            token, now = self._token, self._server_clock.moment().wall
            if token is None or not token.fetched_at <= now < token.renew_at:
                token = self._token = self._refresh(transport)
            return token.value
        finally:
            self._lock.release()

    def accepted(self) -> None:
        self._refusals = 0

    def refused(self, token: str) -> None:
        """Drops the token. If fresh ones are refused too, the sign-in is in doubt, but may recover."""
        if (current := self._token) and current.value == token:
            self._token = None
            self._refusals += 1
        if self._refusals >= _MOST_REFUSALS:
            self._refusals = 0
            raise YouTubeError(Remedy.AWAIT_REINSTATEMENT, accounts.SIGNED_OUT(), 401)

    def forget(self) -> None:
        self._token = None

    def _refresh(self, transport: HttpTransport) -> _Token:
        client, refresh_token = self._login()
        if refresh_token is None:
            raise YouTubeError(Remedy.SIGN_IN, accounts.SIGNED_OUT())
        form = {"grant_type": "refresh_token", "refresh_token": refresh_token}
        asked_at = self._server_clock.moment()
        response = transport.request(
            "POST", client.token_uri, form | client.model_dump(include={"client_id", "client_secret"})
        )
        try:
            remedies.check(response)
        except YouTubeError as error:
            if error.remedy in (Remedy.GIVE_UP, Remedy.REFRESH_TOKEN):
                raise YouTubeError(Remedy.SIGN_IN, accounts.SIGNED_OUT(), error.status) from None
            raise
        match remedies.json_of(response):
            case {"access_token": str(token), "expires_in": int(seconds) | float(seconds)}:
                self._server_clock.measure(remedies.server_time(response), asked_at)
                now, life = self._server_clock.moment().wall, timedelta(seconds=seconds)
                return _Token(token, now, now + life - min(_RENEW_EARLY, life / 2))
        raise remedies.nonsense(response)


def revoke(client: OAuthClient, refresh_token: str, transport: HttpTransport) -> None:
    response = transport.request("POST", urljoin(client.token_uri, "revoke"), {"token": refresh_token})
    is_dead_already = response.status_code == 400
    if not is_dead_already:
        remedies.check(response)
