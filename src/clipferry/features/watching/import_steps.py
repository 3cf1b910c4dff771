from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from clipferry.domain.clips.product import ProductFolder, Skipped
from clipferry.domain.planning.planned import PlannedClip
from clipferry.features.queueing.service import ClipsQueued, StartUpload
from clipferry.store.transaction import Transaction


@dataclass(frozen=True)
class ImportSteps:
    """The three steps of every import, which another feature owns."""

    scan: Callable[[Sequence[Path]], Iterable[ProductFolder | Skipped]]
    preview: Callable[[Sequence[ProductFolder]], Sequence[PlannedClip]]
    start: Callable[[Transaction, StartUpload], ClipsQueued]
