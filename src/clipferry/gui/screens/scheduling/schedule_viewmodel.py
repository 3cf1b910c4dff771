from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from PySide6.QtCore import Signal

from clipferry.bus.command import Command
from clipferry.domain.problems import Refusal, has_error
from clipferry.domain.scheduling import schedule_rule
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.text.translatable import translatable
from clipferry.features.earnings.service import EarningsService
from clipferry.features.scheduling.built_in_presets import Preset
from clipferry.features.scheduling.commands import DeletePreset, RestorePresets, SavePreset
from clipferry.features.scheduling.model import ClipToSchedule, SchedulePreview
from clipferry.features.scheduling.service import SchedulingService
from clipferry.gui.common.days import short_time, weekday_names
from clipferry.gui.common.display_values import Note, Option
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.scheduling.form import Pattern, ScheduleFields
from clipferry.gui.screens.scheduling.order_viewmodel import OrderViewModel
from clipferry.gui.screens.scheduling.text import with_times

RANGES: dict[str, tuple[float, float]] = {
    "every_hours": (0.25, schedule_rule.LONGEST_INTERVAL_HOURS),
    "per_day": (1, schedule_rule.MOST_PER_DAY),
    "days": (1, 999),
    "random_minutes": (0, schedule_rule.MOST_RANDOM_MINUTES),
    "min_gap_minutes": (0, schedule_rule.MOST_GAP_MINUTES),
}
_OWN_HOURS = translatable("My buyers' hours")


class ScheduleViewModel(ScreenViewModel):
    chosen = Signal(object)
    """With the schedule, or None for none. The clips take its times in the order of `order.clips`."""

    def __init__(
        self,
        session: Session,
        clips: Sequence[ClipToSchedule],
        current: Schedule | None,
        remarks: Sequence[Note] = (),
    ) -> None:
        super().__init__(session)
        self._presets: list[Preset] = []
        self._own_hours: list[Preset] = []
        """One, once there are enough orders. It follows them, so it is never stored."""
        self._remarks = remarks
        self._trial = SchedulePreview([])
        self._trials = Refresher(session, self._prepare_trial, self._show_trial)
        self.order = OrderViewModel(session, clips)
        self.order.changed.connect(self._try_again)
        self.clip_count = max(1, len(clips))
        self.has_current = current is not None
        self.weekdays = weekday_names(session.words.language)
        self.preset: str | None = None
        """The one that the fields came from."""
        self.fields = ScheduleFields.from_tomorrow(session.app.clock(), session.words.zone)
        if current:
            self.fields = self.fields.showing(current, session.words.zone)

    def load(self) -> None:
        self._read_presets()
        self._trials.request()
        scheduling, earnings = (
            self._session.app.service(SchedulingService),
            self._session.app.service(EarningsService),
        )
        self._session.compute(
            lambda: (scheduling.last_schedule(), earnings.best_schedule()),
            partial(self._recommend, self.fields),
        )

    @property
    def patterns(self) -> list[Option]:
        _ = self._session.words
        return [
            Option(Pattern.DAILY, _("A few clips each day")),
            Option(Pattern.INTERVAL, _("One every so many hours")),
            Option(Pattern.WEEKLY, _("The same times each week")),
            Option(Pattern.SPREAD, _("Spread evenly over a period")),
            Option(Pattern.DATES, _("On campaign days")),
            Option(Pattern.ONCE, _("All at one time")),
        ]

    @property
    def presets(self) -> list[Option]:
        return [
            Option(preset.name, with_times(self._label(preset), preset.schedule))
            for preset in self._own_hours + self._presets
        ]

    @property
    def preset_label(self) -> str:
        """Empty unless the fields came from a stored one."""
        return next((self._label(preset) for preset in self._presets if preset.name == self.preset), "")

    @property
    def presets_remark(self) -> str:
        _ = self._session.words
        if self._own_hours:
            return _(
                "“{name}” is counted from your own Shopee orders. The others are general presets.",
                name=_(_OWN_HOURS),
            )
        return _(
            "These are presets for Thai viewers and Shopee's campaign days, "
            "not measurements of your channel. Change them freely."
        )

    @property
    def times(self) -> list[datetime]:
        return self._trial.times

    def time_of(self, position: int) -> str:
        if position >= len(self.times):
            return ""
        return short_time(self.times[position], self._session.app.clock(), self._session.words)

    @property
    def summary(self) -> str:
        _ = self._session.words
        if not self.times:
            return ""
        return _("The last one: {time} ({zone})", time=_.time(self.times[-1]), zone=_.zone.key)

    @property
    def notes(self) -> list[Note]:
        problem = self._trial.problem
        return [self._session.note(problem)] if problem else list(self._remarks)

    @property
    def can_choose(self) -> bool:
        return not (self._trial.problem and has_error([self._trial.problem]))

    def edit(self, field: str, value: object) -> None:
        self.fields = replace(self.fields, **{field: value})  # type: ignore[arg-type]
        self._try_again()

    def set_slots(self, weekday: int, text: str) -> None:
        slots = self.fields.slots
        self.edit("slots", (*slots[:weekday], text, *slots[weekday + 1 :]))

    def open_weekday(self, weekday: int, is_open: bool) -> None:
        closed = self.fields.not_on
        self.edit("not_on", closed - {weekday} if is_open else closed | {weekday})

    def use_preset(self, name: str) -> None:
        preset = next(preset for preset in self._presets + self._own_hours if preset.name == name)
        self.preset = name
        self.fields = self.fields.showing(preset.schedule, self._session.words.zone, keep_days=True)
        self._try_again()

    def save_preset(self, label: str) -> None:
        """Under the name of one that exists, it replaces that one."""
        label = " ".join(label.split())
        if label and (schedule := self._schedule()):
            same = next((each for each in self._presets if label in (each.name, self._label(each))), None)
            preset = (same or Preset(name=label, schedule=schedule)).model_copy(update={"schedule": schedule})
            self.preset = preset.name
            self._change_presets(SavePreset(preset=preset))

    def delete_preset(self) -> None:
        name, self.preset = self.preset, None
        self._change_presets(DeletePreset(name=name or ""))

    def restore_presets(self) -> None:
        self.preset = None
        self._change_presets(RestorePresets())

    def choose(self) -> bool:
        """False where the fields are no schedule yet."""
        if schedule := self._schedule():
            self.chosen.emit(schedule)
        return schedule is not None

    def choose_none(self) -> None:
        self.chosen.emit(None)

    def _schedule(self) -> Schedule | None:
        try:
            return self.fields.schedule(self.clip_count, self._session.app.clock(), self._session.words.zone)
        except Refusal as refusal:
            self._show_trial(SchedulePreview([], refusal.problem))
            return None

    def _label(self, preset: Preset) -> str:
        return self._session.words(preset.name) if preset.is_built_in else preset.name

    def _change_presets(self, command: Command[None]) -> None:
        self._session.send(command, lambda _result: self._read_presets())

    def _read_presets(self) -> None:
        self._session.compute(self._session.app.service(SchedulingService).presets, self._show_presets)

    def _show_presets(self, presets: list[Preset]) -> None:
        self._presets = presets
        self.changed.emit()

    def _recommend(self, as_opened: ScheduleFields, found: tuple[Schedule | None, Schedule | None]) -> None:
        """Fields that are untouched take the last pattern, else the buyers' hours."""
        last, own_hours = found
        if own_hours:
            self._own_hours = [Preset(name=_OWN_HOURS, schedule=own_hours, is_built_in=True)]
        if self.fields == as_opened and not self.has_current:
            if last:
                self.fields = self.fields.showing(last, self._session.words.zone, keep_days=True)
                self._trials.request()
            elif own_hours:
                self.use_preset(_OWN_HOURS)
        self.changed.emit()

    def _try_again(self) -> None:
        self._trials.request()
        self.changed.emit()

    def _prepare_trial(self) -> Callable[[], SchedulePreview]:
        app = self._session.app
        try:
            schedule = self.fields.schedule(self.clip_count, app.clock(), self._session.words.zone)
        except Refusal as refusal:
            return partial(SchedulePreview, [], refusal.problem)
        return partial(app.service(SchedulingService).try_out, schedule, self.order.clips)

    def _show_trial(self, trial: SchedulePreview) -> None:
        self._trial = trial
        self.changed.emit()
