"""What an edit asks for, what it may touch, and how it went."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Any, Self

from pydantic import Field

from clipferry.domain.clips.fields import PLAIN_FIELDS
from clipferry.domain.clips.metadata import EditableValues, Metadata
from clipferry.domain.clips.product import Playlist
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.problems import Problem
from clipferry.domain.text.length import without_hidden
from clipferry.domain.text.template_library import Template
from clipferry.domain.value import Value


class Change(EditableValues):
    """None leaves a field as it is. A privacy given alone also takes a scheduled clip off its schedule."""

    publish_at: datetime | None = None
    times: dict[str, datetime] = Field(default_factory=dict)
    """By task id: a publish time for each clip, in place of `publish_at`."""
    shift_days: int | None = None
    """Moves each clip's publish time, and keeps its time of day."""
    shift_zone: str | None = None
    """Whose time of day that is. Filled in when the edit is taken."""
    playlist: str | None = None
    """The name of the playlist to move to. Empty for none."""
    template: str | None = None
    """Its name. It gives the title and the description, and adds its tags."""
    template_as_read: Template | None = None
    """Filled in when the edit is taken, so that a later change to the template alters no waiting edit."""
    replace: tuple[str, str] | None = None
    """The old text and the new, in titles and descriptions."""
    recipes: dict[str, Recipe] = Field(default_factory=dict)
    """By task id: the recipe with its product's current values."""

    @property
    def asked(self) -> tuple[str, ...]:
        """The names of the fields that say something."""
        return tuple(name for name, value in self if value is not None and value != {})


class Part(StrEnum):
    """What changes, and is undone, as a whole. Each plain field is a part too, under its short name."""

    TITLE = "title"
    DESCRIPTION = "description"
    TAGS = "tags"
    VISIBILITY = "visibility"
    PLAYLISTS = "playlists"


PART_FIELDS: dict[str, tuple[str, ...]] = {
    Part.TITLE: ("title",),
    Part.DESCRIPTION: ("description",),
    Part.TAGS: ("tags",),
    **{field.short_name: (field.name,) for field in PLAIN_FIELDS},
    Part.VISIBILITY: ("privacy", "publish_at"),
}
"""The fields of `Metadata` that each part holds."""


class Content(Value):
    """All of a clip that an edit may touch."""

    metadata: Metadata
    recipe: Recipe
    dated: datetime
    """The moment that `{date}` and `{time}` in its text stand for."""
    playlists: tuple[Playlist, ...] = ()
    """Those that Clipferry knows it to be in."""

    def differences(self, other: Self) -> list[str]:
        return [part for part in (*PART_FIELDS, Part.PLAYLISTS) if self._value(part) != other._value(part)]

    def taking(self, parts: Iterable[str], source: Self) -> Self:
        parts = set(parts)
        names = (name for part in parts for name in PART_FIELDS.get(part, ()))
        taken = self.with_metadata(**{name: getattr(source.metadata, name) for name in names})
        return taken.model_copy(update={"playlists": source.playlists}) if Part.PLAYLISTS in parts else taken

    def with_metadata(self, **values: Any) -> Self:
        return self.model_copy(update={"metadata": self.metadata.model_copy(update=values)})

    def _value(self, part: str) -> object:
        if part == Part.PLAYLISTS:
            return {playlist_key(playlist) for playlist in self.playlists}
        if part == Part.TAGS:
            # YouTube does not keep their order.
            return set(self.metadata.tags)
        return [getattr(self.metadata, name) for name in PART_FIELDS[part]]


def playlist_key(playlist: Playlist) -> str:
    return playlist.id or fold_name(playlist.name)


def fold_name(title: str) -> str:
    return " ".join(without_hidden(title).casefold().split())


class ClipPreview(Value):
    task_id: str
    file_name: str
    is_published: bool
    before: Content
    after: Content
    """The same as `before` where the clip is refused."""
    problems: tuple[Problem, ...] = ()

    @property
    def parts(self) -> list[str]:
        return self.before.differences(self.after)


class EditPreview(Value):
    clips: tuple[ClipPreview, ...]
    worth_sending: tuple[str, ...]
    """The clips that change, and those that may, since YouTube could not be asked."""
    units: int
    units_left: int
    changed_today: int
    """Of those on YouTube."""
    last_day_at: datetime | None
    """When the last day's share starts, if today's quota is not enough."""
    problems: tuple[Problem, ...] = ()


class Purpose(StrEnum):
    CHANGE = "change"
    UNDO = "undo"
    DELETE = "delete"


class Remark(Value):
    task_id: str
    title: str
    problem: Problem


class EditView(Value):
    """One edit of any number of clips, and how far it has come."""

    id: str
    created_at: datetime
    purpose: Purpose
    asked: tuple[str, ...]
    is_undone: bool
    first_title: str
    clips: int
    changed: int
    waiting: int
    remarks: tuple[Remark, ...]
    """Why a clip was not changed, or not wholly."""
    waits: tuple[Problem, ...]

    @property
    def can_be_undone(self) -> bool:
        return self.purpose is Purpose.CHANGE and not self.is_undone
