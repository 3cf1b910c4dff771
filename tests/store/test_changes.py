import sqlite3
from contextlib import closing, suppress

import pytest

from clipferry.bus.events import QueueUpdate
from clipferry.domain.queue.quota import Bucket
from clipferry.domain.topics import Topic
from clipferry.features.earnings.importing import import_orders
from clipferry.features.recovery.commands import BackUp, Restore
from clipferry.store.sqlite.database import SqliteDatabase
from tests.support.orders import write_report
from tests.support.world import wait_until


@pytest.fixture
def database(stepped):
    database = stepped.app.services.context.database
    database.take_changes()
    return database


def test_a_change_by_another_process_is_announced_with_its_topic(stepped):
    app, heard = stepped.app, []
    app.bus.subscribe(QueueUpdate.TYPE, lambda message: heard.append(message.payload.topics))

    def next_announcement():
        wait_until(lambda: app.orchestrator.step() or heard)
        return heard.pop()

    assert Topic.EVERYTHING in next_announcement()
    with closing(SqliteDatabase(stepped.home.database, stepped.clock)) as other:
        import_orders(other, write_report(stepped.folder / "orders.csv", {"order": "A1"}))
    assert next_announcement() == {Topic.ORDERS}


def test_queueing_leaves_other_topics_alone(stepped, database):
    stepped.queue()
    topics = database.take_changes()
    assert Topic.TASKS in topics
    assert topics.isdisjoint({Topic.EVERYTHING, Topic.ORDERS, Topic.TEMPLATES})


def test_a_transaction_that_fails_changes_nothing(database):
    with suppress(ZeroDivisionError), database.write() as tx:
        tx.state.put("key", 1)
        raise ZeroDivisionError
    assert database.take_changes() == set()
    database.spend(Bucket.UNITS, 1)
    assert database.take_changes() == {Topic.LIMITS}


def test_a_write_by_another_program_may_have_changed_everything(stepped, database):
    with closing(sqlite3.connect(stepped.home.database)) as connection, connection:
        connection.execute("INSERT INTO system_state VALUES ('key', 1)")
    assert database.take_changes() == {Topic.EVERYTHING}


def test_a_restore_changes_everything(stepped, database):
    stepped.do(Restore(file=stepped.do(BackUp())["file"]))
    assert Topic.EVERYTHING in database.take_changes()


def test_an_announcement_keeps_the_topics_of_the_one_it_supersedes(stepped):
    bus, heard = stepped.app.bus, []
    bus.drain()
    bus.subscribe(QueueUpdate.TYPE, lambda message: heard.append(message.payload.topics))
    for topic in (Topic.ORDERS, Topic.TASKS):
        bus.publish(QueueUpdate(counts={}, changed_ids=(), topics={topic}), "test")
    bus.drain()
    assert heard == [{Topic.ORDERS, Topic.TASKS}]
