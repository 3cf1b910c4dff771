"""Measures a team's database under a long queue: python -m benchmarks.team_queue

It starts a PostgreSQL of its own, with `fsync` on. Every member has a login and a role for named channels, so
row-level security is at work. A long queue is 2,000 clips from `benchmarks.crowd`, copied in SQL.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from typing import Any

import psutil

from benchmarks.bench import Report, signed_in_world
from benchmarks.crowd import fill
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.queue.listing import Listing, Sort
from clipferry.domain.queue.tasks import Status
from clipferry.domain.roles import Role
from clipferry.features.queueing.commands import StartUpload
from tests.support.fleet import Engine, found_team, new_member
from tests.support.postgres import Postgres
from tests.support.world import CHANNEL, KIB, OTHER_CHANNEL, World, wait_until

SHORT_QUEUE = 2000
_PLENTY = 10**6
_PAGE = 25
_WARM_UP_CLIPS = 3
_FILES_AHEAD = 110
"""An engine looks for the files of the next hundred clips, and these must be real."""
_PER_PRODUCT = 20
_SEARCHES = ("ไม่มีคำนี้แน่นอน", "ซักผ้า รุ่น 12", "นํ้ายาซักผ้า", "ฆฬ", "ลิงก์นี้เป็นลิงก์พันธมิตร")
_CROWD = f"(SELECT batch_id FROM tasks WHERE serial <= {SHORT_QUEUE})"
_COPIED = {
    "batches": f"id IN {_CROWD}",
    "tasks": f"serial <= {SHORT_QUEUE}",
    "team_clips": f"task_id IN (SELECT id FROM tasks WHERE serial <= {SHORT_QUEUE})",
    "task_texts": f"serial <= {SHORT_QUEUE}",
    "task_list": f"serial <= {SHORT_QUEUE}",
    "task_totals": f"batch_id IN {_CROWD}",
}
"""The crowd's rows. A name that is no table in the release that is measured is passed over."""


class Team:
    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self.owner: World = stack.enter_context(signed_in_world())
        self.owner.server.rules.uploads_per_day = self.owner.server.rules.units_per_day = _PLENTY
        self.server = stack.enter_context(Postgres(durable=True))
        self._limits = {"quota.uploads_per_day": _PLENTY, "quota.units_per_day": _PLENTY}
        self.owner.set(self._limits)
        url = self.server.empty_database()
        self._name = url.rpartition("/")[2]
        found_team(self.owner, url)

    def hire(self, role: Role, settings: dict[str, Any] | None = None) -> World:
        member = new_member(
            self.owner,
            role.value,
            role,
            signs_in=[CHANNEL] if role is Role.MANAGER else [],
            settings=self._limits | (settings or {}),
            channels=[CHANNEL, OTHER_CHANNEL],
        )
        return self._stack.enter_context(closing(member))

    def sql(self, statement: str) -> list[Any]:
        return [row[0] for row in self.server.administer(statement, self._name)]

    def multiply_crowd(self, times: int) -> None:
        """With triggers off, since the rows that they would write are copied too."""
        (last,) = self.sql("SELECT max(serial) FROM tasks")
        new = {name: f"md5({name} || n)::uuid::text" for name in ("id", "task_id", "batch_id", "fingerprint")}
        new |= {name: f"{name} + n * {last}" for name in ("serial", "position")}
        for table, of_crowd in _COPIED.items():
            if columns := self.sql(
                f"""SELECT attname FROM pg_attribute JOIN pg_class ON attrelid = pg_class.oid
                WHERE relname = '{table}' AND relkind = 'r' AND attnum > 0 ORDER BY attnum"""
            ):
                values = ", ".join(new.get(name, name) for name in columns)
                self.sql(
                    f"""SET session_replication_role = replica; INSERT INTO {table} SELECT {values}
                    FROM generate_series(1, {times - 1}) AS n, {table} WHERE {of_crowd} ORDER BY n"""
                )

    def settle(self) -> None:
        """What the server would do by itself within minutes, and so in the midst of a measurement."""
        self.sql("VACUUM ANALYZE")
        self.sql("CHECKPOINT")

    def server_cpu_seconds(self) -> float:
        """Of all its processes, also those that have ended."""
        first = psutil.Process(int((self.server.folder / "data/postmaster.pid").read_text().split()[0]))
        seconds = sum(first.cpu_times()[:4])
        for process in first.children():
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:2])
        return seconds


def cpu_for_one_clip(team: Team, manager: World, clips: int) -> float:
    """Milliseconds, while one machine sends clips and does their later steps."""
    youtube = team.owner.server
    start = len(youtube.videos) + _WARM_UP_CLIPS
    manager.open()
    manager.app.work()
    wait_until(lambda: len(youtube.videos) >= start, 300)
    before = team.server_cpu_seconds()
    wait_until(lambda: len(youtube.videos) >= start + clips, 300)
    spent = team.server_cpu_seconds() - before
    manager.close_app()
    return spent * 1000 / clips


def questions(editor: World) -> Iterator[tuple[str, str, Callable[[], object]]]:
    """What the Queue screen asks: its kind, its name, and the call."""
    queries, now = editor.app.queries, editor.app.clock()
    last = queries.task_count() - _PAGE
    current = Listing(since=now, keeps_scheduled=True)
    for sort in Sort:
        yield "a page", f"first by {sort}", partial(queries.listed, current._replace(sort=sort), 0, _PAGE)
        yield "a page", f"last by {sort}", partial(queries.listed, Listing(sort=sort), last, _PAGE)
    for text in _SEARCHES:
        search = Listing(text=text, sort=Sort.TITLE)
        yield "a search's first page", text, partial(queries.listed, search, 0, _PAGE)
        yield "a search's count", text, partial(queries.listed_count, search)
    yield "the counts", "by status", queries.counts
    yield "the counts", "current", partial(queries.listed_count, current)
    yield "the counts", "needs you", partial(queries.listed_count, Listing(needs_person=True))
    yield "the counts", "summary", partial(queries.summary, now)
    yield "the counts", "outlook", queries.outlook
    yield "the counts", "by batch", queries.batches


def reading(report: Report, editor: World, repeats: int, is_verbose: bool) -> None:
    """By the clock, from the call to its answer. Each question is first asked once unmeasured."""
    worst: dict[str, float] = {}
    for kind, name, ask in questions(editor):
        ask()
        slowest = max(_milliseconds(ask) for _ in range(repeats))
        worst[kind] = max(slowest, worst.get(kind, 0))
        if is_verbose:
            report.note(f"{kind}: {name}", f"{slowest:.0f} ms")
    for kind, milliseconds in worst.items():
        report.under(f"as an editor, at worst: {kind}", milliseconds, 50, "ms")


def _milliseconds(ask: Callable[[], object]) -> float:
    began = time.perf_counter()
    ask()
    return (time.perf_counter() - began) * 1000


def long_queue(report: Report, team: Team, options: argparse.Namespace) -> None:
    owner, manager, editor = team.owner, team.hire(Role.MANAGER), team.hire(Role.EDITOR)
    fill(owner.app.services.context.database, SHORT_QUEUE, [CHANNEL, OTHER_CHANNEL], {Status.PENDING: 1})
    real = owner.product("ของจริง", 2 * (options.clips + 2 * _WARM_UP_CLIPS) + _FILES_AHEAD)
    owner.add(real, channel=CHANNEL)
    # The crowd has no files, so the real clips go before it.
    team.sql(f"UPDATE tasks SET due_at = '2000-01-01' WHERE serial > {SHORT_QUEUE}")
    for world in (owner, manager, editor):
        world.close_app()
    team.settle()
    short = cpu_for_one_clip(team, manager, options.clips)
    team.multiply_crowd(options.queued // SHORT_QUEUE)
    team.settle()
    long = cpu_for_one_clip(team, manager, options.clips)
    for queued, milliseconds in ((SHORT_QUEUE, short), (options.queued, long)):
        report.note(f"the database's CPU for one clip, {queued:,} queued", f"{milliseconds:.0f} ms")
    report.judge("the one against the other", f"{long / short:.2f} ×", "at most 1.5 ×", long <= short * 1.5)
    editor.open()
    reading(report, editor, options.repeats, options.verbose)


def _like(real: PlannedClip, count: int) -> Iterator[PlannedClip]:
    """As a preview of that many files would be. They are never reached, so they need not exist."""
    for number in range(count):
        product, episode = divmod(number, _PER_PRODUCT)
        clip = real.clip.model_copy(update={"fingerprint": f"{number:032x}"})
        own = {"product_key": f"product {product}", "video_number": episode + 1}
        recipe = real.recipe.with_link_number(product + _PLENTY)
        yield real.model_copy(update=own | {"clip": clip, "recipe": recipe})


def adding(report: Report, team: Team, options: argparse.Namespace) -> None:
    """The other machine sends one clip at a time, each of which takes a quarter of a second on its line."""
    owner, manager = team.owner, team.hire(Role.MANAGER, {"workers": 1, "upload.limit_mbps": 2})
    owner.queue("ของจริง", options.stock, 64 * KIB)
    (real,) = owner.preview(owner.product("ชุดใหญ่"))
    start = StartUpload(videos=tuple(_like(real, options.added)))
    manager.close_app()
    team.settle()
    engine, youtube = Engine(manager).start(), owner.server
    try:
        wait_until(lambda: len(youtube.videos) > _WARM_UP_CLIPS, 300)
        began = datetime.now(UTC)
        queued = len(owner.app.send(start).result().queued)
        ended, sent = datetime.now(UTC), len(youtube.videos)
        if sent + _WARM_UP_CLIPS > options.stock:
            raise SystemExit("The other machine ran out of clips. Raise --stock.")
        wait_until(lambda: len(youtube.videos) >= sent + _WARM_UP_CLIPS, 300)
    finally:
        engine.kill()
    recorded = team.sql("SELECT uploaded_at AT TIME ZONE 'UTC' FROM upload_history ORDER BY 1")
    gaps = [after - before for before, after in pairwise(recorded) if after > began]
    report.judge("clips that one member added", queued, str(options.added), queued == options.added)
    report.note("that took", f"{(ended - began).total_seconds():.0f} s")
    report.note("another machine uploaded meanwhile", sum(began < at < ended for at in recorded))
    report.under("the longest gap between its uploads", max(gaps) / timedelta(seconds=1), 2, "s")


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.team_queue", description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=("queue", "adding"))
    parser.add_argument("--queued", type=int, default=100_000, help="a multiple of 2,000")
    parser.add_argument("--clips", type=int, default=24, help="sent at each length of the queue")
    parser.add_argument("--repeats", type=int, default=3, help="of each question")
    parser.add_argument("--added", type=int, default=20_000)
    parser.add_argument("--stock", type=int, default=400, help="of clips for the other machine to send")
    parser.add_argument("--verbose", action="store_true", help="prints each question's time")
    options = parser.parse_args()

    report = Report()
    for name, measure in {"queue": long_queue, "adding": adding}.items():
        if options.only in (None, name):
            with ExitStack() as stack:
                measure(report, Team(stack), options)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
