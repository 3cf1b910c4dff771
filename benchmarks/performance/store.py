"""What the engine and the screens ask of a store that holds 100,000 tasks."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from functools import partial
from statistics import median

from sqlalchemy import func, insert, literal, select, update

from benchmarks.bench import Report, signed_in_world
from benchmarks.crowd import crowded_database
from clipferry.app.application import Application
from clipferry.domain.queue.listing import Listing, Sort
from clipferry.domain.queue.tasks import Status
from clipferry.domain.scheduling.period import Unit
from clipferry.engine.claims import claim
from clipferry.features.products.service import ProductsService
from clipferry.features.queueing.service import QueueingService
from clipferry.features.reports.service import ReportsService
from clipferry.features.scheduling.service import SchedulingService
from clipferry.gui.screens.dashboard.snapshot import read
from clipferry.gui.screens.dashboard.today_snapshot import read_today
from clipferry.gui.screens.queue.page_cache import PAGE
from clipferry.store.columns import UtcTime
from clipferry.store.queries import Queries
from clipferry.store.sqlite.database import SqliteDatabase
from clipferry.store.tables.queue import tasks, upload_history
from tests.support.world import World

TASKS = 100_000
_SEARCHES = {
    "one product": "รุ่น 4321",
    "a word in 1 clip of 8": "พัดลมพกพา",
    "a word in every clip": "shopee",
    "one letter in every clip": "ร",
    "25 letters in every clip": "ลิงก์นี้เป็นลิงก์พันธมิตร",
}


def hundred_thousand_tasks(report: Report, rounds: int) -> None:
    def milliseconds(work: Callable[[], object]) -> float:
        return 1000 * median(_seconds(work) for _ in range(2 * rounds + 1))

    with crowded_world() as world, closing(SqliteDatabase(world.home.database, world.clock)) as database:
        app = world.app
        report.under("100,000 tasks: a claim", milliseconds(partial(_claim, app, database)), 50, "ms")
        orders = (Listing(sort=sort, is_descending=down) for sort in Sort for down in (False, True))
        slowest = max(milliseconds(partial(_list, app, database, order, TASKS - PAGE)) for order in orders)
        report.under("the last page, in the slowest order", slowest, 50, "ms")
        for name, text in _SEARCHES.items():
            search = (app, database, Listing(text=text))
            report.under(f"a new search: {name}", milliseconds(partial(_first_page, *search)), 50, "ms")
        report.under("the dashboard", milliseconds(partial(read, app, None, has_changed=True)), 50, "ms")
        today = partial(read_today, app, None, with_commission=True)
        report.under("the dashboard's Today", milliseconds(today), 50, "ms")

        month = app.service(ReportsService).current(Unit.MONTH)
        agenda = partial(app.service(SchedulingService).agenda, [month.span(app.settings.zone)], None)
        report.note("the calendar's month", f"{_seconds(agenda):.2f} s")
        report.note("the products", f"{_seconds(app.service(ProductsService).all):.2f} s")
        product = world.product(clips=20)
        previewing = _seconds(lambda: app.service(QueueingService).forecast(world.preview(product)))
        report.note("the preview of 20 new clips", f"{previewing:.2f} s")

        _upload_all_this_month(app, database)
        report.under("a month's report of 100,000 uploads", milliseconds(partial(_report, app)) / 1e3, 1, "s")
        report.note(
            "with a row for each clip", f"{_seconds(partial(app.service(ReportsService).read, month)):.2f} s"
        )


@contextmanager
def crowded_world() -> Iterator[World]:
    with signed_in_world() as world:
        # Or the day's backup of the crowd would run beside whatever is measured first.
        world.app.services.context.database.backups.make("daily")
        world.close_app()
        shutil.copyfile(crowded_database(TASKS), world.home.database)
        # Or it would count as an older database put back, and be paused.
        world.home.database.with_suffix(".commits").unlink()
        world.open()
        world.connect()
        world.set({"quota.uploads_per_day": 10**6, "quota.units_per_day": 10**8})
        yield world


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _claim(app: Application, database: SqliteDatabase) -> None:
    with database.write() as tx:
        claimed = claim(tx, tx.gate(app.settings), 1, lambda _: True)
        assert claimed
        # Or the next claim would wait for this one's session.
        tx.tasks.update(claimed.id, status=Status.PAUSED, worker=None)


def _list(app: Application, database: SqliteDatabase, listing: Listing, offset: int) -> None:
    """A page and the list's length, with no earlier search to draw on."""
    queries = Queries(database, lambda: app.settings, app.clock)
    assert queries.listed(listing, offset, PAGE)
    assert queries.listed_count(listing)


def _first_page(app: Application, database: SqliteDatabase, listing: Listing) -> None:
    assert Queries(database, lambda: app.settings, app.clock).listed(listing, 0, PAGE)


def _report(app: Application) -> None:
    """As the Reports screen shows it."""
    found = app.service(ReportsService).read(app.service(ReportsService).current(Unit.MONTH), most_clips=0)
    assert found.total.uploaded == TASKS
    app.service(ReportsService).digest(found, 30)


def _upload_all_this_month(app: Application, database: SqliteDatabase) -> None:
    """Writes the history alone, which is what a report counts."""
    start, _ = app.service(ReportsService).current(Unit.MONTH).span(app.settings.zone)
    same = ("id", "channel_id", "fingerprint", "copy", "kind", "size", "duration_s", "title")
    own = ("task_id", "video_id", "speed_bps", "uploaded_at")
    hours = 28 * 24
    each_hour = TASKS // hours + 1
    with database.write() as tx:
        tx.connection.execute(upload_history.delete())
        tx.connection.execute(update(tasks).filter_by(status=Status.FAILED).values(status=Status.COMPLETED))
        for hour in range(hours):
            at = literal(start + timedelta(hours=hour), UtcTime)
            rows = select(*tasks.c[same], tasks.c.id, func.substr(tasks.c.id, 1, 11), literal(2e6), at)
            within = tasks.c.serial.between(hour * each_hour + 1, (hour + 1) * each_hour)
            tx.connection.execute(insert(upload_history).from_select([*same, *own], rows.where(within)))
