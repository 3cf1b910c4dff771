import io

from clipferry.features.queueing.commands import Retry
from tests.support.elsewhere import uploaded_elsewhere
from tests.support.videos import make_clip
from tests.support.world import CHANNEL, OTHER_CHANNEL


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_watch_says_its_terms_and_asks_where_none_are_chosen(world, clipferry, monkeypatch):
    root = world.product("Fan").parent
    said = clipferry("watch", "add", root).out
    assert "Private" in said
    assert "1 clip was there already" in said
    world.connect(OTHER_CHANNEL)
    world.set({"defaults.channel": None})
    assert clipferry("watch", "add", root, "--json").json["error"]["code"] == "channel_not_chosen"
    world.set({"defaults.privacy": "public"})
    clipferry("watch", "add", root, "--channel", OTHER_CHANNEL, "--privacy", "Unlisted")
    assert (
        clipferry("watch", "add", root, "--channel", "nobody", "--json").json["error"]["code"]
        == "unknown_channel"
    )
    (watch,) = clipferry("watch", "list", "--json").json["watches"]
    assert (watch["channel_id"], watch["privacy"]) == (OTHER_CHANNEL, "unlisted")
    world.set({"defaults.privacy": None})
    monkeypatch.setattr("sys.stdin", Terminal("x\n1\n1\n"))
    assert clipferry("watch", "add", root).status == 0
    assert [each["privacy"] for each in clipferry("watch", "list", "--json").json["watches"]] == ["public"]
    root.rename(root.with_name("away"))
    assert "cannot be reached" in clipferry("watch", "list").out
    assert clipferry("watch", "remove", root).status == 0
    assert "No folder" in clipferry("watch", "list").out


def test_a_stub_of_an_unfinished_upload_is_no_match(world, clipferry):
    fan = world.product("Fan")
    (planned,) = world.preview(fan)
    world.server.add_stub(CHANNEL, planned.metadata.title, planned.metadata.description)
    assert clipferry("match", fan, "--json").json["matches"] == []
    world.server.add_video(CHANNEL, planned.metadata.title, planned.metadata.description)
    assert len(clipferry("match", fan, "--json").json["matches"]) == 1


def test_matches_are_marked_with_their_numbers_and_nothing_is_sent(world, clipferry, monkeypatch):
    fan = world.product("Fan", ["a.mp4"])
    world.add(fan)
    make_clip(fan / "b.mp4", seconds=5)
    uploaded_elsewhere(
        world.server, monkeypatch, ("Fan EP.4", "PT1S"), ("Fan EP.7", "PT5S"), *[("Other", "PT1S")] * 50
    )
    assert (
        "Sure matches: 2 · Doubtful: 0 · Videos read: 52 · Quota units used: 4" in clipferry("match", fan).out
    )
    assert world.statuses == ["pending"]

    found = clipferry("match", fan, "--mark", "--channel", CHANNEL, "--json").json["matches"]
    assert [(each["episode"], each["marked"]) for each in found] == [(4, True), (7, True)]
    requests = len(world.server.requests)
    world.do(Retry())
    world.finish()
    assert (world.task.status, world.task.steps, len(world.server.requests)) == ("completed", (), requests)
    make_clip(fan / "0 new.mp4")
    assert [(clip.video_number, clip.is_repeat) for clip in world.preview(fan)] == [
        (8, False),
        (4, True),
        (7, True),
    ]
    assert clipferry("match", fan, "--json").json["matches"] == []
