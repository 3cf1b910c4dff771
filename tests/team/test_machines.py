"""One queue, many machines: real members on a real server, and real processes where one must die."""

import json
import shutil
import unicodedata
from datetime import datetime, timedelta
from itertools import pairwise

import psutil
import pytest

from clipferry.cli.main import main
from clipferry.domain.problems import Refusal
from clipferry.domain.roles import Role
from clipferry.engine.bandwidth import block_size
from clipferry.engine.worker import Worker
from clipferry.features.accounts.commands import SignOut
from clipferry.features.queueing.commands import Pause, Relink, Resume
from clipferry.features.team.commands import Approve, SetDrive, SetRole
from clipferry.features.team.service import TeamService
from clipferry.practice.faults import Refuse, Reset, Stall
from tests.support.audit import Audit
from tests.support.fleet import Engine, new_member
from tests.support.videos import make_clip, make_product
from tests.support.world import CHANNEL, KIB, MIB, OTHER_CHANNEL, codes, sha256, wait_until

SHORT_LEASE = {"team.lease_seconds": 1.5}
CAPTIONS = "1\n00:00:00,000 --> 00:00:01,000\nสวัสดี\n"


@pytest.fixture
def owner(machine, team_url):
    """Signed in, and not working."""
    world = machine("owner", team_url)
    world.connect()
    return world


@pytest.fixture
def member(owner, request):
    def join(name, **how):
        world = new_member(owner, name, **how)
        request.addfinalizer(world.close)
        return world

    return join


@pytest.fixture
def engine(request):
    def start(world, *arguments):
        started = Engine(world, *[arguments] * bool(arguments)).start()
        request.addfinalizer(started.kill)
        return started

    return start


@pytest.fixture
def sql(postgres, team_url):
    return lambda statement: postgres.administer(statement, team_url.rpartition("/")[2])


def assert_no_harm(world):
    wait_until(lambda: set(world.statuses) == {"completed"})
    assert not any(Audit(world).harm().values())
    assert len(world.server.videos) == len(world.tasks)


def halted_by(world):
    return (problem := world.app.orchestrator.status.halted_by) and problem.code


def test_machines_share_the_clips_and_make_each_playlist_and_comment_once(owner, member, sql):
    others = [member("a", settings={"workers": 1}), member("b", settings={"workers": 1})]
    youtube = {"privacy": "public", "playlist": "ของใช้", "first_comment": "สั่งซื้อ"}
    owner.queue(clips=6, youtube=youtube)
    owner.server.faults.add("upload.send", Stall(), times=2)
    for world in others:
        world.app.work()
    wait_until(lambda: len(owner.calls("upload.send")) == 2)
    assert sql("SELECT count(DISTINCT machine) FROM tasks WHERE status = 'active'") == [(2,)]
    owner.server.faults.end_stalls()

    wait_until(lambda: sum(len(video.comments) for video in owner.server.videos) == 6)
    wait_until(lambda: not owner.app.queries.outlook().is_waiting)
    assert_no_harm(owner)
    assert [len(playlist.video_ids) for playlist in owner.server.playlists] == [6]
    assert owner.app.queries.quota().uploads_used == 6


def test_a_slow_upload_shows_its_progress_on_another_machine(owner, member):
    slow = member("a", settings={"upload.limit_mbps": 0.1})
    owner.queue(size=MIB)
    slow.app.work()
    wait_until(lambda: owner.task.bytes_sent)
    assert owner.task.status == "active"


def test_a_stalled_upload_keeps_its_lease_and_a_dead_one_goes_on_from_the_same_byte(
    owner, member, engine, sql, tmp_path
):
    first, second = member("a", settings=SHORT_LEASE), member("b")
    for world, drive in ((owner, "nas"), (first, "nas"), (second, "copy")):
        (tmp_path / drive).mkdir(exist_ok=True)
        world.do(SetDrive(name="NAS", folder=tmp_path / drive))
    owner.add(make_product(tmp_path / "nas" / "พัดลม", size=2 * MIB))
    # The same bytes, with another modification time.
    make_clip(tmp_path / "copy" / "พัดลม" / "clip1.mp4")
    shutil.copy(owner.task.file, tmp_path / "copy" / "พัดลม")
    owner.server.faults.add("upload.send", Stall(MIB))
    doomed = engine(first)
    wait_until(owner.server.faults.stalled.is_set)
    second.app.work()

    ((first_end,),) = sql("SELECT lease_until FROM tasks")
    wait_until(lambda: sql("SELECT lease_until FROM tasks")[0][0] > first_end + timedelta(seconds=2))
    assert sql("SELECT status, claim FROM tasks") == [("active", 1)]

    doomed.kill()
    assert_no_harm(owner)
    assert (owner.server.sessions_opened, owner.server.bytes_received) == (1, 2 * MIB)


@pytest.mark.parametrize("moment", ["before_final_sent", "after_final_sent", "before_a_write"])
def test_a_machine_that_wakes_after_its_lease_does_no_harm(owner, member, engine, sql, moment):
    sleeper = member("a", settings=SHORT_LEASE | {"workers": 1})
    owner.queue(size=600 * KIB, youtube={"privacy": "public", "first_comment": "สั่งซื้อ"})
    frozen = engine(sleeper, "tests.team.freezer", moment)
    wait_until(lambda: frozen.process.status() == psutil.STATUS_STOPPED)
    owner.app.work()
    wait_until(lambda: any(video.comments for video in owner.server.videos))
    wait_until(lambda: not owner.app.queries.outlook().is_waiting)
    owner.app.orchestrator.stop()
    received, rows = owner.server.bytes_received, sql("SELECT * FROM tasks")

    frozen.process.resume()
    # With one worker and one thread for steps, a new clip's end shows that the old work has ended.
    owner.restart()
    owner.queue("ร่ม", size=100 * KIB)
    wait_until(lambda: owner.statuses == ["completed"] * 2 and not owner.app.queries.outlook().is_waiting)
    # A block that was cleared to go before the sleep may still leave. The server has no use for it.
    cleared = 600 * KIB % block_size(0) if moment == "after_final_sent" else 0
    assert 0 <= owner.server.bytes_received - received - 100 * KIB <= cleared
    assert sql("SELECT * FROM tasks ORDER BY serial LIMIT 1") == rows
    assert_no_harm(owner)


def test_a_machine_takes_only_its_channels_and_a_clip_that_nobody_takes_says_why(owner, member):
    editor = member("editor", role=Role.EDITOR, signs_in=())
    manager = member("manager", signs_in=[OTHER_CHANNEL])
    editor.app.work()
    assert [channel.signed_in for channel in editor.app.queries.channels()] == [False, False]
    for name, channel in (("พัดลม", CHANNEL), ("ร่ม", OTHER_CHANNEL)):
        assert len(editor.add(editor.product(name), channel=channel)["queued"]) == 1
    owner.do(
        Approve(marks={each.task_id: each.mark for each in owner.app.service(TeamService).submissions()})
    )
    manager.app.work()
    wait_until(lambda: editor.statuses == ["pending", "completed"])
    assert codes(editor.tasks[0]) == codes(manager.tasks[0]) == ["nobody_signed_in"]

    # Signing out on one machine takes neither the channel nor the others' sign-ins.
    manager.connect(CHANNEL)
    assert_no_harm(owner)
    assert manager.do(SignOut(channel_id=CHANNEL)) == {"problem": None}
    assert not owner.calls("revoke")
    assert {channel.id: channel.signed_in for channel in manager.app.queries.channels()} == {
        CHANNEL: False,
        OTHER_CHANNEL: True,
    }

    # Nor does a sign-in serve once its member may no longer publish.
    owner.do(SetRole(name="manager", role=Role.EDITOR, channel_ids=("*",)))
    owner.add(owner.product("หมวก"), channel=OTHER_CHANNEL)
    owner.add(owner.product("เสื้อ"), channel=CHANNEL)
    owner.app.work()
    wait_until(lambda: owner.statuses[2:] == ["pending", "completed"])
    assert halted_by(editor) is halted_by(manager) is None


@pytest.mark.parametrize(
    ("call", "fault", "said"),
    [
        ("token", Refuse(400, "invalid_grant"), "signed_out"),
        ("videos.insert", Refuse(403, "accessNotConfigured"), "api_disabled"),
        ("token", Refuse(511), "portal"),
        ("upload.send", Reset(), "gave_up"),
    ],
)
def test_one_machines_trouble_holds_up_no_other(owner, member, call, fault, said):
    unlucky = member("a", settings={"retry.max_attempts": 1})
    owner.queue()
    owner.server.faults.add(call, fault, times=None)
    unlucky.app.work()
    wait_until(lambda: said in codes(unlucky.task))
    unlucky.close_app()
    owner.server.faults.clear()
    assert (owner.task.status, codes(owner.task), owner.task.not_before) == ("pending", [], None)
    owner.app.work()
    assert_no_harm(owner)


def test_a_drive_has_its_own_path_and_spelling_on_each_machine(
    owner, member, sql, tmp_path, monkeypatch, capsys
):
    uploader = member("a")
    folder = make_product(tmp_path / "nas" / "น้ำหอม Café", clips=["น้ำ.mp4"])
    (folder / "น้ำ.th.srt").write_text(CAPTIONS, encoding="utf-8")
    owner.add(folder)
    owner.do(SignOut(channel_id=CHANNEL))
    # It is named after the clip was queued.
    owner.do(SetDrive(name="NAS", folder=tmp_path / "nas"))
    digest, there = sha256(owner.task.file), tmp_path / "mac" / unicodedata.normalize("NFKD", folder.name)
    there.mkdir(parents=True)
    for file in folder.iterdir():
        file.rename(there / unicodedata.normalize("NFKD", file.name))

    uploader.app.work()
    wait_until(lambda: codes(owner.task) == ["file_away"])
    assert sql("SELECT status, claim FROM tasks") == [("pending", 0)]
    monkeypatch.setenv("CLIPFERRY_HOME", str(uploader.home.base))
    main(["team", "drive", "--json"], None)
    assert json.loads(capsys.readouterr().out) == {"drives": [{"name": "NAS", "folder": None}]}
    main(["team", "drive", "nas", str(tmp_path / "mac")], None)
    wait_until(lambda: any(video.captions for video in owner.server.videos))
    assert [video.sha256 for video in owner.server.videos] == [digest]
    assert (owner.task.file.parent, uploader.task.file.parent) == (folder, there)

    uploader.do(SetDrive(name="NAS", folder=None))
    owner.add(make_product(tmp_path / "nas" / "ร่ม", "ร่ม"))
    wait_until(lambda: codes(owner.tasks[1]) == ["drive_unknown"])
    assert sql("SELECT root FROM tasks ORDER BY serial")[1] == ("drive:NAS/ร่ม",)
    for name, where, code in (("a/b", tmp_path, "bad_drive_name"), ("NAS", tmp_path / "no", "drive_missing")):
        with pytest.raises(Refusal, match=code):
            owner.do(SetDrive(name=name, folder=where))


def test_a_stale_copy_fails_nothing_and_relinking_moves_a_clip_for_one_machine_only(owner, member, tmp_path):
    other = member("a")
    for world, drive in ((owner, "nas"), (other, "stale")):
        make_product(tmp_path / drive / "พัดลม", clips=["1.mp4", "2.mp4"])
        world.do(SetDrive(name="NAS", folder=tmp_path / drive))
    owner.add(tmp_path / "nas")
    files = [task.file for task in owner.tasks]
    other.app.work()
    wait_until(lambda: [codes(task) for task in other.tasks] == [["file_changed"]] * 2)

    (tmp_path / "desktop").mkdir()
    shutil.copy2(files[0], tmp_path / "desktop" / "mine.mp4")
    assert other.do(Relink(folder=tmp_path / "desktop")) == {"changed": 1}
    wait_until(lambda: owner.statuses == ["completed", "pending"])
    assert [task.file for task in owner.tasks] == files
    owner.app.work()
    assert_no_harm(owner)


def test_quota_pacing_and_duplicates_are_the_whole_teams(owner, member, sql):
    pace = {f"pacing.{name}_{end}_seconds": 0.5 for name in ("gap", "wait") for end in ("min", "max")}
    owner.set(pace | {"pacing.enabled": True, "quota.uploads_per_day": 4})
    others = [member(name, settings={"quota.uploads_per_day": 50}) for name in "ab"]
    folder = owner.queue(clips=6)
    assert others[0].add(folder) == {"queued": [], "repeats": 6, "refused": []}
    for world in others:
        world.app.work()
    wait_until(lambda: owner.statuses.count("completed") == 4 and "active" not in owner.statuses)

    assert [codes(task) for task in others[1].tasks if task.status == "pending"] == [["quota_spent"]] * 2
    assert len(owner.calls("videos.insert")) == 4
    ((pace,),) = sql("SELECT value FROM system_state WHERE key = 'pace'")
    starts = [datetime.fromisoformat(at) for at in pace["last_hour"]]
    assert len(starts) == 4
    assert all(later - earlier >= timedelta(seconds=0.5) for earlier, later in pairwise(starts))


def test_a_video_whose_record_the_database_missed_is_recorded_when_it_is_back(owner, postgres, monkeypatch):
    complete = Worker._complete

    def with_the_server_gone(worker, video_id):
        monkeypatch.setattr(Worker, "_complete", complete)
        postgres.kill()
        complete(worker, video_id)

    monkeypatch.setattr(Worker, "_complete", with_the_server_gone)
    owner.set({"workers": 1})
    owner.queue(clips=2)
    owner.app.work()
    wait_until(lambda: halted_by(owner) == "server_lost" and not owner.app.orchestrator.status.workers_busy)
    owner.server.expire_sessions()
    assert len(owner.server.videos) == 1

    postgres.start()
    assert_no_harm(owner)
    assert not owner.calls("upload.query")


def test_run_outlasts_the_database_and_a_pause_from_another_machine_reaches_it(
    owner, member, engine, postgres
):
    owner.queue(size=MIB)
    owner.server.faults.add("upload.send", Stall(256 * KIB), times=2)
    run = engine(member("a"), "clipferry", "run")
    wait_until(owner.server.faults.stalled.is_set)
    postgres.kill()
    wait_until(lambda: "does not answer" in run.log.read_text(encoding="utf-8"))
    postgres.start()
    wait_until(lambda: len(owner.calls("upload.send")) == 2)

    owner.do(Pause(scope="all"))
    assert run.process.wait(30) == 3
    owner.do(Resume(scope="all"))
    owner.app.work()
    assert_no_harm(owner)
    assert owner.server.sessions_opened == 1
