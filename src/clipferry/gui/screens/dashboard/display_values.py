"""What the Dashboard shows, as plain values whose text is translated already."""

from typing import NamedTuple

from clipferry.gui.common.display_values import Tone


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
