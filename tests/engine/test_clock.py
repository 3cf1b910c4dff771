"""A computer whose clock disagrees with YouTube's, or jumps."""

from datetime import UTC, datetime, timedelta

import pytest

from clipferry.domain.editing.change import Change
from clipferry.domain.server_clock import ServerClock
from clipferry.engine.clip_file import ClipFile
from clipferry.features.accounts.commands import CheckUp
from clipferry.features.editing.commands import EditClips
from clipferry.features.queueing.commands import Resume, Retry
from clipferry.practice.faults import CHANNEL_CAPPED, DAILY_UPLOADS_SPENT, Refuse
from tests.support.world import MIB, FakeClock, codes

PUBLIC, PRIVATE = {"privacy": "public"}, {"privacy": "private"}
YEAR = 365 * 24


def jump(world, hours):
    """Moves the computer's clock, and not YouTube's."""
    world.clock.advance(hours=hours)
    world.server.rules.clock_offset_seconds -= hours * 3600


def youtube_time(world):
    return world.clock() + timedelta(seconds=world.server.rules.clock_offset_seconds)


def notices(world):
    return [notice.code for notice in world.app.queries.notices()]


def resume_all(world):
    world.do(Resume(scope="all"))
    world.finish()


def test_a_slow_clock_publishes_no_schedule_at_once(stepped):
    jump(stepped, -7)
    stepped.queue(clips=4, schedule={"slots": {"mon": ["04:00", "06:00", "08:00", "09:30"]}})
    assert all(task.metadata.publish_at < youtube_time(stepped) for task in stepped.tasks)
    stepped.finish()
    assert (stepped.statuses, stepped.server.sessions_opened) == (["paused"] * 4, 0)
    assert (codes(stepped.tasks[0]), notices(stepped)) == (["clock_paused"], ["clock_wrong"])

    resume_all(stepped)
    stepped.assert_each_arrived_once()
    times = {datetime.fromisoformat(v.resource["status"]["publishAt"]) for v in stepped.server.videos}
    assert len(times) == 4
    assert min(times) > youtube_time(stepped)


@pytest.mark.parametrize("hours", [-7, YEAR])
def test_only_what_would_become_public_waits_for_a_person(stepped, hours):
    jump(stepped, hours)
    stepped.queue("seen", youtube=PUBLIC)
    stepped.queue("unseen", youtube=PRIVATE)
    stepped.finish()
    stepped.restart()
    stepped.do(Retry())
    stepped.finish()
    assert stepped.statuses == ["paused", "completed"]
    resume_all(stepped)
    stepped.assert_each_arrived_once()


def test_a_fast_clock_moves_no_time_that_is_still_to_come(stepped):
    stepped.queue(schedule={"start": "2030-01-07 12:00"})
    jump(stepped, 7)
    stepped.finish()
    resume_all(stepped)
    assert stepped.server.videos[0].resource["status"]["publishAt"] == "2030-01-07T05:00:00Z"


def test_a_clock_that_is_a_little_slow_stops_nothing_but_is_not_believed(stepped):
    jump(stepped, -4 / 60)
    stepped.queue("late", schedule={"start": "2030-01-07 09:59"})
    stepped.queue("now", youtube=PUBLIC)
    stepped.finish()
    assert (stepped.statuses, notices(stepped)) == (["needs_review", "completed"], [])


def test_a_jump_in_the_middle_of_an_upload_holds_back_its_last_block(stepped, monkeypatch):
    stepped.queue(size=3 * MIB, schedule={"start": "2030-01-07 12:00"})
    read = ClipFile.read

    def read_slowly(file, offset, size):
        if not stepped.server.rules.clock_offset_seconds:
            stepped.clock.advance(hours=3)
            jump(stepped, -7)
        return read(file, offset, size)

    monkeypatch.setattr(ClipFile, "read", read_slowly)
    stepped.finish()
    assert (stepped.statuses, stepped.server.sessions_opened) == (["paused"], 1)
    resume_all(stepped)
    assert (codes(stepped.task), stepped.server.videos) == (["time_passed"], [])


def test_an_edit_to_a_time_that_has_passed_at_youtube_publishes_nothing(stepped):
    stepped.queue(youtube=PRIVATE)
    stepped.finish()
    jump(stepped, -7)
    change = Change(publish_at=stepped.clock() + timedelta(hours=2))
    stepped.do(EditClips(task_ids=(stepped.task.id,), change=change))
    stepped.finish()
    assert "publishAt" not in stepped.server.videos[0].resource["status"]
    assert [step.status for step in stepped.task.steps if step.kind == "edit"] == ["failed"]


def test_the_check_up_names_a_wrong_clock(stepped):
    def problems():
        return [found["problem"] for found in stepped.do(CheckUp())["findings"] if found["problem"]]

    jump(stepped, -7)
    (problem,) = problems()
    assert (problem["code"], problem["values"]) == (
        "clock_wrong",
        {"computer_at": "2030-01-06T20:00:00+00:00", "youtube_at": "2030-01-07T03:00:00+00:00"},
    )
    jump(stepped, 7)
    assert problems() == []


def test_an_answer_that_spans_a_jump_measures_nothing():
    clock = FakeClock()
    server_clock = ServerClock(clock)
    asked_at, date = server_clock.moment(), clock()
    clock.advance(days=1)
    server_clock.measure(date, asked_at)
    assert (server_clock.is_known, server_clock.is_wrong) == (False, False)


class TestAClockAYearAheadThatIsPutRight:
    @pytest.fixture(params=["restarted", "running"])
    def put_right(self, stepped, request):
        def put_right():
            if request.param == "restarted":
                stepped.restart()
            jump(stepped, -YEAR)

        jump(stepped, YEAR)
        return put_right

    def test_leaves_pacing_quota_and_records_as_if_it_had_been_right(self, stepped, put_right):
        stepped.set({"pacing.enabled": True})
        stepped.queue(clips=2, youtube=PRIVATE)
        stepped.settle()
        gap = stepped.tasks[1].not_before - stepped.clock()
        put_right()
        assert stepped.settle() == stepped.clock() + gap
        stepped.finish()
        stepped.assert_each_arrived_once()
        assert stepped.app.queries.quota().uploads_used == stepped.server.quota_used()[0] == 2
        assert max(each.at for each in stepped.app.queries.activity(stepped.tasks[0].id)) <= stepped.clock()
        assert notices(stepped) == []

    @pytest.mark.parametrize(
        ("call", "fault"),
        [
            ("videos.insert", CHANNEL_CAPPED),
            ("videos.insert", DAILY_UPLOADS_SPENT),
            ("upload.send", Refuse(503, retry_after=60)),
            ("playlistItems.insert", Refuse(503)),
        ],
    )
    def test_leaves_no_hold_or_retry_longer_than_it_was(self, stepped, put_right, call, fault):
        stepped.queue(youtube=PRIVATE | {"playlist": "พัดลม"})
        stepped.server.faults.add(call, fault)
        assert stepped.settle() > stepped.clock()
        put_right()
        stepped.finish(hours=24)
        stepped.assert_each_arrived_once()
        assert stepped.server.playlists[0].video_ids == [stepped.task.video_id]

    def test_does_not_stop_the_daily_backups_or_outlive_them(self, stepped, put_right):
        stepped.set({"backup.keep": 1})
        stepped.queue(youtube=PRIVATE)
        stepped.finish()
        assert [backup.made_at.year for backup in stepped.app.queries.backups()] == [2031]
        put_right()
        stepped.settle()
        assert [backup.made_at.year for backup in stepped.app.queries.backups()] == [2030]


def test_a_clock_that_is_years_slow_rewrites_no_record(stepped):
    stepped.queue(youtube=PRIVATE)
    stepped.finish()
    jump(stepped, -20 * YEAR)
    stepped.queue("another", youtube=PRIVATE)
    stepped.finish()
    stepped.assert_each_arrived_once()
    first = stepped.app.queries.activity(stepped.tasks[0].id)
    assert {each.at for each in first} == {datetime(2030, 1, 7, 3, tzinfo=UTC)}
