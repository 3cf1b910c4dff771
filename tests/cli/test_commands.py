import os

import pytest

from clipferry.practice.faults import ExpireSession, Refuse
from tests.support.videos import LINK, make_clip, make_product, settle
from tests.support.world import CHANNEL, OTHER_CHANNEL

CLIP_KEYS = (
    "file product video_number kind duration_s width height title description tags category_id privacy"
)
MORE_CLIP_KEYS = "publish_at made_for_kids playlist price link problems"
TASK_KEYS = "id file channel_id title status bytes_sent bytes_total video_id not_before publish_at problems"


class TestCheck:
    def test_it_needs_no_account_and_stores_nothing(self, clipferry, tmp_path):
        folder = make_product(
            tmp_path / "สินค้า", prod_detail={"price": 199}, schedule={"start": "2040-01-05 18:00"}
        )
        ran = clipferry("check", folder, "--json")
        (clip,) = ran.json["clips"]
        assert {*CLIP_KEYS.split(), *MORE_CLIP_KEYS.split()} <= clip.keys()
        assert (clip["price"], clip["link"], clip["publish_at"]) == (199, LINK, "2040-01-05T11:00:00Z")
        assert (ran.status, clip["problems"], ran.json["skipped"]) == (0, [], [])
        assert "Private until 5 Jan 2040 18:00, then public" in clipferry("check", folder).out
        assert not (tmp_path / "home").exists()

    def test_a_folder_without_a_config_is_no_fault_but_a_broken_one_is(self, clipferry, tmp_path):
        make_product(tmp_path / "all" / "good")
        make_clip(tmp_path / "all" / "loose" / "a.mp4")
        ran = clipferry("check", tmp_path / "all", "--json")
        assert (ran.status, [skip["code"] for skip in ran.json["skipped"]]) == (0, ["no_config"])

        (tmp_path / "all" / "loose" / "config.json").write_text('{"prod_detail": ')
        ran = clipferry("check", tmp_path / "all", "--json")
        assert (ran.status, len(ran.json["clips"]), ran.json["skipped"][0]["code"]) == (1, 1, "bad_config")

    def test_a_title_cannot_steer_the_terminal(self, clipferry, tmp_path):
        # Windows allows no ESC in a name, but does allow the characters that stand for its sequences.
        csi, osc, end = ("\x9b", "\x9d", "\x9c") if os.name == "nt" else ("\x1b[", "\x1b]", "\x07")
        folder = make_product(tmp_path / f"a{csi}2Jb", clips=[f"{osc}0;x{end}.mp4"])
        assert not {csi[0], osc[0], end} & set(clipferry("check", folder).out)

    def test_it_speaks_the_systems_language(self, clipferry, tmp_path, monkeypatch):
        monkeypatch.setenv("LANGUAGE", "th_TH")
        assert "พร้อมอัปโหลด 1 คลิป" in clipferry("check", make_product(tmp_path / "a")).out
        assert "เริ่มอัปโหลดคลิปในคิว" in clipferry("--help").out


def test_upload_sends_the_good_clips_and_names_the_bad_one(world, clipferry):
    folder = world.product(clips=2)
    (folder / "ว่าง.mp4").touch()
    settle(folder / "ว่าง.mp4")
    ran = clipferry("upload", folder, "--privacy", "Public", "--workers", 2)
    assert ran.status == 1
    assert "Problem: ว่าง.mp4" in ran.out
    assert "2 clips uploaded. Public: 2 · Scheduled: 0 · Private: 0" in ran.out
    world.assert_each_arrived_once()

    (folder / "ว่าง.mp4").unlink()
    again = clipferry("upload", folder, "--json")
    assert (again.status, len(world.server.videos)) == (0, 2)
    assert set(TASK_KEYS.split()) <= again.json["tasks"][0].keys()
    assert clipferry("upload", folder, "--again").status == 0
    assert len(world.server.videos) == 4


def test_with_no_channel_or_several_nothing_is_guessed(new_world, clipferry):
    folder = new_world.product()
    assert clipferry("add", folder, "--json").json["clips"][0]["problems"][0]["code"] == "no_channel"
    new_world.connect()
    new_world.connect(OTHER_CHANNEL)
    new_world.set({"defaults.channel": None})
    assert (clipferry("add", folder).status, new_world.tasks) == (1, [])

    assert clipferry("add", folder, "--channel", CHANNEL).status == 0
    assert clipferry("account", "switch", "UCnone").status == 1
    assert clipferry("account", "switch", OTHER_CHANNEL).status == 0
    assert f"* {OTHER_CHANNEL}" in clipferry("account", "list").out
    assert "1 clip queued." in clipferry("add", folder).out
    assert [task.channel_id for task in new_world.tasks] == [CHANNEL, OTHER_CHANNEL]

    assert [
        account["channel_id"]
        for account in clipferry("account", "logout", CHANNEL, "--json").json["accounts"]
    ] == [OTHER_CHANNEL]


def test_a_long_wait_ends_run_with_3_and_each_clip_shows_its_time(world, clipferry, far_quota_reset):
    clipferry("settings", "set", "quota.uploads_per_day", 1)
    ran = clipferry("upload", world.product(clips=3))
    assert (ran.status, "3 clips: 1 today" in ran.out, "Run this again after" in ran.out) == (3, True, True)
    quota = clipferry("quota", "--json").json
    assert (quota["uploads_used"], quota["uploads_limit"], quota["units_limit"]) == (1, 1, 10000)
    assert [task["not_before"] for task in clipferry("tasks", "--json").json["tasks"]] == [
        None,
        *[quota["resets_at"]] * 2,
    ]
    assert "Uploads: 1 of 1 used, 0 left" in clipferry("quota").out


def test_a_privacy_flag_reaches_a_clip_that_is_queued_already(world, clipferry):
    folder = world.queue(youtube={"privacy": "public"})
    ran = clipferry("upload", folder, "--privacy", "private")
    assert ("clip1.mp4 is now: Private" in ran.out, "Following" in ran.out) == (True, False)
    assert world.server.videos[0].resource["status"]["privacyStatus"] == "private"


def test_pause_resume_cancel_and_retry(world, clipferry):
    assert "The queue is empty" in clipferry("tasks").out
    world.queue(clips=3)
    first, second, third = (task.id for task in world.tasks)
    assert clipferry("pause", first, "nothing").status == 1
    assert clipferry("pause", "--all", "--json").json == {"changed": 3}
    assert clipferry("run").status == 3

    clipferry("resume", first[:8], second)
    clipferry("cancel", third)
    world.server.faults.add("videos.insert", Refuse(400, "invalidTitle"))
    assert clipferry("run", "--workers", 1).status == 1
    assert "YouTube refused the title" in clipferry("tasks").out

    assert clipferry("edit", first, "--title", "ก" * 101).status == 1
    assert clipferry("edit", first, "--title", "ใหม่", "--publish-at", "05/01/2583 18.00").status == 0
    clipferry("retry", "--all")
    assert (clipferry("run").status, world.statuses) == (0, ["completed", "completed", "cancelled"])
    assert world.server.videos[-1].resource["status"]["publishAt"] == "2040-01-05T11:00:00Z"


def test_a_clip_in_doubt_is_settled_with_one_command(world, clipferry):
    world.server.faults.add("upload.send", Refuse(503))
    world.server.faults.add("upload.query", ExpireSession())
    assert clipferry("upload", world.product()).status == 1
    refused = clipferry("retry", "--all")
    assert (refused.status, "clipferry review" in refused.err) == (1, True)

    assert clipferry("review", world.task.id, "--send-again").status == 0
    assert clipferry("run").status == 0
    world.assert_each_arrived_once()


def test_a_missing_folder_is_a_long_wait_until_it_is_pointed_to(world, clipferry):
    folder = world.queue()
    moved = folder.rename(folder.with_name("moved"))
    ran = clipferry("run")
    assert (ran.status, "clip1.mp4 cannot be reached" in ran.out) == (3, True)
    assert (clipferry("relink", moved).status, clipferry("run").status) == (0, 0)


def test_a_video_that_is_processing_keeps_nothing_waiting_and_a_later_run_tells_its_fate(world, clipferry):
    world.server.rules.processing_seconds = 3600
    assert clipferry("upload", world.product()).status == 0
    world.server.rules.processing_seconds, world.server.rules.rejection_reason = 0, "copyright"
    ran = clipferry("run")
    assert (ran.status, "(copyright)" in ran.out, clipferry("run").status) == (1, True, 0)


def test_settings(clipferry, tmp_path):
    assert (clipferry("settings", "get", "workers").out, (tmp_path / "home").exists()) == ("3\n", False)
    assert clipferry("settings", "set", "pacing.enabled", "false").status == 0
    assert clipferry("settings", "get", "pacing.enabled").out == "false\n"
    assert "pacing.preset = off" in clipferry("settings", "get").out
    ran = clipferry("settings", "set", "workers", "0", "--json")
    assert (ran.status, ran.json["error"]["code"], "1–10" in ran.err) == (1, "bad_setting", True)


def test_backups_and_dead_letters(world, clipferry):
    assert (
        clipferry("dead-letters", "list", "--json").json,
        clipferry("dead-letters", "replay", "x").status,
    ) == ({"dead_letters": []}, 1)
    file = clipferry("backup", "create", "--json").json["file"]
    world.queue()
    assert file in clipferry("backup", "list").out
    ran = clipferry("backup", "restore", file)
    assert (ran.status, "The queue is back as it was" in ran.err, world.tasks) == (0, True, [])


@pytest.mark.parametrize(
    "arguments",
    [
        ["pause"],
        ["pause", "a", "--all"],
        ["run", "--workers", "11"],
        ["check"],
        ["check", ""],
        ["account"],
        ["nothing"],
    ],
    ids=" ".join,
)
def test_wrong_usage_is_2(clipferry, arguments):
    assert clipferry(*arguments).status == 2


def test_the_window_opens_only_where_there_is_a_display(clipferry, windows, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert (clipferry().status, windows) == (1, [])

    monkeypatch.setenv("DISPLAY", ":0")
    assert (clipferry().status, clipferry("demo").status) == (0, 0)
    assert [(home.practice, how.demo) for home, how in windows] == [(False, False), (True, True)]


def test_the_demo_uploads_once_and_keeps_away_from_real_data(clipferry, tmp_path):
    first, second = clipferry("demo", "--headless"), clipferry("demo", "--headless")
    assert (first.status, second.status) == (0, 0)
    assert ("6 clips uploaded" in first.out, "0 clips queued" in second.out) == (True, True)
    assert [path.name for path in (tmp_path / "home").iterdir()] == ["practice"]
    assert len(clipferry("--practice", "tasks", "--json").json["tasks"]) == 6
    assert clipferry("tasks", "--json").json == {"tasks": []}
