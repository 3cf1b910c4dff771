"""Dates, times and zones as people in Thailand write them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache
from zoneinfo import available_timezones

from clipferry.domain.text.dates import BUDDHIST_ERA_OFFSET
from clipferry.intake.values.text import plain

YEARS = range(2000, 2100)
MIN_HOURS = 1 / 60
MAX_HOURS = 366 * 24

_MONTH_NAMES = (
    "january jan มกราคม มกรา มค",
    "february feb กุมภาพันธ์ กุมภา กพ",
    "march mar มีนาคม มีนา มีค",
    "april apr เมษายน เมษา เมย",
    "may พฤษภาคม พฤษภา พค",
    "june jun มิถุนายน มิถุนา มิย",
    "july jul กรกฎาคม กรกฎา กค",
    "august aug สิงหาคม สิงหา สค",
    "september sept sep กันยายน กันยา กย",
    "october oct ตุลาคม ตุลา ตค",
    "november nov พฤศจิกายน พฤศจิกา พย",
    "december dec ธันวาคม ธันวา ธค",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_NAME = r"(?P<month>[a-zก-๎][a-zก-๎.]*)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d(?![:.]\d))"
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})",
    r"(?P<day>\d\d?)/(?P<month>\d\d?)/(?P<year>\d\d)",
    rf"{_DAY}[-/ ]?{_NAME}[-/, ]*{_YEAR}",
    rf"{_NAME} {_DAY},? (?P<year>\d{{4}})",
)
_CLOCK_AND_OFFSET = r"(?:[t, ]+(?P<clock>\d.*?) ?(?P<offset>z|utc|gmt|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?)?)?"
_FILLER = re.compile(r"วันที่|เวลา|[พค]\.ศ\.|\bat\b")
_CLOCK = re.compile(r"(\d\d?)(?:[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?)? ?(?:([ap])\.?m\.?|(น\.?|นาฬิกา))?")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?")
_HOURS = re.compile(r"(\d+(?:\.\d+)?) ?(?:h|hrs?|hours?|ชม\.?|ชั่วโมง|(d|days?|วัน))?")
_BANGKOK = ("ict", "thailand", "ไทย", "ประเทศไทย", "กรุงเทพ", "กรุงเทพฯ")


def parse_time(text: str) -> datetime:
    """A date, with the day or the year first, then a time (else midnight). Naive unless it has an offset."""
    words = " ".join(_FILLER.sub(" ", plain(text)).split())
    found = next(filter(None, (re.fullmatch(form + _CLOCK_AND_OFFSET, words) for form in _DATES)), None)
    if found is None:
        raise ValueError(f"{text!r} is not a date")
    month = int(found["month"]) if found["month"].isdigit() else _MONTHS.get(found["month"].replace(".", ""))
    day = date(_year(found["year"]), month or 0, int(found["day"]))
    clock = found["clock"] or "00:00"
    if "m" in clock and reads_two_ways(words):
        raise ValueError(f"{text!r} has AM or PM, as American dates do, so its month may come first")
    return datetime.combine(day, parse_time_of_day(clock), _offset(found["offset"]))


def parse_end(text: str) -> datetime:
    """When a discount ends. A date alone means the end of that day."""
    with suppress(ValueError):
        return parse_time(f"{text} 23:59:59")
    return parse_time(text)


def reads_two_ways(text: str) -> bool:
    """Whether someone may have meant the month first. Nobody does with a Buddhist year."""
    found = re.match(r"(\d\d?)[-/.](\d\d?)[-/.](?:20\d\d|[2-5]\d\b)", plain(text))
    return found is not None and int(found[2]) != int(found[1]) <= 12


def parse_time_of_day(text: str) -> time:
    """Such as 19:30, 19.30 น. or 7:30 PM."""
    found = _CLOCK.fullmatch(plain(text))
    if found is None or not any(found.groups()[1:]):
        raise ValueError(f"{text!r} is not a time of day")
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if found[4] == "p" else 0)
    return time(hour, minute, second)


def parse_hours(text: str) -> float:
    """An interval in hours, from a minute to a year."""
    found = _HOURS.fullmatch(plain(text))
    hours = float(found[1]) * (24 if found[2] else 1) if found else 0
    if not MIN_HOURS <= hours <= MAX_HOURS:
        raise ValueError(f"{text!r} is not an interval")
    return hours


def parse_zone(text: str) -> str:
    """The IANA name of a zone that is given by that name, by its city, or as in UTC+7."""
    name = plain(text)
    if (offset := _OFFSET.fullmatch(name)) and offset[3] in (None, "00"):
        # The Etc zones count the other way round.
        name = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    zone = "Asia/Bangkok" if name in _BANGKOK else _zones().get(name.replace(" ", "_"))
    if zone is None:
        raise ValueError(f"{text!r} is not a time zone")
    return zone


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    cities = {name.rpartition("/")[2].casefold(): name for name in names if not name.startswith("Etc/")}
    return cities | {name.casefold(): name for name in names}


def _year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 2 and year >= 20:
        # 73 is short for the Buddhist 2573, and 30 for 2030.
        year += 2500 if year >= 60 else 2000
    if year - BUDDHIST_ERA_OFFSET in YEARS:
        return year - BUDDHIST_ERA_OFFSET
    if year not in YEARS:
        raise ValueError(f"{digits} is not a likely year")
    return year


def _offset(text: str | None) -> timezone | None:
    if text in (None, "z", "utc", "gmt"):
        return UTC if text else None
    found = _OFFSET.fullmatch(text or "")
    if found is None or int(found[2]) > 14:
        raise ValueError(f"{text!r} is not an offset")
    offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
    return timezone(offset if found[1] == "+" else -offset)
