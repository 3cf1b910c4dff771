import psutil
import pytest

from clipferry.app.application import Application
from clipferry.app.logging.search import search_log
from clipferry.app.logging.setup import start_logs
from clipferry.bus import events
from clipferry.bus.bus import Bus
from clipferry.domain.problems import Refusal, uploads
from clipferry.features.dashboard.model import STEP_SECONDS, ActiveUpload, WorkerPool, WorkerTotals
from clipferry.features.dashboard.service import DashboardService
from clipferry.features.dashboard.system_load import SystemLoadMeter
from clipferry.features.dashboard.worker_monitor import WorkerMonitor
from clipferry.features.queueing.commands import Pause, Retry
from clipferry.practice.faults import Refuse, Stall
from tests.support.world import FakeClock, wait_until


def pulse(world):
    world.app.bus.drain()
    desk = world.app.service(DashboardService)
    return desk.pulse(world.app.orchestrator.status, desk.tally().counts)


def states(world):
    return [worker.state for worker in pulse(world).workers]


def test_a_day_of_work_is_counted_and_logged(stepped):
    start_logs(stepped.home, "info")
    stepped.set({"workers": 1, "quota.uploads_per_day": 1})
    stepped.queue(clips=2)
    assert states(stepped) == ["stopped"]

    stepped.server.faults.add("upload.send", Refuse(503, retry_after=30))
    stepped.settle()
    assert states(stepped) == ["recovering"]
    assert pulse(stepped).workers[0].problem == stepped.tasks[0].problems[-1]

    stepped.finish()
    stepped.clock.advance(seconds=STEP_SECONDS)
    ((_number, state, _clip, _problem, record),), speeds, _machine = pulse(stepped)
    assert (state, record.uploaded, record.failed) == ("idle", 1, 0)
    assert record.bytes_moved >= stepped.tasks[0].bytes_total
    assert any(speeds)
    tally = stepped.app.service(DashboardService).tally()
    assert tally.uploaded_today == 1
    assert [(h.event, h.clips) for h in tally.recent_events] == [
        ("completed", 1),
        ("waiting", 1),
        ("started", 1),
        ("queued", 2),
    ]

    stepped.do(Pause(scope="all"))
    assert states(stepped) == ["stopped"]
    with pytest.raises(Refusal):
        stepped.do(Retry(task_ids=["nothing"]))
    logged = [entry.event for entry in search_log(stepped.home.logs, stepped.app.words).entries]
    assert (logged[0], logged.count("queue.waiting")) == ("command.refused", 1)
    by_title = search_log(stepped.home.logs, stepped.app.words, "พัดลม").entries
    assert [entry.event.removeprefix("upload.") for entry in by_title] == [
        "completed",
        "started",
        "setback",
        "started",
    ]


def test_one_command_for_many_clips_is_one_happening(stepped):
    stepped.queue(clips=14)
    stepped.clock.advance(seconds=1)
    stepped.do(Pause(scope="all"))
    happenings = stepped.app.service(DashboardService).tally().recent_events
    assert [(h.event, h.clips) for h in happenings] == [("paused", 14), ("queued", 14)]


def test_each_byte_is_counted_once_and_old_speeds_are_forgotten():
    clock = FakeClock()
    bus = Bus(clock, lambda _message, error: pytest.fail(error))
    monitor, who = WorkerMonitor(bus, clock), {"worker_id": 2, "task_id": "a"}
    resumed = {"percentage": 90, "bytes_uploaded": 9000, "bytes_total": 10_000, "speed_bps": 0}
    progress = events.TaskProgress(**who, **resumed, eta_seconds=None, bytes_moved=100)
    failure = events.Failure(code="crashed", details=uploads.CRASHED(error="E"), retry_possible=False)
    for event in (
        events.WorkerBusy(**who),
        progress,
        events.TaskFailed(**who, error=failure, retry_attempt=1),
        events.WorkerIdle(**who, bytes_moved=400),
        progress,
        events.WorkerBusy(worker_id=2, task_id="b"),
        progress,
    ):
        bus.publish(event, "worker")
        bus.drain()
    clock.advance(seconds=3 * STEP_SECONDS)
    assert monitor.records() == {2: WorkerTotals(failed=1, bytes_moved=400)}
    assert sum(monitor.speeds()) * STEP_SECONDS == 400

    for _ in range(200):
        monitor.observe(50)
        clock.advance(seconds=STEP_SECONDS)
    assert set(monitor.speeds()) == {50}
    clock.advance(minutes=6)
    assert not any(monitor.speeds())


def test_what_each_worker_is_said_to_do():
    clip = ActiveUpload("พัดลม", 1, 2, 3, None)
    again = clip._replace(problem=uploads.NOTHING_KEPT())
    crew = WorkerPool(
        wanted=4, allowed=3, sending={1: clip, 2: again, 6: clip}, records={9: WorkerTotals(uploaded=1)}
    )
    assert {worker.number: worker.state for worker in crew.workers()} == {
        1: "busy",
        2: "recovering",
        3: "idle",
        4: "recovering",
        6: "busy",
        9: "stopped",
    }


def test_the_computer_is_measured_where_it_can_be(tmp_path):
    gauges = SystemLoadMeter(tmp_path)
    first = gauges.read()
    assert (first.cpu_percent, first.memory_total) == (None, psutil.virtual_memory().total)
    assert 0 < first.disk_free <= first.disk_total
    wait_until(lambda: gauges.read().cpu_percent is not None)
    assert 0 <= gauges.read().cpu_percent <= 100
    assert SystemLoadMeter(tmp_path / "gone").read() is None


def test_the_workers_of_another_copy_are_seen_through_the_database(world):
    world.server.faults.add("upload.send", Stall())
    world.queue()
    world.app.work()
    wait_until(world.server.faults.stalled.is_set)
    with Application(world.home) as other:
        other.work()
        wait_until(lambda: other.orchestrator.status.role == "following")
        first, *rest = (
            other.service(DashboardService)
            .pulse(other.orchestrator.status, other.service(DashboardService).tally().counts)
            .workers
        )
    assert (first.state, first.sending.title, first.record) == (
        "busy",
        world.task.metadata.title,
        WorkerTotals(),
    )
    assert {worker.state for worker in rest} == {"idle"}
