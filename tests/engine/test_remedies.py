"""Each way in which YouTube refuses an upload, and what follows."""

from datetime import UTC, datetime, timedelta

import pytest

from clipferry.features.editing.commands import EditTask
from clipferry.features.queueing.commands import Retry
from clipferry.features.queueing.service import QueueingService
from clipferry.features.recovery.commands import DismissNotice
from clipferry.practice import faults
from clipferry.practice.faults import ExpireSession, ExpireToken, KeepOnly, Portal, Refuse
from tests.support.world import CHANNEL, KIB, MIB, OTHER_CHANNEL, codes

RESET = datetime(2030, 1, 7, 8, tzinfo=UTC)


def waits_between_tries(world, tries):
    waits = []
    for _ in range(tries):
        next_at = world.settle()
        waits.append((next_at - world.clock()).total_seconds())
        world.clock.now = next_at
    return waits


class TestRetrySoon:
    @pytest.mark.parametrize(
        "refusal",
        [
            Refuse(429, "tooManyRequests"),
            Refuse(429, "rateLimitExceeded", "Quota exceeded for limit 'Video Uploads per minute'"),
            Refuse(403, "rateLimitExceeded"),
            Refuse(403, "userRateLimitExceeded"),
        ],
        ids=str,
    )
    def test_a_short_term_limit_passes(self, stepped, refusal):
        stepped.queue()
        stepped.server.faults.add("videos.insert", refusal, times=2)
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_the_first_retry_is_at_once_and_then_the_wait_doubles(self, stepped):
        stepped.queue()
        stepped.server.faults.add("upload.send", Refuse(503), times=None)
        waits = waits_between_tries(stepped, 12)
        for wait, step in zip(waits, [2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600, 600], strict=True):
            assert 0.8 * step <= wait <= 1.2 * step
        assert len(stepped.calls("upload.send")) == 13
        assert codes(stepped.task) == ["server_busy"]

    def test_retry_after_is_honoured(self, stepped):
        stepped.queue()
        stepped.server.faults.add("upload.send", Refuse(503, retry_after=90))
        assert waits_between_tries(stepped, 1) == [90]

    def test_a_clip_fails_after_its_tries_and_the_next_goes_on(self, stepped):
        stepped.set({"retry.max_attempts": 2, "workers": 1})
        stepped.queue(clips=2)
        stepped.server.faults.add("upload.send", Refuse(500), times=2)
        stepped.finish()
        assert stepped.statuses == ["failed", "completed"]
        assert codes(stepped.tasks[0]) == ["gave_up"]

        assert stepped.do(Retry()) == {"changed": 1}
        stepped.finish()
        stepped.assert_each_arrived_once()
        assert stepped.server.sessions_opened == 2

    def test_progress_resets_the_count(self, stepped):
        stepped.set({"retry.max_attempts": 2})
        stepped.queue(size=2 * MIB)
        for _ in range(6):
            stepped.server.faults.add("upload.send", Refuse(503))
            stepped.server.faults.add("upload.send", KeepOnly(256 * KIB))
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_sessions_that_always_expire_do_not_burn_the_days_quota(self, stepped):
        stepped.set({"retry.max_attempts": 4})
        stepped.queue(size=MIB)
        for _ in range(20):
            stepped.server.faults.add("upload.send", KeepOnly(256 * KIB))
            stepped.server.faults.add("upload.send", ExpireSession())
        stepped.finish()
        assert (stepped.task.status, stepped.server.sessions_opened) == ("failed", 4)

    def test_an_outage_does_not_spend_an_upload_on_every_clip(self, stepped):
        stepped.queue(clips=40)
        stepped.server.faults.add("videos.insert", Refuse(503), times=None)
        hour_later = stepped.clock() + timedelta(hours=1)
        while stepped.clock() < hour_later:
            stepped.clock.now = stepped.settle()
        assert stepped.app.queries.quota().uploads_used <= 20
        assert set(stepped.statuses) == {"pending"}

    def test_errors_take_workers_away_and_successes_bring_them_back(self, stepped):
        stepped.set({"workers": 4})
        stepped.queue(clips=6)
        stepped.server.faults.add("videos.insert", Refuse(429, "rateLimitExceeded"), times=3)
        stepped.settle()
        assert stepped.app.orchestrator.status.workers_allowed == 1
        assert [notice.code for notice in stepped.app.queries.notices()] == ["refusals_repeat"]

        stepped.finish()
        assert stepped.app.orchestrator.status.workers_allowed == 4
        stepped.do(DismissNotice(code="refusals_repeat"))
        assert stepped.app.queries.notices() == []


class TestOffline:
    def test_it_uses_up_no_tries_and_no_quota_and_goes_on_within_seconds(self, stepped):
        stepped.set({"retry.max_attempts": 1})
        stepped.queue(clips=2)
        stepped.finish()
        stepped.queue("another")
        stepped.server.stop()
        assert max(waits_between_tries(stepped, 10)) <= 2
        assert (stepped.tasks[-1].status, codes(stepped.tasks[-1])) == ("pending", ["offline"])
        assert [wait.code for wait in stepped.app.queries.outlook().waits] == ["offline"]
        assert stepped.app.queries.quota().uploads_used == 2

        stepped.server.start()
        stepped.finish(seconds=2)
        stepped.assert_each_arrived_once()
        assert stepped.app.queries.outlook().waits == ()

    def test_a_portal_is_named_and_never_taken_for_success(self, stepped):
        stepped.set({"retry.max_attempts": 1})
        stepped.queue()
        stepped.server.faults.add("upload.send", Portal())
        stepped.server.faults.add("upload.query", Portal(), times=None)
        waits_between_tries(stepped, 5)
        assert (stepped.task.status, codes(stepped.task)) == ("pending", ["portal"])


class TestTokens:
    def test_an_expired_token_is_renewed_without_using_a_try(self, stepped):
        stepped.set({"retry.max_attempts": 1})
        stepped.queue()
        stepped.server.faults.add("upload.send", ExpireToken())
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_a_token_is_renewed_before_it_ends(self, stepped):
        stepped.queue()
        stepped.finish()
        stepped.clock.advance(minutes=55)
        before = len(stepped.calls("token"))
        stepped.queue("another")
        stepped.finish()
        assert (len(stepped.calls("token")) - before, len(stepped.calls("videos.insert"))) == (1, 2)

    def test_fresh_tokens_that_are_refused_too_end_in_a_sign_in(self, stepped):
        stepped.queue(clips=5)
        stepped.server.faults.add("videos.insert", Refuse(401, "authError"), times=None)
        stepped.finish()
        assert len(stepped.calls("videos.insert")) == 3
        assert {code for task in stepped.tasks for code in codes(task)} == {"signed_out"}


class TestAChannelHoldsOnlyItsOwnClips:
    @pytest.fixture
    def two(self, stepped):
        stepped.connect(OTHER_CHANNEL)
        stepped.set({"workers": 1})
        stepped.queue("held", clips=2, youtube={"channel": CHANNEL})
        stepped.queue("free", youtube={"channel": OTHER_CHANNEL})
        return stepped

    def assert_held(self, world, code):
        assert world.statuses == ["pending", "pending", "completed"]
        assert [codes(task) for task in world.tasks] == [[code], [code], []]

    @pytest.mark.parametrize(
        ("call", "refusal", "code"),
        [
            ("token", Refuse(400, "invalid_grant"), "signed_out"),
            ("token", Refuse(401, "invalid_client"), "client_dead"),
            ("token", Refuse(401, "deleted_client"), "client_dead"),
            ("videos.insert", Refuse(403, "insufficientPermissions"), "permission_unticked"),
            ("videos.insert", Refuse(401, "youtubeSignupRequired"), "no_youtube_channel"),
        ],
    )
    def test_until_it_is_signed_in_again(self, two, call, refusal, code):
        two.server.faults.add(call, refusal)
        two.finish(days=30)
        self.assert_held(two, code)
        assert {channel.id: channel.signed_in for channel in two.app.queries.channels()} == {
            CHANNEL: False,
            OTHER_CHANNEL: True,
        }

        two.connect(CHANNEL)
        two.finish()
        two.assert_each_arrived_once()

    def test_the_next_start_looks_again(self, two):
        two.server.faults.add("token", Refuse(400, "invalid_grant"))
        two.finish()
        two.restart()
        two.finish()
        two.assert_each_arrived_once()
        assert all(channel.signed_in for channel in two.app.queries.channels())

    def test_for_24_hours_when_it_is_capped(self, two):
        two.server.faults.add("videos.insert", faults.CHANNEL_CAPPED)
        two.finish()
        self.assert_held(two, "channel_capped")
        assert two.tasks[1].not_before == two.clock() + timedelta(hours=24)
        assert (
            two.app.words.forecast(two.app.service(QueueingService).forecast())
            == "2 clips: 2 tomorrow from 10:00"
        )

        two.finish(days=1)
        two.assert_each_arrived_once()

    @pytest.mark.parametrize(
        "reason", ["authenticatedUserAccountSuspended", "authenticatedUserAccountClosed"]
    )
    def test_while_it_is_suspended(self, two, reason):
        two.server.faults.add("videos.insert", Refuse(403, reason))
        two.server.rules.suspended.add(CHANNEL)
        for _ in range(4):
            two.clock.now = two.settle()
        assert two.app.queries.quota().uploads_used == 2
        two.settle()
        self.assert_held(two, "channel_suspended")

        two.server.rules.suspended.clear()
        two.finish(hours=1)
        two.assert_each_arrived_once()


def test_a_disabled_api_holds_all_until_the_user_has_enabled_it(stepped):
    stepped.queue(clips=3)
    stepped.server.rules.api_enabled = False
    stepped.finish()
    assert [codes(task) for task in stepped.tasks] == [["api_disabled"]] * 3
    assert len(stepped.calls("videos.insert")) == 1

    stepped.server.rules.api_enabled = True
    stepped.do(Retry())
    stepped.finish()
    stepped.assert_each_arrived_once()


@pytest.mark.parametrize(
    ("status", "reason", "code"),
    [
        (400, "invalidTitle", "refused_title"),
        (400, "invalidDescription", "refused_description"),
        (400, "invalidTags", "refused_tags"),
        (400, "invalidCategoryId", "refused_category"),
        (400, "invalidPublishAt", "refused_time"),
        (400, "invalidVideoMetadata", "refused_video"),
        (403, "forbiddenPrivacySetting", "refused_privacy"),
        (400, "somethingNew", "refused_video"),
    ],
)
def test_a_refused_clip_fails_at_once_and_goes_once_it_is_mended(stepped, status, reason, code):
    stepped.queue(clips=2)
    stepped.server.faults.add("videos.insert", Refuse(status, reason))
    stepped.finish()
    refused = stepped.tasks[0]
    assert (stepped.statuses, codes(refused)) == (["failed", "completed"], [code])

    stepped.do(EditTask(task_id=refused.id, title="mended {video_number}"))
    stepped.do(Retry(task_ids=[refused.id]))
    stepped.finish()
    stepped.assert_each_arrived_once()
    assert stepped.server.videos[-1].resource["snippet"]["title"] == "mended 1"


class TestQuota:
    def test_it_stops_before_the_wall_and_goes_on_at_the_reset(self, stepped):
        stepped.server.rules.uploads_per_day = 2
        stepped.set({"quota.uploads_per_day": 2, "workers": 10})
        stepped.queue(clips=5)
        stepped.finish()
        assert stepped.statuses.count("completed") == 2
        assert [(task.not_before, codes(task)) for task in stepped.tasks[2:]] == [
            (RESET, ["quota_spent"])
        ] * 3

        stepped.finish(days=1)
        stepped.assert_each_arrived_once()
        assert len(stepped.calls("videos.insert")) == 5
        assert stepped.clock() == RESET + timedelta(days=1)

    def test_the_ledger_counts_as_the_server_does_and_outlives_a_restart(self, stepped):
        stepped.set({"thumbnail.auto": True})
        stepped.queue(youtube={"playlist": "list"})
        stepped.finish()
        stepped.restart()
        quota = stepped.app.queries.quota()
        assert (quota.uploads_used, quota.units_used) == stepped.server.quota_used()

    def test_the_server_is_believed_when_it_says_so_earlier(self, stepped):
        stepped.server.rules.uploads_per_day = 1
        stepped.queue(clips=3, youtube={"playlist": "list"})
        stepped.finish()
        assert stepped.statuses == ["completed", "pending", "pending"]
        assert (stepped.app.queries.quota().uploads_left, stepped.tasks[2].not_before) == (0, RESET)
        assert len(stepped.server.playlists[0].video_ids) == 1

        stepped.restart()
        stepped.finish()
        assert len(stepped.calls("videos.insert")) == 2

    def test_quota_exceeded_on_an_upload_parks_both_buckets(self, stepped):
        stepped.queue()
        stepped.server.faults.add("videos.insert", faults.UNITS_SPENT)
        stepped.finish()
        quota = stepped.app.queries.quota()
        assert (quota.uploads_left, quota.units_left, stepped.task.not_before) == (0, 0, RESET)

    def test_a_clock_that_is_a_little_fast_does_not_cost_a_day(self, stepped):
        stepped.clock.now = RESET + timedelta(seconds=5)
        stepped.queue()
        stepped.server.faults.add("videos.insert", faults.DAILY_UPLOADS_SPENT)
        stepped.finish(minutes=20)
        stepped.assert_each_arrived_once()

    def test_an_open_session_goes_on_though_the_quota_is_spent(self, stepped):
        stepped.set({"quota.uploads_per_day": 1})
        stepped.queue()
        stepped.server.faults.add("upload.send", Refuse(503), times=3)
        stepped.finish()
        stepped.assert_each_arrived_once()

    def test_clips_due_soonest_go_first(self, stepped):
        stepped.set({"workers": 1})
        stepped.queue("any time")
        stepped.queue("late", schedule={"start": "2030-03-01 18:00"})
        stepped.queue("soon", schedule={"start": "2030-02-01 18:00"})
        stepped.finish()
        assert [video.resource["snippet"]["title"] for video in stepped.server.videos] == [
            "soon",
            "late",
            "any time",
        ]
