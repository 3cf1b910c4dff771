"""What only a person can do for a Short, in YouTube Studio, since its links cannot be clicked."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


class StudioStep(StrEnum):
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
