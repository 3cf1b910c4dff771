"""The rules that make the server behave as YouTube does at its oddest."""

from datetime import timedelta

from clipferry.practice.identity import CHANNELS
from tests.practice.client import reason


def uploads(client):
    listed = client.api(
        "GET", "playlistItems", part="contentDetails", playlistId=CHANNELS[0].uploads_playlist_id
    )
    ids = ",".join(item["contentDetails"]["videoId"] for item in listed.json()["items"])
    items = client.api("GET", "videos", part="status,contentDetails", id=ids).json().get("items", [])
    return [(item["status"]["uploadStatus"], item["contentDetails"].get("duration")) for item in items]


def test_a_stub_shows_until_its_upload_ends_and_stays_if_that_dies(server, client, content):
    client.begin(content)
    assert uploads(client) == []
    server.rules.list_stubs = True
    uri = client.begin(content)
    assert (uploads(client), server.videos) == ([("uploaded", "PT0S")], [])
    client.send_bytes(uri, content)
    assert uploads(client) == [("processed", None)]
    client.begin(content)
    server.expire_sessions()
    server.add_stub(CHANNELS[0].id, "title", "")
    assert uploads(client).count(("uploaded", "PT0S")) == 2


def test_a_dead_session_refuses_for_good(server, client, content):
    uri = client.begin(content)
    server.expire_sessions(400)
    assert reason(client.ask(uri, content)) == reason(client.send_bytes(uri, content)) == (400, "badRequest")


def test_a_fresh_video_is_not_found_for_a_while(server, client, clock):
    server.rules.new_video_lag_seconds = 60
    video_id, playlist = client.upload(), server.add_playlist(CHANNELS[0].id, "list")
    assert reason(client.add_to_playlist(playlist.id, video_id)) == (404, "videoNotFound")
    clock.now += timedelta(seconds=60)
    assert client.add_to_playlist(playlist.id, video_id).ok


def test_the_date_can_differ_from_the_given_clock(server, client):
    server.rules.clock_offset_seconds = 7 * 3600
    assert client.refresh().headers["Date"] == "Sat, 05 Jan 2030 19:00:00 GMT"


def test_a_healthy_video_can_read_terminated(server, client):
    server.rules.processed_status = "terminated"
    video = client.read(client.upload())
    assert video["status"]["uploadStatus"] == "processed"
    assert video["processingDetails"]["processingStatus"] == "terminated"
