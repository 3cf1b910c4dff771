"""The practice server, and the handles by which a test looks at it and steers it."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from clipferry.practice import address, metadata, oauth, playlists, quota, uploads, videos
from clipferry.practice.api import PracticeApi
from clipferry.practice.listener import Listener
from clipferry.practice.records import PlaylistRecord, ServerState, VideoRecord, new_id, write_atomically
from clipferry.practice.rules import Rules


class PracticeServer:
    def __init__(self, folder: Path, *, now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._folder = folder
        self._state = ServerState(folder, now)
        self._api = PracticeApi(self._state)
        self._listener: Listener | None = None
        self._port = address.saved_port(folder)
        self.faults = self._api.faults
        self.requests = self._api.requests

    def start(self) -> None:
        if self._listener:
            return
        self._api.stopping.clear()
        try:
            self._listener = Listener(self._port, self._api.answer, self._state.now)
        except OSError:
            self._listener = Listener(0, self._api.answer, self._state.now)
        self._port = self._listener.server_port
        write_atomically(address.port_file(self._folder), b"%d" % self._port)

    def stop(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            self._api.stopping.set()
            self.faults.end_stalls()
            listener.stop()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def url(self) -> str:
        return address.url_of(self._port)

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def videos(self) -> list[VideoRecord]:
        with self._state.lock:
            return [videos.process(self._state, video) for video in self._state.videos.all()]

    @property
    def playlists(self) -> list[PlaylistRecord]:
        with self._state.lock:
            return self._state.playlists.all()

    @property
    def bytes_received(self) -> int:
        """Every byte of video that was read, kept or not."""
        return self._api.bytes_received

    @property
    def sessions_opened(self) -> int:
        with self._state.lock:
            return len(self._state.sessions.all())

    def quota_used(self) -> tuple[int, int]:
        """Today's uploads and units."""
        with self._state.lock:
            day = quota.today(self._state)
            return day.uploads, day.units

    def add_video(
        self, channel_id: str, title: str, description: str, published_at: datetime | None = None
    ) -> VideoRecord:
        """A processed, public video that came to the channel some other way."""
        parts = metadata.for_insert({"snippet": {"title": title, "description": description}})
        with self._state.lock:
            video = videos.create(
                self._state, new_id(11), channel_id, parts, published_at or self._state.now()
            )
            video.path.touch()
            videos.end_processing(video, "succeeded", uploadStatus="processed")
            return video

    def add_stub(self, channel_id: str, title: str, description: str) -> str:
        """What an upload that was never finished leaves on the channel. Returns its video id."""
        with self._state.lock:
            return self._state.sessions.add(
                new_id(40),
                channel_id=channel_id,
                video_id=new_id(11),
                opened_at=self._state.now(),
                metadata=metadata.for_insert({"snippet": {"title": title, "description": description}}),
                notify_subscribers=False,
                total=1,
                gone_status=404,
                has_stub=True,
            ).video_id

    def add_playlist(self, channel_id: str, title: str) -> PlaylistRecord:
        with self._state.lock:
            return playlists.create(self._state, channel_id, title)

    def expire_sessions(self, status: int = 404) -> None:
        """From now on, each session answers with this status."""
        with self._state.lock:
            for session in self._state.sessions.all():
                if not session.gone_status:
                    uploads.expire(self._state, session, status)

    def expire_access_tokens(self) -> None:
        with self._state.lock:
            for grant in self._state.grants.all():
                grant.access_tokens.clear()
                grant.save()

    def revoke_tokens(self, channel_id: str) -> None:
        with self._state.lock:
            oauth.revoke_channel(self._state, channel_id)
