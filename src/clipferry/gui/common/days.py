"""The names of days and months, in the user's language. Thai shows the Buddhist year."""

from datetime import date, datetime

from PySide6.QtCore import QLocale

from clipferry.domain.text.dates import BUDDHIST_ERA_OFFSET
from clipferry.i18n.translator import Translator


def weekday_names(language: str) -> list[str]:
    """Short, from Monday."""
    return [QLocale(language).dayName(day, QLocale.FormatType.ShortFormat) for day in range(1, 8)]


def month_in_words(day: date, language: str) -> str:
    year = day.year + (BUDDHIST_ERA_OFFSET if language == "th" else 0)
    return f"{QLocale(language).standaloneMonthName(day.month)} {year}"


def time_with_weekday(at: datetime, words: Translator) -> str:
    return f"{weekday_names(words.language)[at.astimezone(words.zone).weekday()]} {words.time(at)}"
