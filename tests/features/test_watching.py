import shutil
import threading

import pytest

from clipferry.domain.problems import Refusal
from clipferry.features.queueing import scan
from clipferry.features.queueing.commands import Cancel
from clipferry.features.watching.commands import AddWatch, RemoveWatch
from clipferry.features.watching.model import WatchOptions
from clipferry.features.watching.service import WatchingService
from tests.support.videos import make_clip, settle
from tests.support.world import CHANNEL, wait_until

TERMS = WatchOptions(channel=CHANNEL, privacy="unlisted", made_for_kids=False)


def watch(world):
    root = world.folder / "products"
    root.mkdir(exist_ok=True)
    return world.do(AddWatch(folder=root, terms=TERMS))


def look(world, seconds=16):
    world.app.service(WatchingService).look()
    world.clock.advance(seconds=seconds)
    world.app.service(WatchingService).look()
    return [task.file.name for task in world.tasks]


def stuck(world):
    return {file.name: problem.code for file, problem in world.app.service(WatchingService).all()[0].stuck}


def notices(world):
    return [notice.code for notice in world.app.queries.notices()]


def test_only_new_clips_are_queued_and_none_comes_back(stepped):
    fan = stepped.product("Fan", ["old.mp4"])
    assert watch(stepped) == {"left_alone": 1}
    stepped.set({"defaults.privacy": "public"})
    stepped.close_app()
    make_clip(fan / "while closed.mp4")
    (fan / "old.mp4").rename(fan / "old renamed.mp4")
    stepped.open()
    assert look(stepped, seconds=5) == []
    assert look(stepped) == ["while closed.mp4"]
    assert (stepped.task.metadata.privacy, stepped.task.video_number) == ("unlisted", 2)

    stepped.do(Cancel(scope="all"))
    shutil.move(fan, fan.with_name("moved"))
    stepped.product("Lamp", ["lamp.mp4"], youtube={"privacy": "private"})
    look(stepped)
    assert stepped.statuses == ["cancelled", "pending"]
    assert stepped.tasks[1].metadata.privacy == "private"

    make_clip(fan.with_name("Lamp") / "lamp.mp4")
    stepped.clock.advance(minutes=5)
    assert len(look(stepped)) == 2
    assert stuck(stepped) == {"lamp.mp4": "watched_clip_replaced"}
    stepped.do(RemoveWatch(folder=fan.parent))
    make_clip(fan.with_name("Lamp") / "late.mp4")
    assert (len(look(stepped)), notices(stepped)) == (2, [])


def test_a_half_copy_is_told_once_costs_nothing_and_goes_when_whole(stepped, monkeypatch):
    watch(stepped)
    clip = stepped.product("Fan", size=300_000) / "clip1.mp4"
    whole = clip.read_bytes()
    for content, code in (
        (whole[:100_000], "clip_cut_off"),
        (whole[:100_000].ljust(len(whole), b"\0"), "watched_clip_unfilled"),
    ):
        clip.write_bytes(content)
        settle(clip)
        assert look(stepped) == []
        assert (stuck(stepped), notices(stepped)) == ({"clip1.mp4": code}, ["watched_clip_stuck"])

    database = stepped.app.services.context.database
    version, probed = database.version(), []
    with monkeypatch.context() as patch:
        patch.setattr(scan, "examine", probed.append)
        look(stepped, seconds=600)
    assert (database.version(), probed) == (version, [])

    clip.write_bytes(whole)
    settle(clip)
    assert look(stepped) == ["clip1.mp4"]
    assert (stuck(stepped), notices(stepped)) == ({}, [])


def test_a_missing_drive_and_a_broken_config_are_waited_for(stepped):
    fan = stepped.product("Fan", ["old.mp4"])
    watch(stepped)
    away = fan.parent.rename(stepped.folder / "away")
    assert (look(stepped), notices(stepped)) == ([], ["watched_folder_away"])
    make_clip(away / "Fan" / "new.mp4")
    config = (away / "Fan" / "config.json").read_bytes()
    (away / "Fan" / "config.json").write_text("{")
    away.rename(fan.parent)
    assert (look(stepped), notices(stepped), list(stuck(stepped))) == (
        [],
        ["watched_clip_stuck"],
        ["new.mp4"],
    )
    (fan / "config.json").write_bytes(config)
    assert look(stepped) == ["new.mp4"]

    for command, code in (
        (AddWatch(folder=fan, terms=TERMS), "watch_overlaps"),
        (AddWatch(folder=away, terms=TERMS), "watch_not_a_folder"),
        (RemoveWatch(folder=fan), "not_watched"),
    ):
        with pytest.raises(Refusal, match=code):
            stepped.do(command)


def test_the_working_process_watches_and_a_slow_round_holds_up_no_chore(stepped):
    watch(stepped)
    stepped.product("Fan")

    def is_uploaded():
        stepped.clock.advance(seconds=10)
        stepped.step()
        return stepped.statuses == ["completed"]

    wait_until(is_uploaded)
    stepped.assert_each_arrived_once()

    begun, release = threading.Event(), threading.Event()
    stepped.app.services.context.periodic_tasks.append(lambda: begun.set() or release.wait(30))
    wait_until(lambda: is_uploaded() and begun.is_set())
    backups = stepped.app.queries.backups()
    stepped.clock.advance(days=2)
    stepped.step()
    release.set()
    assert stepped.app.queries.backups() != backups
