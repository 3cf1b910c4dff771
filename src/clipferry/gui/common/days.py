"""The names of days and months, in the user's language. Thai shows the Buddhist year."""

from datetime import date, datetime, timedelta

from PySide6.QtCore import QLocale

from clipferry.domain.text.dates import BUDDHIST_ERA_OFFSET, day_and_month
from clipferry.i18n.translator import Translator

_HALF_A_YEAR = timedelta(days=182)


def weekday_names(language: str) -> list[str]:
    """Short, from Monday."""
    return [QLocale(language).dayName(day, QLocale.FormatType.ShortFormat) for day in range(1, 8)]


def month_in_words(day: date, language: str) -> str:
    year = day.year + (BUDDHIST_ERA_OFFSET if language == "th" else 0)
    return f"{QLocale(language).standaloneMonthName(day.month)} {year}"


def time_with_weekday(at: datetime, words: Translator) -> str:
    return f"{weekday_names(words.language)[at.astimezone(words.zone).weekday()]} {words.time(at)}"


def short_time(at: datetime, now: datetime, words: Translator) -> str:
    """With its weekday, and with its year only where that could be mistaken."""
    if abs(at - now) > _HALF_A_YEAR:
        return time_with_weekday(at, words)
    local, language = at.astimezone(words.zone), words.language
    return f"{weekday_names(language)[local.weekday()]} {day_and_month(local, language)} {local:%H:%M}"


def time_span(first: datetime, last: datetime, now: datetime, words: Translator) -> str:
    """Both ends have their year, or neither."""
    ends = dict.fromkeys((first, last))
    if any(abs(at - now) > _HALF_A_YEAR for at in ends):
        return " \u2013 ".join(time_with_weekday(at, words) for at in ends)
    return " \u2013 ".join(short_time(at, now, words) for at in ends)
