import pytest

from clipferry.domain.editing.change import Change
from clipferry.features.editing.commands import EditClips
from tests.support.world import codes


def product(world, name, privacy):
    return world.product(name, youtube={"privacy": privacy, "playlist": "Fans"})


def send(world, folder):
    world.add(folder)
    world.finish()
    return world.tasks[-1]


@pytest.mark.parametrize(
    ("first", "later", "expected"),
    [
        ("private", "public", ["playlist_less_visible"]),
        ("public", "unlisted", ["playlist_more_visible"]),
        ("public", "public", []),
    ],
)
def test_a_clip_that_disagrees_with_its_playlist_is_warned_of(stepped, first, later, expected):
    assert codes(send(stepped, product(stepped, "trial", first))) == []
    folder = product(stepped, "real", later)
    assert codes(stepped.preview(folder)[0]) == expected
    assert codes(send(stepped, folder)) == expected
    assert len(stepped.calls("playlistItems.insert")) == 2


def test_a_playlist_that_was_mended_in_studio_is_not_warned_of_again(stepped):
    send(stepped, product(stepped, "trial", "private"))
    stepped.server.playlists[0].privacy = "public"
    assert codes(send(stepped, product(stepped, "real", "public"))) == []
    assert codes(stepped.preview(product(stepped, "next", "public"))[0]) == []


def test_making_a_trial_clip_public_warns_of_its_private_playlist(stepped):
    task = send(stepped, product(stepped, "trial", "private"))
    stepped.do(EditClips(task_ids=[task.id], change=Change(privacy="public")))
    stepped.finish()
    assert stepped.app.queries.activity(task.id)[-1].problem.code == "playlist_less_visible"
