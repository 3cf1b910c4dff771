"""Commands that reach an upload while it runs, on real threads."""

from datetime import timedelta

import pytest

from clipferry.app.application import Application
from clipferry.domain.clock import system_clock
from clipferry.features.editing.commands import EditTask
from clipferry.features.queueing.commands import Cancel, Pause, Resume
from clipferry.features.settings.commands import SetWorkers
from clipferry.practice.faults import Stall
from tests.support.world import MIB, wait_until

SIZE = 24 * MIB
"""More than the sockets' buffers hold, so that a stall stops the sender before its last block."""


@pytest.fixture
def stalled(world):
    world.queue(size=SIZE)
    world.server.faults.add("upload.send", Stall(MIB))
    world.app.work()
    assert world.server.faults.stalled.wait(30)
    return world


def let_go(world):
    wait_until(lambda: world.app.orchestrator.status.workers_busy == 0)


def assert_it_went_on_from_the_servers_byte(world):
    world.finish()
    world.assert_each_arrived_once()
    assert world.calls("upload.send")[-1].headers["Content-Range"].startswith(f"bytes {MIB}-")


@pytest.mark.parametrize("scope", ["all", "batch", "task"])
def test_pause_cuts_a_stalled_link_and_resume_goes_on(stalled, scope):
    target = {"all": None, "batch": stalled.task.batch_id, "task": stalled.task.id}[scope]
    assert stalled.do(Pause(scope=scope, target_id=target)) == {"changed": 1}
    let_go(stalled)
    assert stalled.task.status == "paused"

    stalled.do(Resume(scope=scope, target_id=target))
    assert_it_went_on_from_the_servers_byte(stalled)


def test_a_cancel_from_another_copy_of_the_app_takes_effect(stalled):
    with Application(stalled.home) as other:
        other.work()
        wait_until(lambda: other.orchestrator.status.role == "following")
        other.send(Cancel(scope="all")).result(30)
        let_go(stalled)
    assert (stalled.task.status, stalled.server.videos) == ("cancelled", [])


def test_the_other_copy_takes_over_when_the_first_closes(stalled):
    other = Application(stalled.home)
    other.start()
    other.work()
    stalled.close_app()
    stalled.app = other
    assert_it_went_on_from_the_servers_byte(stalled)


def test_an_edit_stops_the_upload_and_sends_the_new_text(stalled):
    stalled.do(EditTask(task_id=stalled.task.id, title="ชื่อใหม่"))
    stalled.finish()
    assert [video.resource["snippet"]["title"] for video in stalled.server.videos] == ["ชื่อใหม่"]


def test_waking_from_sleep_drops_dead_connections_at_once(world):
    slept = timedelta()
    world.clock = lambda: system_clock() + slept
    world.restart()
    world.queue(size=SIZE)
    world.server.faults.add("upload.send", Stall(MIB))
    world.app.work()
    assert world.server.faults.stalled.wait(30)
    slept = timedelta(minutes=5)
    assert_it_went_on_from_the_servers_byte(world)


def test_the_number_of_workers_changes_while_running(world):
    world.set({"workers": 1})
    world.queue(clips=5)
    world.server.faults.add("upload.send", Stall(), times=None)
    world.app.work()
    wait_until(lambda: world.calls("upload.send"))
    assert world.statuses.count("active") == 1

    world.do(SetWorkers(worker_count=4))
    wait_until(lambda: len(world.calls("upload.send")) == 4)
    assert world.statuses.count("active") == 4


def test_workers_tell_the_bus_what_they_do(world):
    heard = []
    world.app.bus.subscribe("event.*", lambda message: heard.append(message))
    world.queue(size=MIB)
    world.finish()
    types = {"worker.busy", "task.started", "task.progress", "task.completed", "worker.idle"}
    wait_until(lambda: {message.envelope.type for message in heard} == {f"event.{name}" for name in types})
    (completed,) = (message.payload for message in heard if message.envelope.type == "event.task.completed")
    assert completed.youtube_url == f"https://youtu.be/{world.server.videos[0].id}"
