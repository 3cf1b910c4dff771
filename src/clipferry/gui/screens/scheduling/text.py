"""A schedule in a few words."""

from collections.abc import Iterable
from datetime import time

from clipferry.domain.scheduling.recurrence import daily_times
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.i18n.translator import Translator

_MOST_TIMES = 3


def pattern_in_words(schedule: Schedule, _: Translator) -> str:
    """Such as "3 a day · 12:00, 16:00, 20:00"."""
    if schedule.per_day:
        name = _("{count} a day", count=schedule.per_day)
    elif schedule.every_hours:
        name = _("Every {hours} hours", hours=f"{schedule.every_hours:g}")
    elif schedule.slots:
        name = _("The same times each week")
    elif schedule.spread:
        name = _("Spread evenly over a period")
    else:
        name = _("On campaign days") if schedule.dates else _("All at one time")
    return with_times(name, schedule)


def with_times(name: str, schedule: Schedule) -> str:
    """Of a week, those of its first day."""
    times: Iterable[time] = schedule.times
    if schedule.per_day:
        times = daily_times(schedule.between, schedule.per_day)
    elif schedule.slots:
        times = schedule.slots[min(schedule.slots)]
    clocks = [f"{at:%H:%M}" for at in sorted(times)]
    written = ", ".join(clocks) if len(clocks) <= _MOST_TIMES else f"{clocks[0]}\u2013{clocks[-1]}"
    return f"{name} · {written}" if clocks else name
