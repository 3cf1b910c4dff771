"""Brings a preview up to date with edits to a few clips, in a time that does not grow with the list."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from clipferry.app.application import Application
from clipferry.domain.clips.extras import units_of
from clipferry.domain.planning.editable_plan import EditablePlan
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.queue.forecast import Forecast
from clipferry.features.queueing.service import QueueingService
from clipferry.gui.screens.upload.listed_clip import ListedClip
from clipferry.gui.screens.upload.preview import Counts, Preview
from clipferry.gui_yield import yielding


class PreviewReviser:
    def __init__(self, app: Application, plan: EditablePlan, preview: Preview) -> None:
        self._app, self._plan, self._preview = app, plan, preview
        self._rows = {listed.path: row for row, listed in enumerate(yielding(preview.new))}
        self._starts: dict[Path, int] = {}
        """Where each file's plans begin in `Preview.clips`."""
        for position, planned in enumerate(yielding(preview.clips)):
            self._starts.setdefault(planned.clip.path, position)

    def revise(self, choices: Choices) -> Preview | None:
        """None where it takes a whole plan."""
        revised, before = self._plan.revise(choices), self._preview
        if revised is None or not revised.keys() <= self._rows.keys():
            return None
        clips, rows = list(before.clips), list(before.new)
        pairs: list[tuple[PlannedClip, PlannedClip]] = []
        for path, copies in revised.items():
            row, start = self._rows[path], self._starts[path]
            kept = tuple(map(_with_first_use_warning, copies, rows[row].copies))
            pairs += zip(rows[row].copies, kept, strict=True)
            rows[row], clips[start : start + len(kept)] = ListedClip(kept), kept
        old, new = (Counts.of([each[self._rows[path]] for path in revised]) for each in (before.new, rows))
        counts = Counts(*(total - was + now for total, was, now in zip(before.counts, old, new, strict=True)))
        forecast = self._forecast(before.forecast, clips, pairs)
        self._preview = replace(before, clips=clips, new=rows, counts=counts, forecast=forecast)
        return self._preview

    def _forecast(
        self,
        last: Forecast | None,
        clips: Sequence[PlannedClip],
        pairs: list[tuple[PlannedClip, PlannedClip]],
    ) -> Forecast | None:
        """The last one holds unless a clip's later steps cost more or less, or it names the clip as late."""
        settings = self._app.settings
        for old, new in pairs:
            at = old.metadata.publish_at
            is_named = last and at and any(late.publish_at == at for late in last.late)
            is_renamed = is_named and old.metadata.title != new.metadata.title
            if last and (is_renamed or units_of(old, settings) != units_of(new, settings)):
                return self._app.service(QueueingService).forecast(clips)
        return last


def _with_first_use_warning(new: PlannedClip, old: PlannedClip) -> PlannedClip:
    """It comes from the channel, not from the plan."""
    # Imported here since the first paint does not need it.
    from clipferry.features.watching.problems import SEEMS_UPLOADED

    return new.with_problem(next((each for each in old.problems if each.code == SEEMS_UPLOADED.code), None))
