"""A peer that trickles, never ends or stays silent holds nothing for long."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from queue import Queue
from urllib.parse import parse_qs, urlsplit

import pytest
import requests

from clipferry.domain.channel import OAuthClient
from clipferry.domain.clock import system_clock
from clipferry.domain.problems import Refusal
from clipferry.features.updates import feed
from clipferry.features.updates.model import Release
from clipferry.features.webhooks import signed_post
from clipferry.features.webhooks.model import Webhook
from clipferry.practice.identity import client_config
from clipferry.youtube.signin import sign_in
from tests.support.feeds import Publisher


@contextmanager
def trickling(start):
    """Answers one request with `start`, then a byte at a time. The event says that the client hung up."""
    hung_up = threading.Event()

    def answer():
        with listener.accept()[0] as client, suppress(OSError):
            client.recv(65536)
            client.sendall(start)
            while not hung_up.wait(0.02):
                client.sendall(b"x")
        hung_up.set()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/", hung_up
        finally:
            hung_up.set()


@pytest.mark.parametrize("start", [b"HTTP/1.1 ", b"HTTP/1.1 200 OK\r\nX: "])
def test_a_webhook_that_trickles_is_cut_off_at_the_deadline(monkeypatch, start):
    monkeypatch.setattr(signed_post, "_TIMEOUT_SECONDS", 0.5)
    with trickling(start) as (url, hung_up):
        webhook = Webhook(id="a", url=url, secret="whsec_AAAA", events=("uploaded",))
        problem = signed_post.post(webhook, "id", {}, system_clock())
        assert hung_up.wait(30)
    assert problem.code == "webhook_not_reached"


def test_a_feed_that_trickles_is_cut_off_at_the_deadline(tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "_FEED_SECONDS", 0.5)
    with (
        closing(Publisher(tmp_path / "publisher")) as publisher,
        trickling(b"HTTP/1.1 200 OK\r\n\r\n") as (url, hung_up),
    ):
        with pytest.raises(Refusal, match="unreachable"):
            feed.Feed(url, publisher.root.read_bytes(), tmp_path / "memory").latest("any")
        assert hung_up.wait(30)


def test_a_download_that_trickles_can_be_stopped_even_behind_an_endless_redirect(tmp_path):
    def stop(_):
        raise KeyboardInterrupt

    with (
        trickling(b"HTTP/1.1 200 OK\r\n\r\n") as (archive, _),
        trickling(f"HTTP/1.1 302 Found\r\nLocation: {archive}\r\n\r\n".encode()) as (url, _),
        pytest.raises(KeyboardInterrupt),
    ):
        feed.Feed(url, b"", tmp_path).download(Release("1.0.0", "a", 10**6, "", {}), tmp_path / "a", stop)


def test_silent_connections_to_the_sign_in_are_capped_and_keep_no_browser_out(new_world):
    shown, abandoned = Queue(), threading.Event()
    config = client_config(new_world.server.url)["installed"]
    client = OAuthClient(**{name: config[name] for name in OAuthClient.model_fields})
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        stack.callback(abandoned.set)
        signing_in = pool.submit(sign_in, client, shown.put, abandoned)
        asked = parse_qs(urlsplit(shown.get(timeout=30)).query)
        [landing] = asked["redirect_uri"]
        address = ("127.0.0.1", urlsplit(landing).port)
        # Their timeout is shorter than the listener's, so it is not that which closes them.
        silent = [stack.enter_context(socket.create_connection(address, 8)) for _ in range(40)]
        assert {each.recv(1) for each in silent[:24]} == {b""}
        assert requests.get(landing, {"state": asked["state"], "error": "access_denied"}, timeout=30).ok
        assert signing_in.exception(30).problem.code == "sign_in_denied"
        assert {each.recv(1) for each in silent} == {b""}
