import json
from datetime import UTC, datetime, timedelta

import pytest

from clipferry.practice.identity import CHANNELS
from tests.practice.client import reason

OWN, OTHER = CHANNELS[0].id, CHANNELS[1].id
JPEG = b"\xff\xd8\xff\xe0 picture"
TRACK = "1\r\n00:00:00,000 --> 00:00:01,000\r\nสวัสดี\r\n\r\n"
SCHEDULED = {"privacyStatus": "private", "publishAt": "2030-01-05T19:30:00+07:00"}


def insert_caption(client, video_id, track=TRACK, newline="\n", **snippet):
    document = json.dumps({"snippet": {"videoId": video_id, "language": "th", "name": "", **snippet}})
    lines = ["--==1==", "Content-Type: application/json", "", document]
    lines += ["--==1==", "Content-Type: application/octet-stream", "", track, "--==1==--", ""]
    return client.post(
        f"{client.url}/upload/youtube/v3/captions?part=snippet&uploadType=multipart",
        data=newline.join(lines).encode(),
        headers={"Content-Type": 'multipart/related; boundary="==1=="'},
    )


def insert_comment(client, video_id, text):
    snippet = {"channelId": OWN, "videoId": video_id, "topLevelComment": {"snippet": {"textOriginal": text}}}
    return client.api("POST", "commentThreads", {"snippet": snippet}, part="snippet")


@pytest.mark.parametrize(
    ("rule", "status"),
    [
        (None, {"uploadStatus": "processed"}),
        ("rejection_reason", {"uploadStatus": "rejected", "rejectionReason": "why"}),
        ("failure_reason", {"uploadStatus": "failed", "failureReason": "why"}),
    ],
)
def test_processing_ends_by_the_servers_clock(server, client, clock, rule, status):
    server.rules.processing_seconds = 60
    if rule:
        setattr(server.rules, rule, "why")
    video_id = client.upload()
    assert client.read(video_id)["processingDetails"] == {"processingStatus": "processing"}
    clock.now += timedelta(seconds=60)
    assert status.items() <= client.read(video_id)["status"].items()


def test_a_scheduled_video_goes_public_and_cannot_be_scheduled_again(client, clock):
    video_id = client.upload(status=SCHEDULED)
    assert client.read(video_id)["status"]["publishAt"] == "2030-01-05T12:30:00Z"
    clock.now += timedelta(minutes=30)
    assert client.read(video_id)["status"]["privacyStatus"] == "public"
    assert client.api(
        "PUT", "videos", {"id": video_id, "status": {"privacyStatus": "private"}}, part="status"
    ).ok
    again = client.api("PUT", "videos", {"id": video_id, "status": SCHEDULED}, part="status")
    assert reason(again) == (400, "invalidPublishAt")


def test_a_video_forced_private_is_hidden_from_other_channels(server, client):
    server.rules.force_private = True
    video_id = client.upload(status={"privacyStatus": "public"})
    assert client.read(video_id)["status"]["privacyStatus"] == "private"
    assert (
        client.sign_in(OTHER).api("GET", "videos", part="id", id=f"{video_id},unknown").json()["items"] == []
    )
    assert client.api("GET", "videos", part="id", id=",".join(["a"] * 51)).status_code == 400


def test_an_update_clears_what_it_leaves_out_of_the_parts_it_names(client):
    video_id = client.upload(snippet={"description": "words", "tags": ["fan"]}, status=SCHEDULED)
    edit = {"id": video_id, "snippet": {"title": "new"}}
    assert reason(client.api("PUT", "videos", edit, part="snippet")) == (400, "invalidCategoryId")
    edit["snippet"]["categoryId"] = "26"
    snippet = client.api("PUT", "videos", edit, part="snippet").json()["snippet"]
    assert (snippet["description"], snippet.get("tags"), snippet["defaultAudioLanguage"]) == (
        "",
        None,
        "en-US",
    )
    assert "publishAt" in client.read(video_id)["status"]

    status = client.api("PUT", "videos", {"id": video_id, "status": {}}, part="status").json()["status"]
    assert (status["privacyStatus"], status["embeddable"], status.get("publishAt")) == ("public", False, None)
    assert status["uploadStatus"] == "processed"


def test_deleting_takes_the_bytes_and_playlist_entries_too(server, client):
    video_id, playlist = client.upload(), server.add_playlist(OWN, "home")
    client.add_to_playlist(playlist.id, video_id)
    path = server.videos[0].path
    assert reason(client.sign_in(OTHER).api("DELETE", "videos", id=video_id)) == (403, "forbidden")
    assert client.sign_in().api("DELETE", "videos", id=video_id).status_code == 204
    assert (server.videos, server.playlists[0].video_ids, path.exists()) == ([], [], False)
    assert reason(client.api("DELETE", "videos", id=video_id)) == (404, "videoNotFound")


def test_thumbnails(server, client):
    video_id = client.upload()
    assert reason(client.set_thumbnail(video_id, JPEG, "image/png")) == (400, "invalidImage")
    assert reason(client.set_thumbnail(video_id, JPEG + bytes(50 * 2**20))) == (413, "uploadTooLarge")
    assert server.videos[0].thumbnail is None
    assert client.set_thumbnail(video_id, JPEG).ok
    assert server.videos[0].thumbnail == JPEG
    server.rules.thumbnails_allowed = False
    assert client.set_thumbnail(video_id, JPEG).json()["error"]["errors"][0]["domain"] == "youtube.thumbnail"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_caption_track_arrives_whole_and_once(server, client, newline):
    video_id = client.upload()
    assert insert_caption(client, video_id, newline=newline).ok
    assert reason(insert_caption(client, video_id)) == (409, "captionExists")
    assert reason(insert_caption(client, video_id, "no times", name="b")) == (400, "invalidMetadata")
    assert reason(insert_caption(client, video_id, name="ก" * 51)) == (400, "nameTooLong")
    assert [caption.text for caption in server.videos[0].captions] == [TRACK]
    [listed] = client.api("GET", "captions", part="snippet", videoId=video_id).json()["items"]
    assert listed["snippet"]["language"] == "th"
    assert server.quota_used() == (1, 4 * 400 + 50)


def test_comments(server, client):
    video_id = client.upload()
    statuses = [insert_comment(client, video_id, text).status_code for text in ("สั่งซื้อ", "", "x" * 10_001)]
    assert (statuses, server.videos[0].comments) == ([200, 400, 400], ["สั่งซื้อ"])
    [thread] = client.api("GET", "commentThreads", part="snippet", videoId=video_id).json()["items"]
    assert thread["snippet"]["topLevelComment"]["snippet"]["textOriginal"] == "สั่งซื้อ"


def test_a_new_playlist_lags_and_inserts_are_not_idempotent(server, client):
    server.rules.new_playlist_lag = 1
    video_id = client.upload()
    made = client.api("POST", "playlists", {"snippet": {"title": "บ้าน"}}, part="snippet,status").json()
    assert made["status"] == {"privacyStatus": "private"}
    assert [client.add_to_playlist(made["id"], video_id).status_code for _ in range(3)] == [404, 200, 200]
    assert server.playlists[0].video_ids == [video_id, video_id]
    for wanted, count in [(video_id, 2), ("absent", 0)]:
        members = client.api("GET", "playlistItems", part="snippet", playlistId=made["id"], videoId=wanted)
        assert len(members.json()["items"]) == count
    assert client.api("GET", "playlists", part="id", id=made["id"]).json()["items"][0]["id"] == made["id"]


def test_wrong_playlist_calls_are_refused(server, client):
    video_id = client.upload()
    for title in ("", "x" * 151):
        assert (
            client.api("POST", "playlists", {"snippet": {"title": title}}, part="snippet").status_code == 400
        )
    assert reason(client.add_to_playlist("PLnone", video_id)) == (404, "playlistNotFound")
    assert client.add_to_playlist(server.add_playlist(OTHER, "theirs").id, video_id).status_code == 403
    assert client.add_to_playlist(server.add_playlist(OWN, "ours").id, video_id, "video").status_code == 400
    for wrong in ({"maxResults": 51}, {"pageToken": "x"}, {"mine": None}):
        assert client.api("GET", "playlists", **{"part": "id", "mine": "true"} | wrong).status_code == 400


def test_the_uploads_playlist_is_paged_newest_first(server, client, clock):
    for age in (3, 0, 6, 1, 5, 2, 4):
        server.add_video(OWN, str(age), "", clock.now - timedelta(days=age))
    server.add_video(OTHER, "theirs", "")
    uploads = client.channels().json()["items"][0]["contentDetails"]["relatedPlaylists"]["uploads"]
    first = client.api("GET", "playlistItems", part="snippet", playlistId=uploads).json()
    last = client.api(
        "GET", "playlistItems", part="snippet", playlistId=uploads, pageToken=first["nextPageToken"]
    )
    assert [item["snippet"]["title"] for item in first["items"]] == list("01234")
    assert [item["snippet"]["title"] for item in last.json()["items"]] == list("56")
    assert first["items"][0]["snippet"]["publishedAt"] == "2030-01-05T12:00:00Z"
    assert "nextPageToken" not in last.json()


@pytest.mark.parametrize(
    "midnight", [datetime(2030, 1, 6, 8, tzinfo=UTC), datetime(2030, 7, 6, 7, tzinfo=UTC)]
)
def test_the_two_buckets_are_separate_and_reset_at_pacific_midnight(server, client, clock, midnight):
    server.rules.uploads_per_day = server.rules.units_per_day = 1
    clock.now = midnight - timedelta(seconds=1)
    assert client.sign_in().channels().ok
    assert reason(client.channels()) == (403, "quotaExceeded")
    assert client.open().ok
    assert reason(spent := client.open()) == (429, "rateLimitExceeded")
    assert "Video Uploads per day" in spent.text
    clock.now = midnight
    assert server.quota_used() == (0, 0)
    assert client.open().ok
