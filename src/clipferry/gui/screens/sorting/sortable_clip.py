"""A clip being sorted, and the product that it has."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from clipferry.domain.clips.filming import group_by_filming
from clipferry.features.products.commands import AssignedClip
from clipferry.features.products.model import ClipToSort


@dataclass(eq=False)
class SortableClip:
    video: Path
    filmed_at: datetime
    duration_s: float
    group: int
    is_only_copy: bool
    clip: Path | None
    """Its file in its product's folder."""
    product: Path | None
    """As the seller has chosen. It runs ahead of `clip`, since copying takes time."""

    def take_result(self, done: AssignedClip) -> None:
        self.clip = done.clip
        if self.is_only_copy and done.clip:
            self.video = done.clip

    def renewed(self, fresh: "SortableClip") -> "SortableClip":
        """As it was just read, unless a choice for it is still being carried out."""
        self.group = fresh.group
        if self.product == (self.clip and self.clip.parent):
            self.clip, self.product = fresh.clip, fresh.product
        return self

    def settle(self) -> None:
        """Gives up a choice that could not be carried out."""
        self.product = self.clip.parent if self.clip else None


def in_filming_order(found: Iterable[ClipToSort]) -> list[SortableClip]:
    by_video = {each.filmed.path: each for each in found}
    clips = []
    for number, group in enumerate(group_by_filming(each.filmed for each in by_video.values())):
        for video, filmed_at, duration_s in group:
            _, clip, is_only_copy = by_video[video]
            product = clip.parent if clip else None
            clips.append(SortableClip(video, filmed_at, duration_s, number, is_only_copy, clip, product))
    return clips
