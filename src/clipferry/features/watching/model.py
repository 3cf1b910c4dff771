"""A folder whose new clips are queued by themselves."""

from pathlib import Path
from typing import NamedTuple

from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.product import Options, ProductFolder
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value


class WatchOptions(Value):
    """What a watch's clips get unless their product says otherwise. No later setting changes them."""

    channel: str
    privacy: Privacy
    made_for_kids: bool

    def beneath(self, folder: ProductFolder) -> ProductFolder:
        options = folder.product.options.over(Options(**self.model_dump()))
        return folder.model_copy(update={"product": folder.product.model_copy(update={"options": options})})


class Watch(Value):
    id: str
    folder: Path
    terms: WatchOptions


class WatchedFile(NamedTuple):
    """What a watch knows of the video at one path."""

    is_settled: bool
    """A clip at this path was there before the watch, or has been queued."""
    stamp: str = ""
    """The size and time of the settled file."""
    problem: Problem | None = None


class WatchView(Value):
    folder: Path
    terms: WatchOptions
    is_reachable: bool
    stuck: tuple[tuple[Path, Problem], ...]
