from datetime import timedelta

from clipferry.features.accounts.commands import CheckUp, MarkAppPublished, SignOut
from clipferry.features.accounts.service import AccountsService
from clipferry.features.queueing.service import QueueingService
from tests.support.world import CHANNEL

WEEK = timedelta(days=7)


def end(world):
    return world.app.service(AccountsService).sign_in_ends().get(CHANNEL)


def warnings(world):
    return [problem.code for problem in world.app.service(AccountsService).sign_in_warnings()]


def test_a_stated_end_is_warned_of_a_day_ahead_and_when_the_queue_outlasts_it(stepped):
    def forecast():
        return stepped.app.words.forecast(stepped.app.service(QueueingService).forecast())

    stepped.server.rules.sign_in_seconds = int(WEEK.total_seconds())
    stepped.connect()
    assert (end(stepped).at, end(stepped).is_certain) == (stepped.clock() + WEEK, True)
    stepped.set({"quota.uploads_per_day": 1})
    stepped.queue(clips=4)
    assert "sign in again" not in forecast()

    stepped.clock.advance(days=5, hours=23)
    assert forecast().endswith("sign in again before 14 Jan 2030 10:00")
    assert warnings(stepped) == []
    stepped.clock.advance(hours=1)
    assert warnings(stepped) == ["sign_in_ends_soon"]
    stepped.do(MarkAppPublished())
    stepped.clock.advance(days=1)
    assert warnings(stepped) == ["sign_in_ended"]

    stepped.connect()
    assert warnings(stepped) == []
    assert "sign in again" not in forecast()
    stepped.do(SignOut(channel_id=CHANNEL))
    assert end(stepped) is None


def test_where_google_is_silent_the_7_days_are_supposed_until_a_sign_in_outlives_them(stepped):
    assert (end(stepped).at, end(stepped).is_certain) == (stepped.clock() + WEEK, False)
    stepped.clock.advance(days=8)
    assert warnings(stepped) == []
    stepped.do(CheckUp())
    stepped.connect()
    assert end(stepped) is None
