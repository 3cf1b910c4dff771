"""Reads a JSON file as people save it, or says what is wrong with it."""

from pathlib import Path
from typing import Any

from clipferry.domain.problems import Refusal, configs
from clipferry.intake import loose_json
from clipferry.intake.encoding import decode
from clipferry.intake.section import excerpt

_RICH_TEXT = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_start(path: Path, limit_bytes: int) -> bytes:
    """At most one byte more than the limit, which is enough to refuse the file."""
    try:
        # Opening a pipe or a device could wait for ever.
        if path.is_file():
            with path.open("rb") as file:
                return file.read(limit_bytes + 1)
    except OSError:
        pass
    raise Refusal(configs.PATH_UNREADABLE(path=path.name))


def parse_json(data: bytes, file: str) -> Any:
    if data.startswith(_RICH_TEXT):
        raise Refusal(configs.CONFIG_NOT_PLAIN_TEXT(file=file))
    try:
        text = decode(data)
    except UnicodeDecodeError as damaged:
        line = data.count(b"\n", 0, damaged.start) + 1
        raise Refusal(configs.CONFIG_DAMAGED_LETTERS(file=file, line=line)) from damaged
    if not text.strip():
        raise Refusal(configs.CONFIG_EMPTY(file=file))
    try:
        return loose_json.parse(text)
    except loose_json.TooDeep as deep:
        raise Refusal(configs.CONFIG_TOO_DEEP(file=file, limit=loose_json.MAX_DEPTH)) from deep
    except loose_json.BadSyntax as fault:
        lines = text.split("\n")
        line = min(fault.line, len(lines))
        kind = configs.CONFIG_CUT_SHORT if fault.ends_early else configs.CONFIG_SYNTAX
        raise Refusal(kind(file=file, line=line, text=excerpt(lines[line - 1]))) from fault
