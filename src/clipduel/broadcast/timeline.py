"""Where each side's takes stand in the merged video."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

FRAMES_A_SECOND = 25


@dataclass(frozen=True)
class Take:
    """One unbroken run of a recorder. Its times are seconds since the duel went live."""

    start: float
    end: float
    media_type: str
    files: tuple[Path, ...]


@dataclass(frozen=True)
class Segment:
    """A stretch of one side in the merged video."""

    frames: int
    take: Take | None = None
    """None is a gap."""


def frames_in(seconds: float) -> int:
    return round(seconds * FRAMES_A_SECOND)


def total_frames(duel_seconds: float, takes: Iterable[Take]) -> int:
    """The merged video's length. A tail in which neither side sent anything is left off."""
    return frames_in(min(duel_seconds, max((take.end for take in takes), default=0)))


def segments(takes: Iterable[Take], frames: int) -> Iterator[Segment]:
    """One side's takes and gaps, which add up to `frames`. Where takes overlap, the later one wins."""
    ordered, at = sorted(takes, key=lambda take: take.start), 0
    for take, following in zip_longest(ordered, ordered[1:]):
        start = frames_in(take.start)
        end = min(frames, frames_in(min(take.end, following.start) if following else take.end))
        if end > start:
            if start > at:
                yield Segment(start - at)
            yield Segment(end - start, take)
            at = end
    if frames > at:
        yield Segment(frames - at)
