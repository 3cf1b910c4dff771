"""Searching. SQLite has an index of FTS5 trigrams, since Thai has no spaces; PostgreSQL reads the texts."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, delete, func, insert, literal_column, select

from clipferry.domain.collation import folded
from clipferry.store.repository import Repository
from clipferry.store.state import State
from clipferry.store.tables.listing import task_list, task_search

_TRIGRAM, _FEW = 3, 500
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
        is_short = len(wanted) < _TRIGRAM
        serial, within = task_list.c["serial", "names"] if is_short else task_search.c["rowid", "words"]
        query = select(serial).where(serial.in_(serials), func.instr(within, wanted) > 0)
        found = set(self._connection.scalars(query))
        return [each for each in serials if each in found]

    def find(self, text: str, last: "LastSearch") -> "Found":
        asked = (folded(text), State(self._connection, self._now).get(_EDITION_KEY))
        known, found = last.answer
        if known != asked:
            found = _found(_serials(self._connection, asked[0]))
            last.answer = asked, found
        return found


class Found(NamedTuple):
    clips: int
    """Deleted ones too."""
    condition: ColumnElement[bool]
    """Holds for the rows of `task_list` that contain the text."""


class LastSearch:
    """A list is counted, scrolled and refreshed many times for each search."""

    def __init__(self) -> None:
        self.answer: tuple[object, Found] = (None, _found([]))


def containing(text: str) -> ColumnElement[bool]:
    """PostgreSQL's condition, with the same answers. Row-level security would keep an index from use."""
    wanted = folded(text)
    within = task_list.c.names if len(wanted) < _TRIGRAM else literal_column("task_list.words")
    return func.strpos(within, wanted) > 0


def _serials(connection: Connection, text: str) -> list[int]:
    """One or two letters make no trigram, and are looked for in titles, products and file names only."""
    if len(text) < _TRIGRAM:
        query = select(func.json_group_array(task_list.c.serial)).where(
            func.instr(task_list.c.names, text) > 0
        )
    else:
        phrase = '"' + text.replace('"', '""') + '"'
        query = select(func.json_group_array(task_search.c.rowid)).where(task_search.c.words.match(phrase))
    serials: list[int] = json.loads(connection.execute(query).scalar_one())
    return serials


def _found(serials: list[int]) -> Found:
    """A few are looked up. For many, each row is checked against a byte that is 1 where the text is."""
    if len(serials) <= _FEW:
        return Found(len(serials), task_list.c.serial.in_(serials))
    marks = bytearray(max(serials) + 1)
    for serial in serials:
        marks[serial] = 1
    return Found(len(serials), func.substr(bytes(marks), task_list.c.serial + 1, 1) == b"\1")
