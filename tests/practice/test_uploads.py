import hashlib
import socket
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from clipferry.practice.identity import CHANNELS
from clipferry.practice.server import PracticeServer
from tests.practice.client import UNIT, reason
from tests.practice.waiting import wait_until


def hanging_request(client, uri, content, sent):
    target = urlsplit(uri)
    connection = socket.create_connection((target.hostname, target.port))
    head = (
        f"PUT {target.path}?{target.query} HTTP/1.1\r\nHost: {target.netloc}\r\n"
        f"Authorization: {client.headers['Authorization']}\r\nContent-Length: {len(content)}\r\n"
        f"Content-Range: bytes 0-{len(content) - 1}/{len(content)}\r\n\r\n"
    )
    connection.sendall(head.encode() + content[:sent])
    return connection


@pytest.mark.parametrize("status", [200, 201])
def test_chunks_make_one_video_and_the_answer_is_repeated(server, client, content, status):
    server.rules.final_status = status
    uri = client.begin(content, status={"containsSyntheticMedia": True}, notifySubscribers="false")
    assert client.kept(uri, content) == 0
    assert client.send_bytes(uri, content, 0, UNIT).headers["Range"] == f"bytes=0-{UNIT - 1}"
    final = client.send_bytes(uri, content, UNIT)

    assert (final.status_code, final.json()["status"]["uploadStatus"]) == (status, "uploaded")
    assert final.headers["Date"] == "Sat, 05 Jan 2030 12:00:00 GMT"
    assert (server.bytes_received, server.sessions_opened) == (len(content), 1)
    assert client.ask(uri, content).json() == client.send_bytes(uri, content).json() == final.json()
    [video] = server.videos
    assert (video.sha256, video.size) == (hashlib.sha256(content).hexdigest(), len(content))
    assert (video.channel_id, video.notify_subscribers) == (CHANNELS[0].id, False)
    assert video.resource["status"]["containsSyntheticMedia"] is True
    assert "containsSyntheticMedia" not in client.read(video.id)["status"]
    assert [request.call for request in server.requests[1:4]] == [
        "videos.insert",
        "upload.query",
        "upload.send",
    ]


@pytest.mark.parametrize("start", [0, 2 * UNIT])
def test_an_overlap_or_a_gap_is_discarded(client, content, start):
    uri = client.begin(content)
    client.send_bytes(uri, content, 0, UNIT)
    assert client.send_bytes(uri, content, start).headers["Range"] == f"bytes=0-{UNIT - 1}"


@pytest.mark.parametrize("stated", ["bytes 0-4/10", "bytes 0-9/10", "bytes 0-4/5", "0-4", "bytes */10"])
def test_a_wrong_content_range_is_refused(client, stated):
    uri = client.begin(b"0123456789")
    assert reason(client.put(uri, data=b"01234", headers={"Content-Range": stated})) == (400, "badContent")


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"part": "snippet"}, (400, "unexpectedPart")),
        ({"part": "snippet,status,processingDetails"}, (400, "unexpectedPart")),
        ({"uploadType": "media"}, (400, "badRequest")),
        ({"notifySubscribers": "False"}, (400, "invalidParameter")),
        ({"size": 0}, (400, "mediaBodyRequired")),
        ({"size": 256 * 2**30 + 1}, (413, "uploadTooLarge")),
        ({"headers": {"X-Upload-Content-Type": "text/plain"}}, (400, "badContent")),
        ({"headers": {"Content-Type": "text/plain"}}, (400, "parseError")),
        ({"snippet": {"title": "\ud83d"}}, (400, "parseError")),
        ({"snippet": {"title": " "}}, (400, "invalidTitle")),
        ({"snippet": {"title": "😀" * 51}}, (400, "invalidTitle")),
        ({"snippet": {"title": "a\nb"}}, (400, "invalidTitle")),
        ({"snippet": {"description": "ก" * 1667}}, (400, "invalidDescription")),
        ({"snippet": {"description": "<3"}}, (400, "invalidDescription")),
        ({"snippet": {"tags": ["a b" * 33] * 5}}, (400, "invalidTags")),
        ({"snippet": {"tags": [1]}}, (400, "invalidTags")),
        ({"snippet": {"categoryId": "18"}}, (400, "invalidCategoryId")),
        ({"snippet": {"categoryId": 22}}, (400, "invalidVideoMetadata")),
        ({"status": {"privacyStatus": "secret"}}, (400, "invalidVideoMetadata")),
        ({"status": {"publishAt": "2031-01-01T00:00:00Z"}}, (400, "invalidPublishAt")),
        ({"status": {"publishAt": "soon", "privacyStatus": "private"}}, (400, "invalidPublishAt")),
    ],
)
def test_a_bad_start_is_refused_and_still_spends_an_upload(server, client, change, refusal):
    assert reason(client.open(**change)) == refusal
    assert (server.sessions_opened, server.quota_used()) == (0, (1, 0))


def test_text_at_the_limits_is_taken_and_useless_tags_vanish(client):
    snippet = {"title": "ก" * 100, "description": "d" * 5000, "tags": ["fan", "fan", "x", "ก", "t" * 101]}
    video = client.read(client.upload(snippet=snippet))
    assert (video["snippet"]["tags"], video["status"]["privacyStatus"]) == (["fan", "ก"], "public")


def test_a_new_request_supersedes_a_hanging_one_whose_whole_units_are_kept(server, client, content, tmp_path):
    uri = client.begin(content)
    with hanging_request(client, uri, content, UNIT + 500) as connection:
        [partial] = wait_until(lambda: list(tmp_path.glob("practice/videos/*.video")))
        wait_until(lambda: partial.stat().st_size == UNIT + 500)
        assert client.kept(uri, content) == UNIT
        connection.sendall(b"late")
        with pytest.raises(ConnectionError):
            connection.recv(1)
    client.send_bytes(uri, content, UNIT)
    assert server.videos[0].path.read_bytes() == content


def test_a_session_belongs_to_its_channel_and_can_expire(server, client, content):
    uri = client.begin(content)
    assert client.sign_in(CHANNELS[1].id).ask(uri, content).status_code == 404
    assert client.sign_in().kept(uri, content) == 0
    server.expire_sessions()
    assert client.ask(uri, content).status_code == 404


def test_a_crash_between_the_video_and_its_session_makes_no_second_video(
    server, client, content, tmp_path, clock
):
    uri = client.begin(content)
    [record] = (tmp_path / "practice/sessions").iterdir()
    unfinished = record.read_bytes()
    video_id = client.send_bytes(uri, content).json()["id"]
    server.stop()
    record.write_bytes(unfinished)
    (tmp_path / "practice/videos/cut-short.json").touch()

    with PracticeServer(tmp_path / "practice", now=lambda: clock.now) as again:
        assert client.ask(uri.replace(server.url, again.url), content).json()["id"] == video_id
        assert len(again.videos) == 1


def test_a_channel_cap_holds_one_channel_for_a_day(server, client, clock):
    server.rules.channel_daily_cap = 1
    client.upload()
    assert reason(client.open()) == (400, "uploadLimitExceeded")
    assert client.sign_in(CHANNELS[1].id).open().ok
    clock.now += timedelta(days=1)
    assert client.sign_in().open().ok


def test_stopping_cuts_a_slow_upload_short(server, client, content):
    server.rules.bytes_per_second = 1
    uri = client.begin(content)
    with hanging_request(client, uri, content, 1000) as connection:
        wait_until(lambda: server.bytes_received)
        server.stop()
        with pytest.raises(ConnectionError):  # noqa: PT012 (the end may show as an empty read first)
            connection.recv(1)
            connection.sendall(content)
    assert server.videos == []
