import json
from contextlib import suppress
from itertools import pairwise

import pytest
from pydantic import ValidationError

from clipferry.bus.bus import RETRY_DELAYS, Bus
from clipferry.bus.command import Command
from clipferry.bus.envelope import Message
from clipferry.bus.events import TaskProgress
from clipferry.bus.results import Changed
from clipferry.discovery import feature_modules
from clipferry.domain.problems import Refusal, data
from clipferry.features.queueing.commands import ActOnTasks, Pause, Resume, StartUpload
from clipferry.features.recovery.commands import BackUp, SettleDeadLetter
from tests.support.world import FakeClock

PAUSE = Pause(scope="all")


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def dead():
    return []


@pytest.fixture
def bus(clock, dead):
    return Bus(clock, lambda message, error: dead.append((message.envelope.type, error)))


def listen(bus, pattern="*", **options):
    heard = []
    bus.subscribe(pattern, lambda message: heard.append(message), **options)
    return heard


def progress(task_id, sent):
    counts = {
        "percentage": sent,
        "bytes_uploaded": sent,
        "bytes_total": 100,
        "speed_bps": 1,
        "eta_seconds": 1,
    }
    return TaskProgress(worker_id=1, task_id=task_id, **counts)


def test_a_message_is_the_documented_json_and_reads_back(clock):
    message = Message.of(Pause(scope="batch", target_id="b"), "ui", clock())
    document = json.loads(message.model_dump_json())
    assert (document["schema_version"], document["payload"]) == ("1.0", {"scope": "batch", "target_id": "b"})
    envelope = document["envelope"]
    assert (envelope["type"], envelope["destination"], envelope["priority"]) == (
        "command.upload.pause",
        "orchestrator",
        "high",
    )
    assert Message.model_validate_json(message.model_dump_json()) == message

    envelope["type"] = "command.nothing"
    with pytest.raises(ValidationError, match="unknown message type"):
        Message.model_validate(document)


def test_a_pause_must_name_its_target():
    with pytest.raises(ValidationError):
        Pause(scope="task")


def test_order_is_by_priority_then_first_in_first_out(bus):
    heard = listen(bus)
    for source, priority in enumerate(["low", "normal", "high", "normal", "critical", "high"]):
        bus.publish(PAUSE, str(source), priority=priority)
    bus.drain()
    assert [message.envelope.source for message in heard] == list("425130")


def test_a_pause_never_waits_behind_progress_and_only_the_latest_progress_is_kept(bus):
    heard = listen(bus)
    for sent in range(50):
        bus.publish(progress("a", sent), "worker")
        bus.publish(progress("b", sent), "worker")
    bus.publish(PAUSE, "ui")
    bus.drain()
    assert [message.payload for message in heard] == [PAUSE, progress("a", 49), progress("b", 49)]


def test_routing_by_type_and_by_destination_and_unsubscribing(bus):
    events, addressed, nothing = listen(bus, "event.task.*"), listen(bus, destination="orchestrator"), []
    bus.subscribe("*", nothing.append)()
    bus.publish(PAUSE, "ui")
    bus.publish(progress("a", 1), "worker")
    bus.drain()
    assert ([m.payload for m in events], [m.payload for m in addressed], nothing) == (
        [progress("a", 1)],
        [PAUSE],
        [],
    )


def test_a_request_gets_its_reply_with_the_same_correlation(bus):
    replies, later = listen(bus, "response.*"), []
    bus.serve(PAUSE.TYPE, lambda _: {"changed": 3}, spawn=later.append)
    answer = bus.request(PAUSE, "ui", correlation_id="c")
    bus.drain()
    assert not answer.done()
    later.pop()()
    bus.drain()
    assert answer.result() == Changed(changed=3)
    seen = [(m.envelope.type, m.envelope.correlation_id, m.envelope.destination) for m in replies]
    assert seen == [("response.ack", "c", "ui"), ("response.success", "c", "ui")]


def test_a_refusal_is_an_error_response_and_is_not_retried(bus, dead):
    def refuse(_):
        raise Refusal(data.IN_USE())

    bus.serve(PAUSE.TYPE, refuse)
    refused, unknown = bus.request(PAUSE, "ui"), bus.request(BackUp(), "ui")
    bus.drain()
    assert (refused.exception().problem.code, unknown.exception().problem.code, dead) == (
        "in_use",
        "unknown_command",
        [],
    )


def test_an_expired_message_is_dropped(bus, clock):
    heard = listen(bus)
    answer = bus.request(PAUSE, "ui", ttl=5)
    clock.advance(seconds=6)
    bus.drain()
    assert (heard, answer.cancelled()) == ([], True)


def test_a_crash_is_retried_with_back_off_then_becomes_a_dead_letter(bus, clock, dead):
    tries, bystander = [], listen(bus, "command.*")
    bus.serve(PAUSE.TYPE, lambda _: tries.append(clock()) or 1 / 0)
    answer = bus.request(PAUSE, "ui")
    for _ in range(30):
        bus.drain()
        clock.advance(seconds=0.1)
    assert [later - earlier for earlier, later in pairwise(tries)] == list(RETRY_DELAYS)
    assert (dead, answer.exception().problem.code, len(bystander)) == (
        [(PAUSE.TYPE, "ZeroDivisionError")],
        "crashed",
        1,
    )


def test_a_repeated_command_id_has_no_second_effect(stepped):
    stepped.queue()
    same = {"id": "6f1c2b1e-0000-4000-8000-000000000001"}
    first = stepped.app.bus.request(PAUSE, "ui", **same)
    stepped.do(Resume(scope="all"))
    stepped.restart()
    second = stepped.app.bus.request(PAUSE, "ui", **same)
    stepped.app.bus.drain()
    assert (first.result(), second.result(), stepped.task.status) == (
        Changed(changed=1),
        Changed(changed=1),
        "pending",
    )


@pytest.mark.parametrize(
    ("command", "stored"),
    [
        (Resume(scope="all"), {"changed": 2}),
        (ActOnTasks(action="delete", task_ids=()), {"changed": 1, "kept": ["a"]}),
        (BackUp(), {"file": "backup.db"}),
        (SettleDeadLetter(message_id="a", action="discard"), {}),
        (
            StartUpload(videos=()),
            {
                "queued": ["a"],
                "repeats": 1,
                "refused": [
                    {"file": "a.mp4", "problem": {"code": "x", "level": "error", "values": {"n": 1}}}
                ],
            },
        ),
    ],
)
def test_a_result_that_an_earlier_release_stored_is_answered_unchanged(stepped, command, stored):
    message = Message.of(command, "ui", stepped.clock())
    with stepped.app._context.database.write() as tx:
        tx.messages.mark_done(message, stored)
    answer = stepped.app.bus.request(command, "ui", id=message.envelope.id)
    stepped.app.bus.drain()
    result = answer.result(10)
    assert (result.model_dump(mode="json", exclude_unset=True) if result else {}) == stored


def test_a_damaged_result_is_refused(bus):
    bus.serve(PAUSE.TYPE, lambda _: {"chnged": 3})
    answer = bus.request(PAUSE, "ui")
    bus.drain()
    assert answer.exception().problem.code == "crashed"


def test_every_command_declares_its_result():
    for module in feature_modules("commands"):
        for kind in vars(module).values():
            if isinstance(kind, type) and issubclass(kind, Command) and hasattr(kind, "TYPE"):
                with suppress(ValidationError):
                    assert kind.load_result({}) is None


def test_a_dead_letter_outlives_a_restart_and_can_be_replayed(stepped, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("clipferry.store.repositories.tasks.Tasks.add", lambda *_: 1 / 0)
        stepped.app.send(StartUpload(videos=stepped.preview(stepped.product())))
        for _ in range(4):
            stepped.app.bus.drain()
            stepped.clock.advance(seconds=2)
    stepped.restart()
    (letter,) = stepped.app.queries.dead_letters()
    assert (letter.type, stepped.tasks) == ("command.upload.start", [])

    stepped.do(SettleDeadLetter(message_id=letter.id, action="replay"))
    stepped.finish()
    stepped.assert_each_arrived_once()
    with pytest.raises(Refusal, match="unknown_letter"):
        stepped.do(SettleDeadLetter(message_id=letter.id, action="discard"))
