import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from benchmarks.crowd import fill
from clipferry.bundle import bundled
from clipferry.domain.clock import system_clock
from clipferry.domain.problems import uploads
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.listing import Listing, Sort
from clipferry.domain.queue.tasks import Status, StepKind, StepStatus
from clipferry.domain.scheduling.period import Unit
from clipferry.domain.text.collation import sort_key
from clipferry.features.queueing.commands import ActOnTasks, Retry
from clipferry.features.queueing.service import QueueingService
from clipferry.features.reports.service import ReportsService
from clipferry.practice.faults import LoseReply
from clipferry.store.open_database import open_database
from clipferry.store.sqlite.database import SqliteDatabase
from tests.support.world import CHANNEL

EVERY_STATUS = {status: 1 for status in Status if status is not Status.AWAITING_APPROVAL}
BY_STATUS = ["needs_review", "failed", "active", "pending", "paused", "completed", "cancelled"]
KEYS = {
    Sort.ADDED: lambda task: 0,
    Sort.TITLE: lambda task: sort_key(task.metadata.title),
    Sort.PRODUCT: lambda task: sort_key(task.product_name),
    Sort.STATUS: lambda task: BY_STATUS.index(task.status),
    Sort.PUBLISH_TIME: lambda task: task.metadata.publish_at or NEVER,
    Sort.SIZE: lambda task: task.bytes_total,
}


def act(world, action, *tasks):
    return world.do(ActOnTasks(action=action, task_ids=[task.id for task in tasks]))


@pytest.mark.parametrize("few", [0, 500])
def test_lists_counts_and_searches_follow_every_change(stepped, monkeypatch, few):
    monkeypatch.setattr("clipferry.store.repositories.search._FEW", few)
    with closing(open_database(stepped.home, stepped.clock)) as database:
        fill(database, 90, [CHANNEL], EVERY_STATUS)
        queries, before = stepped.app.queries, stepped.tasks
        for action, part in {"pause": 0, "resume": 15, "cancel": 30, "delete": 45}.items():
            assert act(stepped, action, *before[part : part + 15])["changed"]
        sent = next(task for task in stepped.tasks if task.video_id)
        assert queries.listed_count(Listing(text="ฆ")) == 0
        with database.write() as tx:
            tx.jobs.add(tx.tasks.get(sent.id), [(StepKind.READ_BACK, 0)], status=StepStatus.FAILED)
            tx.tasks.update(sent.id, metadata=sent.metadata.model_copy(update={"title": 'ฆ้อง 100% "OR" x*'}))

    tasks = stepped.tasks
    assert len(tasks) == queries.task_count() == 75
    for sort, key in KEYS.items():
        ids = [task.id for task in sorted(tasks, key=key)]
        assert [task.id for task in queries.listed(Listing(sort=sort), 60, 25)] == ids[60:]
        assert queries.listed_ids(Listing(sort=sort, is_descending=True)) == ids[::-1]
    summary = queries.summary(stepped.clock())
    assert summary.counts == queries.batches()[0].counts == Counter(task.status for task in tasks)
    assert summary.held_back == 1
    assert summary.bytes_total == sum(task.bytes_total for task in tasks if task.status in BY_STATUS[2:6])
    assert stepped.app.service(QueueingService).forecast().clips == summary.count(
        [Status.PENDING, Status.ACTIVE]
    )

    for text in ("ฆ", '% "or" X*', "ฆ\u200b้อง"):
        assert queries.listed_ids(Listing(text=text)) == [sent.id]
    for text in ("ร", "นํ้ายา", "ปลายทางได้ ลิงก์"):
        common = Listing(text=text, sort=Sort.TITLE, is_descending=True)
        assert [task.id for task in queries.listed(common, 5, 10)] == queries.listed_ids(common)[5:15]
    with monkeypatch.context() as patch:
        patch.delattr("clipferry.store.repositories.search._search")
        assert len(queries.listed(Listing(text="shopee"), limit=25)) == 25
    assert queries.listed_count(Listing(text="นํ้ายา")) == 20
    assert queries.listed_count(Listing(text="ปลายทางได้ ลิงก์")) == 75
    assert queries.listed_count(Listing(text="ไม่มี")) == queries.listed_count(Listing(text="_")) == 0

    troubled = Listing(needs_person=True)
    stuck = [task.id for task in tasks if task.status in BY_STATUS[:2]]
    assert set(queries.listed_ids(troubled)) == {sent.id, *stuck}
    assert queries.listed_count(troubled) == len(stuck) + 1
    stepped.do(Retry(task_ids=[sent.id]))
    assert queries.listed_ids(troubled) == stuck
    assert queries.listed_count(troubled) == len(stuck)
    stepped.clock.advance(hours=1)
    assert queries.listed_count(Listing(since=stepped.clock())) == summary.count(map(Status, BY_STATUS[:5]))


def test_the_front_goes_before_scheduled_clips_and_the_latest_move_wins(stepped):
    stepped.queue("later", schedule={"start": "2099-01-05 18:00", "every_hours": 24})
    stepped.queue(clips=3)
    scheduled, one, two, three = stepped.tasks
    assert scheduled.metadata.publish_at
    act(stepped, "front", one)
    assert act(stepped, "front", three, two) == {"changed": 2}
    assert [task.is_at_front for task in stepped.tasks] == [False, True, True, True]
    stepped.finish()
    arrived = [video.resource["snippet"]["title"] for video in stepped.server.videos]
    assert arrived == [task.metadata.title for task in (three, two, one, scheduled)]
    assert act(stepped, "front", one) == {"changed": 0}


def test_a_deleted_clip_stays_in_the_reports_and_is_never_sent_twice(stepped):
    folder = stepped.queue()
    stepped.finish()
    waiting = stepped.queue("lamp")
    assert act(stepped, "delete", *stepped.tasks) == {"changed": 2, "kept": []}
    stepped.finish()
    assert (stepped.tasks, len(stepped.server.videos)) == ([], 1)
    reports = stepped.app.service(ReportsService)
    assert [group.name for group in reports.read(reports.current(Unit.DAY)).products] == ["พัดลมพกพา"]

    assert stepped.add(folder, waiting)["repeats"] == 1
    stepped.finish()
    assert (stepped.task.product_name, len(stepped.server.videos)) == ("lamp", 2)


def test_a_clip_in_doubt_is_not_deleted(stepped):
    stepped.server.rules.failure_reason = "codec"
    stepped.server.faults.add("upload.send", LoseReply(expire_session=True))
    folder = stepped.queue()
    stepped.finish()
    assert act(stepped, "delete", stepped.task) == {"changed": 0, "kept": [stepped.task.id]}
    assert stepped.task.status is Status.NEEDS_REVIEW
    assert stepped.add(folder)["repeats"] == 1


@pytest.mark.parametrize(
    "doubt",
    [
        {"status": Status.ACTIVE, "session": b"sealed", "final_sent": True},
        {"status": Status.CANCELLED, "session": b"sealed", "final_sent": True},
        {"status": Status.NEEDS_REVIEW, "problem": uploads.MAYBE_UPLOADED(file="a", title="a", video_id="")},
    ],
)
def test_nor_is_one_whose_last_block_may_have_left(stepped, doubt):
    with closing(open_database(stepped.home, stepped.clock)) as database:
        fill(database, 1, [CHANNEL], {Status.PENDING: 1})
        with database.write() as tx:
            tx.tasks.update_all(list(Status), **doubt)
    assert act(stepped, "delete", stepped.task)["kept"] == [stepped.task.id]
    assert stepped.task.status is doubt["status"]


def test_the_first_releases_rows_are_listed_as_new_ones_are(tmp_path):
    new, old = tmp_path / "new" / "a.db", tmp_path / "a.db"
    with closing(SqliteDatabase(new, system_clock)) as database:
        fill(database, 45, shares=EVERY_STATUS)
        with database.write() as tx:
            (task,) = tx.tasks.with_serials([1])
            tx.jobs.add(task, [(StepKind.COMMENT, 0)], status=StepStatus.FAILED)
    config, engine = Config(), create_engine(f"sqlite:///{old}")
    config.set_main_option("script_location", str(bundled("migrations")))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
    engine.dispose()
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("ATTACH ? AS new", [str(new)])
        for table in ("batches", "tasks", "jobs"):
            columns = ", ".join(row[1] for row in connection.execute(f"PRAGMA main.table_info({table})"))
            connection.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")

    SqliteDatabase(old, system_clock).close()
    with closing(sqlite3.connect(old)) as migrated, closing(sqlite3.connect(new)) as fresh:
        for table in ("tasks", "task_list", "task_tallies", "task_search"):
            rows = set(migrated.execute(f"SELECT * FROM {table}"))
            assert rows
            assert rows == set(fresh.execute(f"SELECT * FROM {table}"))
