"""Clips that were filmed close together probably show one product."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

_NEVER_A_BREAK_S, _USUAL_BREAK_S, _ALWAYS_A_BREAK_S = 30, 300, 600
_CLEAR_JUMP = 2


class FilmedClip(NamedTuple):
    path: Path
    filmed_at: datetime
    duration_s: float


def group_by_filming(clips: Iterable[FilmedClip]) -> list[list[FilmedClip]]:
    """In the order filmed. Clips of the same time keep the order given."""
    in_order = sorted(clips, key=lambda clip: clip.filmed_at)
    pauses = [
        (clip.filmed_at - before.filmed_at).total_seconds() - before.duration_s
        for before, clip in pairwise(in_order)
    ]
    shortest_break = _shortest_break(pauses)
    groups = [in_order[:1]] if in_order else []
    for clip, pause in zip(in_order[1:], pauses, strict=True):
        if pause >= shortest_break:
            groups.append([])
        groups[-1].append(clip)
    return groups


def _shortest_break(pauses: Sequence[float]) -> float:
    """Each seller has a pace, so it is where the short pauses give way most sharply to the long ones."""
    lengths = sorted({min(max(pause, _NEVER_A_BREAK_S), _ALWAYS_A_BREAK_S) for pause in pauses})
    jump, longer = max(((long / short, long) for short, long in pairwise(lengths)), default=(0, 0))
    return longer if jump >= _CLEAR_JUMP else _USUAL_BREAK_S
