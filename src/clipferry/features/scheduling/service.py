"""Keeps the recommended times, and answers the calendar."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime

from clipferry.features.scheduling import presets
from clipferry.features.scheduling.built_in_presets import Preset
from clipferry.features.scheduling.commands import DeletePreset, RestorePresets, SavePreset
from clipferry.features.scheduling.model import CalendarSpan
from clipferry.features.scheduling.repository import Agenda
from clipferry.features.services import Service, Services


class SchedulingService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services.router.in_transaction(SavePreset, presets.save)
        services.router.in_transaction(DeletePreset, presets.delete)
        services.router.in_transaction(RestorePresets, presets.restore)

    def presets(self) -> list[Preset]:
        with self._database.read() as tx:
            return presets.stored(tx)

    def taken_times(self) -> dict[str, set[datetime]]:
        """By channel."""
        with self._database.read() as tx:
            return tx.tasks.taken_times()

    def agenda(
        self, spans: Sequence[tuple[datetime, datetime]], channel_id: str | None, most: int | None = None
    ) -> list[CalendarSpan]:
        """For each start and end: how many clips are published then, and the first `most` of them."""
        with self._database.read() as tx:
            agenda = tx.using(Agenda)
            times = agenda.times(min(start for start, _ in spans), max(end for _, end in spans), channel_id)
            held = [times[bisect_left(times, (start,)) : bisect_left(times, (end,))] for start, end in spans]
            entries = agenda.entries(each for clips in held for each in clips[:most])
        return [CalendarSpan(len(clips), [entries[task_id] for _, task_id in clips[:most]]) for clips in held]
