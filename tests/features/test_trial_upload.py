import json

import pytest

from clipferry.domain.problems import Refusal
from clipferry.features.trial_upload import service
from clipferry.features.trial_upload.commands import DeleteTrialLeftovers, RunTrialUpload
from clipferry.features.trial_upload.model import UNITS, TrialStep
from clipferry.practice import faults, videos
from clipferry.practice.faults import LoseReply, Refuse, Reset, Stall
from tests.support.world import CHANNEL, KIB, wait_until

TRIAL = RunTrialUpload(channel_id=CHANNEL)


@pytest.fixture
def quick(stepped, monkeypatch):
    """The practice channel does not look inside a clip, so ffmpeg is spared."""
    monkeypatch.setattr(service, "trial_clip", lambda at_least_bytes: bytes(at_least_bytes))
    stepped.set({"retry.base_seconds": 0})
    return stepped


def wrong(result):
    return {each["step"]: each["problem"]["code"] for each in result["steps"] if each["problem"]}


def on_channel(world):
    with world.server._state.lock:
        stubs = videos.stubs(world.server._state, CHANNEL)
    return [video.resource["snippet"]["title"] for video in world.server.videos] + list(stubs)


def test_it_resumes_costs_what_it_says_and_leaves_only_a_report(stepped):
    server = stepped.server
    server.add_video(CHANNEL, "Trial upload of my own", "")
    uploads, units = server.quota_used()
    result = stepped.do(TRIAL)
    assert ([each["step"] for each in result["steps"]], wrong(result)) == (list(TrialStep), {})
    ranges = [call.headers["Content-Range"] for call in stepped.calls("upload.send")]
    assert [each.split()[1].partition("-")[0] for each in ranges] == ["0", str(256 * KIB)]
    assert server.quota_used()[0] - uploads == 1
    assert UNITS - 10 < server.quota_used()[1] - units <= UNITS
    assert stepped.app.queries.quota().units_used == server.quota_used()[1]
    assert (on_channel(stepped), stepped.tasks, result["differences"]) == (["Trial upload of my own"], [], [])
    assert not list(stepped.home.vault.glob("trial-*"))

    server.rules.list_stubs, server.rules.description_limit_in_bytes = True, False
    stepped.do(TRIAL)
    report = (stepped.home.folder / "trial-upload.json").read_text()
    assert json.loads(report)["differences"] == [
        "stub_before_last_byte",
        "description_over_5000_bytes_accepted",
    ]
    assert [secret for secret in (CHANNEL, "ya29", "upload_id", "127.0.0.1") if secret in report] == []


def test_a_failed_step_is_named_and_the_clip_still_goes(quick):
    quick.server.rules.list_stubs = True
    for call, fault, times, skip, expected in [
        ("videos.insert", faults.CHANNEL_CAPPED, 1, 0, {"trial_send": "quota_exceeded"}),
        ("videos.insert", LoseReply(), 1, 0, {"trial_send": "trial_offline"}),
        ("upload.send", Reset(100), 1, 0, {}),
        ("upload.send", LoseReply(), 1, 1, {}),
        ("upload.send", LoseReply(expire_session=True), 1, 1, {"trial_resume": "trial_refused"}),
        ("upload.send", Refuse(503), None, 1, {"trial_resume": "trial_refused"}),
        ("videos.update", Refuse(400, "invalidTitle"), 1, 0, {"trial_edit": "trial_refused"}),
        ("thumbnails.set", Refuse(403, "forbidden"), 1, 0, {"trial_thumbnail": "trial_no_thumbnail"}),
        ("videos.delete", LoseReply(), 1, 0, {}),
    ]:
        quick.server.faults.add(call, fault, times, skip)
        assert (wrong(quick.do(TRIAL)), on_channel(quick)) == (expected, []), (call, fault)
        quick.server.faults.clear()

    quick.set({"quota.units_per_day": quick.app.queries.quota().units_used + UNITS - 1})
    with pytest.raises(Refusal, match="trial_no_quota"):
        quick.do(TRIAL)


def test_a_clip_that_could_not_be_deleted_is_told_and_goes_later(quick):
    quick.server.rules.new_video_lag_seconds = 60
    result = quick.do(TRIAL)
    assert wrong(result) == {"trial_read_back": "trial_refused", "trial_delete": "trial_not_deleted"}
    assert [result["steps"][-1]["problem"]["values"]["title"]] == on_channel(quick)
    assert list(quick.do(DeleteTrialLeftovers())["problems"]) == [CHANNEL]
    quick.clock.advance(minutes=2)
    assert (quick.do(DeleteTrialLeftovers())["problems"], on_channel(quick)) == ({}, [])


@pytest.mark.parametrize(
    ("call", "kept_bytes", "skip"),
    [("upload.send", 100, 0), ("upload.send", 10**6, 1), ("thumbnails.set", 0, 0)],
    ids=["a stub", "whole but unanswered", "half-way"],
)
def test_the_next_start_deletes_the_clip_of_a_trial_that_was_cut_short(quick, call, kept_bytes, skip):
    server = quick.server
    server.rules.list_stubs, quick.threads.inline = True, False
    server.faults.add(call, Stall(kept_bytes), skip=skip)
    quick.app.send(TRIAL)
    quick.app.bus.drain()
    assert server.faults.stalled.wait(30)
    assert quick.do(DeleteTrialLeftovers())["problems"] == {}
    assert len(on_channel(quick)) == 1

    quick.restart()
    quick.threads.inline = True
    server.faults.clear()
    assert len(on_channel(quick)) == 1

    def is_cleared():
        quick.clock.advance(hours=1)
        quick.step()
        quick.app.bus.drain()
        return not on_channel(quick)

    wait_until(is_cleared)
