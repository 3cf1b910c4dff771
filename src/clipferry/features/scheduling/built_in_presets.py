"""Recommended times. They are starting points for the user to edit, not measurements of any channel."""

from collections.abc import Iterable
from datetime import date, time

from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.scheduling.schedule_rule import Date
from clipferry.domain.text.translatable import translatable
from clipferry.domain.value import Value


class Preset(Value):
    name: str
    schedule: Schedule
    is_built_in: bool = False
    """Its name is English, to be translated."""


def _weekly(weekdays: tuple[time, ...], weekend: tuple[time, ...]) -> Schedule:
    return Schedule(slots={day: weekdays if day < 5 else weekend for day in range(7)})


def _campaign(dates: Iterable[Date], *times: time) -> Schedule:
    return Schedule(dates=tuple(dates), times=times)


def built_in_presets() -> list[Preset]:
    double_days = (Date(day=month, month=month) for month in range(1, 13))
    schedules = {
        translatable("Every evening"): _weekly((time(19, 30),), (time(19, 30),)),
        translatable("Lunch break and evening"): _weekly((time(12), time(19, 30)), (time(11), time(19))),
        translatable("Commute, lunch and bedtime"): _weekly(
            (time(7, 30), time(12), time(21)), (time(10), time(14), time(20))
        ),
        translatable("Double day"): _campaign(double_days, time(0), time(9), time(12), time(18), time(21)),
        translatable("Payday"): _campaign([Date(day=25)], time(9), time(12), time(18), time(21)),
    }
    return [Preset(name=name, schedule=schedule, is_built_in=True) for name, schedule in schedules.items()]


def campaigns_on(day: date, presets: Iterable[Preset]) -> list[Preset]:
    return [preset for preset in presets if any(each.falls_on(day) for each in preset.schedule.dates)]
