"""A row of the table: one file, with its plan for each channel that it goes to."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import plans
from clipferry.gui_yield import yielding


class ListedClip(NamedTuple):
    copies: tuple[PlannedClip, ...]

    @property
    def path(self) -> Path:
        return self.copies[0].clip.path

    @property
    def unsent(self) -> list[PlannedClip]:
        """For the channels that do not have it yet."""
        return [planned for planned in self.copies if not planned.is_repeat]

    @property
    def lead(self) -> PlannedClip:
        """The plan that the row shows."""
        return (self.unsent or self.copies)[0]

    @property
    def is_posted(self) -> bool:
        """Every channel has it, or has it in the queue."""
        return all(each.is_repeat and not plans.SAME_CONTENT.among(each.problems) for each in self.copies)

    @property
    def is_editable(self) -> bool:
        return bool(self.unsent and self.lead.clip.facts)


def listed_clips(clips: Iterable[PlannedClip]) -> list[ListedClip]:
    by_file: dict[Path, list[PlannedClip]] = {}
    for planned in yielding(clips):
        by_file.setdefault(planned.clip.path, []).append(planned)
    return [ListedClip(tuple(copies)) for copies in by_file.values()]
