import pytest

from clipferry.practice.faults import Refuse
from tests.support.elsewhere import uploaded_elsewhere


def problems(ran):
    return [[problem["code"] for problem in clip["problems"]] for clip in ran.json["clips"]]


@pytest.fixture
def folders(world, monkeypatch):
    uploaded_elsewhere(world.server, monkeypatch, ("Fan review", "PT1S"), ("Lamp review", "PT9M"))
    return world.product("Fan"), world.product("Lamp")


@pytest.mark.parametrize("command", ["check", "add", "upload"])
def test_a_first_use_warns_of_the_clips_that_the_channel_seems_to_have(clipferry, folders, command):
    ran = clipferry(command, *folders)
    assert (ran.status, ran.out.count("on the channel already, as “Fan review”")) == (0, 1)
    assert "seems to have 1 of these clips" in ran.out
    assert "clipferry match PATH --mark" in ran.out


def test_the_channel_is_not_read_once_it_has_a_history(clipferry, world, folders):
    assert problems(clipferry("check", *folders, "--json")) == [["seems_uploaded"], []]
    clipferry("match", *folders, "--mark")
    calls = len(world.server.requests)
    assert problems(clipferry("check", *folders, "--json")) == [["already_uploaded"], []]
    assert len(world.server.requests) == calls


@pytest.mark.parametrize("is_offline", [True, False])
def test_check_says_when_the_channel_could_not_be_read(clipferry, world, folders, is_offline):
    if is_offline:
        world.server.stop()
    else:
        world.server.faults.add("playlistItems.list", Refuse(503), times=None)
    ran = clipferry("check", *folders)
    assert (ran.status, "could not be asked" in ran.out, "2 clips would be" in ran.out) == (0, True, True)
