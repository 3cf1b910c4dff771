"""A Start of many clips is stored in slices, between which anything may happen."""

import threading

import pytest

from clipferry.bus.events import QueueingProgress
from clipferry.domain.planning.planned import Choices
from clipferry.features.queueing import start
from clipferry.features.queueing.commands import Cancel, Pause, Resume, StartUpload
from clipferry.features.queueing.write_pacer import WritePacer
from tests.support.crashes import Crash
from tests.support.world import wait_until

ALL = {"scope": "all"}


@pytest.fixture(autouse=True)
def small_slices(monkeypatch):
    monkeypatch.setattr(start, "SLICE", 2)


def between_slices(monkeypatch, *acts):
    waiting = iter(acts)
    monkeypatch.setattr(WritePacer, "rest", lambda _pacer: next(waiting, lambda: None)())


def crash():
    raise Crash


def test_the_slices_make_one_batch_as_it_was_shown(stepped):
    stepped.set({"pacing.shuffle": True})
    shown = stepped.preview(*(stepped.product(name, clips=2) for name in "abc"))
    result = stepped.do(StartUpload(videos=shown))

    assert result["queued"] == [task.id for task in stepped.tasks]
    assert [task.metadata for task in stepped.tasks] == [clip.metadata for clip in shown]
    assert [batch.name for batch in stepped.app.queries.batches()] == ["a, b +1"]
    with stepped.app.services.context.database.read() as tx:
        stored = tx.tasks.with_ids(result["queued"])
    assert [task.recipe for task in stored] == [clip.recipe for clip in shown]
    assert sorted(task.position for task in stored) == [task.serial for task in stored]


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([Pause(**ALL)], ["paused"] * 5),
        ([Cancel(**ALL)], ["cancelled"] * 5),
        ([Pause(**ALL), Resume(**ALL)], ["pending"] * 5),
    ],
)
def test_the_rest_of_a_start_follows_a_pause_or_a_cancel(stepped, monkeypatch, commands, expected):
    between_slices(monkeypatch, *(lambda command=command: stepped.do(command) for command in commands))
    stepped.queue(clips=5)
    assert stepped.statuses == expected


def test_pausing_one_clip_leaves_the_rest_of_a_start_alone(stepped, monkeypatch):
    between_slices(monkeypatch, lambda: stepped.do(Pause(scope="task", target_id=stepped.tasks[-1].id)))
    stepped.queue(clips=3)
    assert stepped.statuses == ["pending", "paused", "pending"]


def test_a_crash_keeps_what_was_reported_and_the_same_start_adds_the_rest(stepped, monkeypatch):
    command, reported = StartUpload(videos=stepped.preview(stepped.product(clips=5))), []
    stepped.app.bus.subscribe(QueueingProgress.TYPE, lambda message: reported.append(message.payload))
    between_slices(monkeypatch, lambda: None, crash)
    with pytest.raises(Crash):
        stepped.do(command)
    stepped.restart()
    assert (reported[-1].queued, reported[-1].total, len(stepped.tasks)) == (4, 5, 4)

    result = stepped.do(command)
    assert (len(result["queued"]), result["repeats"]) == (1, 4)
    stepped.finish()
    stepped.assert_each_arrived_once()
    assert len(stepped.tasks) == 5


def test_uploading_again_after_a_crash_makes_one_more_copy_of_each(stepped, monkeypatch):
    folder = stepped.queue(clips=5)
    stepped.finish()
    again = Choices(upload_again=list(folder.glob("*.mp4")))
    between_slices(monkeypatch, crash)
    with pytest.raises(Crash):
        stepped.add(folder, choices=again)
    stepped.restart()
    stepped.add(folder, choices=again)
    stepped.finish()
    assert len(stepped.server.videos) == 10


def test_closing_lets_a_start_finish(world, monkeypatch):
    app, may_go_on = world.app, threading.Event()
    monkeypatch.setattr("clipferry.app.application._CLOSING_SECONDS", 0)
    monkeypatch.setattr(app.services, "close", may_go_on.set)
    between_slices(monkeypatch, may_go_on.wait)
    app.send(StartUpload(videos=world.preview(world.product(clips=9))))
    wait_until(lambda: world.tasks)
    world.restart()
    assert len(world.tasks) == 9
