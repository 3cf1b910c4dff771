"""The public API keeps its promises, and its page tells the truth."""

import dataclasses
import inspect
import itertools
import pickle
import re
import shutil
from pathlib import Path

import pytest

from clipferry import api
from clipferry.api import Clipferry, ClipferryError
from clipferry.data_dir import DataDir
from clipferry.practice.faults import UNITS_SPENT, LoseReply, Refuse
from tests.support.videos import make_clip, make_product, settle
from tests.support.world import wait_until

PAGE = Path(__file__).parent.parent / "docs" / "api.md"

WISH = (
    "(self, path: str | os.PathLike[str], *, title: str | None = None, description: str | None = None, "
    "privacy: str | None = None, channel: str | None = None)"
)
# Lines may be added here. Changing or removing one breaks somebody's script.
PROMISED = {
    "Problem": "code: str, is_error: bool, message: str",
    "Clip": "file: Path, title: str, description: str, privacy: str, publish_at: datetime | None, "
    "will_upload: bool, problems: tuple[Problem, ...]",
    "Task": "id: str, file: Path, title: str, privacy: str, publish_at: datetime | None, status: str, "
    "bytes_sent: int, bytes_total: int, video_url: str | None, problems: tuple[Problem, ...], "
    "may_have_arrived: bool = False",
    "ClipferryError": "(code: str, message: str) -> None",
    "Clipferry": "(data_folder: str | os.PathLike[str] | None = None, *, practice: bool = False) -> None",
    "Clipferry.check": f"{WISH} -> list[Clip]",
    "Clipferry.queue": f"{WISH} -> list[Task]",
    "Clipferry.start": "(self) -> None",
    "Clipferry.run": "(self, *, timeout: float | None = None) -> bool",
    "Clipferry.task": "(self, task_id: str) -> Task",
    "Clipferry.follow": "(self, task_id: str, *, timeout: float | None = None) -> Iterator[Task]",
    "Clipferry.cancel": "(self, task_id: str) -> Task",
    "Clipferry.set_privacy": "(self, task_id: str, privacy: str) -> Task",
    "Clipferry.close": "(self) -> None",
}


def spelt(thing):
    text = re.sub(
        r"(clipferry\.api|collections\.abc|datetime|pathlib(\._local)?)\.", "", str(inspect.signature(thing))
    )
    is_value = dataclasses.is_dataclass(thing) and thing.__dataclass_params__.frozen
    return text.removeprefix("(*, ").removesuffix(") -> None") if is_value else text


def code_of(call, *arguments, **options):
    with pytest.raises(ClipferryError) as raised:
        call(*arguments, **options)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value) != raised.value.code
    return raised.value.code


def test_the_names_and_signatures_are_as_promised():
    found = {name: spelt(getattr(api, name)) for name in api.__all__}
    found |= {f"Clipferry.{name}": spelt(each) for name, each in vars(Clipferry).items() if name[0] != "_"}
    assert found == PROMISED


def test_the_examples_print_what_the_page_says(tmp_path, monkeypatch, capsys, prepare_home):
    monkeypatch.chdir(tmp_path)
    for base in ("home", "my-data"):
        prepare_home(DataDir(tmp_path / base, practice=True)).settings.write_text(
            '{"thumbnail": {"auto": false}}'
        )
    make_product(tmp_path / "products" / "fan")
    make_clip(tmp_path / "final.mp4")
    page = PAGE.read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL)
    assert len(examples) == page.count("```python")
    for script, printed in examples:
        exec(script, {})
        assert capsys.readouterr().out == printed


def test_a_recording_is_published_once_across_a_restart_and_beside_the_window(world, tmp_path):
    recording = make_clip(tmp_path / "recordings" / "duel.mp4")
    text = {"title": "Nok {vs} Dao", "description": "Price: {price}", "privacy": "unlisted"}
    with Clipferry(world.home.base) as ferry:
        assert [(clip.title, clip.description) for clip in ferry.check(recording)] == [("duel", "")]
        [first] = ferry.queue(recording, **text)
        assert list(ferry.follow(first.id, timeout=0)) == [first]
        assert (first.status, first.video_url) == ("pending", None)
    with pytest.raises(ValueError, match="closed"):
        ferry.task(first.id)

    merged_again = settle(Path(shutil.copy(recording, recording.with_name("again.mp4"))))
    world.app.work()
    with Clipferry(world.home.base) as ferry:
        assert [task.id for task in ferry.queue(merged_again, **text)] == [first.id]
        assert ferry.run(timeout=30)
        [done] = ferry.queue(recording)
    sent = world.task.metadata
    assert (sent.title, sent.description, sent.privacy, sent.tags) == (*text.values(), ())
    assert (done.id, done.status, done.video_url) == (
        first.id,
        "completed",
        world.app.video_url(world.task.video_id),
    )
    assert {type(value) for value in (done.status, done.privacy)} == {str}
    world.assert_each_arrived_once()


def test_a_refusal_has_a_code_and_words_and_queues_nothing(new_world, tmp_path):
    product = make_product(tmp_path / "fan")
    (tmp_path / "empty").mkdir()
    with Clipferry(new_world.home.base) as ferry:
        assert code_of(ferry.queue, product) == "no_channel"
        new_world.connect()
        assert code_of(ferry.queue, product, privacy="secret") == "bad_setting"
        assert code_of(ferry.queue, product, title="x" * 101) == "title_too_long"
        assert code_of(ferry.queue, product, title="") == "title_empty"
        assert code_of(ferry.check, tmp_path / "empty") == "path_not_video"
        assert code_of(ferry.task, "nothing") == "unknown_task"
        (product / "cut.mp4").write_bytes(b"not a video")
        settle(product / "cut.mp4")
        good, bad = ferry.check(product)
        assert (good.will_upload, bad.will_upload, bad.problems[0].is_error) == (True, False, True)
        assert code_of(ferry.queue, product) == bad.problems[0].code
    assert new_world.tasks == []
    assert code_of(Clipferry, product / "cut.mp4") == "cannot_write"


def privacies(world):
    return [video.resource["status"]["privacyStatus"] for video in world.server.videos]


def test_a_queued_clip_is_cancelled_or_made_private_before_it_leaves(world):
    with Clipferry(world.home.base) as ferry:
        first, second = ferry.queue(world.product(clips=2), privacy="public")
        stopped = ferry.cancel(first.id)
        assert (stopped.status, stopped.may_have_arrived) == ("cancelled", False)
        assert ferry.cancel(first.id) == stopped
        assert ferry.set_privacy(second.id, "private").privacy == "private"
        assert code_of(ferry.set_privacy, second.id, "secret") == "bad_setting"
        assert code_of(ferry.cancel, "x") == code_of(ferry.set_privacy, "x", "private") == "unknown_task"
        assert ferry.run(timeout=30)
    assert privacies(world) == ["private"]


def test_a_published_clip_outlasts_a_cancel_and_is_hidden_when_youtube_allows(world):
    with Clipferry(world.home.base) as ferry:
        [task] = ferry.queue(world.product(), privacy="public")
        assert ferry.run(timeout=30)
    with Clipferry(world.home.base) as ferry:
        assert ferry.cancel(task.id).status == "completed"
        assert [ferry.set_privacy(task.id, "unlisted").privacy] == privacies(world) == ["unlisted"]
        world.server.faults.add("videos.update", Refuse(400, "invalidVideoMetadata"))
        assert code_of(ferry.set_privacy, task.id, "private") == "edit_failed"
        world.server.faults.add("videos.update", UNITS_SPENT)
        assert [ferry.set_privacy(task.id, "private").privacy] == privacies(world) == ["unlisted"]


def test_a_cancel_after_the_last_block_says_that_the_clip_may_have_arrived(world):
    world.server.faults.add("upload.send", LoseReply())
    world.server.faults.add("upload.query", Refuse(503), times=None)
    with Clipferry(world.home.base) as ferry:
        [task] = ferry.queue(world.product(), privacy="public")
        ferry.start()
        wait_until(lambda: world.server.videos)
    with Clipferry(world.home.base) as ferry:
        late = ferry.cancel(task.id)
        assert (late.status, late.may_have_arrived) == ("cancelled", True)
        assert code_of(ferry.set_privacy, task.id, "private") == "being_sent"
        world.server.faults.clear()
        ferry.start()
        wait_until(lambda: not ferry.task(task.id).may_have_arrived)
        assert ferry.task(task.id).status == "completed"
        assert [ferry.set_privacy(task.id, "private").privacy] == privacies(world) == ["private"]


def test_every_wrong_argument_is_a_type_error_or_a_refusal(world, monkeypatch):
    product = world.product()
    monkeypatch.chdir(product)
    with Clipferry(world.home.base) as ferry:
        [task] = ferry.queue(world.product("other"))
        paths = [Clipferry, ferry.check, ferry.queue]
        texts = [
            ferry.task,
            ferry.cancel,
            lambda value: next(ferry.follow(value)),
            lambda value: ferry.set_privacy(value, "private"),
            lambda value: ferry.set_privacy(task.id, value),
            *(
                lambda value, call=call, name=name: call(product, **{name: value})
                for call in (ferry.check, ferry.queue)
                for name in ("title", "description", "privacy", "channel")
            ),
        ]
        others = [
            lambda value: Clipferry(world.home.base, practice=value),
            lambda value: ferry.run(timeout=value),
            lambda value: next(ferry.follow(task.id, timeout=value)),
        ]
        for calls, values in ((paths + texts, (5, 0, b"x", ["x"])), (others, ("5", [], float("nan")))):
            for call, value in itertools.product(calls, values):
                with pytest.raises(TypeError, match="must be a"):
                    call(value)
        assert {code_of(call, "a\ud83d") for call in paths + texts} == {"bad_character"}
        assert {code_of(call, "a\0") for call in paths} == {"bad_character"}
        assert {code_of(call, "") for call in paths} == {"empty_path"}
        for call, name in itertools.product(paths, ("x" * 5000, "/".join(["x" * 200] * 30))):
            code_of(call, name)
        code_of(ferry.queue, "\udcff.mp4")
        code_of(ferry.queue, product, channel="a\0")
    assert world.statuses == ["pending"]
