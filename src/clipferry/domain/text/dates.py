"""Dates as people read them. Thai shows the Buddhist year, which is never stored."""

from datetime import date

BUDDHIST_ERA_OFFSET = 543

_MONTHS = {
    "th": "ม.ค. ก.พ. มี.ค. เม.ย. พ.ค. มิ.ย. ก.ค. ส.ค. ก.ย. ต.ค. พ.ย. ธ.ค.",
    "en": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
}


def day_in_words(day: date, language: str) -> str:
    thai = language.startswith("th")
    month = _MONTHS["th" if thai else "en"].split()[day.month - 1]
    return f"{day.day} {month} {day.year + (BUDDHIST_ERA_OFFSET if thai else 0)}"
