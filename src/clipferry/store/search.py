"""The search index: FTS5 trigrams, since Thai has no spaces. Another database replaces only this module."""

import json
from collections.abc import Mapping
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, delete, false, func, insert, select

from clipferry.domain.collation import folded
from clipferry.store.repository import Repository
from clipferry.store.state import State
from clipferry.store.tables.listing import task_list, task_search

_TRIGRAM = 3
_EDITION_KEY = "search_edition"
"""Changes with every write to the index, by any process."""


class SearchIndex(Repository):
    def put(self, words: Mapping[int, str]) -> None:
        """Takes each task's folded text, by its serial."""
        self._connection.execute(delete(task_search).where(task_search.c.rowid.in_(words)))
        rows = [{"rowid": serial, "words": words[serial]} for serial in sorted(words)]
        self._connection.execute(insert(task_search), rows)
        State(self._connection, self._now).put(_EDITION_KEY, uuid4().hex)

    def condition(self, text: str, last: "LastSearch") -> ColumnElement[bool]:
        """Holds for the rows of `task_list` that contain the text."""
        asked = (folded(text), State(self._connection, self._now).get(_EDITION_KEY))
        known, marks = last.answer
        if known != asked:
            marks = _marks(self._connection, asked[0])
            last.answer = asked, marks
        return func.substr(marks, task_list.c.serial + 1, 1) == b"\1" if marks else false()


class LastSearch:
    """A list is counted, scrolled and refreshed many times for each search."""

    def __init__(self) -> None:
        self.answer: tuple[object, bytes] = (None, b"")


def _marks(connection: Connection, text: str) -> bytes:
    """A byte for each serial, which is 1 where the text is found.

    One or two letters make no trigram, and are looked for in titles, products and file names only.
    """
    if len(text) < _TRIGRAM:
        query = select(func.json_group_array(task_list.c.serial)).where(
            func.instr(task_list.c.names, text) > 0
        )
    else:
        phrase = '"' + text.replace('"', '""') + '"'
        query = select(func.json_group_array(task_search.c.rowid)).where(task_search.c.words.match(phrase))
    serials = json.loads(connection.execute(query).scalar_one())
    marks = bytearray(max(serials, default=-1) + 1)
    for serial in serials:
        marks[serial] = 1
    return bytes(marks)
