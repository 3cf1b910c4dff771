"""The plain values that a ViewModel hands to its view. Their text is translated already."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from clipferry.domain.branding import Branding


class Translates(Protocol):
    language: str
    brand: Branding

    def __call__(self, english: str, /, **values: object) -> str: ...

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str: ...


class Tone(StrEnum):
    PLAIN = "plain"
    INFO = "info"
    GOOD = "good"
    WARNING = "warning"
    ERROR = "error"


@dataclass(frozen=True)
class Action:
    """A button. Two are equal when they look the same and have the same `target`."""

    label: str
    run: Callable[[], object] = field(compare=False)
    icon: str = ""
    target: str = ""
    is_main: bool = False


@dataclass(frozen=True)
class Note:
    text: str
    tone: Tone = Tone.INFO
    detail: str = ""
    actions: tuple[Action, ...] = ()


class Question(NamedTuple):
    """Asked before something that cannot be undone."""

    title: str
    text: str
    yes: Action


class Option(NamedTuple):
    value: Any
    label: str


class Badge(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN


class Row(NamedTuple):
    """A clip in a list, or the heading above a product's clips."""

    title: str
    subtitle: str = ""
    badges: tuple[Badge, ...] = ()
    remark: Badge | None = None
    picture: bytes | None = None
    stamp: str = ""
    """Written on the picture's corner."""
    progress: float | None = None
    is_heading: bool = False
    is_selected: bool = False
    video: Path | None = None
    """What Space plays."""

    @property
    def spoken(self) -> str:
        parts = (self.title, self.subtitle, *(b.text for b in (*self.badges, self.remark) if b))
        return ", ".join(filter(None, parts))


class ChartBar(NamedTuple):
    label: str
    spoken: str
    """For its tooltip, and for a screen reader."""
    value: int
    failed: int = 0
    """Stacked on top of `value`."""
    is_muted: bool = False


class TableCell(NamedTuple):
    text: str
    rank: Decimal | int | str
    """What it is sorted by."""
    opens: str = ""
    """In a row's first cell, the key of what a press on the row opens."""


class TableData(NamedTuple):
    headings: tuple[str, ...]
    lines: list[tuple[TableCell, ...]]
    remark: str
    worded: int = 1
    """How many columns, from the left, hold words. The last of them takes the spare room."""


SCHEDULED = "scheduled"


class ClipDraft(NamedTuple):
    """A clip's details as a form holds them. The time is the wall clock's, in the user's zone."""

    title: str
    description: str
    tags: str
    visibility: str
    publish_at: datetime
    kind: str
    plain: dict[str, Any]
    """The plain fields' values, by name."""


@dataclass(frozen=True)
class Form:
    draft: ClipDraft
    visibilities: tuple[Option, ...]
    kinds: tuple[Option, ...]
    """Empty where the kind can no longer be changed."""
    count: Callable[[str, str], Badge] = field(compare=False)
    """Measures a field's text against YouTube's limit."""
