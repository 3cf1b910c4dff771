"""A socket whose blocked calls end when an event is set. `shutdown` does not wake them on every system."""

import socket
import ssl
import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.1


class InterruptibleSocket:
    """Wraps a connected socket, plain or TLS, for http.client. It waits in short turns."""

    # The standard library's reader needs only `recv_into`, `_io_refs` and `_decref_socketios` of its socket.
    makefile = socket.socket.makefile

    def __init__(self, sock: socket.socket, interrupted: threading.Event) -> None:
        self._sock = sock
        self._interrupted = interrupted
        self._timeout = sock.gettimeout()
        self._io_refs = 0
        self._is_closed = False
        sock.settimeout(POLL_SECONDS)

    def sendall(self, data: bytes | memoryview) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[self._poll(self._sock.send, rest) :]

    def recv(self, size: int) -> bytes:
        return self._poll(self._sock.recv, size)

    def recv_into(self, buffer: memoryview) -> int:
        return self._poll(self._sock.recv_into, buffer)

    def settimeout(self, seconds: float | None) -> None:
        """How long a call may go without moving a byte."""
        self._timeout = seconds

    def gettimeout(self) -> float | None:
        return self._timeout

    def fileno(self) -> int:
        return self._sock.fileno()

    def close(self) -> None:
        """As with any socket, a response that is still being read keeps it open."""
        self._is_closed = True
        if not self._io_refs:
            self._sock.close()

    def _decref_socketios(self) -> None:
        self._io_refs -= 1
        if self._is_closed:
            self.close()

    def _poll(self, call: Callable[[Any], T], argument: object) -> T:
        waited = 0.0
        while not self._interrupted.is_set():
            try:
                return call(argument)
            # TLS raises these two when a coarse clock, such as Windows's, leaves it exactly no time.
            except (TimeoutError, ssl.SSLWantReadError, ssl.SSLWantWriteError):
                waited += POLL_SECONDS
                if self._timeout is not None and waited >= self._timeout:
                    raise TimeoutError from None
        raise ConnectionAbortedError
