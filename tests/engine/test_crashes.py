"""Exactly once, whatever crashes: the real engine and store, judged by what is on the channel."""

from contextlib import closing
from datetime import timedelta
from itertools import pairwise

import pytest

from clipferry.features.queueing.commands import StartUpload
from clipferry.practice.faults import ExpireToken, LoseReply, Refuse
from clipferry.store.transaction import Transaction
from tests.support.crashes import WRITES, CrashingWorld, assert_all_arrives, assert_no_harm
from tests.support.world import codes


def moments_of_a_life(template):
    """Where to crash, by number. Between an "after" and the next "before" nothing lasting happens."""
    with closing(CrashingWorld(template)) as world:
        world.do(StartUpload(videos=template.clips[:1]))
        world.fuse.moments.clear()
        world.settle()
        assert {"thumbnails.set", *WRITES} <= {request.call for request in world.server.requests}
        steps = enumerate(pairwise(["", *world.fuse.moments]))
        return [
            skip for skip, (last, now) in steps if not (last.startswith("after") and now.startswith("before"))
        ]


def crashes_through_a_life(template):
    """Yields a world that has just come back from each."""
    for skip in moments_of_a_life(template):
        with closing(CrashingWorld(template)) as world:
            world.do(StartUpload(videos=template.clips[:1]))
            assert world.crash(world.settle, skip)
            assert_no_harm(world)
            yield world


def test_a_crash_at_each_commit_and_each_request_needs_no_person(template):
    with closing(crashes_through_a_life(template)) as worlds:
        for world in worlds:
            world.finish()
            assert world.statuses == ["completed"]
            assert_all_arrives(world, template.clips[:1])


def test_a_crash_at_each_commit_and_each_request_of_a_session_that_then_expires(template):
    outcomes = set()
    with closing(crashes_through_a_life(template)) as worlds:
        for world in worlds:
            (at_the_crash,), had_arrived = world.statuses, bool(world.server.videos)
            world.server.expire_sessions()
            world.finish()
            outcomes.add((had_arrived, *world.statuses))
            assert_all_arrives(world, template.clips[:1])
            if at_the_crash == "completed":
                break  # The later steps use no session.

    assert outcomes == {(False, "completed"), (False, "needs_review"), (True, "completed")}


def test_a_clip_never_adopts_the_video_of_a_twin_that_was_settled_without_a_link(template):
    twins = template.clips[1:]
    with closing(CrashingWorld(template)) as world:
        world.do(StartUpload(videos=twins))
        world.server.faults.add("upload.send", Refuse(503))
        world.server.faults.add("upload.send", LoseReply())
        world.server.faults.add("upload.query", Refuse(503), times=None)
        world.settle()
        world.server.faults.clear()
        world.server.expire_sessions()
        world.finish()
        _, it_is_there = world.audit.true_verdicts(with_link=False)
        world.do(it_is_there)
        world.clock.advance(hours=1)
        world.finish()

        assert world.statuses == ["needs_review", "completed"]
        assert_all_arrives(world, twins)


def test_a_spell_of_refused_tokens_does_not_stop_the_queue_for_good(template):
    with closing(CrashingWorld(template)) as world:
        world.do(StartUpload(videos=template.clips))
        world.server.faults.add("videos.insert", ExpireToken(), times=3)
        world.finish()
        assert codes(world.tasks[0]) == ["signed_out"]

        assert_all_arrives(world, template.clips)
        assert world.app.queries.channels()[0].signed_in


@pytest.mark.parametrize("write", ["playlists.insert", "commentThreads.insert"])
def test_a_write_whose_reply_was_lost_gets_time_to_show_before_the_look(template, write):
    with closing(CrashingWorld(template)) as world:
        world.do(StartUpload(videos=template.clips[:2]))
        world.server.faults.add(write, LoseReply())
        next_at = world.settle()
        calls = [request.call for request in world.server.requests]

        assert write.replace("insert", "list") not in calls[calls.index(write) :]
        assert next_at - world.clock() == timedelta(seconds=10)
        assert_all_arrives(world, template.clips[:2])


def test_a_step_that_ends_while_the_next_is_chosen_is_not_run_again(template, monkeypatch):
    with closing(CrashingWorld(template)) as world:
        world.do(StartUpload(videos=template.clips[:1]))
        world.step()
        under_way = []
        monkeypatch.setattr(world.threads, "spawn", under_way.append)
        read_gate = Transaction.own_gate

        def let_it_end_meanwhile(tx, settings):
            gate = read_gate(tx, settings)
            while under_way:
                under_way.pop()()
            return gate

        monkeypatch.setattr(Transaction, "own_gate", let_it_end_meanwhile)
        for _ in range(20):
            world.set({"workers": 1 + world.app.settings.workers % 2})  # Any change makes it choose.
            world.step()

        assert [len(world.calls(write)) for write in WRITES] == [1] * len(WRITES)
