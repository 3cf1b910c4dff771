"""A report in the user's words, which the screen, the terminal and the PDF each lay out their own way."""

from dataclasses import dataclass
from typing import NamedTuple

from clipferry.domain.chart_axis import axis_ticks


class ReportFigure(NamedTuple):
    name: str
    value: str
    remark: str


class Bar(NamedTuple):
    label: str
    name: str
    """In full, where the label is only a number."""
    uploaded: int
    failed: int


class Chart(NamedTuple):
    title: str
    bars: list[Bar]
    legend: tuple[str, str]
    """For uploaded, and for failed."""

    @property
    def grid(self) -> range:
        return axis_ticks(max((bar.uploaded + bar.failed for bar in self.bars), default=0))


class ReportTableRow(NamedTuple):
    name: str
    uploaded: int
    failed: int
    cells: tuple[str, ...]


class ReportTable(NamedTuple):
    title: str
    headings: tuple[str, ...]
    """Of the cells."""
    shares: list[ReportTableRow]
    more: str

    @property
    def largest(self) -> int:
        return max((share.uploaded + share.failed for share in self.shares), default=0)


class ErrorSummary(NamedTuple):
    cause: str
    advice: str
    clips: int
    clips_in_words: str
    standing: str
    """How many of its clips have still not arrived."""
    failed_titles: list[str]


class ClipRow(NamedTuple):
    time: str
    title: str
    origin: str
    status: str
    has_failed: bool
    visibility: str
    link: str
    problem: str


@dataclass(frozen=True)
class Digest:
    title: str
    period: str
    scope: str
    nothing: str
    """Said in place of all that follows, when nothing happened."""
    figures: list[ReportFigure]
    earnings: list[ReportFigure]
    """Empty until orders are imported."""
    chart: Chart
    tables: list[ReportTable]
    troubles_title: str
    troubles: list[ErrorSummary]
    entries_title: str
    entries: list[ClipRow]
    more_entries: str
