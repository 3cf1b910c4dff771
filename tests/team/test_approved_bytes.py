"""An approval covers every byte of a clip, of its picture and of its captions."""

import os
import time
from contextlib import closing

import psycopg
import pytest
from PIL import Image

from clipferry.domain.clips.thumbnail import ThumbnailChoice
from clipferry.domain.problems import Refusal
from clipferry.domain.scheduling.schedule import gentle_spread
from clipferry.engine.content_check import ContentCheck
from clipferry.features.editing.commands import SetThumbnail
from clipferry.features.queueing.commands import Retry
from clipferry.features.scheduling.commands import RememberSchedule
from clipferry.features.scheduling.service import SchedulingService
from clipferry.features.team.commands import Approve
from clipferry.features.team.service import TeamService
from clipferry.store.postgres.database import PostgresDatabase
from tests.support.lookalikes import SIZE, lookalike
from tests.support.videos import settle
from tests.support.world import CHANNEL, codes, sha256
from tests.team.agency import Agency, approve_all, psql

CAPTIONS = "1\n00:00:00,000 --> 00:00:01,000\n{}\n"
BACK_TO_0005 = """CREATE TABLE task_texts AS
        SELECT serial, title_order, product_order, '' AS names, '' AS words FROM task_list;
    DROP TABLE task_list, task_totals, task_total_changes, new_clips_turn, team_limits CASCADE;
    DROP FUNCTION list_new_task, relist_task, count_task, fold_task_totals, take_new_clips_turn CASCADE;
    DROP VIEW task_states; CREATE VIEW task_list AS SELECT; CREATE VIEW task_tallies AS SELECT;
    DROP INDEX ix_tasks_in_channels_line, ix_tasks_root, ix_tasks_product_key_serial, ix_order_items_by_time;
    DROP TABLE known_files; ALTER TABLE upload_history DROP content_hash;
    ALTER TABLE tasks DROP content_hash, DROP footage_hash, DROP approval;
    UPDATE alembic_version SET version_num = '0005'"""
CHANGES = {
    "clip1.mp4": lambda path: lookalike(path, path, keep_time=True),
    "clip1.jpg": lambda path: Image.new("RGB", (1280, 720), "blue").save(path),
    "clip1.th.srt": lambda path: path.write_text(CAPTIONS.format("other")),
}


@pytest.fixture
def agency(tmp_path, empty_url):
    with closing(Agency(tmp_path, empty_url)) as made:
        made.editor = made.hire("editor", "editor")
        yield made


def submit(agency, name="พัดลม"):
    folder = agency.editor.product(name, size=SIZE)
    Image.new("RGB", (1280, 720), "red").save(folder / "clip1.jpg")
    (folder / "clip1.th.srt").write_text(CAPTIONS.format("approved"))
    for name in CHANGES:
        settle(folder / name)
    agency.editor.add(folder, channel=CHANNEL)
    return folder


def arrived(world):
    return [video.sha256 for video in world.server.videos if video.size]


def test_a_change_of_any_file_goes_back_for_approval(agency):
    owner, folders = agency.owner, {name: submit(agency, name) for name in CHANGES}
    old_marks = {each.task_id: each.mark for each in owner.app.service(TeamService).submissions()}
    approve_all(owner)
    for name, change in CHANGES.items():
        change(folders[name] / name)
    owner.finish()

    assert (owner.statuses, owner.server.sessions_opened) == (["awaiting_approval"] * 3, 0)
    assert [each.problem.values["file"] for each in owner.app.service(TeamService).submissions()] == list(
        CHANGES
    )
    assert all("changed_since_approval" in codes(task) for task in agency.editor.tasks)
    assert owner.app.service(TeamService).standing().to_approve == 3
    assert owner.do(Approve(marks=old_marks))["changed"] == 0
    approve_all(owner)
    owner.finish()
    owner.assert_each_arrived_once()
    assert {step.status for task in owner.tasks for step in task.steps} <= {"done", "watching"}


def test_a_change_during_the_upload_is_caught_before_the_last_block(agency, monkeypatch):
    clip, start_at = submit(agency) / "clip1.mp4", ContentCheck.start_at
    approve_all(agency.owner)

    def change_then_start(content, offset):
        CHANGES[clip.name](clip)
        start_at(content, offset)

    monkeypatch.setattr(ContentCheck, "start_at", change_then_start)
    agency.owner.finish()
    assert (agency.owner.task.status, arrived(agency.owner)) == ("awaiting_approval", [])
    assert agency.owner.server.sessions_opened == 1


def test_a_picture_or_captions_changed_after_the_upload_are_not_sent(agency, monkeypatch):
    owner, folder, verify_sent = agency.owner, submit(agency), ContentCheck.verify_sent
    approved = {path: path.read_bytes() for path in (folder / "clip1.jpg", folder / "clip1.th.srt")}
    approve_all(owner)

    def verify_then_change(content):
        columns = verify_sent(content)
        for path in approved:
            CHANGES[path.name](path)
        return columns

    monkeypatch.setattr(ContentCheck, "verify_sent", verify_then_change)
    owner.finish()
    assert "file_not_approved" in codes(owner.task)
    assert owner.calls("thumbnails.set") == owner.calls("captions.insert") == []

    for path, content in approved.items():
        path.write_bytes(content)
    owner.do(Retry(task_ids=(owner.task.id,)))
    owner.finish()
    assert len(owner.calls("thumbnails.set")) == len(owner.calls("captions.insert")) == 1


def test_a_manager_who_lacks_the_file_can_approve_it(agency):
    owner, folder = agency.owner, submit(agency)

    def approve_without_it():
        away = folder.rename(folder.with_name("away"))
        assert approve_all(owner)["changed"] == 1
        away.rename(folder)

    approve_without_it()
    clip = lookalike(folder / "clip1.mp4", folder / "clip1.mp4")
    later = clip.stat().st_mtime + 60
    os.utime(clip, (later, later))
    owner.finish()
    assert owner.task.status == "awaiting_approval"
    owner.restart()
    approve_without_it()
    owner.finish()
    assert arrived(owner) == [sha256(clip)]


def test_an_editor_cannot_write_an_approval(agency):
    submit(agency)
    approve_all(agency.owner)
    with psql(agency.editor) as link, pytest.raises(psycopg.errors.InsufficientPrivilege):
        link.execute("UPDATE tasks SET approval = NULL")


def test_a_team_at_revision_0005_opens_whole_and_its_approvals_stand_for_unchanged_files(agency):
    owner, folders = agency.owner, [submit(agency, name) for name in ("same", "changed")]
    approve_all(owner)
    owner.add(owner.product("own"), channel=CHANNEL)
    submit(agency, "waiting")
    before = owner.tasks
    agency.editor.close_app()
    owner.close_app()
    with psycopg.connect(agency.url, autocommit=True) as link:
        link.execute(BACK_TO_0005)
    clip = folders[1] / "clip1.mp4"
    os.utime(lookalike(clip, clip), (time.time() - 60,) * 2)

    with closing(PostgresDatabase(agency.url, "upgrade")) as database, database.read() as tx:
        assert [bool(task.approval) for task in tx.tasks.with_serials(range(1, 5))] == [1, 1, 0, 0]
    owner.open()
    assert owner.tasks == before
    owner.finish()
    assert owner.statuses == ["completed", "awaiting_approval", "completed", "awaiting_approval"]
    assert "changed_since_approval" in codes(owner.tasks[1])


def test_a_new_thumbnail_needs_a_manager_and_a_pattern_is_each_members_own(agency):
    owner, editor, picture = agency.owner, agency.editor, submit(agency) / "new.jpg"
    approve_all(owner)
    editor.do(SetThumbnail(task_id=editor.task.id, choice=ThumbnailChoice(frame_s=0)))
    assert owner.statuses == ["awaiting_approval"]
    approve_all(owner)
    owner.finish()

    Image.new("RGB", (1280, 720), "green").save(picture)
    replace = SetThumbnail(task_id=owner.task.id, choice=ThumbnailChoice(picture=picture))
    with pytest.raises(Refusal):
        editor.do(replace)
    owner.do(replace)
    owner.finish()
    assert len(owner.calls("thumbnails.set")) == 2

    editor.do(RememberSchedule(schedule=gentle_spread()))
    kept = [each.app.service(SchedulingService).last_schedule() for each in (editor, owner)]
    assert kept == [gentle_spread(), None]
