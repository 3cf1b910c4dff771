"""Edits of published clips, against the practice server."""

from copy import deepcopy
from datetime import timedelta

import pytest

from clipferry.domain.editing.change import Change
from clipferry.domain.problems import Refusal
from clipferry.features.editing.commands import DeleteVideos, EditClips, UndoEdit
from clipferry.features.editing.service import EditingService
from clipferry.features.queueing.commands import Pause, Relink, Resume, Retry
from clipferry.practice.faults import LoseReply, Refuse
from tests.support.world import CHANNEL, codes

SCHEDULE = {"start": "2030-01-08 09:00", "every_hours": 24}


def publish(world, clips=1, schedule=None, **youtube):
    youtube = {"title": "Fan {video_number}", "description": "old link", "privacy": "public"} | youtube
    folder = world.queue(clips=clips, youtube=youtube, **({"schedule": schedule} if schedule else {}))
    world.finish()
    return folder


def video(world, number=0):
    return next(each for each in world.server.videos if each.id == world.tasks[number].video_id)


def edit(world, tasks=None, **change):
    return world.do(EditClips(task_ids=[task.id for task in tasks or world.tasks], change=Change(**change)))


def test_only_what_was_asked_changes_and_undo_restores_what_was_really_there(stepped):
    publish(stepped, schedule=SCHEDULE, synthetic_media=True, made_for_kids=True, paid_promotion=True)
    real = video(stepped).resource
    real["snippet"] |= {
        "description": "Studio {x}:\n\n\n old link",
        "defaultAudioLanguage": "lo",
        "tags": ["mine"],
    }
    real["status"] |= {"license": "creativeCommon"}
    original = deepcopy(real)
    change = Change(replace=("old link", "old link 2"))
    preview = stepped.app.service(EditingService).preview([stepped.task.id], change)
    assert (preview.clips[0].after.metadata.description, preview.units) == (
        "Studio {x}:\n\n\n old link 2",
        51,
    )

    stepped.server.faults.add("videos.update", LoseReply())
    replaced = edit(stepped, replace=change.replace)["edit_id"]
    edit(stepped, privacy="unlisted")
    stepped.finish()
    expected = deepcopy(original)
    expected["snippet"]["description"] += " 2"
    expected["status"]["privacyStatus"] = "unlisted"
    del expected["status"]["publishAt"]
    assert video(stepped).resource == expected
    assert stepped.task.metadata.visibility == "unlisted"

    stepped.do(UndoEdit())
    stepped.do(UndoEdit(edit_id=replaced[:8]))
    stepped.finish()
    assert video(stepped).resource == original
    assert [each.is_undone for each in stepped.app.service(EditingService).recent()] == [
        False,
        False,
        True,
        True,
    ]
    for again in (UndoEdit(), UndoEdit(edit_id=replaced), UndoEdit(edit_id="%")):
        with pytest.raises(Refusal):
            stepped.do(again)


def test_edits_use_the_kept_tenth_and_spread_over_days_but_never_publish_by_surprise(stepped):
    publish(stepped, clips=3, schedule=SCHEDULE)
    used = stepped.app.queries.quota().units_used
    stepped.set({"quota.units_per_day": used + 103})
    change = Change(publish_at=stepped.clock() + timedelta(hours=2))
    preview = stepped.app.service(EditingService).preview([task.id for task in stepped.tasks], change)
    assert (preview.units, preview.changed_today, codes(preview)) == (153, 2, ["all_at_once"])
    assert preview.last_day_at == stepped.app.queries.quota().resets_at

    edit_id = edit(stepped, publish_at=change.publish_at)["edit_id"]
    stepped.finish()
    progress = stepped.app.service(EditingService).progress(edit_id)
    assert (progress.changed, progress.waiting, progress.waits[0].code) == (2, 1, "edits_wait")
    assert codes(stepped.tasks[2]) == ["edits_wait"]
    stepped.finish(days=1)
    assert codes(stepped.tasks[2]) == ["edit_time_gone"]
    assert video(stepped, 2).resource["status"]["publishAt"] == "2030-01-10T02:00:00Z"

    # The first is public by now. It keeps its day in our record, and its privacy on YouTube.
    edit(stepped, stepped.tasks[:1], title="Later")
    stepped.finish()
    assert stepped.tasks[0].metadata.publish_at == change.publish_at
    assert stepped.calls("videos.update")[-1].query["part"] == "snippet"


def test_one_refusal_stops_no_other_and_a_clip_s_edits_keep_their_order(stepped):
    publish(stepped, clips=2)
    stepped.queue("lamp")
    stepped.do(Pause(scope="all"))
    stepped.server.faults.add("videos.update", Refuse(400, "invalidTitle"))
    ids = ["no such", *(task.id for task in stepped.tasks)]
    result = stepped.do(EditClips(task_ids=ids, change=Change(title="One")))
    assert (result["changed"], result["waiting"], len(result["refused"])) == (1, 2, 1)
    stepped.finish()
    assert [task.metadata.title for task in stepped.tasks] == ["Fan 1", "One", "One"]
    assert [
        each.title for each in stepped.app.service(EditingService).progress(result["edit_id"]).remarks
    ] == ["Fan 1"]
    assert codes(stepped.tasks[0]) == ["edit_failed"]

    stepped.server.faults.add("videos.list", Refuse(503, "backendError"), times=3)
    for title in ("Two", "Three"):
        edit(stepped, stepped.tasks[:1], title=title)
    edit(stepped, stepped.tasks[:1], title="Called off")
    stepped.do(UndoEdit())
    stepped.finish()
    stepped.do(Retry())
    stepped.finish()
    assert (video(stepped).resource["snippet"]["title"], codes(stepped.tasks[0])) == ("Three", [])

    # A clip that was edited in the queue is put back on YouTube, if that is where it is by then.
    stepped.do(Resume(scope="all"))
    stepped.finish()
    stepped.do(UndoEdit(edit_id=result["edit_id"]))
    stepped.finish()
    titles = [video(stepped, number).resource["snippet"]["title"] for number in range(3)]
    assert (titles[:2], titles[2].startswith("lamp")) == (["Three", "Fan 2"], True)


def test_a_retried_edit_finishes_what_was_half_done_by_hand(stepped):
    publish(stepped)
    stepped.server.faults.add("videos.update", Refuse(400, "invalidTags"))
    edit(stepped, title="New", category_id="26")
    stepped.finish()
    video(stepped).resource["snippet"]["title"] = "New"
    stepped.do(Retry())
    stepped.finish()
    assert video(stepped).resource["snippet"]["categoryId"] == "26"


def test_an_edit_waits_for_the_one_before_it_to_show(stepped):
    publish(stepped)
    edit(stepped, title="New")
    stepped.finish()
    video(stepped).resource["snippet"]["title"] = "Fan 1"
    edit(stepped, tags=["tag"])
    stepped.settle()
    video(stepped).resource["snippet"]["title"] = "New"
    stepped.server.rules.force_private = True
    unlisted = edit(stepped, privacy="unlisted")["edit_id"]
    stepped.finish()
    assert (stepped.task.metadata.title, stepped.task.metadata.tags) == ("New", ("tag",))
    assert stepped.app.service(EditingService).progress(unlisted).remarks[0].problem.code == "forced_private"


def test_a_clip_moves_between_playlists_and_back_to_those_it_was_in(stepped):
    publish(stepped, clips=2, playlist="Old")
    first, second = (task.video_id for task in stepped.tasks)
    stepped.server.add_playlist(CHANNEL, "New").video_ids.append(second)
    stepped.server.faults.add("playlistItems.insert", LoseReply())

    def members():
        stepped.finish()
        return {playlist.title: sorted(playlist.video_ids) for playlist in stepped.server.playlists}

    edit(stepped, playlist="new")
    assert members() == {"Old": [], "New": sorted([first, second])}
    stepped.do(UndoEdit())
    assert members() == {"Old": sorted([first, second]), "New": [second]}
    assert stepped.calls("videos.update") == []


def test_a_deleted_clip_is_not_uploaded_again(stepped):
    folder = publish(stepped, schedule=SCHEDULE)
    assert stepped.app.queries.still_to_publish()[0].id == stepped.task.id
    stepped.server.faults.add("videos.delete", LoseReply())
    stepped.do(DeleteVideos(task_ids=[stepped.task.id]))
    stepped.finish()
    assert (codes(stepped.task), stepped.app.queries.still_to_publish()) == (["deleted"], [])
    assert stepped.add(folder)["queued"] == []
    stepped.do(Retry(task_ids=[stepped.task.id]))
    stepped.finish()
    assert stepped.server.videos == []
    for result in (edit(stepped, title="x"), stepped.do(DeleteVideos(task_ids=[stepped.task.id]))):
        assert (result["edit_id"], result["refused"][0]["problem"]["code"]) == (None, "not_on_youtube")


def test_relink_counts_only_the_clips_that_were_waiting(stepped):
    stepped.set({"quota.uploads_per_day": 1})
    folder = publish(stepped, clips=2)
    assert stepped.do(Relink(folder=folder.rename(folder.with_name("moved")))) == {"changed": 1}
