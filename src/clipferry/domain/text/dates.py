"""Dates as people read them. Thai shows the Buddhist year, which is never stored."""

from datetime import date

BUDDHIST_ERA_OFFSET = 543

_MONTHS = {
    "th": "ม.ค. ก.พ. มี.ค. เม.ย. พ.ค. มิ.ย. ก.ค. ส.ค. ก.ย. ต.ค. พ.ย. ธ.ค.",
    "en": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
}


def day_and_month(day: date, language: str) -> str:
    return f"{day.day} {_MONTHS['th' if language.startswith('th') else 'en'].split()[day.month - 1]}"


def day_in_words(day: date, language: str) -> str:
    year = day.year + (BUDDHIST_ERA_OFFSET if language.startswith("th") else 0)
    return f"{day_and_month(day, language)} {year}"


def month_and_year(day: date, language: str) -> str:
    # It loads locale data, which a start does without.
    from babel.dates import get_month_names

    year = day.year + (BUDDHIST_ERA_OFFSET if language.startswith("th") else 0)
    return f"{get_month_names('wide', 'stand-alone', language)[day.month]} {year}"
