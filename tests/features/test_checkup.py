from datetime import timedelta

import pytest

from clipferry.domain.channel import LoginTimes
from clipferry.domain.problems import Refusal
from clipferry.features.accounts.commands import CheckUp, SetUpClient
from clipferry.features.earnings.commands import FetchViews
from clipferry.practice import oauth
from clipferry.practice.faults import Portal, Refuse
from clipferry.practice.identity import CHANNELS
from clipferry.store.files.logins import Logins
from clipferry.store.files.vault import Vault
from tests.features.earnings.test_earnings import stored_views
from tests.support.world import CHANNEL, OTHER_CHANNEL, FakeClock


def wrong(world):
    findings = world.do(CheckUp())["findings"]
    return [found["problem"]["code"] for found in findings if found["problem"]]


def channel(world):
    return next(each for each in world.app.queries.channels() if each.id == CHANNEL)


def test_before_there_is_a_channel_it_names_what_stopped_the_sign_in(new_world):
    assert wrong(new_world) == ["no_client"]
    new_world.server.rules.grant_scope = False
    with pytest.raises(Refusal):
        new_world.connect()
    assert wrong(new_world) == ["permission_unticked", "not_connected"]
    new_world.do(SetUpClient(client_file=new_world.client_file()))
    assert wrong(new_world) == ["not_connected"]


def test_each_fault_is_named_and_a_mended_channel_goes_on(stepped, monkeypatch):
    server = stepped.server
    assert wrong(stepped) == []
    for call, fault, times, codes in [
        ("channels.list", Refuse(503), 1, []),
        ("channels.list", Refuse(503), 6, ["check_unanswered"]),
        ("channels.list", Refuse(403, "accessNotConfigured"), 1, ["api_disabled"]),
        ("channels.list", Refuse(403, "authenticatedUserAccountSuspended"), 1, ["channel_suspended"]),
        ("channels.list", Refuse(401, "youtubeSignupRequired"), 1, ["no_youtube_channel"]),
        ("token", Portal(), 1, ["portal"]),
        ("token", Refuse(401, "deleted_client"), 1, ["client_dead"]),
        ("channels.list", Refuse(403, "insufficientPermissions"), 1, ["permission_unticked"]),
    ]:
        server.faults.add(call, fault, times)
        assert wrong(stepped) == codes
    assert not channel(stepped).signed_in

    server.rules.long_uploads_status = "eligible"
    assert wrong(stepped) == ["channel_unverified"]
    assert (channel(stepped).signed_in, channel(stepped).allows_long_videos) == (True, False)
    server.rules.long_uploads_status = "allowed"

    reply = oauth.json_reply
    monkeypatch.setattr(oauth, "json_reply", lambda body: reply(body | {"refresh_token_expires_in": 86_400}))
    ending = stepped.do(CheckUp())["findings"][-1]["problem"]
    assert (ending["code"], ending["values"]) == ("sign_in_ends", {"end_at": "2030-01-08T03:00:00+00:00"})
    assert channel(stepped).allows_long_videos

    stepped.connect(OTHER_CHANNEL)
    monkeypatch.setattr(oauth, "json_reply", reply)
    server.revoke_tokens(CHANNEL)
    assert wrong(stepped) == ["signed_out"]
    stepped.clock.advance(days=7)
    assert wrong(stepped) == ["signed_out", "perhaps_testing"]

    server.stop()
    assert wrong(stepped) == ["youtube_unreachable"]
    (stepped.home.vault / "key").unlink()
    stepped.restart()
    stepped.clock.advance(days=31)
    assert wrong(stepped) == ["vault_key_damaged"]
    assert channel(stepped).title == CHANNEL


@pytest.mark.parametrize(
    ("worked", "dead", "fits"), [(0, 6, False), (6, 7, True), (0, 40, True), (8, 9, False)]
)
def test_testing_is_suspected_only_where_the_seventh_day_fits(worked, dead, fits):
    start = FakeClock()()
    times = LoginTimes(signed_in_at=start, fetched_at=start + timedelta(worked))
    assert times.fit_testing(start + timedelta(dead)) is fits
    assert not LoginTimes().fit_testing(start)


def test_views_expire_in_a_program_that_is_never_closed(stepped):
    stepped.queue()
    stepped.finish()
    stepped.do(FetchViews())
    for days, kept in ((29, 1), (1, 0)):
        stepped.clock.advance(days=days)
        stepped.step()
        stepped.app.bus.drain()
        assert len(stored_views(stepped)) == kept


def test_old_facts_are_refreshed_or_else_deleted(stepped):
    def after(**span):
        stepped.clock.advance(**span)
        stepped.step()
        stepped.app.bus.drain()
        return channel(stepped)

    stepped.server.rules.long_uploads_status = "eligible"
    assert after(days=7).allows_long_videos
    assert not after(days=2).allows_long_videos

    stepped.server.stop()
    assert after(days=29).title == CHANNELS[0].title
    # Copying the facts from the vault must not make them look new.
    stepped.do(SetUpClient(client_file=stepped.client_file()))
    assert after(days=2).title == CHANNEL
    assert [each.title for each in Logins(Vault(stepped.home.vault)).channels()] == [CHANNEL]

    stepped.server.start()
    assert after(hours=1).title == CHANNELS[0].title
