"""What the Dashboard shows, as plain values whose text is translated already."""

from typing import NamedTuple

from clipferry.gui.common.display_values import Tone


class Answer(NamedTuple):
    figure: str
    detail: str = ""
    aside: str = ""
    """Beside the figure."""
    is_urgent: bool = False


class ClipLine(NamedTuple):
    time: str
    title: str
    subtitle: str
    stage: str
    icon: str
    tone: Tone
    picture: bytes | None


class DayCount(NamedTuple):
    number: str
    clips: int
    spoken: str


class TodayValues(NamedTuple):
    public: Answer
    clips: list[ClipLine]
    next_day: str
    next_clips: list[ClipLine]
    schedule: Answer
    days: tuple[DayCount, ...]
    commission: Answer | None
    """None for a member of a team who may not see it."""


class Count(NamedTuple):
    key: str
    name: str
    number: str
    icon: str
    tone: Tone


class Gauge(NamedTuple):
    name: str
    text: str
    share: float
    """From 0 to 1."""
    tone: Tone = Tone.INFO


class Graph(NamedTuple):
    now: str
    remark: str
    heights: tuple[float, ...]
    """From 0 to 1, the oldest first."""
    levels: tuple[str, ...]
    """From the floor up."""
    times: tuple[str, ...]
    spoken: str


class WorkerLine(NamedTuple):
    number: int
    state: str
    icon: str
    tone: Tone
    doing: str
    share: float | None
    speed: str
    totals: str
    spoken: str


class ActivityLine(NamedTuple):
    time: str
    what: str
    subject: str
    icon: str
    tone: Tone


class DashboardValues(NamedTuple):
    counts: tuple[Count, ...]
    graph: Graph
    success: Gauge
    success_remarks: tuple[str, str]
    quota: tuple[Gauge, ...]
    refill: str
    forecast: str
    workers: tuple[WorkerLine, ...]
    machine: tuple[Gauge, ...]
    moments: tuple[ActivityLine, ...]
