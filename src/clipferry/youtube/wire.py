"""HTTP that can be cut off from another thread, and that tells "never reached" from "broke on the way"."""

import socket
import threading
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import requests
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection

from clipferry import __version__
from clipferry.domain.problems import uploads
from clipferry.youtube.addresses import is_loopback
from clipferry.youtube.remedies import Remedy, YouTubeError

USER_AGENT = f"Clipferry/{__version__}"
_CONNECT_SECONDS = 8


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
        self.connections: WeakSet[HTTPConnection] = WeakSet()
        self.is_connecting = False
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
        headers = {name: value for name, value in (headers or {}).items() if name.lower() != "user-agent"}
        try:
            return self._session.request(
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
            if not self.is_connecting:
                raise YouTubeError(Remedy.RETRY, uploads.CONNECTION_LOST()) from None
            why = (
                uploads.UNTRUSTED_NETWORK
                if isinstance(error, requests.exceptions.SSLError)
                else uploads.OFFLINE
            )
            raise YouTubeError(Remedy.WAIT_FOR_NETWORK, why()) from None

    def check(self) -> None:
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
        for connection in list(self.connections):
            connection.close()


class _Watched(HTTPConnection):
    def __init__(self, *args: Any, wire: Wire, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._wire = wire

    def connect(self) -> None:
        wire = self._wire
        wire.connections.add(self)
        wire.is_connecting = True
        self.timeout = min(wire.stall_seconds, _CONNECT_SECONDS)
        super().connect()
        wire.is_connecting = False
        self.timeout = wire.stall_seconds
        self.sock.settimeout(wire.stall_seconds)
        wire.check()


class _WatchedTls(_Watched, HTTPSConnection):
    pass


class _Adapter(HTTPAdapter):
    def __init__(self, wire: Wire) -> None:
        super().__init__()
        self._wire = wire

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        pool.ConnectionCls = _WatchedTls if pool.scheme == "https" else _Watched
        pool.conn_kw["wire"] = self._wire
        return pool
