"""Every call but the upload and the list of videos, on google-api-python-client."""

import io
import json
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from clipferry.domain.channel import Channel
from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.problems import accounts
from clipferry.domain.queue.quota import CAPTION_COST, LIST_COST, WRITE_COST, Bucket
from clipferry.domain.queue.upload_match import Video
from clipferry.engine.platform import Remedy
from clipferry.youtube import resources
from clipferry.youtube.authorized_client import AuthorizedClient
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.resources import LiveVideo

PAGE_SIZE = 50
_MOST_PAGES = 100
_READ_TRIES = 3
_ANY_ROOT = "https://root.invalid"
"""Requests are built for this, and get the line's own root as they are sent."""

_Json = dict[str, Any]


class YouTubeApi:
    def __init__(self, line: AuthorizedClient) -> None:
        self._line = line

    def my_channel(self) -> Channel:
        items = self._call("channels", "list", part="snippet,contentDetails,status", mine=True).get("items")
        if not items:
            raise YouTubeError(Remedy.SIGN_IN, accounts.NO_YOUTUBE_CHANNEL())
        return resources.channel_from(items[0])

    def videos(self, ids: Sequence[str]) -> list[Video]:
        """Those that exist."""
        return list(
            map(resources.video_from, self._videos(ids, "snippet,status,processingDetails,contentDetails"))
        )

    def live_videos(self, ids: Sequence[str]) -> dict[str, LiveVideo]:
        return {item["id"]: LiveVideo(item) for item in self._videos(ids, "snippet,status")}

    def update_video(self, live: LiveVideo, present: Metadata, wanted: Metadata) -> LiveVideo | None:
        """Returns the parts that were written, as YouTube kept them. None where nothing differs."""
        if not (parts := live.changed_parts(present, wanted)):
            return None
        body = {"id": live.item["id"], **parts}
        return LiveVideo(self._call("videos", "update", WRITE_COST, part=",".join(parts), body=body))

    def delete_video(self, video_id: str) -> None:
        self._call("videos", "delete", WRITE_COST, id=video_id)

    def uploads_since(self, channel: Channel, since: datetime | None) -> list[str]:
        """The ids of the newest uploads, and perhaps of some older ones."""
        found: list[str] = []
        try:
            for page in self._pages(
                "playlistItems", part="snippet,contentDetails", playlistId=channel.uploads_playlist
            ):
                found += (item["contentDetails"]["videoId"] for item in page)
                times = [resources.time_from(item.get("snippet", {}).get("publishedAt")) for item in page]
                if since and all(at and at < since for at in times):
                    break
        except YouTubeError as error:
            # A channel has no such playlist before its first upload.
            if error.reason != "playlistNotFound":
                raise
        return found

    def has_own_thumbnail(self, video_id: str) -> bool:
        items = self._call("videos", "list", part="contentDetails", id=video_id).get("items", [])
        return any(item.get("contentDetails", {}).get("hasCustomThumbnail") for item in items)

    def set_thumbnail(self, video_id: str, jpeg: bytes) -> None:
        self._call("thumbnails", "set", WRITE_COST, videoId=video_id, media_body=_media(jpeg, "image/jpeg"))

    def playlists(self) -> dict[str, tuple[str, Privacy]]:
        """Titles and privacies, by id."""
        pages = self._pages("playlists", part="snippet,status", mine=True)
        return {
            item["id"]: (item["snippet"]["title"], Privacy(item["status"]["privacyStatus"]))
            for page in pages
            for item in page
        }

    def create_playlist(self, title: str, privacy: str) -> str:
        body = {"snippet": {"title": title}, "status": {"privacyStatus": privacy}}
        return str(self._call("playlists", "insert", WRITE_COST, part="snippet,status", body=body)["id"])

    def playlist_items(self, playlist_id: str, video_id: str) -> list[str]:
        """The ids of the video's places in the playlist."""
        answer = self._call(
            "playlistItems", "list", part="contentDetails", playlistId=playlist_id, videoId=video_id
        )
        return [item["id"] for item in answer.get("items", [])]

    def remove_from_playlist(self, item_id: str) -> None:
        self._call("playlistItems", "delete", WRITE_COST, id=item_id)

    def first_position(self, playlist_id: str, video_ids: Container[str]) -> int | None:
        """Where the first of these videos stands in the playlist."""
        pages = self._pages("playlistItems", part="contentDetails", playlistId=playlist_id)
        listed = (item["contentDetails"]["videoId"] for page in pages for item in page)
        return next((position for position, found in enumerate(listed) if found in video_ids), None)

    def add_to_playlist(self, playlist_id: str, video_id: str, position: int | None = None) -> None:
        """At its end, unless a position is given."""
        snippet: _Json = {
            "playlistId": playlist_id,
            "resourceId": {"kind": "youtube#video", "videoId": video_id},
        }
        if position is not None:
            snippet["position"] = position
        self._call("playlistItems", "insert", WRITE_COST, part="snippet", body={"snippet": snippet})

    def has_captions(self, video_id: str, language: str) -> bool:
        tracks = self._call("captions", "list", WRITE_COST, part="snippet", videoId=video_id).get("items", [])
        own = (track["snippet"] for track in tracks if track["snippet"].get("trackKind", "").lower() != "asr")
        return any(track.get("language") == language for track in own)

    def add_captions(self, video_id: str, language: str, content: bytes) -> None:
        body = {"snippet": {"videoId": video_id, "language": language, "name": ""}}
        media = _media(content, "application/octet-stream")
        self._call("captions", "insert", CAPTION_COST, part="snippet", body=body, media_body=media)

    def has_comment(self, video_id: str, text: str) -> bool:
        threads = (
            item for page in self._pages("commentThreads", part="snippet", videoId=video_id) for item in page
        )
        return any(
            item["snippet"]["topLevelComment"]["snippet"].get("textOriginal") == text for item in threads
        )

    def add_comment(self, channel_id: str, video_id: str, text: str) -> None:
        snippet = {
            "channelId": channel_id,
            "videoId": video_id,
            "topLevelComment": {"snippet": {"textOriginal": text}},
        }
        self._call("commentThreads", "insert", WRITE_COST, part="snippet", body={"snippet": snippet})

    def _videos(self, ids: Sequence[str], part: str) -> Iterator[_Json]:
        for start in range(0, len(ids), PAGE_SIZE):
            page = ",".join(ids[start : start + PAGE_SIZE])
            yield from _tried(partial(self._list_videos, page, part), _READ_TRIES).get("items", [])

    def _list_videos(self, ids: str, part: str) -> _Json:
        """It follows every upload, so it spares them the time and the 13 MB of loading the library."""
        url = f"{self._line.addresses.api_root()}/youtube/v3/videos?{urlencode({'part': part, 'id': ids})}"
        response = self._line.call(
            "GET", url, None, {"Accept": "application/json"}, (Bucket.UNITS, LIST_COST)
        )
        answer: _Json = json.loads(response.content or b"{}")
        return answer

    def _pages(self, resource: str, **parameters: Any) -> Iterator[list[_Json]]:
        token = None
        for _ in range(_MOST_PAGES):
            answer = self._call(resource, "list", maxResults=PAGE_SIZE, pageToken=token, **parameters)
            yield answer.get("items", [])
            if not (token := answer.get("nextPageToken")):
                return

    def _call(self, resource: str, method: str, cost: int = LIST_COST, /, **parameters: Any) -> _Json:
        request = getattr(_resource(resource), method)(**parameters)
        # A search is many reads in a row, and one passing fault must not send it back to its first page.
        tries = _READ_TRIES if cost == LIST_COST else 1
        return _tried(partial(request.execute, http=_Http(self._line, cost)), tries)


def _tried(send: Callable[[], _Json], tries_left: int) -> _Json:
    while True:
        try:
            return send() or {}
        except YouTubeError as error:
            tries_left -= 1
            was_told_to_wait = error.retry_after or 400 <= error.status < 500
            if not tries_left or error.remedy is not Remedy.RETRY or was_told_to_wait:
                raise


@dataclass
class _Http:
    """Stands in for httplib2, which silently sends a POST again when its reply is lost."""

    line: AuthorizedClient
    cost: int

    def request(self, uri: str, method: str, body: Any, headers: dict[str, str]) -> tuple[Any, bytes]:
        import httplib2

        url = self.line.addresses.api_root() + uri.removeprefix(_ANY_ROOT)
        response = self.line.call(method, url, body, headers, (Bucket.UNITS, self.cost))
        return httplib2.Response({"status": response.status_code}), response.content or b"{}"


@cache
def _resource(name: str) -> Any:
    """It only builds requests, so threads can share it."""
    from googleapiclient import discovery, discovery_cache

    document = json.loads(discovery_cache.get_static_doc("youtube", "v3"))
    document |= dict.fromkeys(("rootUrl", "mtlsRootUrl", "baseUrl"), f"{_ANY_ROOT}/")
    return getattr(discovery.build_from_document(document, http=object()), name)()


def _media(content: bytes, media_type: str) -> Any:
    from googleapiclient.http import MediaIoBaseUpload

    return MediaIoBaseUpload(io.BytesIO(content), mimetype=media_type, resumable=False)
