"""One deadline for all of an HTTP call. The timeout of requests starts again with each byte that comes."""

import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, TypeVar

import requests

from clipferry.tls import SystemTrustAdapter

T = TypeVar("T")


def call_within(seconds: float, session: requests.Session, call: Callable[[], T]) -> T:
    """Runs `call`, which uses `session`. When time is up, cuts its sockets and raises `requests.Timeout`."""
    adapter = _CuttableAdapter()
    for scheme in ("http://", "https://"):
        session.mount(scheme, adapter)
    # On a thread, since nothing can cut the look-up of a name.
    outcome = run_on_thread(call)
    try:
        if not wait([outcome], seconds).done:
            raise requests.Timeout
        return outcome.result()
    finally:
        adapter.cut()


def run_on_thread(call: Callable[[], T]) -> Future[T]:
    """On one that may be abandoned: unlike an executor's, it does not hold up the program's end."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="http-call", daemon=True).start()
    return outcome


class _CuttableAdapter(SystemTrustAdapter):
    def __init__(self) -> None:
        super().__init__()
        self._sockets: list[socket.socket] = []
        self._is_cut = False

    def cut(self) -> None:
        self._is_cut = True
        with suppress(IndexError):
            while True:
                with self._sockets.pop() as sock, suppress(OSError):
                    sock.shutdown(socket.SHUT_RDWR)

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        usual: Any = pool.ConnectionCls
        keep = self._keep

        class Cuttable(usual):  # type: ignore[misc]
            def _new_conn(self) -> socket.socket:
                return keep(super()._new_conn())

        pool.ConnectionCls = Cuttable
        return pool

    def _keep(self, sock: socket.socket) -> socket.socket:
        # A copy, since TLS takes the original over.
        self._sockets.append(socket.fromfd(sock.fileno(), sock.family, sock.type))
        if self._is_cut:
            self.cut()
        return sock
