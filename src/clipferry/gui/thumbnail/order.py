"""All that decides a clip's thumbnail, so that a picture on screen is the one that will be sent."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.clip import Kind
from clipferry.domain.extras import offer_of, thumbnail_of
from clipferry.domain.planned import PlannedClip
from clipferry.domain.thumbnail import Offer, Style, ThumbnailChoice
from clipferry.gui.session import Session
from clipferry.media import thumbnails
from clipferry.media.thumbnails import Thumbnail


class Order(NamedTuple):
    video: Path
    duration_s: float
    offer: Offer
    choice: ThumbnailChoice
    kind: Kind

    @classmethod
    def of(cls, planned: PlannedClip, session: Session) -> "Order":
        """A clip that gets no thumbnail is given the automatic one, to start from."""
        clip, settings = planned.clip, session.settings
        offer = offer_of(planned.recipe, planned.metadata, session.app.clock())
        choice = thumbnail_of(planned, settings) or ThumbnailChoice(style=settings.thumbnail.style)
        duration_s, kind = (clip.facts.duration_s, clip.facts.kind) if clip.facts else (0, planned.kind)
        return cls(clip.path, duration_s, offer, choice, kind)

    def make(self) -> Thumbnail:
        return thumbnails.make(self.video, self.duration_s, self.choice, self.offer, self.kind)

    def in_styles(self, styles: Sequence[Style]) -> dict[Style, Thumbnail]:
        return thumbnails.in_styles(self.video, self.duration_s, self.choice, self.offer, styles, self.kind)
