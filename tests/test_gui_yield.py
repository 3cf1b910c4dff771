from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile

from sqlalchemy import text

from clipferry.gui_yield import run_thread_in_slices, yielding

_MANY_ROWS = text("WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT i FROM n LIMIT 50000")


def on_window_thread(work, waits):
    with ThreadPoolExecutor(1, initializer=run_thread_in_slices, initargs=[lambda: waits.append(1)]) as pool:
        return pool.submit(work).result()


def test_a_long_loop_waits_now_and_then_and_only_on_the_windows_threads():
    waits = []
    turns = on_window_thread(lambda: list(takewhile(lambda _: len(waits) < 3, yielding(count()))), waits)
    assert len(turns) > len(waits) == 3

    assert sum(1 for _ in yielding(range(200_000))) == 200_000
    assert len(waits) == 3


def test_a_long_read_waits_for_the_window_but_a_write_never_does(stepped):
    database = stepped.app.services.context.database

    def rows_in(transaction):
        with transaction() as tx:
            return tx.connection.scalars(_MANY_ROWS).all()

    while_reading, while_writing = [], []
    assert on_window_thread(lambda: rows_in(database.read), while_reading) == list(range(1, 50_001))
    assert on_window_thread(lambda: rows_in(database.write), while_writing) == list(range(1, 50_001))
    assert while_reading
    assert not while_writing
