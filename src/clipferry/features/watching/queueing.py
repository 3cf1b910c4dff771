from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from clipferry.domain.planned import PlannedClip
from clipferry.domain.product import ProductFolder, Skipped
from clipferry.messages.commands import StartUpload
from clipferry.messages.responses import Result
from clipferry.store.transaction import Transaction


@dataclass(frozen=True)
class Queueing:
    """The three steps of every import, which another feature owns."""

    scan: Callable[[Sequence[Path]], Iterable[ProductFolder | Skipped]]
    preview: Callable[[Sequence[ProductFolder]], Sequence[PlannedClip]]
    start: Callable[[Transaction, StartUpload], Result]
