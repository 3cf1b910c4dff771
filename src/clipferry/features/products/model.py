"""What the products feature answers."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.clips.filming import FilmedClip


class ClipToSort(NamedTuple):
    filmed: FilmedClip
    clip: Path | None
    """Its file in the product that has it, if one does."""
    is_only_copy: bool
    """It is a copy whose original is gone, so it moves with its product."""


class StudioStep(StrEnum):
    """What only a person can do for a Short, in YouTube Studio, since its links cannot be clicked."""

    TAG_PRODUCT = "tag_product"
    RELATED_VIDEO = "related_video"


class StudioClip(NamedTuple):
    video_id: str
    title: str
    product_name: str
    file: Path
    done: frozenset[StudioStep]

    @property
    def is_done(self) -> bool:
        return len(self.done) == len(StudioStep)
