"""Exactly once, whatever crashes: the real engine and store, judged by what is on the channel."""

import os
from contextlib import closing
from datetime import timedelta
from itertools import pairwise

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from clipferry.engine.upload import Upload
from clipferry.messages import commands
from clipferry.practice.faults import (
    ExpireSession,
    ExpireToken,
    HtmlError,
    KeepOnly,
    LoseReply,
    Portal,
    Refuse,
    Reset,
)
from clipferry.store.transaction import Transaction
from tests.support.crashes import CrashingWorld, Template
from tests.support.world import KIB, codes

EXAMPLES = int(os.environ.get("CLIPFERRY_CRASH_EXAMPLES", 12))
MOMENTS = st.sampled_from(["after request", "before request", "after commit", "before commit"])
CLIPS = st.integers(0, 2)
WRITES = ["playlists.insert", "playlistItems.insert", "captions.insert", "commentThreads.insert"]
FAULTS = st.one_of(
    st.tuples(
        st.sampled_from(["upload.send", "upload.query"]),
        st.sampled_from([LoseReply(expire_session=True), LoseReply(), ExpireSession(), Refuse(503)]),
    ),
    st.tuples(st.just("upload.send"), st.sampled_from([KeepOnly(0), KeepOnly(256 * KIB), Reset(280 * KIB)])),
    st.tuples(st.sampled_from(["videos.insert", *WRITES]), st.just(LoseReply())),
    st.tuples(st.just("*"), st.sampled_from([Refuse(500), HtmlError(502), Portal(), Reset(), ExpireToken()])),
)


class PostedTwice(AssertionError):
    pass


def assert_no_harm(world):
    harm = world.audit.harm()
    if harm["twice"]:
        raise PostedTwice(harm)
    assert not any(harm.values()), harm
    assert not world.audit.is_ledger_short()


def assert_all_arrives(world, clips):
    world.finish_with_a_person()
    assert_no_harm(world)
    shortfall = world.audit.shortfall(clips)
    assert not any(shortfall.values()), shortfall


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # This is made before the fixture that isolates each test.
        patch.setenv("no_proxy", "127.0.0.1")
        patch.delenv("CLIPFERRY_PASSPHRASE", raising=False)
        return Template.make(tmp_path_factory.mktemp("template"))


class Unattended(RuleBasedStateMachine):
    def __init__(self, template):
        super().__init__()
        self.clips = template.clips
        self.world = CrashingWorld(template)
        self.is_sound = True

    @initialize(
        clips=st.sets(CLIPS, min_size=1), workers=st.sampled_from([1, 3]), faults=st.lists(FAULTS, max_size=3)
    )
    def begin(self, clips, workers, faults):
        self.world.set({"workers": workers})
        self.world.do(commands.StartUpload(videos=[self.clips[index] for index in sorted(clips)]))
        for fault in faults:
            self.world.server.faults.add(*fault)

    @rule(clip=CLIPS)
    def add(self, clip):
        self.world.do(commands.StartUpload(videos=[self.clips[clip]]))

    @rule()
    def step(self):
        self.world.step()

    @rule(moment=MOMENTS, skip=st.integers(0, 8), sessions_expire=st.booleans())
    def crash_at_work(self, moment, skip, sessions_expire):
        self.world.crash(self.world.settle, skip, moment)
        if sessions_expire:
            self.world.server.expire_sessions()

    @rule(
        kind=st.sampled_from([commands.Pause, commands.Resume, commands.Cancel, commands.Retry]), clip=CLIPS
    )
    def command(self, kind, clip):
        tasks = self.world.tasks
        task_id = tasks[clip % len(tasks)].id
        self.world.do(
            kind(task_ids=[task_id]) if kind is commands.Retry else kind(scope="task", target_id=task_id)
        )

    @rule(after_its_commit=st.booleans())
    def crash_while_adding(self, after_its_commit):
        add_all = commands.StartUpload(videos=self.clips)
        assert self.world.crash(lambda: self.world.do(add_all), int(after_its_commit))

    @rule(with_link=st.booleans())
    def answer_one_question(self, with_link):
        for verdict in self.world.audit.true_verdicts(with_link=with_link)[:1]:
            self.world.do(verdict)

    @rule(fault=FAULTS)
    def fault(self, fault):
        self.world.server.faults.add(*fault)

    @rule()
    def sessions_expire(self):
        self.world.server.expire_sessions()

    @rule(minutes=st.sampled_from([1, 61, 24 * 60]))
    def time_passes(self, minutes):
        self.world.clock.advance(minutes=minutes)

    @rule()
    def restart(self):
        self.world.restart()

    @invariant()
    def no_harm_is_done(self):
        self.is_sound = False
        assert_no_harm(self.world)
        self.is_sound = True

    def teardown(self):
        with closing(self.world) as world:
            if self.is_sound:
                world.do(commands.Resume(scope="all"))
                world.do(commands.Retry(task_ids=[t.id for t in world.tasks if t.status == "cancelled"]))
                queued = {task.file for task in world.tasks}
                assert_all_arrives(world, [clip for clip in self.clips if clip.clip.path in queued])


def explore(template, **options):
    limits = settings(max_examples=EXAMPLES, stateful_step_count=12, report_multiple_bugs=False, **options)
    run_state_machine_as_test(seed(1)(lambda: Unattended(template)), settings=limits)


def test_no_run_of_commands_faults_and_crashes_does_harm_or_loses_a_clip(template):
    explore(template)


def test_without_the_final_sent_write_the_same_machine_finds_a_duplicate(template, monkeypatch):
    monkeypatch.setattr(Upload, "_before_last_block", lambda upload: None)
    with pytest.raises(PostedTwice):
        explore(template, phases=[Phase.generate])


def moments_of_a_life(template):
    """Where to crash, by number. Between an "after" and the next "before" nothing lasting happens."""
    with closing(CrashingWorld(template)) as world:
        world.do(commands.StartUpload(videos=template.clips[:1]))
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
            world.do(commands.StartUpload(videos=template.clips[:1]))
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
        world.do(commands.StartUpload(videos=twins))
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
        world.do(commands.StartUpload(videos=template.clips))
        world.server.faults.add("videos.insert", ExpireToken(), times=3)
        world.finish()
        assert codes(world.tasks[0]) == ["signed_out"]

        assert_all_arrives(world, template.clips)
        assert world.app.queries.channels()[0].signed_in


@pytest.mark.parametrize("write", ["playlists.insert", "commentThreads.insert"])
def test_a_write_whose_reply_was_lost_gets_time_to_show_before_the_look(template, write):
    with closing(CrashingWorld(template)) as world:
        world.do(commands.StartUpload(videos=template.clips[:2]))
        world.server.faults.add(write, LoseReply())
        next_at = world.settle()
        calls = [request.call for request in world.server.requests]

        assert write.replace("insert", "list") not in calls[calls.index(write) :]
        assert next_at - world.clock() == timedelta(seconds=10)
        assert_all_arrives(world, template.clips[:2])


def test_a_step_that_ends_while_the_next_is_chosen_is_not_run_again(template, monkeypatch):
    with closing(CrashingWorld(template)) as world:
        world.do(commands.StartUpload(videos=template.clips[:1]))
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
