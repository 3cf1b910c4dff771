from contextlib import closing

import pytest
from PySide6.QtCore import Qt

from benchmarks.crowd import fill
from clipferry.domain.clock import system_clock
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing import command_batches
from clipferry.features.queueing.commands import ActOnTasks, Cancel, Pause, Resume, Retry
from clipferry.gui.screens.queue.batched_command_sender import BatchedCommandSender
from clipferry.store.sqlite.database import SqliteDatabase


@pytest.fixture
def database(sit_down, monkeypatch):
    monkeypatch.setattr(command_batches, "SLICE", 4)
    desk = sit_down(working=False)
    with closing(SqliteDatabase(desk.session.app.home.database, system_clock)) as database:
        fill(database, 30, ["one", "other"], {Status.PENDING: 1})
        yield desk, database


def test_long_commands_go_in_slices_in_order_and_answer_as_one(database):
    desk, database = database
    queries, relay, answers = desk.session.app.queries, desk.session.shared(BatchedCommandSender), []
    ids = tuple(queries.listed_ids(Listing()))

    shown = []
    desk.until(lambda: desk.queue.is_loaded)
    relay.progressed.connect(lambda: shown.append(desk.queue.headline.text))

    relay.send(Pause(scope="all"), 30, answers.append)
    relay.send(Resume(scope="task", target_id=ids[0]), 1, answers.append)
    relay.send(Retry(task_ids=("unknown",) * 5), 5, answers.append)
    relay.send(Resume(scope="all"), 29, answers.append)
    relay.send(ActOnTasks(action="front", task_ids=ids[::-1]), 30, answers.append)
    relay.send(ActOnTasks(action="delete", task_ids=ids[:10]), 10, answers.append)
    desk.until(lambda: len(answers) == 5)

    assert [answer.changed for answer in answers] == [30, 1, 29, 30, 10]
    assert shown[:2] == ["Pausing clips… 0 of 30", "Pausing clips… 4 of 30"]
    assert not relay.progress
    assert answers[-1].kept == []
    assert "unknown" in desk.message.text
    with database.read() as tx:
        in_line = sorted(tx.tasks.with_ids(ids), key=lambda task: task.position)
    assert tuple(task.id for task in in_line) == ids[::-1]
    assert queries.task_count() == 20


def test_quitting_finishes_a_long_command_and_those_behind_it(database):
    desk, database = database
    relay = desk.session.shared(BatchedCommandSender)
    first = desk.session.app.queries.listed_ids(Listing())[0]
    relay.progressed.connect(desk.shell.close, Qt.ConnectionType.SingleShotConnection)

    relay.send(Cancel(scope="all"), 30)
    relay.send(Retry(task_ids=(first,)), 1)
    desk.until(lambda: desk.session.is_closed)

    with database.read() as tx:
        assert tx.tasks.counts() == {Status.CANCELLED: 29, Status.PENDING: 1}
