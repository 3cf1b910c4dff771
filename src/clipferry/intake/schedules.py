"""Reads a schedule, in today's layout or an older one."""

import re
from datetime import time
from functools import partial
from typing import Any

from clipferry.domain.problems import Refusal, configs, schedules
from clipferry.domain.scheduling import schedule_rule as limits
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.domain.scheduling.schedule_rule import Date, Spread
from clipferry.intake import fields
from clipferry.intake.fields import ConfigField
from clipferry.intake.section import Section
from clipferry.intake.values import parse_time_of_day
from clipferry.intake.values.text import plain

_WEEKDAYS = (
    ("mon", "monday", "จันทร์"),
    ("tue", "tuesday", "อังคาร"),
    ("wed", "wednesday", "พุธ"),
    ("thu", "thursday", "พฤหัสบดี", "พฤหัส"),
    ("fri", "friday", "ศุกร์"),
    ("sat", "saturday", "เสาร์"),
    ("sun", "sunday", "อาทิตย์"),
)
_WEEKDAY_NUMBERS = {name: number for number, names in enumerate(_WEEKDAYS) for name in names}
_RULES = ("every_hours", "slots", "per_day", "until", "dates")
_NEEDS = (
    ("between", ("per_day", "until")),
    ("not_on", ("per_day", "until")),
    ("until", ("start",)),
    ("until", ("clips",)),
    ("clips", ("until",)),
    ("dates", ("times",)),
    ("times", ("dates",)),
    ("random_minutes", ("start", *_RULES)),
    ("min_gap_minutes", ("start", *_RULES)),
)
"""A key, and those of which one must stand beside it."""


def _whole_number(lowest: int, highest: int, text: str) -> int:
    found = re.fullmatch(r"(\d{1,9})(?:\.0)? ?(?:min|mins|minutes?|นาที|clips?|คลิป)?", plain(text))
    if not found or not lowest <= int(found[1]) <= highest:
        raise ValueError(f"{text!r} is not a number from {lowest} to {highest}")
    return int(found[1])


def _hours(text: str) -> tuple[time, time]:
    opens, closes = (parse_time_of_day(part) for part in re.split("[-\u2013\u2014,]|to|ถึง", plain(text)))
    if opens > closes:
        raise ValueError(f"{text!r} ends before it begins")
    return opens, closes


def _weekdays(text: str) -> frozenset[int]:
    names = {name.removeprefix("วัน").removesuffix("s") for name in re.findall(r"[^,;\s]+", plain(text))}
    days = frozenset(_WEEKDAY_NUMBERS.get(name, -1) for name in names)
    if -1 in days or len(days) == len(_WEEKDAYS):
        raise ValueError(f"{text!r} is not a few weekdays")
    return days


_NEWER_KEYS: dict[str, ConfigField[Any]] = {
    "per_day": ConfigField(partial(_whole_number, 1, limits.MOST_PER_DAY), schedules.BAD_PER_DAY),
    "between": ConfigField(_hours, schedules.BAD_HOURS, separator=","),
    "not_on": ConfigField(_weekdays, schedules.BAD_WEEKDAYS, separator=","),
    "until": fields.MOMENT,
    "clips": ConfigField(partial(_whole_number, 1, limits.MOST_SPREAD_CLIPS), schedules.BAD_CLIP_COUNT),
    "dates": ConfigField(Date.parse_all, schedules.BAD_DATES, separator=","),
    "times": fields.TIMES_OF_DAY,
    "random_minutes": ConfigField(
        partial(_whole_number, 0, limits.MOST_RANDOM_MINUTES), schedules.BAD_RANDOM_MINUTES
    ),
    "min_gap_minutes": ConfigField(partial(_whole_number, 0, limits.MOST_GAP_MINUTES), schedules.BAD_GAP),
}


def read_schedule(section: Section) -> Schedule | None:
    """None where it is switched off, or names no time."""
    enabled = section.read(fields.BOOLEAN, "enabled")
    if enabled is False or not section.members:
        section.ignore_the_rest()
        return None
    read: dict[str, Any] = {
        "start": section.read(fields.MOMENT, "start", "start_datetime"),
        "every_hours": section.read(fields.HOURS, "every_hours", "interval_hours"),
        "timezone": read_zone(section),
        # The older layouts put the weekdays directly in the schedule.
        "slots": _slots(section.section("slots")) or _slots(section),
    } | {key: section.read(field, key) for key, field in _NEWER_KEYS.items()}
    said = {key: value for key, value in read.items() if value}
    _check(section, said)
    if "until" in said:
        said["spread"] = Spread(clips=said.pop("clips"), until=said.pop("until").date())
    schedule = Schedule(**said)
    if schedule.start or schedule.repeats:
        return schedule
    if enabled and not any(section.unasked()):
        raise Refusal(configs.SCHEDULE_WITHOUT_TIMES(file=section.file, key=section.path))
    return None


def read_zone(section: Section) -> str | None:
    return section.read(fields.ZONE, "timezone")


def _check(section: Section, said: dict[str, Any]) -> None:
    if "slots" in said and "every_hours" in said:
        raise Refusal(configs.SCHEDULE_WITH_TWO_RULES(file=section.file, key=section.path))
    if len(rules := [key for key in _RULES if key in said]) > 1:
        raise Refusal(schedules.TWO_RULES(file=section.file, key=section.path, one=rules[0], other=rules[1]))
    for key, needed in _NEEDS:
        if key in said and said.keys().isdisjoint(needed):
            raise section.refusal(schedules.KEY_NEEDS_ANOTHER, key, needed=" / ".join(needed))
    if "until" in said and said["until"].date() < said["start"].date():
        raise section.refusal(schedules.ENDS_BEFORE_START, "until")


def _slots(section: Section) -> dict[int, tuple[time, ...]] | None:
    section.ignore(*(names[0] for names in _WEEKDAYS))
    days = (section.read(fields.TIMES_OF_DAY, *names) for names in _WEEKDAYS)
    return {weekday: times for weekday, times in enumerate(days) if times} or None
