from tests.support.videos import make_product
from tests.support.world import CHANNEL, OTHER_CHANNEL


def test_each_channel_gets_each_clip_once_as_checked(world, clipferry, tmp_path):
    world.connect(OTHER_CHANNEL)
    folder = make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4"], videos={"2.mp4": {"title": "Mine"}})
    flags = ["--channel", CHANNEL, *("--also-channel", OTHER_CHANNEL) * 2, "--also-channel", CHANNEL]
    checked = clipferry("check", folder, *flags, "--json").json["clips"]
    shown = [(clip["channel_id"], clip["title"], clip["description"]) for clip in checked]
    assert [each[:2] for each in shown] == [
        (channel, title) for title in ("พัดลมพกพา", "Mine") for channel in (CHANNEL, OTHER_CHANNEL)
    ]

    assert clipferry("add", folder / "1.mp4", "--channel", CHANNEL).status == 0
    assert [clipferry("upload", folder, *flags).status for _run in range(2)] == [0, 0]
    snippets = (video.resource["snippet"] for video in world.server.videos)
    assert sorted((each["channelId"], each["title"], each["description"]) for each in snippets) == sorted(
        shown
    )


def test_an_unknown_second_channel_does_not_stop_the_first(world, clipferry):
    ran = clipferry("add", world.product(), "--also-channel", "UCnone", "--json")
    own, other = ran.json["clips"]
    assert (ran.status, own["problems"], [each["code"] for each in other["problems"]]) == (
        1,
        [],
        ["unknown_channel"],
    )
    assert [task.channel_id for task in world.tasks] == [CHANNEL]
