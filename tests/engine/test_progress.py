from clipferry.bus.events import TaskProgress
from clipferry.engine import dispatcher, progress
from tests.support.world import MIB, wait_until


def test_a_long_write_holds_up_no_upload(world, monkeypatch):
    for module in (dispatcher, progress):
        monkeypatch.setattr(module, "STORE_EVERY_SECONDS", 0)
    world.set({"upload.limit_mbps": 8})
    world.queue(size=8 * MIB)
    offsets = []
    world.app.bus.subscribe(TaskProgress.TYPE, lambda message: offsets.append(message.payload.bytes_uploaded))
    world.app.work()
    wait_until(lambda: world.task.bytes_sent)
    with world.app.services.context.database.write():
        stored, heard = world.task.bytes_sent, len(offsets)
        wait_until(lambda: len(offsets) >= heard + 3)
    wait_until(lambda: world.task.bytes_sent >= offsets[heard + 2] > stored)
    world.set({"upload.limit_mbps": 0})
    wait_until(lambda: world.task.video_id)
    world.assert_each_arrived_once()
