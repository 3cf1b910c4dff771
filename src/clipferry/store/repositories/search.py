"""Searching in SQLite, with an index of FTS5 trigrams, since Thai has no spaces."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from clipferry.domain.text.collation import folded
from clipferry.store.repositories.base import Repository
from clipferry.store.repositories.state import State
from clipferry.store.tables.listing import task_list, task_search

TRIGRAM, _FEW = 3, 500
_EDITION_KEY = "search_edition"
"""Changes with every write to the index, by any process."""


class SearchIndex(Repository):
    def put(self, words: Mapping[int, str]) -> None:
        """Takes each task's folded text, by its serial."""
        self._connection.execute(delete(task_search).where(task_search.c.rowid.in_(words)))
        rows = [{"rowid": serial, "words": words[serial]} for serial in sorted(words)]
        self._connection.execute(insert(task_search), rows)
        State(self._connection, self._now).put(_EDITION_KEY, uuid4().hex)

    def among(self, serials: Sequence[int], text: str) -> list[int]:
        """Those that contain the text, in the order given. It reads each, so they should be few."""
        wanted = folded(text)
        is_short = len(wanted) < TRIGRAM
        serial, within = task_list.c["serial", "names"] if is_short else task_search.c["rowid", "words"]
        query = select(serial).where(serial.in_(serials), func.instr(within, wanted) > 0)
        found = set(self._connection.scalars(query))
        return [each for each in serials if each in found]

    def find(self, text: str, last: "LastSearch") -> "SearchHits":
        asked = (folded(text), State(self._connection, self._now).get(_EDITION_KEY))
        known, found = last.answer
        if known != asked:
            found = _search(self._connection, asked[0])
            last.answer = asked, found
        return found


@dataclass(frozen=True)
class SearchHits:
    clips: int
    """Deleted ones too."""
    serials: str
    """As JSON, which counting them need not read."""

    @cached_property
    def condition(self) -> ColumnElement[bool]:
        """Holds for the rows of `task_list` that contain the text.

        A few are looked up. For many, each row is checked against a byte that is 1 where the text is.
        """
        serials: list[int] = json.loads(self.serials)
        if self.clips <= _FEW:
            return task_list.c.serial.in_(serials)
        marks = bytearray(max(serials) + 1)
        for serial in serials:
            marks[serial] = 1
        return func.substr(bytes(marks), task_list.c.serial + 1, 1) == b"\1"


class LastSearch:
    """A list is counted, scrolled and refreshed many times for each search."""

    def __init__(self) -> None:
        self.answer: tuple[object, SearchHits] = (None, SearchHits(0, "[]"))


def _search(connection: Connection, text: str) -> SearchHits:
    """One or two letters make no trigram, and are looked for in titles, products and file names only."""
    serial: ColumnElement[int]
    if len(text) < TRIGRAM:
        serial, holds = task_list.c.serial, func.instr(task_list.c.names, text) > 0
    else:
        serial, holds = task_search.c.rowid, task_search.c.words.match('"' + text.replace('"', '""') + '"')
    hits = select(func.count(), func.json_group_array(serial)).where(holds)
    return SearchHits(*connection.execute(hits).one())
