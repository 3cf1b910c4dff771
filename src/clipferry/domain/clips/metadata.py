"""What YouTube is told about a video, and the limits that it sets."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from clipferry.domain.text.length import utf16_length, without_hidden
from clipferry.domain.value import Value

TITLE_LIMIT = 100
DESCRIPTION_LIMIT_BYTES = 5000
TAGS_LIMIT = 500
TAG_LIMIT = 100
PLAYLIST_TITLE_LIMIT = 150
COMMENT_LIMIT = 10_000


class Privacy(StrEnum):
    PUBLIC = "public"
    UNLISTED = "unlisted"
    PRIVATE = "private"


class Visibility(StrEnum):
    """Who will see a clip: its privacy, unless it is private only until its publish time."""

    PUBLIC = "public"
    SCHEDULED = "scheduled"
    UNLISTED = "unlisted"
    PRIVATE = "private"


class Metadata(Value):
    """Exactly what is sent. A scheduled clip is private, with a `publish_at`."""

    title: str
    description: str = ""
    tags: tuple[str, ...] = ()
    category_id: str = "22"
    privacy: Privacy = Privacy.PRIVATE
    publish_at: datetime | None = None
    made_for_kids: bool = False
    language: str = "th"
    notify_subscribers: bool = True
    embeddable: bool = True
    paid_promotion: bool = False
    synthetic_media: bool = False

    @property
    def visibility(self) -> Visibility:
        return Visibility.SCHEDULED if self.publish_at else Visibility(self.privacy)


class PlainValues(Value):
    """What a config file, a form or an edit says for each of `PLAIN_FIELDS`. None says nothing."""

    category_id: str | None = None


class EditableValues(PlainValues):
    """With the other fields of `Metadata` that they all may set. Title and description may hold variables."""

    title: str | None = None
    description: str | None = None
    tags: tuple[str, ...] | None = None
    privacy: Privacy | None = None


def tags_length(tags: Iterable[str]) -> int:
    """Counts as YouTube does: a comma between tags, and quotes around one with a space."""
    return max(0, sum(utf16_length(tag) + 1 + (2 if " " in tag else 0) for tag in tags) - 1)


def fit_tags(tags: Iterable[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Splits tags into those that YouTube will keep and those it has no room for."""
    tags = map(without_hidden, tags)
    cleaned = (" ".join(tag.replace("<", " ").replace(">", " ").lstrip("# ").split()) for tag in tags)
    distinct: dict[str, str] = {}
    for tag in filter(None, cleaned):
        distinct.setdefault(tag.casefold(), tag)
    kept: list[str] = []
    dropped: list[str] = []
    room = TAGS_LIMIT
    for tag in distinct.values():
        vanishes = utf16_length(tag) > TAG_LIMIT or (len(tag) == 1 and tag.isascii())
        if vanishes or (length := tags_length([tag])) > room:
            dropped.append(tag)
        else:
            kept.append(tag)
            room -= length + len(",")
    return tuple(kept), tuple(dropped)
