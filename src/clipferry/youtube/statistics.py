"""Views and likes, by `videos.batchGetStats`."""

from collections.abc import Sequence
from urllib.parse import urlencode

from requests import Response

from clipferry.domain.queue.quota import Bucket
from clipferry.engine.platform import Remedy
from clipferry.youtube.api import PAGE_SIZE
from clipferry.youtube.authorized_client import AuthorizedClient
from clipferry.youtube.remedies import YouTubeError, json_of, nonsense

# The call has a daily allowance of its own, and takes none of the units that uploads need.
_COST = (Bucket.UNITS, 0)


def views_and_likes(
    line: AuthorizedClient, video_ids: Sequence[str]
) -> dict[str, tuple[int | None, int | None]]:
    """By video id. A deleted video is left out, and a hidden count is None."""
    counts = {}
    for start in range(0, len(video_ids), PAGE_SIZE):
        query = urlencode({"part": "id,statistics", "id": ",".join(video_ids[start : start + PAGE_SIZE])})
        response = _get(line, f"{line.addresses.api_root()}/youtube/v3/videos:batchGetStats?{query}")
        if (answer := json_of(response)) is None:
            raise nonsense(response)
        for item in answer.get("items", []):
            statistics = item.get("statistics", {})
            counts[item["id"]] = _count(statistics.get("viewCount")), _count(statistics.get("likeCount"))
    return counts


def _get(line: AuthorizedClient, url: str) -> Response:
    try:
        return line.call("GET", url, None, {}, _COST)
    except YouTubeError as error:
        if error.remedy is not Remedy.REFRESH_TOKEN:
            raise
    return line.call("GET", url, None, {}, _COST)


def _count(value: object) -> int | None:
    return int(str(value)) if str(value).isdecimal() else None
