"""The resumable upload protocol, on google-resumable-media.

The stock class raises on a final 201, a partly kept chunk, a 308 with no `Range` and a query of a finished
session; it cannot restore a session, and it holds each chunk in memory. The private overrides mend those.
Its own retries never start, since every fault reaches it as a `YouTubeError`.
"""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from google.resumable_media.requests import ResumableUpload
from requests import Response

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.queue.quota import Bucket
from clipferry.engine.platform import Remedy, UploadBody
from clipferry.youtube import remedies
from clipferry.youtube.authorized_client import AuthorizedClient
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.resources import video_body

CHUNK_BYTES = 8 * 1024**2
_MEDIA_TYPE = "video/*"
_RANGE = re.compile(r"bytes=0-(\d+)")

_Request = tuple[str, str, Any, dict[str, str]]


class ResumableSession(ResumableUpload):
    """The engine's `UploadSession`."""

    def __init__(self, line: AuthorizedClient, size: int, uri: str = "") -> None:
        super().__init__("", CHUNK_BYTES)
        self._line = line
        self._size = size
        self._body: UploadBody | None = None
        self.uri = uri
        self.offset = 0
        self.video_id: str | None = None
        self.retry_after: float | None = None
        self.must_ask = False
        self._refused_at: int | None = None

    def open(self, metadata: Metadata) -> datetime | None:
        """Returns the server's time."""
        body = video_body(metadata)
        self.upload_url = (
            f"{self._line.addresses.api_root()}/upload/youtube/v3/videos?uploadType=resumable"
            f"&part={','.join(body)}&notifySubscribers={str(metadata.notify_subscribers).lower()}"
        )
        return remedies.server_time(self.initiate(self, io.BytesIO(), body, _MEDIA_TYPE, self._size))

    def ask(self) -> None:
        self.must_ask = True
        while self.must_ask:
            with self._forgiving_one_refusal():
                self.recover(self)
                self.must_ask = False

    def send(self, body: UploadBody) -> None:
        self._body = body
        with self._forgiving_one_refusal():
            self.transmit_next_chunk(self)

    @contextmanager
    def _forgiving_one_refusal(self) -> Iterator[None]:
        """A second one, with no progress between them, means that the session is lost."""
        try:
            yield
        except YouTubeError as error:
            if error.remedy is not Remedy.DOUBT_SESSION:
                raise
            if self._refused_at is not None and self.offset <= self._refused_at:
                raise YouTubeError(
                    Remedy.RESTART_SESSION, error.problem, error.status, error.reason
                ) from None
            self.must_ask, self._refused_at = True, self.offset

    def request(self, method: str, url: str, data: Any, headers: dict[str, str], timeout: object) -> Response:
        """The library's transport."""
        return self._line.call(method, url, data, headers, (Bucket.UPLOADS, 1) if method == "POST" else None)

    def _prepare_request(self) -> _Request:
        last = self.offset + len(self._body or ()) - 1
        headers = {"Content-Type": _MEDIA_TYPE, "Content-Range": f"bytes {self.offset}-{last}/{self._size}"}
        return "PUT", self.uri, self._body, headers

    def _prepare_recover_request(self) -> _Request:
        return "PUT", self.uri, None, {"Content-Range": f"bytes */{self._size}"}

    def _process_initiate_response(self, response: Response) -> None:
        if not (uri := self._line.addresses.session(response.headers.get("Location", ""))):
            raise remedies.nonsense(response)
        self.uri = uri

    def _process_resumable_response(self, response: Response, bytes_sent: int) -> None:
        self._process_recover_response(response)

    def _process_recover_response(self, response: Response) -> None:
        if response.status_code != 308:
            self.video_id = (remedies.json_of(response) or {}).get("id")
            if not self.video_id:
                raise remedies.nonsense(response)
            return
        kept = _RANGE.fullmatch(response.headers.get("Range", ""))
        self.offset = int(kept[1]) + 1 if kept else 0
        if self.offset >= self._size:
            raise remedies.nonsense(response)
        self.uri = self._line.addresses.session(response.headers.get("Location", "")) or self.uri
        self.retry_after = remedies.retry_after(response)
