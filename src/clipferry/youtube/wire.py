"""HTTP that can be cut off from another thread, and that tells "never reached" from "broke on the way"."""

import math
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import requests
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection

from clipferry import __version__
from clipferry.domain.problems import uploads
from clipferry.youtube.addresses import is_loopback
from clipferry.youtube.remedies import Remedy, YouTubeError
from clipferry.youtube.trust import context_trusting

USER_AGENT = f"Clipferry/{__version__}"
_CONNECT_SECONDS = 8
_FRESH_SECONDS = 1
"""No server or router forgets a connection so soon after it carried an answer."""


class Interrupted(Exception):
    """Not an OSError, which requests would take for a network fault."""


def proxies_for(url: str) -> dict[str, str] | None:
    """The environment's, except that plain HTTP to this computer would show a proxy the token."""
    return {"http": "", "all": ""} if url.startswith("http:") and is_loopback(url) else None


class Wire:
    """One thread's connections."""

    def __init__(self, stall_seconds: float) -> None:
        self.stall_seconds = stall_seconds
        self.interrupted = threading.Event()
        self.good_until = math.inf
        """In a team, when its lease ends. By the wall clock, which runs on while the computer sleeps."""
        self.connections: WeakSet[HTTPConnection] = WeakSet()
        self.is_connecting = False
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
        self.check()
        self.is_connecting = False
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
        except OSError as error:
            # `from None`, since its text holds the address, and a session's address is a secret.
            self.check()
            if self.is_inherited and not self.is_connecting:
                raise Interrupted from None
            if not self.is_connecting:
                raise YouTubeError(Remedy.RETRY, uploads.CONNECTION_LOST()) from None
            why = (
                uploads.UNTRUSTED_NETWORK
                if isinstance(error, requests.exceptions.SSLError)
                else uploads.OFFLINE
            )
            raise YouTubeError(Remedy.WAIT_FOR_NETWORK, why()) from None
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
        """On a stalled link, nothing returns until the socket is shut down from outside."""
        self.interrupted.set()
        with suppress(RuntimeError):  # A connection that is being added sees the flag by itself.
            for connection in list(self.connections):
                if isinstance(sock := getattr(connection.sock, "socket", connection.sock), socket.socket):
                    with suppress(OSError):
                        # SSLSocket's own would first drop the encryption under the sending thread.
                        socket.socket.shutdown(sock, socket.SHUT_RDWR)

    def close(self) -> None:
        self._session.close()
        self._hang_up()

    def _hang_up(self) -> None:
        for connection in list(self.connections):
            connection.close()


class _Watched(HTTPConnection):
    def __init__(self, *args: Any, wire: Wire, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._wire = wire

    def connect(self) -> None:
        wire = self._wire
        wire.connections.add(self)
        wire.is_connecting, wire.is_inherited = True, False
        self.timeout = min(wire.stall_seconds, _CONNECT_SECONDS)
        super().connect()
        wire.is_connecting = False
        self.timeout = wire.stall_seconds
        self.sock.settimeout(wire.stall_seconds)
        wire.check()


class _WatchedTls(_Watched, HTTPSConnection):
    def connect(self) -> None:
        # A proxy that speaks TLS itself is checked against `ca_certs`, so there they must stay.
        if self.ca_certs and not (self.proxy and self.proxy.scheme == "https"):
            self._wire.is_connecting = True
            self.ssl_context, self.ca_certs = context_trusting(Path(self.ca_certs)), None
        super().connect()


class _Adapter(HTTPAdapter):
    def __init__(self, wire: Wire) -> None:
        super().__init__()
        self._wire = wire

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        pool.ConnectionCls = _WatchedTls if pool.scheme == "https" else _Watched
        pool.conn_kw["wire"] = self._wire
        return pool
