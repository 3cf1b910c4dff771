import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import event

from clipferry.app.application import Application
from clipferry.bundle import bundled
from clipferry.domain.clock import system_clock
from clipferry.domain.problems import Refusal
from clipferry.features.accounts.commands import SignOut
from clipferry.features.queueing.commands import Resume, Review
from clipferry.features.recovery.commands import BackUp, Restore
from clipferry.practice.faults import Refuse
from clipferry.store.sqlite import database as database_module
from clipferry.store.sqlite.database import SqliteDatabase
from clipferry.store.tables import REVISION
from clipferry.store.tables.full_schema import schema
from clipferry.store.tables.listing import is_in_schema
from tests.support.videos import make_clip
from tests.support.world import CHANNEL, OTHER_CHANNEL, codes


def notices(world):
    return [notice.code for notice in world.app.queries.notices()]


def test_the_migrations_build_the_schema_that_the_code_expects(tmp_path):
    with closing(SqliteDatabase(tmp_path / "a.db", system_clock)) as database, database.read() as tx:
        assert (
            compare_metadata(
                MigrationContext.configure(
                    tx.connection, opts={"compare_type": False, "include_name": is_in_schema}
                ),
                schema,
            )
            == []
        )
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [tx.connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == ["wal", 2, 1]
    assert ScriptDirectory(str(bundled("migrations"))).get_heads() == [REVISION]


def test_open_sessions_are_found_without_reading_every_waiting_task(tmp_path):
    query = "SELECT title FROM tasks WHERE status = 'pending' AND session IS NOT NULL"
    with closing(SqliteDatabase(tmp_path / "a.db", system_clock)) as database, database.read() as tx:
        assert (
            "ix_tasks_resumable" in tx.connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}").one().detail
        )


def test_data_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "a.db"
    SqliteDatabase(path, system_clock).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="data_too_new"):
        SqliteDatabase(path, system_clock)
    assert path.read_bytes() == before


def test_a_backup_comes_before_a_migration(tmp_path, monkeypatch):
    SqliteDatabase(tmp_path / "a.db", system_clock).close()
    monkeypatch.setattr(database_module, "REVISION", "9999")
    with closing(SqliteDatabase(tmp_path / "a.db", system_clock)) as database:
        assert [backup.path.name.partition("Z-")[2] for backup in database.backups.all()] == [
            "before-migration.db"
        ]


def test_a_backup_is_made_each_day_and_the_oldest_go(stepped):
    stepped.set({"backup.keep": 3})
    stepped.queue()
    days = []
    for _ in range(5):
        days.append(stepped.clock())
        for _ in range(2):
            stepped.step()
            stepped.clock.advance(hours=12)
    assert [backup.made_at for backup in stepped.app.queries.backups()] == days[:1:-1]


class TestAfterARestore:
    def back_up(self, world):
        return Restore(file=world.do(BackUp())["file"])

    def test_every_clip_is_known_by_its_content_and_keeps_its_number(self, stepped):
        stepped.queue("before")
        restore = self.back_up(stepped)
        later = stepped.queue("after", clips=["b.mp4"])
        stepped.finish()
        make_clip(later / "a.mp4")
        stepped.server.videos[-1].resource["snippet"]["title"] = "changed in Studio"

        stepped.do(restore)
        assert (stepped.statuses, stepped.app.queries.quota().uploads_used) == (["completed"], 2)
        stepped.add(later)
        stepped.finish()
        assert (stepped.tasks[-1].file.name, stepped.tasks[-1].video_number) == ("a.mp4", 2)
        assert len({video.sha256 for video in stepped.server.videos}) == len(stepped.server.videos) == 3

    def test_without_receipts_what_went_since_is_found_on_the_channel_and_not_sent_again(self, stepped):
        youtube = {"playlist": "list", "privacy": "public", "first_comment": "hello"}
        stepped.queue("before", clips=2, youtube=youtube)
        restore = self.back_up(stepped)
        later = stepped.queue("after")
        stepped.finish()

        (stepped.home.folder / "receipts.jsonl").write_text('{"cut short')
        stepped.server.videos[-1].resource["snippet"]["title"] = "changed in Studio"
        stepped.do(restore)
        assert (stepped.statuses, notices(stepped)) == (["pending"] * 2, ["data_restored"])
        stepped.add(later)
        stepped.queue("new")
        stepped.finish()
        assert stepped.statuses == ["completed", "completed", "needs_review", "completed"]
        video = stepped.server.videos[2].id
        stepped.do(Review(task_id=stepped.tasks[2].id, verdict="it_is_there", video=video))
        stepped.finish()
        stepped.assert_each_arrived_once()
        assert (len(stepped.calls("playlistItems.insert")), len(stepped.calls("commentThreads.insert"))) == (
            2,
            2,
        )

    def test_a_video_that_only_looks_alike_is_left_to_a_person(self, stepped):
        stepped.queue()
        restore = self.back_up(stepped)
        stepped.server.add_video(CHANNEL, stepped.task.metadata.title, "other words")
        stepped.do(restore)
        stepped.finish()
        assert (stepped.task.status, codes(stepped.task)) == ("needs_review", ["maybe_uploaded"])

        stepped.do(Review(task_id=stepped.task.id, verdict="send_again"))
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_nothing_is_sent_while_the_channel_cannot_be_read(self, stepped):
        stepped.queue()
        stepped.do(self.back_up(stepped))
        stepped.server.faults.add("playlistItems.list", Refuse(503), times=None)
        stepped.finish()
        assert stepped.server.sessions_opened == 0

    def test_the_channels_are_those_that_are_signed_in_now(self, stepped):
        restore = self.back_up(stepped)
        stepped.connect(OTHER_CHANNEL)
        stepped.do(SignOut(channel_id=CHANNEL))
        stepped.do(restore)
        assert [channel.id for channel in stepped.app.queries.channels()] == [OTHER_CHANNEL]
        assert stepped.app.queries.backups()[0].path.name.endswith(("before-restore.db", "manual.db"))

    def test_a_file_that_is_no_backup_changes_nothing(self, stepped):
        clip = stepped.queue() / "clip1.mp4"
        for file in (clip, clip.with_name("missing.db")):
            with pytest.raises(Refusal, match="bad_backup"):
                stepped.do(Restore(file=file))
        assert (len(stepped.tasks), stepped.app.queries.backups()) == (1, [])

    def test_it_is_refused_while_another_copy_works_the_queue(self, stepped):
        restore = self.back_up(stepped)
        stepped.step()
        with Application(stepped.home) as other, pytest.raises(Refusal, match="in_use"):
            other.send(restore).result(30)


DAMAGE = {
    "garbage": lambda whole: b"not a database" * 100,
    "emptied": lambda whole: b"",
    "cut off": lambda whole: whole[: len(whole) // 2],
    "holed": lambda whole: whole[:8192] + b"\xff" * 16384 + whole[24576:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_and_its_backup_takes_over(stepped, damage):
    stepped.queue(clips=2)
    stepped.do(BackUp())
    stepped.finish()
    stepped.close_app()
    damaged = DAMAGE[damage](stepped.home.database.read_bytes())
    stepped.home.database.write_bytes(damaged)

    stepped.open()
    assert [path.read_bytes() for path in stepped.home.folder.glob("damaged/*/*.db")] == [damaged]
    assert notices(stepped) == ["data_recovered"]
    stepped.do(Resume(scope="all"))
    stepped.finish()
    stepped.assert_each_arrived_once()


def test_with_no_backup_the_queue_starts_empty_but_still_posts_nothing_twice(stepped):
    folder = stepped.queue()
    stepped.finish()
    stepped.close_app()
    for backup in stepped.home.folder.glob("backups/*"):
        backup.unlink()
    stepped.home.database.write_bytes(b"not a database" * 100)

    stepped.open()
    assert (stepped.tasks, notices(stepped)) == ([], ["data_started_over"])
    assert stepped.add(folder) == {"queued": [], "repeats": 1, "refused": []}


def test_a_full_disk_stops_the_queue_and_loses_nothing(stepped):
    stepped.queue(clips=30)
    engine, room = stepped.app.services.context.database.engine, {"pages": 1}
    event.listen(
        engine,
        "checkout",
        lambda connection, *_: connection.execute(f"PRAGMA max_page_count = {room['pages']}"),
    )
    with pytest.raises(Refusal, match="cannot_write"):
        stepped.queue("more", clips=12)
    for _ in range(12):
        stepped.step()
    assert stepped.app.orchestrator.status.halted_by.code == "cannot_write"
    assert "failed" not in stepped.statuses

    room["pages"] = 100_000
    stepped.clock.advance(seconds=5)
    stepped.finish()
    stepped.assert_each_arrived_once()
    assert stepped.app.orchestrator.status.halted_by is None
