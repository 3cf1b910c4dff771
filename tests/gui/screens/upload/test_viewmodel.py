from datetime import UTC, datetime

from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.practice.identity import CHANNELS
from tests.gui.desk import mends, press, rows
from tests.support.videos import LINK, make_clip, make_product


def first(desk):
    return desk.upload.preview.clips[0]


def test_shows_a_row_for_each_clip(desk, tmp_path):
    folder = make_product(
        tmp_path / "fan", clips=["a.mp4"], youtube={"playlist": "Home", "made_for_kids": True}
    )
    make_clip(folder / "b.mp4", width=180, height=320)
    desk.add(folder, clips=2)
    video, _short = rows(desk.upload.table)
    assert (video.product, video.publishing, video.status.text) == ("พัดลมพกพา", "Public", "For kids")
    assert dict(desk.upload.pane.details.facts)["Playlist"] == "Home"
    assert desk.upload.forecast.startswith("Uploads right away.")
    desk.until(lambda: desk.upload.table.picture(0))


def test_what_was_typed_is_what_is_published(desk, server, tmp_path):
    desk.add(make_product(tmp_path / "fan", name="Fan {new}"), clips=1)
    before = first(desk).metadata
    assert desk.upload.pane.details.form.draft.title == "Fan {{new}}"
    desk.upload.pane.edit("title", "Fan {{new}} no. {video_number}")
    desk.upload.pane.edit("tags", "ลม, fan ,")
    desk.upload.pane.edit("category_id", "26")
    desk.upload.pane.edit("visibility", "unlisted")
    desk.upload.start()
    desk.until_all(Status.COMPLETED)
    snippet, status = (server.videos[0].resource[part] for part in ("snippet", "status"))
    assert (snippet["title"], snippet["tags"], snippet["categoryId"]) == (
        "Fan {new} no. 1",
        ["ลม", "fan"],
        "26",
    )
    assert (snippet["description"], status["privacyStatus"]) == (before.description, "unlisted")
    assert LINK in snippet["description"]


def test_a_change_can_be_undone(desk, tmp_path):
    desk.add(make_product(tmp_path / "fan"), clips=1)
    desk.upload.pane.edit("title", "x" * 101)
    desk.until(lambda: first(desk).is_refused)
    assert not desk.upload.can_start
    assert desk.upload.pane.details.form.count("title", "x" * 101) == ("101 / 100 (+1)", Tone.ERROR)
    press(desk.upload.pane.details.actions, "Undo my changes")
    desk.until(lambda: desk.upload.can_start)
    assert first(desk).metadata.title == "พัดลมพกพา"


def test_the_first_start_asks_and_uses_the_answers(connected, qtbot, server, tmp_path):
    connected.add(make_product(tmp_path / "fan"), clips=1)
    with qtbot.waitSignal(connected.upload.first_start_asked):
        connected.upload.start()
    assert connected.tasks == []
    connected.upload.choose_for_all("privacy", "public")
    connected.upload.answer_first_start("unlisted", True)
    connected.until_all(Status.COMPLETED)
    status = server.videos[0].resource["status"]
    assert (status["privacyStatus"], status["selfDeclaredMadeForKids"]) == ("unlisted", True)
    assert connected.session.settings.defaults.privacy == "unlisted"


def test_answering_private_beats_a_folder_that_says_public(connected, server, tmp_path):
    connected.add(make_product(tmp_path / "fan", youtube={"privacy": "public"}), clips=1)
    connected.upload.answer_first_start("private", False)
    connected.until_all(Status.COMPLETED)
    assert server.videos[0].resource["status"]["privacyStatus"] == "private"


def test_a_clip_that_another_tool_uploaded_can_be_marked_from_here(desk, server, tmp_path):
    server.add_video(desk.session.channels[0].id, "พัดลมพกพา", LINK)
    desk.add(make_product(tmp_path / "fan"), clips=1)
    asked = []
    desk.upload.dialogs.match_asked.connect(asked.append)
    desk.upload.dialogs.find_on_channel()
    (match,) = asked
    match.compare()
    desk.until(lambda: match.rows)
    match.tick(match.rows[0].video_id, True)
    match.mark()
    desk.until(lambda: first(desk).is_repeat)
    assert not desk.upload.can_start


def test_the_first_answer_sends_no_clip_that_was_shown_as_held_back(connected, tmp_path):
    late = {"2.mp4": {"publish_at": "2020-01-05 18:00"}}
    connected.add(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4"], videos=late), clips=2)
    connected.upload.answer_first_start("private", False)
    connected.until(lambda: len(connected.upload.preview.clips) == 1)
    assert [task.file.name for task in connected.tasks] == ["1.mp4"]


def test_refused_clips_stay_on_screen(desk, tmp_path):
    folder = make_product(tmp_path / "fan")
    (folder / "empty.mp4").touch()
    desk.start(folder, clips=2)
    desk.until(lambda: len(desk.upload.preview.clips) == 1)
    assert first(desk).clip.path.name == "empty.mp4"
    assert desk.upload.tally == "No clip is ready · 1 needs fixing"
    assert (desk.screen, desk.message.text) == (Screen.QUEUE, "1 clip was not queued.")


def test_an_uploaded_clip_goes_again_only_when_asked(desk, server, tmp_path):
    folder = make_product(tmp_path / "fan")
    desk.finish(folder)
    desk.add(folder, clips=1)
    assert not desk.upload.can_start
    desk.upload.table.toggle_fold()
    press(mends(desk.upload.pane.details.notes), "Upload again")
    desk.until(lambda: desk.upload.can_start)
    desk.upload.start()
    desk.until(lambda: len(server.videos) == 2)


def test_a_broken_config_is_louder_than_none(desk, tmp_path):
    make_clip(tmp_path / "all" / "a loose" / "a.mp4")
    broken = make_product(tmp_path / "all" / "broken")
    desk.add(tmp_path / "all", clips=1)
    assert (desk.upload.skipped, desk.upload.sorting.is_open) == (("1 folder skipped", Tone.PLAIN), False)
    (broken / "config.json").write_text("{oops")
    desk.add(tmp_path / "all", clips=0)
    assert desk.upload.skipped == ("2 folders skipped, 1 with an error", Tone.ERROR)
    loud, quiet = desk.upload.why_skipped()
    assert (loud.tone, quiet.tone) == (Tone.ERROR, Tone.INFO)
    assert "broken" in loud.detail
    press(quiet.actions, "Sort these clips")
    desk.until(lambda: desk.upload.sorting.model.grid.clips)
    assert [note.tone for note in desk.upload.why_skipped()] == [Tone.ERROR]


def test_too_many_picked_videos_are_refused_at_once(desk, tmp_path):
    desk.upload.add([tmp_path / f"{number}.mp4" for number in range(1001)])
    assert "1,001" in desk.message.text
    assert not desk.upload.scanning


def test_a_cancelled_scan_adds_nothing(desk, tmp_path):
    desk.upload.add([make_product(tmp_path / "fan")])
    desk.upload.cancel_scan()
    desk.add(make_product(tmp_path / "lamp", name="Lamp"), clips=1)
    assert first(desk).product_name == "Lamp"


def test_picked_videos_add_up_and_can_be_removed(desk, tmp_path):
    folder = make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4", "3.mp4"])
    desk.add(folder / "3.mp4", clips=1)
    desk.add(folder / "1.mp4", clips=2)
    assert [clip.video_number for clip in desk.upload.preview.clips] == [1, 3]
    desk.upload.table.select(0)
    desk.upload.pane.details.remove.run()
    desk.until(lambda: [clip.video_number for clip in desk.upload.preview.clips] == [3])
    assert dict(desk.upload.pane.details.facts)["Affiliate link"] == LINK
    desk.upload.pane.details.remove.run()
    desk.until(lambda: not rows(desk.upload.table))


def test_clearing_asks_before_typed_text_is_lost(desk, tmp_path):
    desk.add(make_product(tmp_path / "fan"), clips=1)
    desk.upload.pane.edit("title", "Mine")
    desk.upload.clear()
    assert rows(desk.upload.table)
    desk.confirm()
    desk.until(lambda: not rows(desk.upload.table))


def test_an_unused_schedule_is_used_with_one_click(desk, tmp_path):
    schedule = {"start": "2099-01-05 18:00"}
    desk.add(make_product(tmp_path / "fan", youtube={"privacy": "private"}, schedule=schedule), clips=1)
    press(mends(desk.upload.pane.details.notes), "Publish it on schedule")
    desk.until(lambda: first(desk).metadata.publish_at == datetime(2099, 1, 5, 11, tzinfo=UTC))
    assert rows(desk.upload.table)[0].publishing == "5 Jan 2099 18:00"


def test_a_passed_time_is_moved_with_one_click(desk, tmp_path):
    desk.add(
        make_product(tmp_path / "fan", videos={"clip1.mp4": {"publish_at": "2020-01-05 18:00"}}), clips=1
    )
    (move,) = mends(desk.upload.pane.details.notes)
    move.run()
    desk.until(lambda: desk.upload.can_start)
    assert first(desk).metadata.publish_at > datetime.now(UTC)


def test_among_several_channels_one_must_be_chosen(desk, tmp_path):
    desk.sign_in(CHANNELS[1])
    desk.set(defaults__channel=None)
    desk.add(make_product(tmp_path / "fan"), clips=1)
    assert not desk.upload.can_start
    desk.upload.choose_for_all("channel", CHANNELS[1].id)
    desk.until(lambda: first(desk).channel_id == CHANNELS[1].id)
