"""The kinds of value that a config file holds, each with the problem that says how to write it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import time
from functools import partial
from typing import Any, Generic, TypeVar

from clipferry.domain.clips.fields import CLIP_FIELDS, ClipField, Parser
from clipferry.domain.problems import ProblemKind, configs
from clipferry.intake import values
from clipferry.intake.values.times import parse_end, reads_two_ways

T = TypeVar("T")


@dataclass(frozen=True)
class ConfigField(Generic[T]):
    parse: Callable[[str], T]
    unclear: ProblemKind
    separator: str | None = None
    """Where the value may be a list, what its items are joined with before they are parsed."""
    takes_booleans: bool = False
    known: str = ""
    """The choices, for a problem that lists them."""
    doubt: Callable[[str], ProblemKind | None] = lambda text: None
    """The warning for text that was understood, but may have been meant otherwise."""


def _code(text: str) -> str:
    """A script that exports a table writes the id 123 as 123.0."""
    return re.sub(r"^(\d{5,})\.0$", r"\1", values.one_line(text))


def _times_of_day(text: str) -> tuple[time, ...]:
    return tuple(sorted({values.parse_time_of_day(part) for part in re.split("[,;]", text) if part.strip()}))


def _doubt_about_date(text: str) -> ProblemKind | None:
    return configs.DATE_READ_DAY_FIRST if reads_two_ways(text) else None


def _urls(text: str) -> tuple[str, ...]:
    parts = re.split(r"[,;]?\s+|[,;](?=https?:)", text.strip().rstrip(",;"))
    return tuple(values.parse_link(part) for part in parts)


LINE = ConfigField(values.one_line, configs.BAD_TEXT)
TEXT = ConfigField(values.clean, configs.BAD_TEXT, separator="\n")
FILE_NAME = ConfigField(values.clean, configs.BAD_TEXT)
CODE = ConfigField(_code, configs.BAD_TEXT)
TAGS = ConfigField(values.parse_tags, configs.BAD_TEXT, separator="\n")
PRICE = ConfigField(values.parse_price, configs.BAD_PRICE)
DISCOUNT = ConfigField(values.parse_discount, configs.BAD_TEXT)
URLS = ConfigField(_urls, configs.BAD_LINK)
BOOLEAN = ConfigField(values.parse_boolean, configs.BAD_BOOLEAN, takes_booleans=True)
PRIVACY = ConfigField(values.parse_privacy, configs.BAD_PRIVACY)
KIND = ConfigField(values.parse_kind, configs.BAD_KIND)
LANGUAGE = ConfigField(values.parse_language, configs.BAD_LANGUAGE)
PLAYLIST = ConfigField(values.parse_playlist, configs.BAD_PLAYLIST)
MOMENT = ConfigField(values.parse_time, configs.BAD_DATE, doubt=_doubt_about_date)
END = ConfigField(parse_end, configs.BAD_DATE, doubt=_doubt_about_date)
TIMES_OF_DAY = ConfigField(_times_of_day, configs.BAD_TIMES, separator=",")
HOURS = ConfigField(values.parse_hours, configs.BAD_INTERVAL)
ZONE = ConfigField(values.parse_zone, configs.BAD_ZONE)


def choice_field(field: ClipField) -> ConfigField[Any]:
    parse, known = partial(values.parse_choice, field), ", ".join(map(str, field.choices))
    if field.name == "category_id":
        return ConfigField(parse, configs.BAD_CATEGORY)
    return ConfigField(parse, configs.BAD_CHOICE, takes_booleans=True, known=known)


_PARSERS: dict[Parser, ConfigField[Any]] = {
    Parser.LINE: LINE,
    Parser.TEXT: TEXT,
    Parser.TAGS: TAGS,
    Parser.PRIVACY: PRIVACY,
}
OF_CLIP = {
    name: choice_field(field) if field.parser is Parser.CHOICE else _PARSERS[field.parser]
    for name, field in CLIP_FIELDS.items()
    if field.parser
}
"""How each of a clip's editable fields is read, by its name."""
