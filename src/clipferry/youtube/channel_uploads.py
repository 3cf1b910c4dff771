"""Reads all that a channel has uploaded."""

from collections.abc import Callable, Iterator
from typing import Any

from clipferry.domain.channel import Channel
from clipferry.domain.clips.matching import ChannelVideo
from clipferry.engine.platform import Remedy
from clipferry.youtube import resources
from clipferry.youtube.api import PAGE_SIZE, YouTubeApi
from clipferry.youtube.remedies import YouTubeError

_MOST_PAGES = 1000


class ChannelUploads(YouTubeApi):
    def uploads(self, channel: Channel, cancelled: Callable[[], bool]) -> list[ChannelVideo]:
        """The oldest first, without those that are unfinished or rejected. Each 50 cost two units."""
        found: dict[str, ChannelVideo] = {}
        for ids in self._pages_of_ids(channel):
            if cancelled():
                break
            answer = self._list("videos", part="snippet,status,contentDetails", id=",".join(ids))
            for item in answer.get("items", []):
                video, status = resources.video_from(item), item.get("status", {})
                duration_s = resources.seconds_in(item.get("contentDetails", {}).get("duration", ""))
                is_unfinished = video.is_processing and not duration_s
                if not (video.rejection or video.failure or is_unfinished):
                    found[video.id] = ChannelVideo(
                        id=video.id,
                        title=video.title,
                        description=video.description,
                        duration_s=duration_s,
                        published_at=video.made_at,
                        privacy=status.get("privacyStatus", "private"),
                        publish_at=resources.time_from(status.get("publishAt")),
                    )
        return list(reversed(found.values()))

    def _pages_of_ids(self, channel: Channel) -> Iterator[list[str]]:
        page: dict[str, Any] = {"playlistId": channel.uploads_playlist, "maxResults": PAGE_SIZE}
        for _ in range(_MOST_PAGES):
            try:
                answer = self._list("playlistItems", part="contentDetails", **page)
            except YouTubeError as error:
                # A channel has no such playlist before its first upload.
                if error.reason == "playlistNotFound":
                    return
                raise
            if ids := [item["contentDetails"]["videoId"] for item in answer.get("items", [])]:
                yield ids
            if not (token := answer.get("nextPageToken")):
                return
            page["pageToken"] = token

    def _list(self, resource: str, **parameters: Any) -> dict[str, Any]:
        """Asks again with a new token, so that its running out does not waste the pages before."""
        try:
            return self._call(resource, "list", **parameters)
        except YouTubeError as error:
            if error.remedy is not Remedy.REFRESH_TOKEN:
                raise
        return self._call(resource, "list", **parameters)
