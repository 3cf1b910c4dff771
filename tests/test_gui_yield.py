from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile

import pytest
from sqlalchemy import text

from clipferry.gui_yield import run_thread_in_slices, yielding

_NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 50000)"


def on_window_thread(work, waits):
    with ThreadPoolExecutor(1, initializer=run_thread_in_slices, initargs=[lambda: waits.append(1)]) as pool:
        return pool.submit(work).result()


def test_a_long_loop_waits_now_and_then_and_only_on_the_windows_threads():
    waits = []
    turns = on_window_thread(lambda: list(takewhile(lambda _: len(waits) < 3, yielding(count()))), waits)
    assert len(turns) > len(waits) == 3

    assert sum(1 for _ in yielding(range(200_000))) == 200_000
    assert len(waits) == 3


@pytest.mark.parametrize(
    ("query", "answer"),
    [("SELECT i FROM n", list(range(1, 50_001))), ("SELECT count(*) FROM n", [50_000])],
    ids=["many rows", "one row"],
)
def test_a_long_read_waits_for_the_window_but_a_write_never_does(stepped, query, answer):
    database = stepped.app.services.context.database

    def rows_in(transaction):
        with transaction() as tx:
            return tx.connection.scalars(text(f"{_NUMBERS} {query}")).all()

    while_reading, while_writing = [], []
    assert on_window_thread(lambda: rows_in(database.read), while_reading) == answer
    assert on_window_thread(lambda: rows_in(database.write), while_writing) == answer
    # The first wait comes at once, whatever the work.
    assert len(while_reading) > 1
    assert not while_writing
