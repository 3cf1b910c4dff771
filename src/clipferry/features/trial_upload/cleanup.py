"""Remembers each trial clip until it is known to be gone, and deletes it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from clipferry.engine.platform import PlatformError, Remedy
from clipferry.features.trial_upload.model import TrialVideo
from clipferry.store.files.vault import Vault

if TYPE_CHECKING:
    from clipferry.youtube.platform import YouTubeChannel

_KIND = "trial"
_SHOWS_WITHIN = timedelta(hours=6)
"""A video that YouTube has not shown by then was never made."""
_CLOCK_MARGIN = timedelta(days=1)


class TrialJournal:
    """In the vault, since a session's address is a secret."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault

    def all(self) -> list[TrialVideo]:
        return list(map(TrialVideo.model_validate, self._vault.all(_KIND)))

    def save(self, video: TrialVideo) -> None:
        self._vault.put(f"{_KIND}:{video.marker}", video.model_dump(mode="json"))

    def remove(self, video: TrialVideo) -> None:
        self._vault.remove(f"{_KIND}:{video.marker}")


def find_on_channel(channel: "YouTubeChannel", video: TrialVideo) -> Sequence[str]:
    """The ids of the uploads that bear its marker, be they whole or stubs."""
    recent = channel.uploads_since(channel.my_channel(), video.started_at - _CLOCK_MARGIN)
    return [found.id for found in channel.videos(recent) if video.marker in found.title]


def delete_from_channel(channel: "YouTubeChannel", video: TrialVideo, now: datetime) -> bool:
    """Whether nothing of it is left, or can yet appear. Raises a `PlatformError`."""
    video_id, may_be_whole = video.video_id, bool(video.session_uri)
    if video.session_uri and not video_id:
        try:
            video_id = channel.resume_session(video.size, video.session_uri).video_id
            may_be_whole = bool(video_id)
        except PlatformError as error:
            if error.remedy is not Remedy.RESTART_SESSION:
                raise
    found = [video_id] if video_id else find_on_channel(channel, video)
    deleted = [each for each in found if _delete(channel, each)]
    return bool(deleted) or video.was_seen or not may_be_whole or now - video.started_at > _SHOWS_WITHIN


def _delete(channel: "YouTubeChannel", video_id: str) -> bool:
    try:
        channel.delete_video(video_id)
    except PlatformError as error:
        if error.reason != "videoNotFound":
            raise
        return False
    return True
