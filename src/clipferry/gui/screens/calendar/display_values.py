"""The plain values that the calendar's grid draws. Their text is translated already."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from clipferry.domain.text.dates import day_in_words
from clipferry.domain.text.translatable import translatable
from clipferry.features.scheduling.built_in_presets import Preset, campaigns_on
from clipferry.features.scheduling.model import CalendarEntry, CalendarSpan, PublishStage
from clipferry.gui.common.days import month_in_words, weekday_names
from clipferry.gui.common.display_values import Tone
from clipferry.gui.screens.calendar.date_grid import DateGrid
from clipferry.i18n.translator import Translator


class Mark(NamedTuple):
    """Each stage has a shape of its own, so that colour is never the only sign."""

    name: str
    icon: str
    tone: Tone


_MARKS = {
    PublishStage.QUEUED: Mark(translatable("Waiting to upload"), "timer-sand", Tone.PLAIN),
    PublishStage.AWAITING: Mark(translatable("Awaiting approval"), "account-clock", Tone.WARNING),
    PublishStage.UPLOADED: Mark(translatable("On YouTube, not public yet"), "cloud-upload", Tone.INFO),
    PublishStage.PUBLISHED: Mark(translatable("Published"), "check-bold", Tone.GOOD),
    PublishStage.STUCK: Mark(translatable("Paused, or needs you"), "alert", Tone.WARNING),
}


class Chip(NamedTuple):
    entry: CalendarEntry
    time: str
    mark: Mark

    @property
    def spoken(self) -> str:
        return f"{self.time} {self.entry.title} · {self.mark.name}"


class ChipLook(NamedTuple):
    """What is looked up only as a chip is drawn."""

    picture: bytes | None
    channel: str
    channel_number: int | None
    """Chooses its colour. None where there is only one channel."""
    is_selected: bool


class CalendarCell(NamedTuple):
    name: str
    """The day, or the hour, in full."""
    number: str
    """Empty for an hour."""
    campaign: str
    chips: tuple[Chip, ...]
    total: int
    is_today: bool
    is_dimmed: bool
    """It has passed, or belongs to another month."""


class CalendarPage(NamedTuple):
    page: DateGrid
    title: str
    columns: Sequence[str]
    hours: Sequence[str]
    """Empty for a month."""
    cells: Sequence[CalendarCell]


def legend(words: Translator, *, in_team: bool = False) -> list[Mark]:
    marks = (mark for stage, mark in _MARKS.items() if in_team or stage is not PublishStage.AWAITING)
    return [mark._replace(name=words(mark.name)) for mark in marks]


def chip_of(entry: CalendarEntry, words: Translator) -> Chip:
    mark = _MARKS[entry.stage]
    return Chip(entry, f"{entry.at.astimezone(words.zone):%H:%M}", mark._replace(name=words(mark.name)))


def calendar_page_of(
    page: DateGrid, spans: Sequence[CalendarSpan], presets: Sequence[Preset], today: date, words: Translator
) -> CalendarPage:
    language, days = words.language, page.days
    campaigns = {
        day: ", ".join(words(p.name) if p.is_built_in else p.name for p in campaigns_on(day, presets))
        for day in days
    }
    cells = [
        CalendarCell(
            name=day_in_words(day, language) + ("" if hour is None else f" {hour:02}:00"),
            number=str(day.day) if hour is None else "",
            campaign=campaigns[day],
            chips=tuple(chip_of(entry, words) for entry in span.first),
            total=span.total,
            is_today=day == today,
            is_dimmed=day < today or (hour is None and day.month != page.day.month),
        )
        for (day, hour), span in zip(page.places, spans, strict=True)
    ]
    names = weekday_names(language)
    if not page.is_week:
        return CalendarPage(page, month_in_words(page.day, language), names, (), cells)
    title = f"{day_in_words(days[0], language)} \u2013 {day_in_words(days[-1], language)}"
    columns = [
        f"{name} {day.day}" + (f" · {campaigns[day]}" if campaigns[day] else "")
        for name, day in zip(names, days, strict=True)
    ]
    return CalendarPage(
        page, title, columns, [f"{place.hour:02}:00" for place in page.places[:: len(days)]], cells
    )
