"""A plan that follows edits to a few clips without planning the others again."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.planning.plan import Planner
from clipferry.domain.planning.planned import Choices, PlannedClip

_MOST_EDITED = 200
"""For more, a whole plan is hardly slower, and lets the window draw meanwhile."""


class EditablePlan:
    """Its clips are always what `plan` would have given, at the moment when it was first made."""

    def __init__(self, planner: Planner, folders: Sequence[ProductFolder]) -> None:
        self._planner = planner
        self._folders = folders
        self._copies: dict[Path, list[PlannedClip]] = {}

    def each_clip(self) -> Iterator[PlannedClip]:
        """Plans them all. It is called once, before any `revise`."""
        for copies in self._planner.plan_in_order(self._folders):
            self._copies[copies[0].clip.path] = copies
            yield from copies

    def revise(self, choices: Choices) -> dict[Path, list[PlannedClip]] | None:
        """The plans of the files that change, for each of their channels.

        None where the change moves other clips or their times. This plan is then of no more use.
        """
        edited = _edited_clips(self._planner.choices, choices)
        if edited is None or len(edited) > _MOST_EDITED or not edited <= self._copies.keys():
            return None
        self._planner.choices = choices
        revised = {path: self._planner.plan_again(path) for path in edited}
        revised |= {path: self._planner.plan_again(path) for path in self._planner.risks.take_affected()}
        has_moved = any(_places(copies) != _places(self._copies[path]) for path, copies in revised.items())
        if has_moved or self._planner.has_other_times:
            return None
        self._copies |= revised
        return revised


def _edited_clips(before: Choices, after: Choices) -> set[Path] | None:
    """None unless the edits to single clips are all that differs."""
    if vars(before) | {"for_clip": after.for_clip} != vars(after):
        return None
    old, new = before.for_clip, after.for_clip
    unlike = (path for path, options in new.items() if old.get(path) is not options)
    changed = {path for path in unlike if old.get(path) != new[path]}
    return changed | (old.keys() - new.keys())


def _places(copies: Sequence[PlannedClip]) -> list[tuple[object, ...]]:
    """What the order and the numbers of the other clips depend on."""
    return [(each.channel_id, each.is_refused, each.is_repeat, each.recipe.link_number) for each in copies]
