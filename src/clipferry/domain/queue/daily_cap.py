"""A channel's own limit on uploads in 24 hours, which YouTube never states."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

CAP_SPAN = timedelta(hours=24)
CAP_REMEMBERED = timedelta(days=30)
"""A cap rises as the channel ages, so one that is not met again is forgotten."""


class DailyCap(NamedTuple):
    clips: int
    used: int
    """In the last 24 hours."""


def learn_cap(uploaded_at: Sequence[datetime], now: datetime) -> DailyCap | None:
    """From the sorted times of a channel's uploads, since a day before it last met its cap.

    It is the busiest 24 hours among them, so it follows a cap that has risen.
    """
    spans = (last - bisect_right(uploaded_at, at - CAP_SPAN) for last, at in enumerate(uploaded_at, 1))
    used = len(uploaded_at) - bisect_right(uploaded_at, now - CAP_SPAN)
    return DailyCap(max(spans), used) if uploaded_at else None
