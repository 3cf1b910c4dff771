"""Reads a config file key by key, and so learns which keys nobody asked for."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeVar

from clipferry.domain.problems import Level, Problem, ProblemKind, Refusal, configs
from clipferry.domain.text.length import shorten
from clipferry.intake.fields import ConfigField
from clipferry.intake.loose_json import REPEATED
from clipferry.intake.values.text import clean, one_line, squashed

T = TypeVar("T")

_EXCERPT_LENGTH = 80


def excerpt(value: object) -> str:
    """A piece of the user's file that is short and safe enough for a message."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=lambda _: "…")
    return shorten(one_line(text[: 10 * _EXCERPT_LENGTH]), _EXCERPT_LENGTH)


_key_excerpt = lru_cache(maxsize=256)(excerpt)


class Section:
    """A JSON object whose keys match in any letter case. A value that is null or blank says nothing."""

    def __init__(self, members: dict[str, Any], file: str, path: str = "") -> None:
        self.members = members
        self.file = file
        self.path = path
        self.asked: dict[str, str] = {}
        """The keys that have a meaning here, by their squashed form."""
        self._spellings: dict[str, list[str]] = {}
        for key in members:
            self._spellings.setdefault(squashed(key), []).append(key)
        self._children: dict[str, Section] = {}
        self._warnings: list[Problem] = []

    def get(self, *names: str) -> tuple[str, Any]:
        """The key as it is written and its raw value. `names` are one key's name and its older ones."""
        if not self.members:
            return names[0], None
        self.ignore(*names)
        keys = [key for name in names for key in self._spellings.get(squashed(name), ())]
        if not keys:
            return names[0], None
        said = [(key, self.members[key]) for key in keys if not is_blank(self.members[key])]
        for key, value in said:
            if value is REPEATED or value != said[0][1]:
                raise self.refusal(configs.KEY_REPEATED, key)
        return said[0] if said else (names[0], None)

    def read(self, field: ConfigField[T], *names: str) -> T | None:
        key, value = self.get(*names)
        return None if value is None else self.parse(field, key, value)

    def parse(self, field: ConfigField[T], key: str, value: Any) -> T | None:
        if value is REPEATED:
            raise self.refusal(configs.KEY_REPEATED, key)
        if is_blank(value):
            return None
        try:
            text = _as_text(value, field)
            parsed, complaint = field.parse(text), field.doubt(text)
        except ValueError:
            parsed, complaint = None, field.unclear
        if complaint:
            known = {"known": field.known} if field.known else {}
            problem = complaint(file=self.file, key=self.path_of(key), value=excerpt(value), **known)
            if problem.level is Level.ERROR:
                raise Refusal(problem)
            self._warnings.append(problem)
        return parsed

    def section(self, *names: str) -> "Section":
        """The object under a key; an empty one where the key is missing."""
        return self.nested(*self.get(*names))

    def nested(self, key: str, value: Any) -> "Section":
        if value is REPEATED:
            raise self.refusal(configs.KEY_REPEATED, key)
        if not isinstance(value, dict) and not is_blank(value):
            raise self.refusal(configs.BAD_GROUP, key, value=excerpt(value))
        if key not in self._children:
            self._children[key] = Section(
                value if isinstance(value, dict) else {}, self.file, self.path_of(key)
            )
        return self._children[key]

    def ignore(self, *names: str) -> None:
        for name in names:
            self.asked[squashed(name)] = name

    def ignore_the_rest(self) -> None:
        self.ignore(*self.members)

    def path_of(self, key: str) -> str:
        return f"{self.path}.{_key_excerpt(key)}" if self.path else _key_excerpt(key)

    def refusal(self, kind: ProblemKind, key: str, **values: str) -> Refusal:
        return Refusal(kind(file=self.file, key=self.path_of(key), **values))

    def unasked(self) -> Iterator[tuple["Section", str]]:
        """The keys, here and below, that say something which nothing has read."""
        for key, value in self.members.items():
            if squashed(key) not in self.asked and not is_blank(value):
                yield self, key
        for child in self._children.values():
            yield from child.unasked()

    def warnings(self) -> Iterator[Problem]:
        yield from self._warnings
        for child in self._children.values():
            yield from child.warnings()


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not (value[:1].isalnum() or clean(value))
    return value in (None, [], {})


def _as_text(value: object, field: ConfigField[Any]) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool) and field.takes_booleans:
        return str(value)
    if isinstance(value, list) and field.separator:
        return field.separator.join(_as_text(item, field) for item in value if item is not None)
    raise ValueError("another type of value")
