"""A database that went back, and a data folder that was copied."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from clipferry.domain.editing.change import Change
from clipferry.features.editing.commands import EditClips
from clipferry.features.queueing.commands import Cancel, Pause, Resume, Retry
from clipferry.features.recovery.commands import BackUp, DismissNotice
from clipferry.practice.faults import Refuse
from clipferry.store.files.receipts import Receipts
from tests.features.test_watching import look, watch
from tests.store.test_database import notices
from tests.support.wine import NEEDS_CREATION_TIME
from tests.support.world import SteppedWorld, codes

RESUME_ALL = Resume(scope="all")
WITH_EXTRAS = {"privacy": "public", "playlist": "list", "first_comment": "hello"}


def snapshot(world):
    world.close_app()
    content = world.home.database.read_bytes()
    world.open()
    return content


def put_back(world, content, without=()):
    world.close_app()
    world.home.database.write_bytes(content)
    for name in without:
        (world.home.folder / name).unlink()
    world.open()


def as_released(world):
    """Takes away every mark that the first release did not make."""
    world.close_app()
    with closing(sqlite3.connect(world.home.database)) as connection, connection:
        connection.execute("DELETE FROM system_state WHERE key IN ('commits', 'folder_identity')")
    for name in ("clipferry.commits", "clipferry.id"):
        (world.home.folder / name).unlink()
    if (receipts := world.home.folder / "receipts.jsonl").exists():
        receipts.write_bytes(receipts.read_bytes().replace(b'"commit"', b'"other"'))


def die_between_receipt_and_commit(world, monkeypatch):
    add = Receipts.add

    def add_and_die(receipts, new, commit_number):
        add(receipts, new, commit_number)
        if new:
            raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Receipts, "add", add_and_die)
        with pytest.raises(SystemExit):
            world.finish()


@pytest.fixture
def copy_of(tmp_path, request):
    def copy(world):
        world.close_app()
        other = SteppedWorld(tmp_path / "elsewhere", world.clock, world.server)
        request.addfinalizer(other.close)
        shutil.copytree(world.home.folder, other.home.folder)
        return other

    return copy


@pytest.mark.parametrize("without", [(), ["clipferry.commits"], ["receipts.jsonl"]])
def test_an_older_database_put_back_sends_nothing_twice(stepped, without):
    stepped.queue(clips=3, youtube=WITH_EXTRAS)
    older = snapshot(stepped)
    stepped.finish()
    put_back(stepped, older, without)
    assert notices(stepped) == ["data_rolled_back"]
    stepped.finish()
    stepped.do(RESUME_ALL)
    stepped.finish()
    stepped.assert_each_arrived_once()
    assert len(stepped.calls("commentThreads.insert")) == 3

    stepped.do(DismissNotice(code="data_rolled_back"))
    stepped.restart()
    assert notices(stepped) == []


def test_a_rollback_shows_in_a_folder_of_the_released_version(stepped):
    stepped.queue(clips=2)
    as_released(stepped)
    older = stepped.home.database.read_bytes()
    stepped.open()
    assert (notices(stepped), stepped.statuses) == ([], ["pending"] * 2)
    stepped.finish()
    as_released(stepped)
    put_back(stepped, older)
    assert (notices(stepped), stepped.statuses) == (["data_rolled_back"], ["completed"] * 2)


def test_a_deleted_database_is_rebuilt_from_the_receipts(stepped):
    folder = stepped.queue()
    stepped.finish()
    stepped.close_app()
    shutil.rmtree(stepped.home.folder / "backups")
    stepped.home.database.unlink()
    stepped.open()
    assert stepped.add(folder)["queued"] == []


@pytest.mark.parametrize("is_released", [False, True])
def test_a_crash_between_a_receipt_and_its_commit_is_no_rollback(stepped, monkeypatch, is_released):
    stepped.queue(clips=2)
    for _ in range(2):
        die_between_receipt_and_commit(stepped, monkeypatch)
        if is_released:
            as_released(stepped)
        stepped.restart()
    stepped.finish()
    assert notices(stepped) == []
    stepped.assert_each_arrived_once()


def test_an_ordinary_start_parses_no_receipt(stepped, monkeypatch):
    stepped.queue()
    stepped.finish()
    monkeypatch.delattr(Receipts, "__iter__")
    stepped.restart()
    assert (notices(stepped), stepped.statuses) == ([], ["completed"])


@pytest.mark.parametrize(
    "way_back", ["by hand", "damage", pytest.param("whole folder", marks=NEEDS_CREATION_TIME)]
)
def test_what_comes_back_unasked_is_paused_until_a_person_resumes_it(stepped, tmp_path, way_back):
    stepped.queue(clips=2, youtube={"privacy": "public"})
    stepped.do(BackUp())
    older = snapshot(stepped)
    shutil.copytree(stepped.home.folder, tmp_path / "kept")
    unwanted, wanted = stepped.tasks
    stepped.do(Cancel(scope="task", target_id=unwanted.id))
    if way_back == "whole folder":
        stepped.close_app()
        shutil.rmtree(stepped.home.folder)
        shutil.copytree(tmp_path / "kept", stepped.home.folder)
        stepped.open()
    else:
        put_back(stepped, older if way_back == "by hand" else b"damaged" * 100)

    stepped.do(Retry())
    stepped.restart()
    stepped.finish()
    assert [(task.status, codes(task)) for task in stepped.tasks] == [("paused", ["paused_by_recovery"])] * 2
    assert [wait.code for wait in stepped.app.queries.outlook().waits] == ["recovery_pause"]
    assert stepped.server.videos == []

    stepped.do(Resume(scope="task", target_id=wanted.id))
    stepped.do(Cancel(scope="task", target_id=unwanted.id))
    stepped.finish()
    assert (stepped.statuses, stepped.app.queries.outlook().waits) == (["cancelled", "completed"], ())


def test_edits_and_watches_that_come_back_are_paused_too(stepped):
    stepped.queue(youtube={"privacy": "private"})
    stepped.finish()
    watch(stepped)
    stepped.do(EditClips(task_ids=[stepped.task.id], change=Change(privacy="public")))
    older = snapshot(stepped)
    stepped.do(DismissNotice(code="none"))
    put_back(stepped, older)
    stepped.product("new")
    look(stepped)
    stepped.finish()
    assert (stepped.statuses, stepped.calls("videos.update")) == (["completed", "paused"], [])
    assert [codes(task) for task in stepped.tasks] == [["paused_by_recovery"]] * 2

    assert stepped.do(RESUME_ALL) == {"changed": 2}
    stepped.finish()
    stepped.assert_each_arrived_once()
    assert len(stepped.calls("videos.update")) == 1


@pytest.mark.parametrize("copy_goes_first", [False, True])
def test_a_copied_folder_and_its_original_send_nothing_twice(stepped, copy_of, copy_goes_first):
    stepped.queue(clips=3, youtube=WITH_EXTRAS)
    copy = copy_of(stepped)
    for world in (copy, stepped) if copy_goes_first else (stepped, copy):
        world.open()
        world.do(RESUME_ALL)
        world.finish()
        world.assert_each_arrived_once()
    assert (notices(stepped), notices(copy)) == ([], ["data_folder_moved"])
    assert (len(stepped.calls("commentThreads.insert")), len(stepped.calls("playlistItems.insert"))) == (3, 3)


def test_a_copy_makes_nothing_public_until_a_person_resumes_it(stepped, copy_of):
    stepped.queue("public", youtube={"privacy": "public"})
    stepped.queue("scheduled", schedule={"start": "2030-02-01 12:00"})
    stepped.queue("private", youtube={"privacy": "private"})
    copy = copy_of(stepped)
    copy.open()
    copy.finish()
    assert copy.statuses == ["paused", "paused", "completed"]
    assert [wait.code for wait in copy.app.queries.outlook().waits] == ["recovery_pause"]
    copy.do(RESUME_ALL)
    copy.finish()
    copy.assert_each_arrived_once()


def test_a_moved_folder_of_the_released_version_goes_on(stepped, copy_of):
    stepped.queue(youtube={"privacy": "public"})
    as_released(stepped)
    copy = copy_of(stepped)
    copy.open()
    copy.finish()
    copy.assert_each_arrived_once()


def test_a_fast_clock_does_not_hide_what_the_copy_sent(stepped, copy_of):
    stepped.clock.advance(hours=7)
    stepped.server.rules.clock_offset_seconds = -7 * 3600
    stepped.queue(youtube={"privacy": "private"})
    for world in (copy_of(stepped), stepped):
        world.open()
        world.do(RESUME_ALL)
        world.finish()
        world.assert_each_arrived_once()


def test_an_original_that_stayed_open_looks_again_after_an_hour(stepped, copy_of):
    stepped.queue(clips=2)
    stepped.do(Pause(scope="task", target_id=stepped.tasks[1].id))
    copy = copy_of(stepped)
    stepped.open()
    stepped.finish()
    copy.open()
    copy.do(RESUME_ALL)
    copy.finish()
    stepped.clock.advance(hours=1)
    stepped.do(RESUME_ALL)
    stepped.finish()
    stepped.assert_each_arrived_once()


def test_a_comment_that_the_copy_posted_is_not_posted_by_the_original(stepped, copy_of):
    stepped.set({"quota.units_per_day": 10})
    stepped.queue(youtube={"privacy": "public", "first_comment": "hello"})
    stepped.finish()
    stepped.set({"quota.units_per_day": 10_000})
    for world in (copy_of(stepped), stepped):
        world.open()
        world.do(RESUME_ALL)
        world.finish(days=2)
    assert len(stepped.calls("commentThreads.insert")) == 1


def test_the_look_at_a_start_costs_one_call_and_a_refusal_stops_nothing(stepped):
    stepped.queue(clips=3)
    stepped.restart()
    stepped.finish()
    assert len(stepped.calls("playlistItems.list")) == 1
    stepped.queue("more")
    stepped.restart()
    stepped.server.faults.add("playlistItems.list", Refuse(400, "badRequest"), times=None)
    stepped.finish()
    stepped.assert_each_arrived_once()
