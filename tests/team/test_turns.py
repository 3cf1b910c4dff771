"""Adding clips goes on beside the uploads, and waits only for what it shares with them."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from clipferry.domain.queue.tasks import Status
from clipferry.domain.roles import Role
from clipferry.features.queueing import start
from clipferry.features.queueing.commands import Cancel, Pause, StartUpload
from clipferry.features.queueing.enqueue import Batch
from clipferry.features.team.commands import SetRole
from clipferry.features.webhooks.commands import AddWebhook, RemoveWebhook
from clipferry.store.repositories.link_numbers import LinkNumbers
from clipferry.store.write_locks import Turn
from tests.support.world import CHANNEL, wait_until
from tests.team.agency import approve_all, psql


@pytest.fixture
def is_waiting_for(postgres, empty_url):
    def ask(table):
        waiters = f"SELECT pid FROM pg_locks WHERE NOT granted AND relation = '{table}'::regclass"
        return bool(postgres.administer(waiters, empty_url.rpartition("/")[2]))

    return ask


@pytest.fixture
def half_added(monkeypatch):
    """Inside it, a Start of two clips has committed one, and holds the other in an open transaction."""

    @contextmanager
    def hold(world):
        store, is_stored, may_commit = Batch.store, threading.Event(), threading.Event()

        def store_and_wait(batch, tx, clips):
            queued = store(batch, tx, clips)
            if len(batch.queued) == 2:
                is_stored.set()
                may_commit.wait(60)
            return queued

        command = StartUpload(videos=world.preview(world.product("new", 2), channel=CHANNEL))
        monkeypatch.setattr(start, "SLICE", 1)
        monkeypatch.setattr(Batch, "store", store_and_wait)
        answer = world.app.send(command)
        try:
            assert is_stored.wait(30)
            yield command
        finally:
            may_commit.set()
        assert len(answer.result(30).queued) == 2

    return hold


def test_a_clip_of_a_batch_is_uploaded_while_the_rest_is_being_added(agency, half_added):
    owner = agency.owner
    with half_added(agency.hire("Lek", "manager")):
        owner.finish()
        assert owner.app.queries.counts() == {Status.COMPLETED: 1}
    owner.finish()
    owner.assert_each_arrived_once()
    assert owner.app.queries.counts() == {Status.COMPLETED: 2}


def test_two_members_who_add_the_same_clips_at_once_queue_each_once(agency, half_added, is_waiting_for):
    owner, manager = agency.owner, agency.hire("Lek", "manager")
    with half_added(manager) as first:
        second = owner.app.send(StartUpload(videos=first.videos[1:]))
        wait_until(lambda: is_waiting_for("new_clips_turn"))
    assert second.result(30).queued == []
    assert [task.video_number for task in owner.tasks] == [1, 2]


def test_a_pause_reaches_the_clips_that_are_being_added(agency, half_added, is_waiting_for):
    owner = agency.owner
    with half_added(agency.hire("Lek", "manager")):
        paused = owner.app.send(Pause(scope="all"))
        wait_until(lambda: is_waiting_for("new_clips_turn"))
    assert (paused.result(30).changed, owner.statuses) == (2, ["paused"] * 2)


def test_a_role_a_webhook_and_a_link_number_wait_for_the_clips_that_are_being_added(
    agency, half_added, postgres
):
    owner, editor, manager = agency.owner, agency.hire("Noi", "editor"), agency.hire("Lek", "manager")
    webhook = manager.do(AddWebhook(url="http://127.0.0.1:9/never-called"))["id"]
    numberer = agency.hire("Bo", "manager").app.services.context.database

    def number():
        with numberer.write(Turn.NEW_CLIPS) as tx:
            return tx.using(LinkNumbers).assign("another product")

    with ThreadPoolExecutor() as pool, half_added(editor):
        answers = [
            owner.app.send(SetRole(name="Noi", role=Role.VIEWER, channel_ids=[CHANNEL])),
            manager.app.send(RemoveWebhook(webhook_id=webhook)),
            pool.submit(number),
        ]
        wait_until(lambda: postgres.administer("SELECT count(*) FROM pg_locks WHERE NOT granted") == [(3,)])
    assert [answer.result(30) for answer in answers][-1] == 2
    assert owner.statuses == ["awaiting_approval"] * 2


def test_adding_a_cancelled_clip_again_waits_for_the_queue_and_sees_what_became_of_it(agency, is_waiting_for):
    owner, manager = agency.owner, agency.hire("Lek", "manager")
    manager.add(folder := manager.product(), channel=CHANNEL)
    owner.do(Cancel(scope="all"))
    again = StartUpload(videos=manager.preview(folder, channel=CHANNEL))
    with owner.app.services.context.database.write() as tx:
        answer = manager.app.send(again)
        wait_until(lambda: is_waiting_for("write_turn"))
        tx.complete(tx.tasks.get(owner.task.id), "arrivedlate")
    assert (answer.result(30).queued, answer.result().repeats) == ([], 1)
    assert owner.statuses == ["completed"]


def test_adding_what_is_queued_already_waits_for_no_upload(agency):
    owner, manager = agency.owner, agency.hire("Lek", "manager")
    manager.add(folder := manager.product(), channel=CHANNEL)
    manager.product(clips=["clip2.mp4"])
    with psql(owner) as link:
        link.execute("BEGIN; SELECT take_turn()")
        manager.app.send(StartUpload(videos=manager.preview(folder, channel=CHANNEL)))
        wait_until(lambda: len(owner.tasks) == 2)
        assert link.execute("SELECT 'still open'").fetchone() == ("still open",)


def test_a_long_approval_is_many_short_ones(agency, monkeypatch):
    monkeypatch.setattr("clipferry.features.team.approvals._APPROVED_AT_ONCE", 2)
    editor = agency.hire("Noi", "editor")
    editor.add(editor.product(clips=5), channel=CHANNEL)
    assert approve_all(agency.owner) == {"changed": 5, "refused": []}
    with psql(agency.owner) as link:
        assert link.execute("SELECT count(DISTINCT xmin::text) FROM tasks").fetchone() == (3,)
