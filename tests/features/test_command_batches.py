import pytest

from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing import command_batches
from clipferry.features.queueing.commands import Cancel, Pause, Retry


@pytest.fixture(autouse=True)
def small_command_slices(monkeypatch):
    monkeypatch.setattr(command_batches, "SLICE", 2)


def set_status(world, tasks, status):
    with world.app.services.context.database.write() as tx:
        tx.tasks.update_many({task.id: {"status": status} for task in tasks})


def test_a_running_upload_is_in_the_first_slice(stepped):
    stepped.queue(clips=5)
    set_status(stepped, stepped.tasks[-1:], Status.ACTIVE)
    first, *_, last = command_batches.batches_of(Cancel(scope="all"), stepped.app.queries)
    assert (first.task_ids[0], last) == (stepped.tasks[-1].id, Cancel(scope="all"))


def test_no_upload_starts_between_the_slices_of_a_pause_and_other_batches_then_go_on(stepped):
    stepped.queue("a", clips=5)
    (batch,) = stepped.app.queries.batches()
    stepped.queue("b")
    for part in command_batches.batches_of(Pause(scope="batch", target_id=batch.id), stepped.app.queries):
        stepped.do(part)
        stepped.settle()
    assert not stepped.server.videos
    stepped.finish()
    assert stepped.statuses == [*["paused"] * 5, "completed"]


def test_retrying_all_that_failed_goes_in_slices(stepped):
    stepped.queue(clips=4)
    set_status(stepped, stepped.tasks[:3], Status.FAILED)
    parts = command_batches.batches_of(Retry(), stepped.app.queries)
    assert [stepped.do(part)["changed"] for part in parts] == [2, 1, 0]
    assert stepped.statuses == ["pending"] * 4
