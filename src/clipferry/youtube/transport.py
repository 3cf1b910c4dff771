"""HTTP that can be cut off from another thread, and that tells "never reached" from "broke on the way"."""

import math
import threading
import time
from concurrent.futures import wait
from typing import Any
from weakref import WeakSet

import requests
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.contrib.socks import SOCKSConnection, SOCKSHTTPSConnection
from urllib3.util.ssltransport import SSLTransport

from clipferry import __version__
from clipferry.domain.problems import uploads
from clipferry.engine.platform import Interrupted, Remedy
from clipferry.http_deadline import run_on_thread
from clipferry.tls import SystemTrustConnection, is_untrusted_certificate
from clipferry.youtube.interruptible_socket import POLL_SECONDS, InterruptibleSocket
from clipferry.youtube.proxies import proxies_for, proxy_problem
from clipferry.youtube.remedies import YouTubeError

USER_AGENT = f"Clipferry/{__version__}"
_CONNECT_SECONDS = 8
_FRESH_SECONDS = 1
"""No server or router forgets a connection so soon after it carried an answer."""


class HttpTransport:
    """The engine's `Transport`."""

    def __init__(self, stall_seconds: float) -> None:
        self.stall_seconds = stall_seconds
        self.interrupted = threading.Event()
        self.good_until = math.inf
        self.connections: WeakSet[HTTPConnection] = WeakSet()
        self.has_left = False
        """Whether any of the last request may have reached the server."""
        self.is_inherited = False
        self._answered_at = 0.0
        self._session = requests.Session()
        # Without this, an entry in the user's .netrc would replace the token.
        self._session.auth = lambda request: request
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, _Adapter(self))

    def request(
        self, method: str, url: str, data: Any = None, headers: dict[str, str] | None = None
    ) -> requests.Response:
        self.has_left = False
        self.check()
        # The wall clock, since the other stands still while the computer sleeps.
        if self.is_inherited and abs(time.time() - self._answered_at) > _FRESH_SECONDS:
            self._hang_up()
        headers = {name: value for name, value in (headers or {}).items() if name.lower() != "user-agent"}
        try:
            response = self._session.request(
                method,
                url,
                data=data,
                headers=headers | {"User-Agent": USER_AGENT},
                timeout=self.stall_seconds,
                allow_redirects=False,
                proxies=proxies_for(url),
            )
        except (OSError, ValueError) as error:
            # `from None`, since its text holds the address, and a session's address is a secret.
            self.check()
            if not self.has_left:
                raise _never_left(url, error) from None
            if not isinstance(error, OSError):
                raise
            if self.is_inherited:
                raise Interrupted from None
            raise YouTubeError(Remedy.RETRY, uploads.CONNECTION_LOST()) from None
        self.is_inherited, self._answered_at = False, time.time()
        return response

    def hand_over(self) -> None:
        """To other work, which uses a connection only while it is fresh and open.

        Should it break all the same, that is an interruption and not the work's fault. Nothing is sent again.
        """
        self.is_inherited = True

    def check(self) -> None:
        if time.time() > self.good_until:
            self.interrupted.set()
        if self.interrupted.is_set():
            raise Interrupted from None

    def interrupt(self) -> None:
        self.interrupted.set()

    def close(self) -> None:
        self._session.close()
        self._hang_up()

    def _hang_up(self) -> None:
        for connection in list(self.connections):
            connection.close()


def _never_left(url: str, error: Exception) -> YouTubeError:
    is_bundle_missing = not isinstance(error, requests.RequestException | ValueError)
    is_tls_refused = isinstance(error, requests.exceptions.SSLError) or is_untrusted_certificate(error)
    if is_bundle_missing or is_tls_refused:
        return YouTubeError(Remedy.WAIT_FOR_NETWORK, uploads.UNTRUSTED_NETWORK())
    if problem := proxy_problem(url):
        return YouTubeError(Remedy.WAIT_FOR_NETWORK, problem)
    if isinstance(error, ValueError):
        # The request itself is malformed, which no wait would mend.
        return YouTubeError(Remedy.RETRY, uploads.CONNECTION_LOST())
    return YouTubeError(Remedy.WAIT_FOR_NETWORK, uploads.OFFLINE())


class _Watched(HTTPConnection):
    def __init__(self, *args: Any, transport: HttpTransport, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._transport = transport

    def connect(self) -> None:
        transport = self._transport
        transport.connections.add(self)
        transport.is_inherited = False
        self.timeout = min(transport.stall_seconds, _CONNECT_SECONDS)
        # On a thread, since nothing can cut a look-up or a handshake. No byte of the request leaves in it.
        connecting = run_on_thread(super().connect)
        while not wait([connecting], POLL_SECONDS).done:
            if transport.interrupted.is_set():
                connecting.add_done_callback(lambda _: self.close())
                raise ConnectionAbortedError
        connecting.result()
        self.timeout = transport.stall_seconds
        self.sock.settimeout(transport.stall_seconds)
        if isinstance(self.sock, SSLTransport):
            # TLS inside a proxy's TLS cannot repeat a send that timed out, so the one below it waits.
            self.sock.socket = InterruptibleSocket(self.sock.socket, transport.interrupted)  # type: ignore[assignment]
        else:
            self.sock = InterruptibleSocket(self.sock, transport.interrupted)
        transport.check()

    def request(self, *args: Any, **kwargs: Any) -> None:
        if self.sock is None:
            self.connect()
        self._transport.has_left = True
        super().request(*args, **kwargs)


class _WatchedTls(_Watched, SystemTrustConnection):
    pass


class _WatchedSocks(_Watched, SOCKSConnection):
    pass


class _WatchedSocksTls(_WatchedTls, SOCKSHTTPSConnection):
    pass


_WATCHED = {
    HTTPConnection: _Watched,
    HTTPSConnection: _WatchedTls,
    SOCKSConnection: _WatchedSocks,
    SOCKSHTTPSConnection: _WatchedSocksTls,
}


class _Adapter(HTTPAdapter):
    def __init__(self, transport: HttpTransport) -> None:
        super().__init__()
        self._transport = transport

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        pool.ConnectionCls = _WATCHED[type(pool).ConnectionCls]
        pool.conn_kw["transport"] = self._transport
        return pool
