from tests.features.test_identity import rewrap


def test_the_same_footage_is_held_until_it_is_asked_for_again(world, clipferry):
    clip = world.product() / "clip1.mp4"
    clipferry("upload", clip)
    again = rewrap(clip, clip.with_name("tagged.mp4"))
    for command in ("check", "add", "upload"):
        ran = clipferry(command, clip.parent)
        assert (ran.status, "--again" in ran.out, len(world.server.videos)) == (1, True, 1)
    assert (clipferry("upload", again, "--again").status, len(world.server.videos)) == (0, 2)
