"""The search index: FTS5 trigrams, since Thai has no spaces. Another database replaces only this module."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Select, delete, func, insert, select

from clipferry.store.tables.listing import task_list, task_search

_TRIGRAM = 3


def index(connection: Connection, words: Mapping[int, str]) -> None:
    """Takes each task's folded text, by its serial."""
    connection.execute(delete(task_search).where(task_search.c.rowid.in_(words)))
    rows = [{"rowid": serial, "words": words[serial]} for serial in sorted(words)]
    connection.execute(insert(task_search), rows)


def serials_with(text: str) -> Select[Any]:
    """One or two letters make no trigram, and are looked for in titles, products and file names only."""
    if len(text) < _TRIGRAM:
        named = task_list.alias("named").c
        return select(named.serial).where(func.instr(named.names, text) > 0)
    phrase = '"' + text.replace('"', '""') + '"'
    return select(task_search.c.rowid).where(task_search.c.words.match(phrase))
