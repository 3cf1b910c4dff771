"""Whether a video that is on the channel is a clip whose fate we do not know."""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.value import Value


class Video(Value):
    """A video as YouTube reports it."""

    id: str
    title: str
    description: str
    made_at: datetime | None
    is_private: bool = False
    is_scheduled: bool = False
    is_processed: bool = False
    may_be_stub: bool = False
    """It has no length: an unfinished upload left it, or its processing has only just begun."""
    rejection: str | None = None
    failure: str | None = None

    @property
    def is_processing(self) -> bool:
        return not (self.is_processed or self.rejection or self.failure)


class Certainty(Enum):
    SURE = auto()
    PROCESSING = auto()
    """It will be sure once it is processed."""
    DOUBTFUL = auto()
    NOTHING = auto()


class UploadMatch(NamedTuple):
    certainty: Certainty
    video_id: str | None = None


def resembles(sent: Metadata, video: Video) -> bool:
    """Either its title or its description may have been changed on the channel."""
    words = sent.description.split()
    return video.title.split() == sent.title.split() or (bool(words) and video.description.split() == words)


def match_upload(
    sent: Metadata, unrecorded: Iterable[Video], since: datetime | None, *, has_twin: bool
) -> UploadMatch:
    """Looks among videos that are not in our history. `has_twin`: another clip would look just the same."""
    recent = (video for video in unrecorded if not (since and video.made_at and video.made_at < since))
    namesakes = [video for video in recent if video.title.split() == sent.title.split()]
    real = [video for video in namesakes if not video.may_be_stub]
    matches = [video for video in real if video.description.split() == sent.description.split()]
    if not real:
        # A stub is never a match, but only time tells it from a video that has just arrived.
        return UploadMatch(Certainty.PROCESSING if namesakes else Certainty.NOTHING)
    if len(matches) != 1 or has_twin or matches[0].made_at is None:
        return UploadMatch(Certainty.DOUBTFUL)
    video = matches[0]
    if video.is_processing:
        return UploadMatch(Certainty.PROCESSING, video.id)
    return UploadMatch(Certainty.SURE if video.is_processed else Certainty.DOUBTFUL, video.id)
