import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import requests

from clipferry.practice.host import PracticeHost
from clipferry.practice.server import PracticeServer
from tests.practice.client import UNIT, Client, reason
from tests.practice.waiting import wait_until

HOST_PROCESS = """
import pathlib, sys
from clipferry.practice.host import PracticeHost
print(PracticeHost(pathlib.Path(sys.argv[1])).url, flush=True)
sys.stdin.read()
"""


def is_up(client):
    try:
        return client.get(client.url).ok
    except requests.ConnectionError:
        return False


def test_a_stop_closes_connections_and_a_restart_keeps_everything(server, client, capfd):
    video_id, url = client.upload(), server.url
    server.stop()
    assert not is_up(client)
    server.start()
    assert (server.url, client.read(video_id)["id"]) == (url, video_id)
    assert capfd.readouterr() == ("", "")


def test_a_taken_port_is_given_up(server, tmp_path):
    server.stop()
    with (
        socket.create_server(("127.0.0.1", urlsplit(server.url).port)),
        PracticeServer(tmp_path / "practice") as again,
    ):
        assert again.url != server.url
        with Client(again.url) as client:
            assert is_up(client)


@pytest.mark.parametrize("host", ["shop.invalid", "127.0.0.1.shop.invalid:80"])
def test_another_host_name_is_refused(server, client, host):
    assert reason(client.get(server.url, headers={"Host": host})) == (403, "forbidden")


def test_a_body_of_unknown_length_is_refused(server, client):
    request = client.prepare_request(requests.Request("PUT", client.begin(b"0123456789")))
    request.headers["Content-Length"] = "unknown"
    assert reason(client.send(request)) == (411, "lengthRequired")


def test_a_standby_takes_over_from_a_killed_process_with_its_half_upload(tmp_path, content):
    standby = PracticeHost(tmp_path)
    command = [sys.executable, "-c", HOST_PROCESS, str(tmp_path)]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process,
        Client(process.stdout.readline().strip()) as client,
    ):
        try:
            assert standby.url == client.url
            uri = client.sign_in().begin(content)
            client.send_bytes(uri, content, 0, UNIT)
            process.kill()
            process.wait()
            wait_until(lambda: is_up(client))
            assert client.kept(uri, content) == UNIT
            client.send_bytes(uri, content, UNIT)
        finally:
            standby.stop()
    assert [video.path.read_bytes() for video in PracticeServer(tmp_path).videos] == [content]


def test_a_stopped_standby_does_not_take_over_until_it_is_asked(tmp_path):
    first, second = PracticeHost(tmp_path / "new"), PracticeHost(tmp_path / "new")
    first.start()
    second.start()
    with Client(first.url) as client:
        second.stop()
        assert is_up(client)
        first.stop()
        assert not is_up(client)
        assert second.url == client.url
        assert is_up(client)
        second.stop()
