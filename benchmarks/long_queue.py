"""Times what the Queue screen and the engine ask of a long queue: `python -m benchmarks.long_queue [FOLDER]`.

A folder that `benchmarks.crowd` has filled saves a minute. Figures are CPU time, the median of five.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.crowd import fill
from clipferry.app.application import Application
from clipferry.data_dir import DataDir
from clipferry.domain.clock import system_clock
from clipferry.domain.queue.listing import Listing, Sort
from clipferry.features.queueing.service import QueueingService
from clipferry.practice.identity import CHANNELS
from clipferry.store.queries import Queries
from clipferry.store.sqlite.database import SqliteDatabase

_TASKS, _PAGE = 100_000, 25
_SEARCHES = ("ไม่มีคำนี้แน่นอน", "ซักผ้า รุ่น 1204", "นํ้ายาซักผ้า", "ยา", "ฆฬ", "รีวิว", "ลิงก์นี้เป็นลิงก์พันธมิตร")


def _questions(app: Application, database: SqliteDatabase) -> Iterator[tuple[str, Callable[[], object]]]:
    queries, now = app.queries, app.clock()

    def first_page(listing: Listing) -> object:
        """New `Queries` remember no search."""
        return Queries(database, lambda: app.settings, app.clock).listed(listing, 0, _PAGE)

    def next_due(channel: str) -> object:
        with database.read() as tx:
            return tx.tasks.next_due([channel], resuming=True) or tx.tasks.next_due([channel], resuming=False)

    listings = {f"by {sort}": Listing(sort=sort) for sort in Sort}
    listings |= {f"by {sort}, descending": Listing(sort=sort, is_descending=True) for sort in Sort}
    listings |= {"current": Listing(since=now, sort=Sort.TITLE), "needs you": Listing(needs_person=True)}
    listings |= {f"search {text}": Listing(text=text, sort=Sort.TITLE) for text in _SEARCHES}
    for name, listing in listings.items():
        count = queries.listed_count(listing)
        yield f"{name}: count ({count:,})", partial(queries.listed_count, listing)
        yield f"{name}: last page", partial(queries.listed, listing, max(0, count - _PAGE), _PAGE)
    for text in _SEARCHES:
        yield f"search {text}: first page, newly typed", partial(first_page, Listing(text=text))
    yield "next clip to claim", partial(next_due, CHANNELS[0].id)
    yield "next clip to claim, where every clip's channel is held", partial(next_due, "another")
    yield "summary", partial(queries.summary, now)
    yield "outlook", queries.outlook
    yield "forecast", app.service(QueueingService).forecast
    yield "batches", queries.batches
    yield "any still to publish", queries.has_any_to_publish
    yield "select all", partial(queries.listed_ids, Listing())


def _milliseconds(ask: Callable[[], object]) -> float:
    start = time.thread_time()
    ask()
    return (time.thread_time() - start) * 1000


def main(folder: Path) -> None:
    home = DataDir(folder)
    with closing(SqliteDatabase(home.database, system_clock)) as database, closing(Application(home)) as app:
        if not app.queries.task_count():
            fill(database, _TASKS)
        for name, ask in _questions(app, database):
            print(f"{statistics.median(_milliseconds(ask) for _ in range(5)):7.1f} ms  {name}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
