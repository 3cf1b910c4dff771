"""Carries out the seller's choices in the order made, while the sorting goes on."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from clipferry.domain.problems import Problem
from clipferry.features.products.commands import AssignClips, ClipsAssigned, UnassignClips
from clipferry.gui.common.session import Session
from clipferry.gui.screens.sorting.sortable_clip import SortableClip

_CLIPS_PER_COMMAND = 4
"""Few, so that the count goes down and quitting need not wait long."""


class AssignmentQueue:
    def __init__(self, session: Session, answered: Callable[[ClipsAssigned], object]) -> None:
        self._session, self._answered = session, answered
        self._waiting: deque[tuple[Sequence[SortableClip], Path | None]] = deque()

    def __len__(self) -> int:
        return sum(len(clips) for clips, _ in self._waiting)

    def add(self, clips: Sequence[SortableClip], product: Path | None) -> None:
        was_idle = not self._waiting
        for first in range(0, len(clips), _CLIPS_PER_COMMAND):
            self._waiting.append((clips[first : first + _CLIPS_PER_COMMAND], product))
        if was_idle:
            self._send_next()

    def _send_next(self) -> None:
        if self._waiting:
            clips, product = self._waiting[0]
            videos = tuple(clip.video for clip in clips)
            command = AssignClips(videos=videos, folder=product) if product else UnassignClips(videos=videos)
            self._session.send(
                command, partial(self._take, dict(zip(videos, clips, strict=True))), self._fail
            )

    def _take(self, clips: dict[Path, SortableClip], result: ClipsAssigned) -> None:
        for done in result.clips:
            clips[done.file].take_result(done)
        self._waiting.popleft()
        self._send_next()
        self._answered(result)

    def _fail(self, problem: Problem) -> None:
        self._take({}, ClipsAssigned(clips=[], problems=[problem]))
