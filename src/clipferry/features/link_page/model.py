"""What is on a page of links, and what is remembered of it."""

import hashlib
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.problems import Problem
from clipferry.domain.value import Value


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


class Entry(NamedTuple):
    """One product, as the page shows it."""

    key: str
    number: int
    """0 until it is given one."""
    name: str
    short_name: str
    """What the page shows, as the clips' titles do. A search finds the whole name too."""
    price: str
    link: str
    folder: Path
    warning: Problem | None


class Profile(Value):
    """What the seller says of a channel's page."""

    title: str = ""
    address: str = ""


class SavedPage(Value):
    folder: Path
    at: datetime
    heading: str
    """A digest of the title and the language."""
    entries: dict[str, str]
    """A digest of each product's entry, by its key."""


class Changes(NamedTuple):
    """Since the page was saved."""

    new: int = 0
    changed: int = 0
    removed: int = 0
    has_new_heading: bool = False


class PageStatus(NamedTuple):
    profile: Profile
    default_title: str
    language: str
    folder: Path
    """Where it was saved, or else would be."""
    entries: list[Entry]
    left_out: list[Path]
    of_other_channels: int
    """How many products are only on their pages."""
    saved_at: datetime | None = None
    changes: Changes = Changes()

    @property
    def title(self) -> str:
        return self.profile.title or self.default_title

    @property
    def heading_digest(self) -> str:
        return digest(self.title, self.language)

    @property
    def is_outdated(self) -> bool:
        return any(self.changes)

    @property
    def warnings(self) -> list[Problem]:
        return [entry.warning for entry in self.entries if entry.warning]
