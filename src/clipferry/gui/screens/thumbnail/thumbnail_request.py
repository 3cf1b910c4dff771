"""All that decides a clip's thumbnail, so that a picture on screen is the one that will be sent."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.extras import thumbnail_of, thumbnail_text_of
from clipferry.domain.clips.thumbnail import ThumbnailChoice, ThumbnailStyle, ThumbnailText
from clipferry.domain.planning.planned import PlannedClip
from clipferry.gui.common.session import Session
from clipferry.media import thumbnails
from clipferry.media.thumbnails import Thumbnail


class ThumbnailRequest(NamedTuple):
    video: Path
    duration_s: float
    offer: ThumbnailText
    choice: ThumbnailChoice
    kind: Kind

    @classmethod
    def of(cls, planned: PlannedClip, session: Session) -> "ThumbnailRequest":
        """A clip that gets no thumbnail is given the automatic one, to start from."""
        clip, settings = planned.clip, session.settings
        offer = thumbnail_text_of(planned.recipe, planned.metadata, session.app.clock())
        choice = thumbnail_of(planned, settings) or ThumbnailChoice(style=settings.thumbnail.style)
        duration_s, kind = (clip.facts.duration_s, clip.facts.kind) if clip.facts else (0, planned.kind)
        return cls(clip.path, duration_s, offer, choice, kind)

    def make(self) -> Thumbnail:
        return thumbnails.make(self.video, self.duration_s, self.choice, self.offer, self.kind)

    def in_styles(self, styles: Sequence[ThumbnailStyle]) -> dict[ThumbnailStyle, Thumbnail]:
        return thumbnails.in_styles(self.video, self.duration_s, self.choice, self.offer, styles, self.kind)
