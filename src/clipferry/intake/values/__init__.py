"""Single values as people type them. Each function takes text, and raises ValueError where it is unclear."""

from clipferry.intake.values.choices import (
    parse_boolean,
    parse_choice,
    parse_kind,
    parse_language,
    parse_playlist,
    parse_privacy,
)
from clipferry.intake.values.links import parse_link
from clipferry.intake.values.prices import parse_discount, parse_price
from clipferry.intake.values.text import clean, one_line, parse_tags
from clipferry.intake.values.times import parse_hours, parse_time, parse_time_of_day, parse_zone

__all__ = [
    "clean",
    "one_line",
    "parse_boolean",
    "parse_choice",
    "parse_discount",
    "parse_hours",
    "parse_kind",
    "parse_language",
    "parse_link",
    "parse_playlist",
    "parse_price",
    "parse_privacy",
    "parse_tags",
    "parse_time",
    "parse_time_of_day",
    "parse_zone",
]
