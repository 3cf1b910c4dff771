"""What happens when the file, or the publish time, is no longer as it was queued."""

import os
from datetime import UTC, datetime

import pytest

from clipferry.domain.problems import Refusal
from clipferry.features.editing.commands import EditTask
from clipferry.features.queueing.commands import Relink
from clipferry.practice.faults import KeepOnly, LoseReply, Refuse
from tests.support.videos import make_clip
from tests.support.world import KIB, MIB, codes, wait_until


def send_half(world, **config):
    folder = world.queue(size=MIB, **config)
    world.server.faults.add("upload.send", KeepOnly(512 * KIB))
    world.server.faults.add("upload.send", Refuse(503, retry_after=60))
    world.settle()
    assert world.task.bytes_sent == 512 * KIB
    return folder


def touch(path, at):
    os.utime(path, (at.timestamp(), at.timestamp()))


def test_other_content_is_never_spliced_on(stepped):
    folder = send_half(stepped)
    make_clip(folder / "clip1.mp4", size=MIB)
    stepped.finish()
    assert (stepped.task.status, codes(stepped.task), stepped.server.videos) == (
        "failed",
        ["file_changed"],
        [],
    )


def test_a_new_modification_time_starts_from_the_first_byte(stepped):
    clip = send_half(stepped) / "clip1.mp4"
    with clip.open("r+b") as file:
        file.seek(20 * KIB)
        byte = file.read(1)
        file.seek(20 * KIB)
        file.write(byte)
    stepped.finish()
    stepped.assert_each_arrived_once()
    assert stepped.server.sessions_opened == 2


def test_a_file_that_changes_while_it_is_sent_makes_no_video(world):
    world.set({"upload.limit_mbps": 4})
    clip = world.queue(size=2 * MIB) / "clip1.mp4"
    world.app.work()
    wait_until(lambda: world.server.bytes_received or world.task.bytes_sent)
    with clip.open("ab") as file:
        file.write(b"more")
    wait_until(lambda: codes(world.task) == ["file_busy"])
    assert world.server.videos == []


def test_a_file_that_is_being_copied_waits_until_it_rests(stepped):
    clip = stepped.queue(size=MIB) / "clip1.mp4"
    whole = clip.read_bytes()
    clip.write_bytes(whole[:KIB])
    touch(clip, stepped.clock())
    stepped.settle()
    assert (stepped.task.status, codes(stepped.task), stepped.server.sessions_opened) == (
        "pending",
        ["file_busy"],
        0,
    )

    clip.write_bytes(whole)
    touch(clip, stepped.clock())
    stepped.finish()
    stepped.assert_each_arrived_once()


class TestAFolderThatIsAway:
    @pytest.fixture
    def away(self, stepped):
        folder = send_half(stepped)
        moved = folder.rename(folder.with_name("ย้ายแล้ว"))
        stepped.queue("another")
        stepped.finish()
        assert (stepped.statuses, codes(stepped.tasks[0])) == (["pending", "completed"], ["file_away"])
        assert stepped.tasks[0].not_before is None
        return folder, moved

    def assert_it_went_on(self, world):
        world.finish()
        world.assert_each_arrived_once()
        assert world.server.sessions_opened == 2

    def test_goes_on_by_itself_when_it_is_back(self, stepped, away):
        away[1].rename(away[0])
        stepped.clock.advance(seconds=3)
        self.assert_it_went_on(stepped)

    def test_can_be_pointed_to(self, stepped, away, tmp_path):
        with pytest.raises(Refusal, match="nothing_to_relink"):
            stepped.do(Relink(folder=tmp_path / "home"))
        (away[1] / "clip1.mp4").rename(away[1] / "renamed.mp4")
        assert stepped.do(Relink(folder=away[1].parent)) == {"changed": 1}
        self.assert_it_went_on(stepped)

    def test_is_found_when_it_is_dropped_again(self, stepped, away):
        assert stepped.add(away[1]) == {"queued": [], "repeats": 1, "refused": []}
        self.assert_it_went_on(stepped)


def test_a_finished_upload_needs_its_file_no_more(stepped):
    stepped.set({"workers": 1})
    clip = stepped.queue() / "clip1.mp4"
    stepped.server.faults.add("upload.send", LoseReply())
    stepped.step()
    clip.unlink()
    stepped.finish()
    assert stepped.task.video_id == stepped.server.videos[0].id


class TestAMissedPublishTime:
    def test_waits_for_a_person_even_with_half_sent(self, stepped):
        send_half(stepped, schedule={"start": "2030-01-07 12:00"})
        stepped.clock.advance(hours=3)
        stepped.finish()
        assert (stepped.task.status, codes(stepped.task)) == ("needs_review", ["time_passed"])
        assert stepped.server.videos == []

        with pytest.raises(Refusal, match="time_passed"):
            stepped.do(EditTask(task_id=stepped.task.id, title="only the title"))
        stepped.do(EditTask(task_id=stepped.task.id, publish_at="2030-01-09T19:30:00"))
        stepped.finish()
        assert stepped.server.videos[0].resource["status"]["publishAt"] == "2030-01-09T12:30:00Z"

    def test_takes_the_next_free_slot_of_its_rule_and_says_the_new_day(self, stepped):
        slots = {"slots": {"mon": ["12:00"], "thu": ["12:00"]}}
        stepped.queue(clips=2, schedule=slots, youtube={"title": "{video_number}: {date}"})
        assert [task.metadata.title for task in stepped.tasks] == ["1: 7 ม.ค. 2573", "2: 10 ม.ค. 2573"]
        stepped.clock.advance(hours=3)
        stepped.finish()
        moved = stepped.tasks[0].metadata
        assert (moved.title, moved.publish_at) == ("1: 14 ม.ค. 2573", datetime(2030, 1, 14, 5, tzinfo=UTC))
        assert stepped.server.videos[0].resource["snippet"]["title"] == moved.title
