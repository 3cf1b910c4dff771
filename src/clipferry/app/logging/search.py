"""Reads the log, newest first. Only the lines that match are parsed, so the longest log is quick."""

import json
import os
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from clipferry.app.logging.setup import LARGEST_FILE_BYTES, log_files
from clipferry.app.logging.text import name_in_words
from clipferry.i18n.translator import Translator
from clipferry.shared_file import open_shared

LEVELS = ("debug", "info", "warning", "error")
_START = '{"timestamp"'
_LEVEL = re.compile(r'"level": "(\w+)"')
_NAMES = re.compile(r'"(?:event|type|action|code)": "([^"]+)"')
_YEARS = range(1971, 9999)
_MOST_TERMS = 12


class LogEntry(NamedTuple):
    at: datetime
    level: str
    event: str
    data: dict[str, Any]
    line: dict[str, Any]
    """All of it, as written."""


class LogSearchResult(NamedTuple):
    entries: list[LogEntry]
    has_more: bool
    damaged: int
    """How many of the matching lines, and how many whole files, could not be read."""


def search_log(
    folder: Path, words: Translator, text: str = "", level: str = "debug", most: int = 500
) -> LogSearchResult:
    """Finds the lines of `level` or worse that hold every word of `text`, as written or as shown."""
    tests = [_holding(term, words) for term in _fold(text).split()[:_MOST_TERMS]]
    if level != LEVELS[0]:
        tests.insert(0, partial(_is_at_least, LEVELS[LEVELS.index(level) :]))
    entries: list[LogEntry] = []
    damaged = 0
    for file in log_files(folder):
        try:
            content = _read(file)
        except OSError:
            damaged += 1
            continue
        for line in _matching(content, tests):
            if (entry := _parse(line)) is None:
                damaged += 1
            elif len(entries) == most:
                return LogSearchResult(entries, True, damaged)
            else:
                entries.append(entry)
    return LogSearchResult(entries, False, damaged)


def _read(file: Path) -> str:
    with open_shared(file) as stream:
        # While another program holds the log, it can outgrow its limit.
        stream.seek(max(0, os.fstat(stream.fileno()).st_size - 2 * LARGEST_FILE_BYTES))
        return stream.read().decode("utf-8-sig", "replace")


def _matching(content: str, tests: list[Callable[[str], bool]]) -> Iterator[str]:
    for line in reversed(content.split("\n")):
        folded = _fold(line)
        if line.strip() and all(test(folded) for test in tests):
            yield line


def _fold(text: str) -> str:
    """Thai has two ways to type ำ and แ that look the same."""
    folded = text.casefold()
    return folded if folded.isascii() else folded.replace("ํา", "ำ").replace("เเ", "แ").replace("\u200b", "")


def _holding(term: str, words: Translator) -> Callable[[str], bool]:
    # The log escapes all but ASCII, and an escaped capital does not fold.
    spellings = {json.dumps(each)[1:-1].lower() for each in (term, term.upper(), term.title())}
    written = re.compile("|".join(map(re.escape, {term, *spellings})))

    @cache
    def is_shown_for(name: str) -> bool:
        return term in _fold(name_in_words(name, words))

    return lambda line: bool(written.search(line)) or any(map(is_shown_for, _NAMES.findall(line)))


def _is_at_least(levels: tuple[str, ...], line: str) -> bool:
    return (found := _LEVEL.search(line)) is not None and _level(found[1]) in levels


def _level(name: str) -> str:
    return name if name in LEVELS else {"trace": "debug", "critical": "error"}.get(name, "info")


def _parse(line: str) -> LogEntry | None:
    try:
        # A line that a power cut left unfinished has the next one joined to it.
        whole = json.loads(line[max(0, line.rfind(_START)) :])
        at, event, data = datetime.fromisoformat(whole["timestamp"]), whole["event"], whole.get("data") or {}
        level = _level(whole["level"].lower())
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    is_sound = isinstance(event, str) and isinstance(data, dict) and at.year in _YEARS
    return LogEntry(at, level, event, data, whole) if is_sound else None
