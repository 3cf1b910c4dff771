import pytest

from clipferry.practice.identity import CHANNELS


def test_the_home_page_says_it_is_practice_and_is_paged(server, client):
    empty = client.get(server.url).text
    assert all(words in empty for words in ("ช่องทดลอง", "Practice channel", "No clips yet"))
    for number in range(25):
        server.add_video(CHANNELS[0].id, f"clip-{number}.", "")
    first, second = client.get(server.url).text, client.get(server.url + "/?from=24").text
    assert first.index("clip-24.") < first.index("clip-1.") < first.index("/?from=24")
    assert ("clip-0." in first, "clip-0." in second) == (False, True)


def test_the_watch_page_shows_everything_with_users_text_escaped(server, client):
    video_id = client.upload(
        snippet={"title": 'A & "B"', "description": "ลิงก์ &lt;"},
        status={"privacyStatus": "private", "publishAt": "2031-01-01T11:00:00Z"},
    )
    client.add_to_playlist(server.add_playlist(CHANNELS[0].id, "<b>home</b>").id, video_id)
    client.set_thumbnail(video_id, b"\xff\xd8\xff")
    page = client.get(f"{server.url}/watch?v={video_id}").text
    for shown in ("A &amp; &quot;B&quot;", "ลิงก์ &amp;lt;", "&lt;b&gt;home", "Scheduled", "01/01/2031 18:00"):
        assert shown in page
    assert f"/thumbnail?v={video_id}" in client.get(server.url).text
    assert client.get(f"{server.url}/thumbnail?v={video_id}").content == b"\xff\xd8\xff"


@pytest.mark.parametrize(
    ("wanted", "status", "body"),
    [
        (None, 200, b"0123456789"),
        ("bytes=2-4", 206, b"234"),
        ("bytes=7-", 206, b"789"),
        ("bytes=8-99", 206, b"89"),
        ("bytes=-2", 206, b"89"),
        ("bytes=10-", 416, b""),
    ],
)
def test_a_clip_is_served_in_ranges(server, client, wanted, status, body):
    response = client.get(f"{server.url}/media?v={client.upload()}", headers={"Range": wanted})
    assert (response.status_code, response.content) == (status, body)


def test_only_known_things_are_served(server, client):
    paths = ("/page.css", "/regular.ttf", "/watch?v=x", "/media?v=x", "/thumbnail?v=x", "/port")
    assert [client.get(server.url + path).status_code for path in paths] == [200, 200, 404, 404, 404, 404]
