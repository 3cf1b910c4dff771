"""The list and the totals that a long queue is read from."""

from contextlib import closing

import psycopg
import pytest
from alembic import command
from sqlalchemy import text

from benchmarks.crowd import fill
from clipferry.domain.clock import system_clock
from clipferry.domain.queue.listing import Listing, Sort
from clipferry.domain.queue.tasks import Status, StepKind, StepStatus
from clipferry.domain.settings import Settings
from clipferry.store.postgres import revisions
from clipferry.store.postgres.database import PostgresDatabase
from clipferry.store.queries import Queries
from clipferry.store.sqlite.database import SqliteDatabase
from tests.support.world import CHANNEL, OTHER_CHANNEL
from tests.team.agency import Agency, psql

LISTINGS = [
    *(Listing(sort=sort, is_descending=sort is Sort.SIZE) for sort in Sort),
    *(
        Listing(text=words, sort=Sort.TITLE)
        for words in ("ซักผ้า", "ยา", "พันธมิตร", "บาท น้ำหนัก", "ไม่มี", "一", "4e0", "丁")
    ),
    Listing(needs_person=True),
    Listing([Status.PAUSED, Status.FAILED]),
]
SELLERS_TEXTS = """SELECT serial, title_order, product_order, names, words
    FROM task_list JOIN task_search ON task_search.rowid = serial"""
ROWS_READ = """SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables
    WHERE relname IN ('tasks', 'task_list')"""


def answers(database):
    queries = Queries(database, Settings, system_clock)
    lists = [
        (
            queries.listed_count(each),
            queries.listed_ids(each),
            [task.id for task in queries.listed(each, 2, 5)],
        )
        for each in LISTINGS
    ]
    return lists, queries.counts(), [batch.counts for batch in queries.batches()]


def crowd(database):
    fill(database, 120, [CHANNEL, OTHER_CHANNEL])
    with database.write() as tx:
        first, second, *_ = (task for task in tx.tasks.with_serials(range(1, 40)) if task.video_id)
        tx.jobs.add(first, [(StepKind.THUMBNAIL, 0)], status=StepStatus.FAILED)
        tx.tasks.delete([second.id])
        tx.tasks.update(first.id, product_name="".join(chr(0x4E00 + n * 37 % 9000) for n in range(2000)))


def test_an_earlier_teams_clips_are_listed_counted_and_found_as_a_sellers_are(
    tmp_path, team_url, empty_url, monkeypatch
):
    with (
        closing(SqliteDatabase(tmp_path / "seller.db", system_clock)) as sellers,
        closing(PostgresDatabase(team_url, "new")) as new,
        closing(PostgresDatabase(empty_url, "earlier")) as earlier,
    ):
        crowd(sellers)
        crowd(new)
        upgrade = command.upgrade
        with monkeypatch.context() as older, earlier.engine.connect() as connection:
            older.setattr(command, "upgrade", lambda config, _: upgrade(config, "0005"))
            revisions.create(connection, "")
            connection.exec_driver_sql("COMMIT")
        with psycopg.connect(team_url) as source, psycopg.connect(empty_url) as target:
            for table in ("batches", "tasks", "jobs"):
                rows = f"SELECT json_agg(t)::text FROM {table} AS t"
                copy = f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, %s)"
                target.execute(copy, source.execute(rows).fetchone())
            with sellers.read() as tx:
                texts = tx.connection.exec_driver_sql(SELLERS_TEXTS).all()
            target.cursor().executemany(
                "INSERT INTO task_texts VALUES (%s, %s, %s, %s, %s)", map(tuple, texts)
            )
        assert answers(earlier) == answers(new) == answers(sellers)


def test_the_totals_follow_what_is_done_in_psql_and_the_next_writer_folds_them(empty_url, tmp_path):
    with closing(Agency(tmp_path, empty_url)) as agency, psql(owner := agency.owner) as link:
        owner.add(owner.product(clips=3), channel=CHANNEL)
        link.execute("UPDATE tasks SET status = 'paused' WHERE video_number < 3")
        counts = {Status.PAUSED: 2, Status.PENDING: 1}
        assert (owner.app.queries.counts(), len(owner.app.queries.tasks(statuses=[Status.PAUSED]))) == (
            counts,
            2,
        )
        link.execute("UPDATE tasks SET status = 'paused'")
        owner.set({"workers": 2})
        assert link.execute("TABLE task_total_changes").fetchall() == []
        assert link.execute("SELECT status, clips FROM task_totals").fetchall() == [("paused", 3)]


def test_an_editor_changes_no_listed_text_of_an_approved_clip(empty_url, tmp_path):
    with closing(Agency(tmp_path, empty_url)) as agency, psql(agency.hire("Noi", "editor")) as link:
        agency.owner.add(agency.owner.product(), channel=CHANNEL)
        assert link.execute("UPDATE task_list SET names = ''").rowcount == 0
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            link.execute("UPDATE task_list SET stage = 7")


def test_the_engines_questions_and_a_first_page_read_few_rows_of_a_long_queue(empty_url, tmp_path, postgres):
    with closing(Agency(tmp_path, empty_url)) as agency:
        database = agency.hire("Lek", "manager", CHANNEL, OTHER_CHANNEL).app.services.context.database
        fill(database, 1000, [OTHER_CHANNEL], {Status.PENDING: 1})
        fill(database, 20, [CHANNEL], {Status.PENDING: 1})
        postgres.administer("VACUUM ANALYZE", empty_url.rpartition("/")[2])
        with database.read() as tx:
            before = tx.connection.scalar(text(ROWS_READ))
            for channel in (CHANNEL, OTHER_CHANNEL):
                assert tx.tasks.next_due([channel], resuming=False).channel_id == channel
            assert len(tx.tasks.waiting_groups()) == 2
            assert tx.tasks.counts() == {Status.PENDING: 1020}
            assert len(tx.listing.serials(Listing(sort=Sort.TITLE), None, 0, 25)) == 25
            assert tx.connection.scalar(text(ROWS_READ)) - before < 100
