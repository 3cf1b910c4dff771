"""`clipferry serve` over real HTTP. These need its extra, but no PostgreSQL."""

import json
import os
import re
import select
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import requests

from clipferry.app.serve_token import ServeToken
from clipferry.bus.envelope import Message
from clipferry.bus.events import QueueUpdate
from clipferry.cli.commands import serve
from clipferry.cli.main import main
from clipferry.practice.faults import Refuse
from clipferry.web import connection_limits, events
from clipferry.web.auth_middleware import LARGEST_BODY_BYTES
from clipferry.web.server import serving
from tests.support.receiver import documented
from tests.support.world import CHANNEL, wait_until


@pytest.fixture
def prepare_home():
    """A lone seller's, in place of this folder's team."""
    return lambda home: home


class Client:
    def __init__(self, url, token):
        self.url, self.token = url, token

    def ask(self, path, body=None, headers=None, **options):
        method = "GET" if body is None and "data" not in options else "POST"
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        return requests.request(method, self.url + path, json=body, headers=headers, timeout=30, **options)

    def __call__(self, path, body=None):
        answer = self.ask(path, body)
        assert answer.status_code == 200, answer.text
        return answer.json()


@pytest.fixture
def api(world):
    token = ServeToken(world.home)
    with socket.create_server(("127.0.0.1", 0)) as listener, serving(world.app, token, listener):
        yield Client(f"http://127.0.0.1:{listener.getsockname()[1]}", token.current())


def events_in(stream):
    for line in stream.iter_lines(None):
        if line.startswith(b"event: "):
            name = line.removeprefix(b"event: ").decode()
        elif line.startswith(b"data: "):
            yield name, json.loads(line.removeprefix(b"data: "))
        elif line.startswith(b":"):
            yield "comment", None


def test_clips_are_queued_listed_steered_and_followed(world, api, capsys):
    asked = {"paths": [str(world.product(clips=3)), str(world.folder / "gone")], "channel": CHANNEL}
    added = api("/v1/tasks", asked | {"privacy": "public"})
    first, second, third = added["queued"]
    assert [skip["path"] for skip in added["skipped"]] == asked["paths"][1:]
    assert api("/v1/tasks", asked | {"privacy": "private"})["queued"] == []
    assert api(f"/v1/tasks/{first[:8]}")["privacy"] == "private"

    main(["tasks", "--json"], None)
    tasks = json.loads(capsys.readouterr().out)["tasks"]
    assert api("/v1/tasks") == {"tasks": tasks, "total": 3}
    assert api(f"/v1/tasks?offset=1&limit=1&batch_id={tasks[0]['batch_id']}") == {
        "tasks": tasks[1:2],
        "total": 3,
    }
    assert api("/v1/tasks?text=clip3")["tasks"] == tasks[2:]

    assert api.ask("/v1/cancel", {"ids": [first, "nothing"]}).status_code == 404
    assert api("/v1/pause", {"all": True}) == {"changed": 3, "still_to_publish": []}
    assert api("/v1/cancel", {"ids": [third]})["changed"] == 1
    assert api("/v1/tasks?status=paused&status=failed")["total"] == 2
    assert api("/v1/resume", {"ids": [tasks[0]["batch_id"]]}) == {"changed": 2}

    world.server.faults.add("videos.insert", Refuse(400, "invalidTitle"))
    with api.ask("/v1/events", stream=True) as stream, api.ask("/v1/events", stream=True) as _never_read:
        heard = events_in(stream)
        assert next(data for name, data in heard if name == "queue")["counts"]["pending"] == 2
        world.finish()
        assert api("/v1/retry", {"all": True}) == {"changed": 1, "needs_review": []}
        assert api("/v1/retry", {"ids": [third]})["changed"] == 1
        completed = set()
        while completed != {first, second, third}:
            name, data = next(heard)
            if name == "task" and data["status"] == "completed":
                completed.add(data["id"])
    world.assert_each_arrived_once()


def test_all_but_the_page_needs_the_token_and_a_new_one_shuts_the_old_out(world, api, monkeypatch):
    described = requests.get(api.url + "/openapi.json", timeout=30).json()["paths"]
    routes = {(method, path) for path, methods in described.items() for method in methods}
    assert routes == {
        *(("get", f"/v1/{name}") for name in ("tasks", "tasks/{id}", "events")),
        *(("post", f"/v1/{name}") for name in ("tasks", "pause", "resume", "cancel", "retry")),
    }
    for method, path in routes:
        assert requests.request(method, f"{api.url}{path}?token={api.token}", timeout=30).status_code == 401
    for wrong in ("Bearer", "Bearer é", f"Basic {api.token}", f"Bearer {api.token[:-1]}"):
        assert api.ask("/v1/tasks", headers={"Authorization": wrong}).json()["error"]["code"] == "wrong_token"
    needed = re.findall(r'(?:src|href)="(.*?)"', requests.get(api.url + "/docs", timeout=30).text)
    assert len(needed) == 3
    assert all(
        path.startswith("/docs-files/") and requests.get(api.url + path, timeout=30).ok for path in needed
    )

    monkeypatch.setattr(events, "KEEP_ALIVE_SECONDS", 0)
    with api.ask("/v1/events", stream=True) as stream:
        heard = events_in(stream)
        assert ("comment", None) in heard
        renewed = ServeToken(world.home).renew()
        assert {name for name, _ in heard} <= {"comment", "queue"}
    assert api.ask("/v1/tasks").status_code == 401
    assert Client(api.url, renewed)("/v1/tasks")["total"] == 0


def test_bad_input_is_refused_with_its_cause(world, api):
    paths, as_json = [str(world.product())], {"Content-Type": "application/json"}
    for answer, status, cause in [
        (api.ask("/v1/tasks", {"paths": []}), 422, "paths"),
        (api.ask("/v1/tasks", {"paths": ["here"]}), 422, "absolute"),
        (api.ask("/v1/tasks", {"paths": [paths[0] + "\0"]}), 422, "null"),
        (api.ask("/v1/tasks", {"paths": [paths[0] + "\ud800"]}), 422, "paths.0"),
        (api.ask("/v1/tasks", {"paths": [paths[0] + "-gone"]}), 422, "-gone"),
        (api.ask("/v1/tasks", {"paths": [paths[0] + "x" * 3000]}), 422, "xxx"),
        (api.ask("/v1/tasks", {"paths": paths, "privcy": "private"}), 422, "privcy"),
        (api.ask("/v1/tasks", {"paths": paths, "privacy": "secret"}), 422, "unlisted"),
        (api.ask("/v1/tasks", {"paths": paths, "channel": "UCnone"}), 422, "UCnone"),
        (api.ask("/v1/tasks", {"paths": paths, "template": "fancy"}), 422, "fancy"),
        (api.ask("/v1/tasks", data=b"{", headers=as_json), 422, "JSON"),
        (api.ask("/v1/tasks", data=b"[" * 100_000, headers=as_json), 400, "body"),
        (api.ask("/v1/tasks", data={"paths": paths}), 415, "application/json"),
        (api.ask("/v1/tasks", data=b" " * (LARGEST_BODY_BYTES + 1)), 413, "larger"),
        (api.ask("/v1/tasks", data=iter([b" " * LARGEST_BODY_BYTES, b" "])), 413, "larger"),
        (api.ask("/v1/cancel", {}), 422, "either"),
        (api.ask("/v1/cancel", {"ids": ["abcd"], "all": True}), 422, "either"),
        (api.ask("/v1/tasks?limit=1001"), 422, "limit"),
        (api.ask("/v1/tasks?status=done"), 422, "completed"),
        (api.ask("/v1/tasks?page=2"), 422, "page"),
        (api.ask("/v1/tasks/abcdef"), 404, "abcdef"),
        (api.ask("/v1/pause"), 405, "Method"),
        (api.ask("/v2/tasks"), 404, "Not Found"),
    ]:
        assert (answer.status_code, cause in answer.json()["error"]["message"]) == (status, True), answer.text
    assert world.tasks == []


def test_a_slow_reader_is_told_that_it_missed_some(world):
    reader = events.EventSubscriber(world.app)
    for number in range(300):
        reader.hear(Message.of(QueueUpdate(counts={}, changed_ids=(str(number),)), "test", world.clock()))
    assert re.findall(rb"event: (\w+)", reader.news()) == [b"queue", b"missed"]
    assert reader.news() == b""


def test_a_port_in_use_is_explained_and_an_open_address_is_warned_of(world, capsys, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])], None) == 1
    assert "cannot listen" in capsys.readouterr().err

    class SaidToBeOpen(socket.socket):
        def getsockname(self):
            return "0.0.0.0", super().getsockname()[1]

    listener = SaidToBeOpen(fileno=socket.create_server(("127.0.0.1", 0)).detach())
    monkeypatch.setattr(serve, "_listen", lambda host, port: listener)
    monkeypatch.setattr(serve.running, "work", lambda call: 0)
    main(["serve", "--host", "0.0.0.0"], None)
    assert "unencrypted" in capsys.readouterr().err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_real_program_runs_the_documented_examples_and_stops_with_a_reader_on(world, stop):
    command = [sys.executable, "-m", "clipferry", "serve", "--port", "0"]
    token = "a-token-from-the-environment"
    with ExitStack() as cleanup:
        process = cleanup.enter_context(
            subprocess.Popen(
                command,
                env=os.environ | {"CLIPFERRY_SERVE_TOKEN": token},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                # A shell that runs the tests in the background has them ignore it.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        )
        cleanup.callback(process.kill)
        api = Client(re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0], token)
        names = {"URL": api.url, "TOKEN": token, "FOLDER": str(world.product())}
        ran = subprocess.run(
            ["sh", "-ec", documented("sh")], env=os.environ | names, capture_output=True, check=True
        )
        assert re.findall(rb'"(error|queued|total|changed)":', ran.stdout) == [
            b"queued",
            b"total",
            b"changed",
        ]
        api("/v1/resume", {"all": True})
        wait_until(lambda: world.statuses == ["completed"])
        cleanup.enter_context(api.ask("/v1/events", stream=True))
        process.send_signal(stop)
        said = process.communicate(timeout=30)[0]
    assert process.returncode == 130
    assert "Traceback" not in said
    assert token not in said + "".join(log.read_text("utf-8") for log in world.home.logs.iterdir())
    assert world.server.videos[0].id == world.task.video_id


@pytest.fixture
def connect(api):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(api.url).port), 30))


def test_idle_connections_give_way_to_a_request_and_a_stream_stays(api, world, connect, monkeypatch):
    monkeypatch.setattr(connection_limits, "REQUEST_SECONDS", 600)
    with api.ask("/v1/events", stream=True) as stream:
        idle = [connect() for _ in range(100)]
        wait_until(lambda: len(select.select(idle, [], [], 0)[0]) == 101 - connection_limits.MAX_CONNECTIONS)
        api("/v1/tasks", {"paths": [str(world.product())]})
        assert any(name == "task" for name, _ in events_in(stream))


@pytest.mark.parametrize(
    "start",
    [
        "GET /docs HTTP/1.1\r\nX: ",
        "GET /x HTTP/1.1\r\nHost: a\r\n\r\nGET /",
        "POST /v1/tasks HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {}\r\nContent-Length: 99999\r\n\r\n",
    ],
    ids=["headers", "second request", "body"],
)
def test_a_request_that_trickles_is_cut_off_and_a_stream_is_not(api, world, connect, monkeypatch, start):
    monkeypatch.setattr(connection_limits, "REQUEST_SECONDS", 0.5)

    def is_cut_off():
        try:
            slow.sendall(b"x")
        except OSError:
            return True
        return False

    with api.ask("/v1/events", stream=True) as stream:
        silent, slow = connect(), connect()
        slow.sendall(start.format(api.token).encode())
        wait_until(is_cut_off)
        assert silent.recv(1) == b""
        world.queue()
        assert any(name == "task" for name, _ in events_in(stream))
