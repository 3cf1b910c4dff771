"""A YouTube that keeps no bytes and can answer late. It runs in its own process, and holds the stopwatch."""

import json
import multiprocessing
import re
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address
from multiprocessing.connection import Connection
from pathlib import Path
from secrets import token_urlsafe
from socketserver import ForkingMixIn
from urllib.parse import parse_qs

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

OPENING = "/upload/youtube/v3/videos"
_TIMEOUT_SECONDS = 600
_PROCESSED = {"uploadStatus": "processed", "privacyStatus": "public"}


@dataclass
class Sink:
    url: str
    certificate: Path
    _news: Connection

    def first_request(self) -> float:
        """Waits for the first session to be opened, and returns when that was."""
        return self._next("opened")

    def last_byte(self, clips: int) -> float:
        """Waits for so many clips to be whole, and returns when the last one was."""
        return max(self._next("whole") for _ in range(clips))

    def last_answer(self, is_client_running: Callable[[], bool]) -> float:
        """Waits for the client to end, and returns when its last request was answered."""
        at = 0.0
        while self._news.poll(0.1) or is_client_running() or self._news.poll():
            if self._news.poll():
                at = max(at, self._news.recv()[1])
        return at

    def _next(self, wanted: str) -> float:
        while self._news.poll(_TIMEOUT_SECONDS):
            event, at = self._news.recv()
            if event == wanted:
                return at
        raise TimeoutError("The client stopped sending.")


@contextmanager
def running_sink(folder: Path, *, delay: float) -> Iterator[Sink]:
    certificate = _make_certificate(folder / "sink.pem")
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    process = spawning.Process(target=_serve, args=(theirs, delay, certificate))
    process.start()
    try:
        yield Sink(ours.recv(), certificate, ours)
    finally:
        process.kill()
        process.join()


def _serve(news: Connection, delay: float, certificate: Path) -> None:
    server = _Server(news, delay)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    server.url = f"https://127.0.0.1:{server.server_port}"
    news.send(server.url)
    server.serve_forever()


class _Server(ForkingMixIn, HTTPServer):
    """A process for each connection, or Python's lock would make the server the slow side."""

    request_queue_size = 128
    url = ""

    def __init__(self, news: Connection, delay: float) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.delay = delay
        self._news = news

    def tell(self, event: str) -> None:
        self._news.send((event, time.monotonic()))


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Unbuffered, so that a body goes from the socket straight to the bin.
    rbufsize = 0

    def handle(self) -> None:
        self._bin = memoryview(bytearray(1024**2))
        with suppress(OSError):
            super().handle()

    def do_GET(self) -> None:
        ids = parse_qs(self.path.partition("?")[2]).get("id", [""])[0].split(",")
        self._reply(200, {"items": [{"id": video, "status": _PROCESSED} for video in ids if video]})

    def do_POST(self) -> None:
        headers = {}
        if self.path.startswith(OPENING):
            self.server.tell("opened")
            headers["Location"] = f"{self.server.url}{OPENING}?upload_id=0"
        self._discard_body()
        self._reply(200, {}, headers)

    def do_PUT(self) -> None:
        last, total = map(int, re.findall(r"\d+", self.headers["Content-Range"])[-2:])
        self._discard_body()
        if last + 1 < total:
            self._reply(308, {}, {"Range": f"bytes=0-{last}"})
        else:
            self.server.tell("whole")
            self._reply(200, {"id": token_urlsafe(8)})

    def log_message(self, format: str, *args: object) -> None:
        """The terminal belongs to the figures."""

    def _discard_body(self) -> None:
        left, receive = int(self.headers.get("Content-Length", 0)), self.connection.recv_into
        while left:
            if not (received := receive(self._bin, min(left, len(self._bin)))):
                raise ConnectionError
            left -= received

    def _reply(self, status: int, document: object, headers: dict[str, str] | None = None) -> None:
        time.sleep(self.server.delay)
        body = json.dumps(document).encode()
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        self.server.tell("answered")


def _make_certificate(path: Path) -> Path:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "127.0.0.1")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return path
