"""Reads a schedule, in today's layout or an older one."""

from datetime import time

from clipferry.domain.problems import Refusal, configs
from clipferry.domain.schedule import Schedule
from clipferry.intake import fields
from clipferry.intake.section import Section

_WEEKDAYS = (
    ("mon", "monday", "จันทร์"),
    ("tue", "tuesday", "อังคาร"),
    ("wed", "wednesday", "พุธ"),
    ("thu", "thursday", "พฤหัสบดี", "พฤหัส"),
    ("fri", "friday", "ศุกร์"),
    ("sat", "saturday", "เสาร์"),
    ("sun", "sunday", "อาทิตย์"),
)


def read_schedule(section: Section) -> Schedule | None:
    """None where it is switched off, or names no time."""
    enabled = section.read(fields.BOOLEAN, "enabled")
    if enabled is False:
        section.ignore_the_rest()
        return None
    schedule = Schedule(
        start=section.read(fields.MOMENT, "start", "start_datetime"),
        every_hours=section.read(fields.HOURS, "every_hours", "interval_hours"),
        timezone=read_zone(section),
        # The older layouts put the weekdays directly in the schedule.
        slots=_slots(section.section("slots")) or _slots(section),
    )
    if schedule.slots and schedule.every_hours:
        raise Refusal(configs.SCHEDULE_WITH_TWO_RULES(file=section.file, key=section.path))
    if schedule.start or schedule.repeats:
        return schedule
    if enabled and not any(section.unasked()):
        raise Refusal(configs.SCHEDULE_WITHOUT_TIMES(file=section.file, key=section.path))
    return None


def read_zone(section: Section) -> str | None:
    return section.read(fields.ZONE, "timezone")


def _slots(section: Section) -> dict[int, tuple[time, ...]] | None:
    section.ignore(*(names[0] for names in _WEEKDAYS))
    days = (section.read(fields.TIMES_OF_DAY, *names) for names in _WEEKDAYS)
    return {weekday: times for weekday, times in enumerate(days) if times} or None
