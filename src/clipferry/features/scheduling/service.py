"""Keeps the recommended times and the last pattern, and answers the calendar."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import pairwise

from clipferry.domain.clips.product import NOTHING_SAID
from clipferry.domain.problems import Level, Problem
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.scheduling.timetable import Timetable
from clipferry.features.scheduling import presets
from clipferry.features.scheduling.built_in_presets import Preset
from clipferry.features.scheduling.commands import DeletePreset, RememberSchedule, RestorePresets, SavePreset
from clipferry.features.scheduling.model import (
    LONG_GAP,
    CalendarEntry,
    CalendarSpan,
    ClipToSchedule,
    ScheduleAhead,
    SchedulePreview,
    Upcoming,
    stage_of,
)
from clipferry.features.scheduling.repository import Agenda
from clipferry.features.services import Service, Services
from clipferry.store.repositories.state import LAST_SCHEDULE_KEY
from clipferry.store.transaction import Transaction


class SchedulingService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services.router.in_transaction(SavePreset, presets.save)
        services.router.in_transaction(DeletePreset, presets.delete)
        services.router.in_transaction(RestorePresets, presets.restore)
        services.router.in_transaction(RememberSchedule, _remember)

    def last_schedule(self) -> Schedule | None:
        with self._database.read() as tx:
            kept = tx.state.get(LAST_SCHEDULE_KEY)
        return Schedule.model_validate(kept) if kept else None

    def upcoming(self) -> Upcoming | None:
        with self._database.read() as tx:
            return tx.using(Agenda).upcoming()

    def ahead(self, midnights: Sequence[datetime]) -> ScheduleAhead:
        """For the days between these midnights."""
        with self._database.read() as tx:
            agenda, channels, start, end = tx.using(Agenda), tx.accounts.ids(), midnights[0], midnights[-1]
            last_at, soon = (
                agenda.last_times(start, channels),
                agenda.last_times(start, channels, end + LONG_GAP),
            )
            return ScheduleAhead(
                per_day=[agenda.count(*day) for day in pairwise(midnights)],
                last_at=last_at,
                before_gap={
                    channel: soon.get(channel)
                    for channel, last in last_at.items()
                    if soon.get(channel, start) < end and last >= end + LONG_GAP
                },
                public_on_upload=agenda.public_on_upload(),
            )

    def ids_between(self, start: datetime, end: datetime, channel_id: str | None) -> list[str]:
        """Of the clips that are published from `start` until just before `end`."""
        with self._database.read() as tx:
            return [task_id for _, task_id in tx.using(Agenda).times(start, end, channel_id)]

    def presets(self) -> list[Preset]:
        with self._database.read() as tx:
            return presets.stored(tx)

    def try_out(self, schedule: Schedule, clips: Sequence[ClipToSchedule]) -> SchedulePreview:
        """The times that these clips get, in this order. It is the plan's own timetable that gives them."""
        with self._database.read() as tx:
            taken, now = tx.tasks.taken_times(), tx.now
        for clip in clips:
            if clip.at:
                taken.get(clip.channel_id, set()).discard(clip.at)
        timetable = Timetable(taken, now, self._context.settings().timezone, schedule)
        problems: list[Problem] = []
        slots = [timetable.place(clip.channel_id, 1, NOTHING_SAID, None, problems) for clip in clips]
        worst = min(problems, key=lambda problem: problem.level is not Level.ERROR, default=None)
        return SchedulePreview([slot.at for slot in slots if slot], worst)

    def agenda(
        self, spans: Sequence[tuple[datetime, datetime]], channel_id: str | None, most: int | None = None
    ) -> list[CalendarSpan]:
        """For each start and end: how many clips are published then, and the first `most` of them."""
        with self._database.read() as tx:
            whole = min(start for start, _ in spans), max(end for _, end in spans)
            times = tx.using(Agenda).times(*whole, channel_id)
            held = [times[bisect_left(times, (start,)) : bisect_left(times, (end,))] for start, end in spans]
            entries = _entries(tx, (each for clips in held for each in clips[:most]))
        return [CalendarSpan(len(clips), [entries[task_id] for _, task_id in clips[:most]]) for clips in held]


def _remember(tx: Transaction, command: RememberSchedule) -> None:
    """One moment is no pattern, so the one before it stays."""
    if not command.schedule:
        tx.state.put(LAST_SCHEDULE_KEY, {})
    elif pattern := command.schedule.repeatable():
        tx.state.put(LAST_SCHEDULE_KEY, pattern.model_dump(mode="json"))


def _entries(tx: Transaction, times: Iterable[tuple[datetime, str]]) -> dict[str, CalendarEntry]:
    at = {task_id: when for when, task_id in times}
    return {
        task.id: CalendarEntry(
            task.id,
            task.channel_id,
            task.metadata.title,
            at[task.id],
            stage_of(task.status, at[task.id], tx.now),
            task.short_name,
            task.path,
        )
        for task in tx.tasks.with_ids(at)
    }
