"""`run` and `tasks` tell what Clipferry did unasked."""

import shutil
from datetime import timedelta


def test_a_video_that_was_found_is_not_called_uploaded(world, clipferry, tmp_path, monkeypatch):
    world.queue(youtube={"privacy": "private"})
    world.close_app()
    copy = shutil.copytree(world.home.base, tmp_path / "copy")
    assert "1 clip uploaded" in clipferry("run").out
    monkeypatch.setenv("CLIPFERRY_HOME", str(copy))
    shown = clipferry("run").out
    assert ("Uploaded:" in shown, "0 clips uploaded" in shown, "not sent again: 1" in shown) == (
        False,
        True,
        True,
    )


def test_missed_times_keep_their_order_and_are_told(world, clipferry):
    world.server.rules.clock_offset_seconds = 7 * 3600
    start = world.clock() + timedelta(minutes=30)
    folder = world.product(clips=4, schedule={"start": start.isoformat(timespec="minutes"), "every_hours": 2})
    clipferry("upload", folder)
    clipferry("resume", "--all")
    assert clipferry("run").out.count("gets the next free one") == 4
    assert clipferry("tasks").out.count("gets the next free one") == 4
    times = [task.metadata.publish_at for task in world.tasks]
    assert times == sorted(set(times))
