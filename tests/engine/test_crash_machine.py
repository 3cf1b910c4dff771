"""Seeded runs of commands, faults, crashes and mishaps, judged by what is on the channel."""

import os
from contextlib import closing, suppress
from datetime import datetime, timedelta

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from clipferry.domain.problems import Refusal
from clipferry.domain.problems.data import PAUSED_BY_RECOVERY
from clipferry.domain.problems.requeue import EARLIER_TRY_UNSETTLED
from clipferry.domain.server_clock import ServerClock
from clipferry.engine.copy_check import CopyCheck
from clipferry.engine.upload import Upload
from clipferry.features.editing.commands import EditTask
from clipferry.features.queueing import enqueue
from clipferry.features.queueing.commands import Cancel, Pause, Resume, Retry, StartUpload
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
from clipferry.store.sqlite.startup_check import StartupCheck
from tests.support.crashes import WRITES, CrashingWorld, PostedTwice, assert_all_arrives, assert_no_harm
from tests.support.world import KIB

EXAMPLES = int(os.environ.get("CLIPFERRY_CRASH_EXAMPLES", 12))
SEED = int(os.environ.get("CLIPFERRY_CRASH_SEED", 1))
# Shrinking replays whole runs, for many minutes.
PHASES = [Phase.generate]
MOMENTS = st.sampled_from(["after request", "before request", "after commit", "before commit"])
CLIPS = st.integers(0, 2)
LATER = timedelta(days=5)
CHOICES = st.sampled_from(["private", "scheduled", "public"])
FAULTS = st.one_of(
    st.tuples(
        st.sampled_from(["upload.send", "upload.query"]),
        st.sampled_from([LoseReply(expire_session=True), LoseReply(), ExpireSession(), Refuse(503)]),
    ),
    st.tuples(st.just("upload.send"), st.sampled_from([KeepOnly(0), KeepOnly(256 * KIB), Reset(280 * KIB)])),
    st.tuples(st.sampled_from(["videos.insert", *WRITES]), st.just(LoseReply())),
    st.tuples(st.just("*"), st.sampled_from([Refuse(500), HtmlError(502), Portal(), Reset(), ExpireToken()])),
)


class NotAsShown(AssertionError):
    pass


def is_as_shown(video, shown):
    snippet, status = video.resource["snippet"], video.resource["status"]
    if (snippet["title"], snippet["description"]) != (shown.title, shown.description):
        return False
    if not shown.publish_at:
        return (status["privacyStatus"], status.get("publishAt")) == (shown.privacy, None)
    # With a time that had passed when it arrived, it went public at once.
    is_in_time = datetime.fromisoformat(snippet["publishedAt"]) <= shown.publish_at
    at = status.get("publishAt")
    return is_in_time and (datetime.fromisoformat(at) == shown.publish_at if at else video.was_public)


def as_last_shown(planned, shown):
    comment = "" if shown.visibility == "private" else planned.first_comment
    return planned.model_copy(update={"metadata": shown, "first_comment": comment})


class Unattended(RuleBasedStateMachine):
    def __init__(self, template):
        super().__init__()
        self.clips = template.clips
        self.files = [planned.clip.path for planned in template.clips]
        self.world = CrashingWorld(template)
        self.shown = {}
        """By file: what the seller last saw, in a preview or when resuming the queue."""
        self.corrections = {}
        """By file: a preview that came after an earlier try had arrived unanswered."""
        self.older = None
        self.is_sound = True

    @initialize(
        clips=st.sets(CLIPS, min_size=1), workers=st.sampled_from([1, 3]), faults=st.lists(FAULTS, max_size=3)
    )
    def begin(self, clips, workers, faults):
        self.world.set({"workers": workers})
        self.start([self.clips[index] for index in sorted(clips)])
        self.older = self.world.copy_data()
        for fault in faults:
            self.world.server.faults.add(*fault)

    def start(self, preview):
        refused = {each["file"] for each in self.world.do(StartUpload(videos=preview))["refused"]}
        for planned in preview:
            file = planned.clip.path
            if str(file) in refused:
                continue
            if not self.world.audit.video_of(file):
                self.shown[file] = planned.metadata
            elif EARLIER_TRY_UNSETTLED.among(planned.problems):
                self.corrections[file] = planned.metadata
                self.shown.pop(file, None)

    def look_at(self, tasks):
        """A person who sets a clip going has seen its row."""
        for task in tasks:
            if not self.world.audit.video_of(task.file):
                self.shown[task.file] = task.metadata

    @rule(clip=CLIPS)
    def add(self, clip):
        self.start(self.world.preview(self.files[clip]))

    @rule(clip=CLIPS, choice=CHOICES, cancel_first=st.booleans())
    def add_with_other_choices(self, clip, choice, cancel_first):
        if self.world.has_forked and self.world.audit.video_of(self.files[clip]):
            return  # What another copy has sent is known by its title: see docs/reliability.md.
        for task in self.world.tasks:
            if cancel_first and task.file == self.files[clip]:
                self.world.do(Cancel(scope="task", target_id=task.id))
        in_two_hours = {"publish_at": self.world.clock() + timedelta(hours=2)}
        options = in_two_hours if choice == "scheduled" else {"privacy": choice}
        self.start(self.world.preview(self.files[clip], title=f"corrected, {choice}", **options))

    @rule()
    def step(self):
        self.world.step()

    @rule()
    def work(self):
        self.world.finish()

    @rule()
    def fail_after_the_last_block(self):
        faults = self.world.server.faults
        faults.add("upload.send", Refuse(503), times=None)
        self.world.set({"retry.max_attempts": 1})
        self.world.settle()
        self.world.set({"retry.max_attempts": 15})
        faults.clear()

    @rule(moment=MOMENTS, skip=st.integers(0, 8), sessions_expire=st.booleans())
    def crash_at_work(self, moment, skip, sessions_expire):
        self.world.crash(self.world.settle, skip, moment)
        if sessions_expire:
            self.world.server.expire_sessions()

    @rule(kind=st.sampled_from([Pause, Resume, Cancel, Retry]), clip=CLIPS)
    def command(self, kind, clip):
        tasks = self.world.tasks
        task = tasks[clip % len(tasks)]
        if kind in (Resume, Retry) and self.world.has_forked:
            self.look_at([task])
        self.world.do(kind(task_ids=[task.id]) if kind is Retry else kind(scope="task", target_id=task.id))

    @rule(after_its_commit=st.booleans())
    def crash_while_adding(self, after_its_commit):
        known = {task.file for task in self.world.tasks}
        preview = self.world.preview(*(file for file in self.files if file not in known))
        add = StartUpload(videos=preview)
        assert self.world.crash(lambda: self.world.do(add), int(after_its_commit))
        self.look_at(task for task in self.world.tasks if task.file not in known)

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

    @rule(hours=st.sampled_from([-7, 365 * 24, 0]))
    def clock_jumps(self, hours):
        self.world.set_clock_off_by(hours)

    @rule()
    def restart(self):
        self.world.restart()

    @rule()
    def keep_the_database(self):
        self.older = self.world.copy_data()

    @rule()
    def put_back_an_older_database(self):
        self.world.put_back_database_of(self.older)

    @rule(copy_runs_first=st.booleans())
    def copy_the_folder_and_run_both(self, copy_runs_first):
        homes = self.world.home, self.world.copy_data()
        second, first = homes if copy_runs_first else reversed(homes)
        self.world.switch_to(first)
        self.resume_what_the_copy_paused()
        self.world.finish()
        self.world.switch_to(second)
        self.resume_what_the_copy_paused()
        self.older = self.world.copy_data()

    def resume_what_the_copy_paused(self):
        for task in self.world.tasks:
            if PAUSED_BY_RECOVERY.among(task.problems):
                self.look_at([task])
                self.world.do(Resume(scope="task", target_id=task.id))

    @invariant()
    def no_harm_is_done_and_the_channel_has_what_was_last_shown(self):
        self.is_sound = False
        assert_no_harm(self.world)
        self.assert_as_shown()
        self.is_sound = True

    def assert_as_shown(self):
        for file, shown in self.shown.items():
            if (video := self.world.audit.video_of(file)) and not is_as_shown(video, shown):
                raise NotAsShown(shown, video.resource)

    def teardown(self):
        with closing(self.world) as world:
            if self.is_sound:
                world.finish()
                self.no_harm_is_done_and_the_channel_has_what_was_last_shown()
                self.see_all_through()

    def see_all_through(self):
        """The clock is put right, and a person does whatever the queue asks."""
        world = self.world
        if world.had_wrong_clock:
            world.set_clock_off_by(0)
        world.server.faults.clear()
        for _ in range(3):
            if world.has_forked:
                self.look_at(world.tasks)
            for task in world.tasks:
                if task.metadata.publish_at and task.status != "completed":
                    with suppress(Refusal):
                        world.do(EditTask(task_id=task.id, publish_at=world.clock() + LATER))
                        self.look_at(world.app.queries.tasks(ids=[task.id]))
            world.do(Resume(scope="all"))
            world.do(Retry(task_ids=[task.id for task in world.tasks]))
            world.finish_with_a_person()
            if set(world.statuses) == {"completed"}:
                break
        world.finish(days=LATER.days + 1)
        assert_no_harm(world)
        self.assert_as_shown()
        arrived = []
        for task in world.tasks:
            if task.file in self.corrections and not (task.problems or world.has_forked):
                assert task.metadata.title == self.corrections[task.file].title
            if task.file in self.shown:
                arrived.append(as_last_shown(self.clips[self.files.index(task.file)], self.shown[task.file]))
        assert_all_arrives(world, arrived)


@pytest.mark.timeout(40 * EXAMPLES)
def test_no_run_does_harm_loses_a_clip_or_publishes_what_was_not_shown(template):
    limits = settings(
        max_examples=EXAMPLES, stateful_step_count=12, report_multiple_bugs=False, phases=PHASES
    )
    run_state_machine_as_test(seed(SEED)(lambda: Unattended(template)), settings=limits)


def lose_the_last_reply(machine):
    machine.fault(("upload.send", LoseReply(expire_session=True)))


def correct_a_failed_clip(machine):
    machine.fail_after_the_last_block()
    machine.add_with_other_choices(0, "private", cancel_first=False)


def roll_back_after_uploading(machine):
    machine.work()
    machine.put_back_an_older_database()


def roll_back_a_correction(machine):
    machine.add_with_other_choices(0, "private", cancel_first=True)
    machine.put_back_an_older_database()


def run_a_copy_first(machine):
    machine.copy_the_folder_and_run_both(copy_runs_first=True)
    assert len(machine.world.server.videos) == 2


def run_a_copy_second(machine):
    machine.copy_the_folder_and_run_both(copy_runs_first=False)


def schedule_by_a_slow_clock(machine):
    machine.clock_jumps(-7)
    machine.add_with_other_choices(0, "scheduled", cancel_first=True)


def work_a_year_ahead(machine):
    machine.world.set({"pacing.enabled": True})
    machine.clock_jumps(365 * 24)
    machine.step()


def play(template, story):
    machine = Unattended(template)
    machine.begin({0, 1}, workers=1, faults=[])
    try:
        story(machine)
    finally:
        machine.teardown()


STORIES = [
    lose_the_last_reply,
    correct_a_failed_clip,
    roll_back_after_uploading,
    roll_back_a_correction,
    run_a_copy_first,
    run_a_copy_second,
    schedule_by_a_slow_clock,
    work_a_year_ahead,
]


@pytest.mark.parametrize("story", STORIES)
def test_each_kind_of_mishap_is_survived(template, story):
    play(template, story)


def ignoring_the_date(clock, _date, asked_at, measure=ServerClock.measure):
    measure(clock, None, asked_at)


@pytest.mark.parametrize(
    ("story", "owner", "safeguard", "stand_in", "harm"),
    [
        (lose_the_last_reply, Upload, "_before_last_block", lambda *_: None, PostedTwice),
        (correct_a_failed_clip, enqueue, "superseding", lambda _task, _new, extras: extras, NotAsShown),
        (roll_back_a_correction, StartupCheck, "passes", lambda *_: True, NotAsShown),
        (run_a_copy_first, CopyCheck, "suspects", lambda *_: [], PostedTwice),
        (schedule_by_a_slow_clock, ServerClock, "measure", ignoring_the_date, NotAsShown),
    ],
)
def test_without_its_safeguard_the_same_story_does_harm(
    template, monkeypatch, story, owner, safeguard, stand_in, harm
):
    monkeypatch.setattr(owner, safeguard, stand_in)
    with pytest.raises(harm):
        play(template, story)
