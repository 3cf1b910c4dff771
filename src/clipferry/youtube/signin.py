"""OAuth through the browser, with PKCE, answered on a free loopback port."""

import os
import socket
import socketserver
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from clipferry.bundle import bundled
from clipferry.domain.channel import OAuthClient
from clipferry.domain.problems import Refusal, accounts, uploads
from clipferry.tls import SystemTrustAdapter, is_untrusted_certificate
from clipferry.youtube.addresses import is_loopback
from clipferry.youtube.proxies import proxies_for, proxy_problem
from clipferry.youtube.token_life import stated_life
from clipferry.youtube.transport import USER_AGENT, HttpTransport

SCOPE = "https://www.googleapis.com/auth/youtube.force-ssl"
_TIMEOUT_SECONDS = 30 * 60
_MOST_CONNECTIONS = 16
_PLAIN_HTTP = "OAUTHLIB_INSECURE_TRANSPORT"
_PLAIN_HTTP_LOCK = threading.Lock()


@dataclass(frozen=True)
class OAuthGrant:
    """It serves as the token for the one call that asks whose channel it is."""

    access_token: str = field(repr=False)
    refresh_token: str = field(repr=False)
    life: timedelta | None = None
    """How long the sign-in lasts, if Google says."""

    def get(self, transport: HttpTransport) -> str:
        return self.access_token

    def accepted(self) -> None:
        pass

    def refused(self, token: str) -> None:
        raise Refusal(accounts.SIGN_IN_FAILED(reason="401"))


def sign_in(client: OAuthClient, show: Callable[[str], None], abandoned: threading.Event) -> OAuthGrant:
    """Hands the consent page's address to `show`, and waits for the browser to come back."""
    from google_auth_oauthlib.flow import Flow

    with _Landing() as landing:
        flow = Flow.from_client_config({"installed": client.model_dump()}, [SCOPE], redirect_uri=landing.url)
        with _plain_http_for(client.auth_uri):
            url, landing.state = flow.authorization_url(access_type="offline", prompt="consent")
        show(url)
        answer = landing.wait(abandoned)
    if "code" not in answer:
        reason = answer.get("error", "")
        raise Refusal(
            accounts.SIGN_IN_DENIED() if reason == "access_denied" else accounts.SIGN_IN_FAILED(reason=reason)
        )

    token = _exchange(flow, client, answer["code"])
    granted = token.get("scope", [SCOPE])
    if SCOPE not in (granted.split() if isinstance(granted, str) else granted):
        raise Refusal(accounts.PERMISSION_UNTICKED())
    if not token.get("refresh_token"):
        raise Refusal(accounts.SIGN_IN_FAILED(reason="refresh_token"))
    return OAuthGrant(token["access_token"], token["refresh_token"], stated_life(token))


def _exchange(flow: Any, client: OAuthClient, code: str) -> dict[str, Any]:
    from oauthlib.oauth2 import OAuth2Error

    with flow.oauth2session as session, _plain_http_for(client.token_uri):
        session.headers["User-Agent"] = USER_AGENT
        session.mount("https://", SystemTrustAdapter())
        try:
            return dict(
                flow.fetch_token(
                    code=code, include_client_id=True, timeout=60, proxies=proxies_for(client.token_uri)
                )
            )
        except Warning as other_scopes:
            return dict(getattr(other_scopes, "token", {}))
        except OAuth2Error as error:
            if error.error in ("invalid_client", "deleted_client"):
                raise Refusal(accounts.CLIENT_DEAD()) from None
            raise Refusal(accounts.SIGN_IN_FAILED(reason=str(error.error))) from None
        except (OSError, ValueError) as error:
            if is_untrusted_certificate(error):
                raise Refusal(uploads.UNTRUSTED_NETWORK()) from None
            raise Refusal(proxy_problem(client.token_uri) or accounts.SIGN_IN_OFFLINE()) from None


@contextmanager
def _plain_http_for(url: str) -> Iterator[None]:
    """oauthlib refuses it even on this computer. Its switch is put back, or child programs inherit it."""
    if not is_loopback(url):
        yield
        return
    with _PLAIN_HTTP_LOCK:
        before = os.environ.get(_PLAIN_HTTP)
        os.environ[_PLAIN_HTTP] = "1"
        try:
            yield
        finally:
            if before is None:
                del os.environ[_PLAIN_HTTP]
            else:
                os.environ[_PLAIN_HTTP] = before


class _Landing(socketserver.ThreadingTCPServer):
    """Threaded, since browsers open spare connections and leave them silent."""

    daemon_threads = True
    block_on_close = False
    timeout = 0.05
    request_queue_size = 128

    def __init__(self) -> None:
        self._connections: list[socket.socket] = []
        super().__init__(("127.0.0.1", 0), _LandingPage)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.state = ""
        self.answer: dict[str, str] | None = None

    def wait(self, abandoned: threading.Event) -> dict[str, str]:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while self.answer is None:
            if abandoned.is_set() or time.monotonic() > deadline:
                raise Refusal(accounts.SIGN_IN_ABANDONED())
            self.handle_request()
        return self.answer

    def process_request(self, request: Any, client_address: Any) -> None:
        """Past the cap, the oldest connection goes, so that silent ones keep no browser out."""
        self._connections = [each for each in self._connections if each.fileno() >= 0] + [request]
        if len(self._connections) > _MOST_CONNECTIONS:
            _hang_up(self._connections.pop(0))
        super().process_request(request, client_address)

    def server_close(self) -> None:
        super().server_close()
        for connection in self._connections:
            _hang_up(connection)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up is no fault."""


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class _LandingPage(BaseHTTPRequestHandler):
    server: _Landing
    timeout = 10

    def do_GET(self) -> None:
        query = dict(parse_qsl(urlsplit(self.path).query))
        if query.get("state") != self.server.state:
            self.send_error(400)
            return
        page = (bundled("resources") / "signed-in.html").read_bytes()
        try:
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)
        finally:
            self.server.answer = query

    def log_message(self, format: str, *args: Any) -> None:
        """The address holds the code, so it is not logged."""
