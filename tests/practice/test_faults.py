from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests

from clipferry.practice import faults
from tests.practice.client import UNIT, Client, reason


def test_a_fault_skips_then_fires_so_many_times(server, client):
    server.faults.add("channels.list", faults.Refuse(503, retry_after=7), times=2, skip=1)
    answers = [client.channels() for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 503, 503, 200]
    assert (answers[1].headers["Retry-After"], server.faults.fired) == ("7", 2)


def test_a_lasting_fault_on_every_call_ends_when_cleared(server, client):
    server.faults.add("*", faults.Refuse(400, "invalid_grant"), times=None)
    assert reason(client.channels()) == (400, "invalid_grant")
    assert client.refresh().json()["error"] == "invalid_grant"
    server.faults.clear()
    assert client.channels().ok


@pytest.mark.parametrize(("call", "fault"), [("video.list", faults.Portal()), ("token", faults.KeepOnly(1))])
def test_a_fault_that_could_never_fire_is_refused(server, call, fault):
    with pytest.raises(ValueError, match="cannot happen"):
        server.faults.add(call, fault)


@pytest.mark.parametrize(
    ("fault", "status", "kept"),
    [
        (faults.Refuse(500), 500, 0),
        (faults.HtmlError(502), 502, 0),
        (faults.Portal(), 200, 0),
        (faults.ExpireToken(), 401, 0),
        (faults.KeepOnly(0), 308, 0),
        (faults.KeepOnly(1000), 308, 1000),
        (faults.Reset(), None, 0),
        (faults.Reset(UNIT + 5), None, UNIT),
        (faults.Stall(UNIT + 5, seconds=0), None, UNIT + 5),
    ],
)
def test_an_upload_resumes_from_what_a_fault_left(server, client, content, fault, status, kept):
    uri, answered = client.begin(content), None
    server.faults.add("upload.send", fault)
    with suppress(requests.ConnectionError):
        answered = client.send_bytes(uri, content).status_code
    client.refresh()
    assert (answered, client.kept(uri, content)) == (status, kept)
    client.send_bytes(uri, content, kept)
    assert server.videos[0].path.read_bytes() == content


@pytest.mark.parametrize(("expire", "status"), [(False, 201), (True, 404)])
def test_a_lost_last_reply_still_made_the_video(server, client, content, expire, status):
    uri = client.begin(content)
    server.faults.add("upload.send", faults.LoseReply(expire_session=expire))
    with pytest.raises(requests.ConnectionError):
        client.send_bytes(uri, content)
    assert client.ask(uri, content).status_code == status
    assert server.videos[0].path.read_bytes() == content


def test_an_expired_session_stays_gone(server, client, content):
    uri = client.begin(content)
    server.faults.add("*", faults.ExpireSession(410))
    assert client.channels().ok
    assert [client.send_bytes(uri, content).status_code, client.ask(uri, content).status_code] == [410, 410]


@pytest.mark.parametrize("end", [lambda server: server.faults.clear(), lambda server: server.stop()])
def test_a_stall_blocks_nobody_else_and_can_be_ended(server, client, content, end):
    uri = client.begin(content)
    server.faults.add("upload.send", faults.Stall(UNIT))
    with ThreadPoolExecutor(1) as pool, Client(server.url) as other:
        sending = pool.submit(client.send_bytes, uri, content)
        assert server.faults.stalled.wait(30)
        assert other.sign_in().kept(uri, content) == UNIT
        assert not sending.done()
        end(server)
        assert isinstance(sending.exception(), requests.ConnectionError)


def test_random_faults_repeat_with_their_seed(server, client, content):
    def outcomes():
        server.faults.clear()
        uris = [client.sign_in().begin(content) for _ in range(30)]
        server.faults.randomly(0.5, seed=3)
        for uri in uris:
            try:
                yield client.send_bytes(uri, content).status_code
                client.refresh()
            except requests.ConnectionError:
                yield None

    first = list(outcomes())
    assert {201, None} < set(first)
    assert list(outcomes()) == first
    assert all(video.path.read_bytes() == content for video in server.videos)
