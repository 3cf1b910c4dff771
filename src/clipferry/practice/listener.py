"""HTTP/1.1 on loopback: connections in, `Request`s out, and a stop that leaves nothing open."""

import selectors
import socket
import struct
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any

from clipferry.practice.http_messages import HangUp, Reply, Request, RequestBody, refusal
from clipferry.practice.values import parse_fields, whole_number

_RESET_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


class Listener(ThreadingHTTPServer):
    # On Windows the option would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 128
    timeout = 0

    def __init__(self, port: int, answer: Callable[[Request], Reply], now: Callable[[], datetime]) -> None:
        super().__init__(("127.0.0.1", port), _Connection)
        self.answer = answer
        self.now = now
        self._open: set[socket.socket] = set()
        self._changed = threading.Condition()
        self._bell, self._bell_pull = socket.socketpair()
        self._acceptor = threading.Thread(target=self._accept, name="practice-server", daemon=True)
        self._acceptor.start()

    def stop(self) -> None:
        self._bell_pull.close()
        self._acceptor.join()
        self._bell.close()
        self.server_close()
        with self._changed:
            for connection in self._open:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
            self._changed.wait_for(lambda: not self._open, timeout=5)

    def server_bind(self) -> None:
        # HTTPServer would look up the machine's name here, which can take seconds.
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def process_request(self, request: Any, client_address: Any) -> None:
        with self._changed:
            self._open.add(request)
        super().process_request(request, client_address)

    def shutdown_request(self, request: Any) -> None:
        with self._changed:
            request.close()
            self._open.discard(request)
            self._changed.notify_all()

    def _accept(self) -> None:
        # serve_forever would notice a stop only at its next poll.
        with selectors.DefaultSelector() as selector:
            selector.register(self, selectors.EVENT_READ)
            selector.register(self._bell, selectors.EVENT_READ)
            while all(key.fileobj is self for key, _ in selector.select()):
                self.handle_request()


class _Connection(BaseHTTPRequestHandler):
    server: Listener
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        try:
            super().handle()
        except (HangUp, ConnectionError, TimeoutError):
            with suppress(OSError):
                self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)

    def do_GET(self) -> None:
        length = whole_number(self.headers.get("Content-Length", "0"))
        if length is None or "Transfer-Encoding" in self.headers:
            self.close_connection = True
            self._write(refusal(411, "lengthRequired", "Content-Length is required.").reply)
            return
        path, _, query = self.path.partition("?")
        body = RequestBody(self.rfile, length)
        request = Request(self.command, path, parse_fields(query), self.headers, body)
        try:
            reply = self.server.answer(request)
        except (ConnectionError, TimeoutError):
            raise
        except OSError as error:
            reply = refusal(500, "backendError", f"The practice folder failed: {error.strerror}").reply
        request.body.discard()
        self._write(reply)

    do_POST = do_PUT = do_DELETE = do_GET

    def date_time_string(self, timestamp: float | None = None) -> str:
        return formatdate(self.server.now().timestamp(), usegmt=True)

    def version_string(self) -> str:
        return "ClipferryPractice"

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the progress bars."""

    def _write(self, reply: Reply) -> None:
        self.send_response(reply.status)
        usual = {"Content-Length": str(len(reply.body)), "X-Content-Type-Options": "nosniff"}
        for name, value in (usual | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for block in reply.stream or filter(None, [reply.body]):
            self.wfile.write(block)
