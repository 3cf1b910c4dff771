"""How long a click waits when there is much to do. Only the first openings are run more than once."""

import time
from contextlib import closing
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import update

from benchmarks.bench import Report, signed_in_world
from benchmarks.performance.earnings import add_orders
from benchmarks.performance.store import TASKS, crowded_world
from benchmarks.performance.window import ANSWERED, CLIPS, drive, drive_under_load, load, many_products
from clipferry.domain.queue.quota import Bucket
from clipferry.domain.queue.tasks import Status
from clipferry.features.products.commands import ImportLinks
from clipferry.features.products.service import ProductsService
from clipferry.store.sqlite.database import SqliteDatabase
from clipferry.store.tables.queue import tasks
from tests.support.world import World

_FEW_CLIPS, _ROWS = 100, 10_000


def long_start(report: Report, _rounds: int) -> None:
    seen = _upload_screen(CLIPS)["start"]
    report.note("Start of 10,000 clips", f"{seen['seconds']:.2f} s, in {seen['steps']} steps of progress")
    report.under("a clip's pause behind it, worst", max(seen["pauses"]), 100, "ms")
    report.note(f"the median of {len(seen['pauses'])}", f"{median(seen['pauses']):.0f} ms")
    report.note("the window's worst delay meanwhile", f"{seen['worst_delay']:.0f} ms")


def one_edit(report: Report, _rounds: int) -> None:
    few, many = (_upload_screen(clips)["edits"] for clips in (_FEW_CLIPS, CLIPS))
    for edit in few:
        report.at_most(f"one edit, 10,000 clips to 100: {edit}", median(many[edit]), median(few[edit]), 2)
        report.note("the worst with 10,000", f"{max(many[edit]):.3g} s")


def bulk_actions(report: Report, _rounds: int) -> None:
    with crowded_world() as world:
        _hold_uploads(world)
        world.close_app()
        with closing(SqliteDatabase(world.home.database, world.clock)) as database, database.write() as tx:
            others = update(tasks).where(tasks.c.status != Status.PENDING)
            tx.connection.execute(others.values(status=Status.PENDING, problem=None))
        for action, seen in drive(world, "act_on_all").items():
            report.under(f"{action} {TASKS:,} clips", seen["seconds"], 3, "s")
            report.note("steps of progress", seen["steps"])
            report.under("the window's worst delay meanwhile", seen["worst_delay"], 100, "ms")


def link_export(report: Report, _rounds: int) -> None:
    rows = (
        f"{item},พัดลมพกพา ชาร์จ USB รุ่น {item},{99 + item % 900},12%,"
        f"https://shopee.co.th/product/77/{item},https://s.shopee.co.th/{item:X}"
        for item in range(23_500_000_001, 23_500_000_001 + _ROWS)
    )
    with signed_in_world() as world:
        file = world.folder / "links.csv"
        heading = "Item Id,Item Name,Price,Commission Rate,Product Link,Offer Link"
        file.write_text("\n".join([heading, *rows]), encoding="utf-8")
        world.app.service(ProductsService)
        began, cpu = time.perf_counter(), time.process_time()
        result = world.app.send(ImportLinks(file=file, into=world.folder / "shop")).result()
        figure = f"{time.process_time() - cpu:.1f} s of CPU, {time.perf_counter() - began:.1f} s in all"
        assert len(result.products) == _ROWS
    report.note("a link export of 10,000 rows", figure)


def first_openings(report: Report, rounds: int) -> None:
    with crowded_world() as world:
        add_orders(world.app.services.context.database)
        load(world)
        runs = [drive_under_load(world, "open_each", _products(CLIPS)) for _ in range(rounds)]
    for screen in runs[0]:
        delays = [run[screen] for run in runs]
        report.under(f"first opening under load, worst: {screen}", max(delays), 100, "ms")
        report.note(f"the median of {rounds}", f"{median(delays):.0f} ms")


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="clipferry-benchmark-")


@cache
def _products(clips: int) -> Path:
    return many_products(Path(_scratch().name, str(clips)), clips)


@cache
def _upload_screen(clips: int) -> dict[str, dict]:
    """One window edits the clips and then starts them, since reading them is what takes longest."""
    with signed_in_world() as world:
        world.set(ANSWERED)
        _hold_uploads(world)
        world.queue("the clip that is paused")
        world.close_app()
        return drive(world, "edit_and_start", _products(clips))


def _hold_uploads(world: World) -> None:
    """The queue stays whole, as it does while it waits for tomorrow's quota."""
    world.app.services.context.database.spend(Bucket.UPLOADS, world.app.settings.quota.uploads_per_day)
