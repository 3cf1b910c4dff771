import json
import os
import socket
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from clipferry.domain.channel import OAuthClient
from clipferry.domain.problems import Refusal
from clipferry.domain.queue.quota import Bucket
from clipferry.engine.platform import Interrupted
from clipferry.features.webhooks.model import Webhook
from clipferry.features.webhooks.signed_post import post
from clipferry.tls import context_trusting
from clipferry.youtube import interruptible_socket, remedies, transport
from clipferry.youtube.addresses import Addresses
from clipferry.youtube.authorized_client import AuthorizedClient
from clipferry.youtube.signin import OAuthGrant, sign_in
from clipferry.youtube.transport import HttpTransport
from tests.support import certificates
from tests.support.socks_proxy import SocksProxy, relay


class Page(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(self.headers.get("Authorization"))
        if self.path == "/stall":
            self.server.transport.interrupt()
            with suppress(OSError):
                self.rfile.read(1)
            return
        self.send_response(503)
        self.send_header("Retry-After", self.date_time_string(datetime.now(UTC).timestamp() + 120))
        self.end_headers()

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.answer({"access_token": "a", "refresh_token": "r", "token_type": "Bearer"})

    def do_PUT(self):
        self.server.may_read.wait(60)
        with suppress(OSError):
            self.answer(zlib.crc32(self.rfile.read(int(self.headers["Content-Length"]))))

    def answer(self, value):
        self.send_response(200)
        self.send_header("Content-Length", len(body := json.dumps(value).encode()))
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self):
        self.server.seen.append(self.path)
        self.send_error(407)

    def log_message(self, *_):
        pass


class Tunnel(Page):
    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with socket.create_connection(self.server.target) as target:
            relay(self.connection, target)


class KeptPage(Page):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.seen.append(self.client_address)
        self.close_connection = self.path != "/"
        if self.path != "/drop":
            self.send_response(204)
            self.end_headers()
        if self.path == "/close":
            self.connection.shutdown(socket.SHUT_RDWR)
            self.server.has_closed.set()


@pytest.fixture
def wire():
    with closing(HttpTransport(stall_seconds=60)) as wire:
        yield wire


@pytest.fixture
def serve(wire, request):
    def start(context=None, page=Page):
        server = ThreadingHTTPServer(("127.0.0.1", 0), page)
        server.seen, server.transport = [], wire
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        request.addfinalizer(server.server_close)
        request.addfinalizer(server.shutdown)
        return server

    return start


@pytest.fixture
def tls(tmp_path, system_root):
    return certificates.self_signed(path := tmp_path / "office.pem"), path


@pytest.mark.parametrize("by", ["bundle", "system"])
def test_an_offices_certificate_is_trusted_through_the_bundle_or_the_system(wire, serve, tls, trust, by):
    url = f"https://localhost:{serve(tls[0]).server_port}"
    with pytest.raises(Refusal, match="untrusted_network"):
        wire.request("GET", url)
    trust(*tls, by)
    with pytest.raises(Refusal, match="untrusted_network"):
        wire.request("GET", url.replace("localhost", "127.0.0.1"))
    assert remedies.retry_after(wire.request("GET", url)) == pytest.approx(120, abs=2)
    with pytest.raises(Interrupted):
        wire.request("GET", f"{url}/stall")


def test_signing_in_and_webhooks_trust_the_system_and_name_the_antivirus(serve, tls, trust):
    url, now = f"https://localhost:{serve(tls[0]).server_port}", datetime.now(UTC)
    client = OAuthClient(client_id="a", client_secret="b", auth_uri=url, token_uri=url)
    webhook = Webhook(id="a", url=url, events=(), secret="whsec_AAAA")

    def agree(consent_page):
        query = dict(parse_qsl(urlsplit(consent_page).query))
        browser.connect(("127.0.0.1", urlsplit(query["redirect_uri"]).port))
        browser.sendall(f"GET /?code=c&state={query['state']} HTTP/1.0\r\n\r\n".encode())

    with socket.socket() as browser, pytest.raises(Refusal) as raised:
        sign_in(client, agree, threading.Event())
    problems = [raised.value.problem, post(webhook, "1", {}, now)]
    assert [problem.code for problem in problems] == ["untrusted_network", "webhook_untrusted"]

    trust(*tls, by="system")
    with socket.socket() as browser:
        assert sign_in(client, agree, threading.Event()) == OAuthGrant("a", "r")
    assert post(webhook, "1", {}, now) is None


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_proxy_and_the_server_behind_it_are_trusted_by_the_system(
    wire, serve, tls, use_proxy, trust, scheme
):
    server, proxy = serve(tls[0]), serve(tls[0] if scheme == "https" else None, Tunnel)
    url, proxy.target = f"https://localhost:{server.server_port}", server.server_address
    use_proxy(f"{scheme}://localhost:{proxy.server_port}")
    with pytest.raises(Refusal, match="untrusted_network"):
        wire.request("GET", url)
    trust(*tls, by="system")
    assert wire.request("POST", url, b"clip").json()["access_token"] == "a"
    wire.stall_seconds = 3600
    with pytest.raises(Interrupted):
        wire.request("GET", f"{url}/stall")


@pytest.mark.parametrize("is_tls", [False, True])
def test_a_send_that_stalls_goes_on_whole_or_is_cut(wire, serve, tls, monkeypatch, is_tls):
    monkeypatch.setattr(interruptible_socket, "POLL_SECONDS", 0.001)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tls[1]))
    server, body = serve(tls[0] if is_tls else None), os.urandom(24 * 1024**2)
    url, server.may_read = f"http{'s' * is_tls}://localhost:{server.server_port}", threading.Event()
    wire.stall_seconds = 3600
    threading.Timer(0.3, server.may_read.set).start()
    assert wire.request("PUT", url, body).json() == zlib.crc32(body)

    server.may_read.clear()
    threading.Timer(0.3, wire.interrupt).start()
    with pytest.raises(Interrupted):
        wire.request("PUT", url, body)
    server.may_read.set()


def test_a_pause_cuts_a_handshake_that_gets_no_answer(wire, monkeypatch):
    monkeypatch.setattr(transport, "_CONNECT_SECONDS", 3600)
    wire.stall_seconds = 3600
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor() as pool:
        call = pool.submit(wire.request, "GET", f"https://127.0.0.1:{silent.getsockname()[1]}")
        with silent.accept()[0] as connection:
            assert connection.recv(1)
            wire.interrupt()
            assert isinstance(call.exception(60), Interrupted)
    assert not wire.has_left


def test_a_ca_bundle_is_loaded_once_until_it_changes_and_names_are_checked(wire, serve, tls, monkeypatch):
    first = context_trusting(tls[1])
    assert context_trusting(tls[1]) is first
    os.utime(tls[1], (1, 1))
    assert context_trusting(tls[1]) is not first
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tls[1]))
    with pytest.raises(Refusal, match="untrusted_network"):
        wire.request("GET", f"https://127.0.0.1:{serve(tls[0]).server_port}")


def test_a_connection_is_handed_over_only_while_it_is_fresh_and_open(wire, serve, monkeypatch):
    server, now = serve(page=KeptPage), time.time()
    server.has_closed = threading.Event()
    monkeypatch.setattr(time, "time", lambda: now)

    def connections_after(path):
        wire.hand_over()
        wire.request("GET", f"http://127.0.0.1:{server.server_port}{path}")
        return len(set(server.seen))

    assert [connections_after("/"), connections_after("/close")] == [1, 1]
    assert server.has_closed.wait(30)
    assert connections_after("/") == 2
    now += 2
    assert connections_after("/") == 3
    with pytest.raises(Interrupted):
        connections_after("/drop")
    with pytest.raises(Refusal, match="connection_lost"):
        connections_after("/drop")
    assert len(server.seen) == 6


def test_https_goes_through_the_proxy_and_plain_loopback_never_does(wire, serve, monkeypatch):
    proxy, server = serve(), serve()
    for name in ("HTTPS_PROXY", "HTTP_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.server_port}")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(Refusal, match="proxy_failed"):
        wire.request("GET", f"https://localhost:{server.server_port}")
    wire.request("GET", f"http://127.0.0.1:{server.server_port}")
    assert (proxy.seen, server.seen) == ([f"localhost:{server.server_port}"], [None])


def test_a_netrc_does_not_replace_the_token(wire, serve, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login a password b")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    server = serve()
    wire.request("GET", f"http://127.0.0.1:{server.server_port}", headers={"Authorization": "Bearer t"})
    assert server.seen == ["Bearer t"]


def test_a_refused_connection_is_offline_and_its_error_hides_the_address(wire):
    with closing(socket.socket()) as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(Refusal, match="offline") as raised:
            wire.request("GET", f"http://127.0.0.1:{unused.getsockname()[1]}/?upload_id=secret")
    assert raised.value.__suppress_context__


@pytest.mark.parametrize(
    "url", ["http://api.example", "http://127.0.0.1.example", "http://127.0.0.1@api.example", "127.0.0.1:1"]
)
def test_only_a_loopback_api_address_is_accepted(url, monkeypatch):
    monkeypatch.setenv("CLIPFERRY_API_URL", url)
    with pytest.raises(Refusal, match="bad_api_url"):
        Addresses.from_environment()


def test_a_session_is_followed_only_on_our_own_side(monkeypatch):
    local = Addresses(lambda: "http://127.0.0.1:2")
    monkeypatch.delenv("CLIPFERRY_API_URL")
    google, theirs = Addresses.from_environment(), "https://www.googleapis.com/upload?upload_id=1"
    assert (local.session("http://127.0.0.1:1/a?b=c"), local.session(theirs)) == (
        "http://127.0.0.1:2/a?b=c",
        None,
    )
    assert (google.session(theirs), google.session("https://portal.example/")) == (theirs, None)


@pytest.fixture
def use_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return lambda address: monkeypatch.setenv("HTTPS_PROXY", address)


def failed_opening(wire, url):
    """What stopped it, and how many uploads stay counted."""
    spent = []
    line = AuthorizedClient(
        wire, Addresses(lambda: url), OAuthGrant("a", "r"), lambda _, cost: spent.append(cost)
    )
    with pytest.raises((Refusal, Interrupted)) as raised:
        line.call("GET", url, None, {}, (Bucket.UPLOADS, 1))
    return raised.value, sum(spent)


@pytest.mark.parametrize("start", ["socks5://", "socks5h://", "socks5://ann:secret@"])
def test_https_goes_through_socks_and_a_pause_cuts_it(wire, serve, tls, use_proxy, monkeypatch, start):
    server = serve(tls[0])
    url = f"https://localhost:{server.server_port}"
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tls[1]))
    with SocksProxy(server.server_port) as proxy:
        use_proxy(f"{start}127.0.0.1:{proxy.port}")
        assert wire.request("GET", url).status_code == 503
        # Longer than a test may take, so that only the cut can end the call.
        wire.stall_seconds = 3600
        stopped, counted = failed_opening(wire, f"{url}/stall")
    assert (type(stopped), counted) == (Interrupted, 1)
    assert proxy.logins == [b"ann:secret" if "@" in start else None] * 2


@pytest.mark.parametrize("scheme", ["socks5://", "socks://", "http://", "ftp://", "http://[", ""])
def test_a_bad_proxy_is_named_without_its_login_and_costs_no_quota(wire, use_proxy, scheme):
    with closing(socket.socket()) as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        use_proxy(f"{scheme}ann:secret@{address}")
        refusal, counted = failed_opening(wire, f"https://{address}")
    assert (refusal.problem.code, refusal.remedy, counted) == (
        "proxy_failed",
        remedies.Remedy.WAIT_FOR_NETWORK,
        0,
    )
    assert refusal.problem.values == {"proxy": scheme.removesuffix("[") + address}


def test_a_missing_ca_bundle_or_an_early_pause_costs_no_quota(wire, serve, use_proxy, monkeypatch, tmp_path):
    url = f"https://localhost:{serve().server_port}"
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "gone.pem"))
    refusal, counted = failed_opening(wire, url)
    assert (refusal.problem.code, counted) == ("untrusted_network", 0)
    wire.interrupt()
    stopped, counted = failed_opening(wire, url)
    assert (type(stopped), counted) == (Interrupted, 0)
