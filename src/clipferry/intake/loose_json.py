"""Reads JSON as people write it by hand, and writes it back.

Numbers stay text, as written: no id is rounded, and no huge number is ever worked out.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

import json5

MAX_DEPTH = 32
_MEND_MAX_LENGTH = 1024**2
"""Mending takes up to two seconds for this much, so longer text must be strict JSON."""
_JSON5_MAX_LENGTH = 20_000
"""json5 is hundreds of times slower than json, so it gets only short files that nothing else can read."""

REPEATED = object()
"""Stands for the value of a key that is given twice, with different values."""

_encode = json.JSONEncoder(ensure_ascii=False).encode
_QUOTES = '"“”„'
_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)
_TO_MEND = re.compile(
    rf"""(?P<quote>[{_QUOTES}])
    | (?P<single_quoted>'(?:[^'\\\n]|\\.)*+'?)
    | (?P<comment>(?://|\#|```)[^\n]*|/\*.*?(?:\*/|\Z))
    | (?P<space>[^\S \n]|[\u200b\ufeff])
    | (?P<python>\b(?:True|False|None)\b)""",
    re.VERBOSE | re.DOTALL,
)
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null"}
_TRAILING_COMMA = re.compile(r"""("(?:[^"\\]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)|,(?=\s*+[\]}])""", re.DOTALL)
_QUOTE_IN_STRING = re.compile(rf"\\.|([{_QUOTES}])", re.DOTALL)
_TO_ESCAPE = re.compile(r"""\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|(\\'|[\\"])""")
_ESCAPED = {"\\'": "'", "\\": "\\\\", '"': '\\"'}
_AFTER_STRING = re.compile(
    rf"""\s*+(?:[\]}}]|//|/\*|\Z|[:,]\s*+(?:[{_QUOTES}'\[\]{{}}/\#\d-]|(?i:true|false|null)|\w++\s*+:|\Z))
    | [ \t]*+\n\s*+[{_QUOTES}]""",
    re.VERBOSE,
)
_STRICT_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
_NEXT_KEY = re.compile(rf"\s*+,\s*+[{_QUOTES}][\w.]++[{_QUOTES}]\s*+:")


class JsonNumber(str):
    """A number as it was written, which is written as a number again."""


class RepeatedKey(ValueError):
    pass


class TooDeep(ValueError):
    pass


class BadSyntax(ValueError):
    def __init__(self, line: int, *, ends_early: bool) -> None:
        super().__init__(f"line {line}")
        self.line = line
        self.ends_early = ends_early


def parse(text: str) -> Any:
    """Returns dicts, lists, text, booleans, None and `REPEATED`. Raises `TooDeep` or `BadSyntax`."""
    try:
        value = json.loads(text, **_HOOKS)
    except (json.JSONDecodeError, RecursionError):
        return _parse_mended(_mend(text) if len(text) <= _MEND_MAX_LENGTH else text)
    _check_depth(text)
    return value


def write(value: Any, key: str = "", indent: str = "") -> str:
    """Strict JSON for what `parse` returned. Raises `RepeatedKey`, since neither value may be lost."""
    inner = indent + "  "
    if value is REPEATED:
        raise RepeatedKey(key)
    if value and isinstance(value, dict):
        members = (f"{inner}{_encode(name)}: {write(item, name, inner)}" for name, item in value.items())
        return "{\n" + ",\n".join(members) + f"\n{indent}}}"
    if value and isinstance(value, list):
        return "[\n" + ",\n".join(inner + write(item, key, inner) for item in value) + f"\n{indent}]"
    is_number = isinstance(value, JsonNumber) and _STRICT_NUMBER.fullmatch(value)
    return str(value) if is_number else _encode(value)


def _parse_mended(text: str) -> Any:
    _check_depth(text)
    try:
        return json.loads(text, strict=False, **_HOOKS)
    except json.JSONDecodeError as error:
        ends_early = error.msg.startswith("Unterminated") or not text[error.pos :].strip()
        line = text.rstrip().count("\n", 0, error.pos) + 1
    if not ends_early and len(text) <= _JSON5_MAX_LENGTH:
        try:
            return json5.loads(text, strict=False, **_HOOKS)
        except RecursionError as error:
            raise TooDeep from error
        except ValueError as error:
            # Whichever parser came further has found the real fault.
            if place := re.match(r"<string>:(\d+)", str(error)):
                line = max(line, int(place[1]))
    raise BadSyntax(line, ends_early=ends_early)


def _check_depth(text: str) -> None:
    if text.count("{") + text.count("[") <= MAX_DEPTH:
        return
    depth = 0
    for token in _BRACKET.finditer(text):
        depth += bool(token[1]) - bool(token[2])
        if depth > MAX_DEPTH:
            raise TooDeep


def _mend(text: str) -> str:
    """Straightens the quotes around strings, and drops comments, code fences and trailing commas.

    No line moves, so that a fault is reported where it stands in the file.
    """
    parts = []
    position = 0
    while token := _TO_MEND.search(text, position):
        parts.append(text[position : token.start()])
        position = token.end()
        match token.lastgroup:
            case "quote":
                end = _end_of_string(text, token.start())
                body = _TO_ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[0]), text[position:end])
                parts.append(f'"{body}"' if end < len(text) else f'"{body}')
                position = end + 1
            case "single_quoted":
                parts.append(token[0])
            case "python":
                parts.append(_PYTHON_WORDS[token[0]])
            case _:
                parts.append(" " + "\n" * token[0].count("\n"))
    parts.append(text[position:])
    return _TRAILING_COMMA.sub(lambda found: found[1] or " ", "".join(parts))


def _end_of_string(text: str, start: int) -> int:
    """Finds the closing quote. Editors curl only the quotes that were typed, so the two ends may differ."""
    opens_straight = text[start] == '"'
    curly_end = None
    inner_quotations = 0
    for quote in _QUOTE_IN_STRING.finditer(text, start + 1):
        if not quote[1]:
            continue
        could_end = _AFTER_STRING.match(text, quote.end())
        if quote[1] == '"' and opens_straight:
            return quote.start() if could_end or curly_end is None else curly_end
        if quote[1] == "”" and inner_quotations and not _NEXT_KEY.match(text, quote.end()):
            inner_quotations -= 1
        elif not could_end:
            inner_quotations += quote[1] == "“"
        elif not opens_straight or _NEXT_KEY.match(text, quote.end()):
            return quote.start()
        elif curly_end is None:
            curly_end = quote.start()
    return len(text) if curly_end is None else curly_end


def _object(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) != value:
            members[key] = REPEATED
    return members


def _as_written(number: str, base: int = 10) -> str | None:
    # Scripts that export tables write NaN for an empty cell.
    return None if number == "NaN" else JsonNumber(number)


_HOOKS: dict[str, Any] = {
    "object_pairs_hook": _object,
    "parse_int": _as_written,
    "parse_float": _as_written,
    "parse_constant": _as_written,
}
