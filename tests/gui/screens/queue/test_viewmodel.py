from datetime import UTC, datetime, timedelta

import pytest

from benchmarks.crowd import fill
from clipferry.app.application import Application
from clipferry.app.logging.search import search_log
from clipferry.app.logging.setup import silence_logs, start_logs
from clipferry.app.logging.text import details_in_words
from clipferry.domain.problems import Refusal, plans
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing.commands import Cancel
from clipferry.gui.common.display_values import Tone
from clipferry.gui.screens.queue.page_cache import PAGE, PageCache
from clipferry.practice.faults import LoseReply, Refuse, Stall
from tests.gui.desk import mends, press, rows
from tests.support.videos import make_product

MIB = 1024 * 1024


@pytest.fixture
def held(desk, tmp_path):
    """One clip is uploaded, and the day's quota holds the other."""
    desk.set(quota__uploads_per_day=1)
    desk.start(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4"]), clips=2)
    desk.until_all(Status.COMPLETED)
    desk.queue.select(1)
    return desk


def test_the_finish_counts_who_can_see_the_clips(desk, tmp_path):
    desk.finish(make_product(tmp_path / "fan"))
    assert desk.queue.headline.text == "1 clip uploaded. Public: 1 · Scheduled: 0 · Private: 0"
    assert desk.queue.headline.tone is Tone.GOOD
    press(desk.queue.details().actions, "Open the video")
    assert desk.tasks[0].video_id in desk.links[0]
    assert desk.queue.details().history[-1][1] == "Added to the queue"
    assert not desk.queue.ticker.isActive()


def test_the_finish_says_when_nobody_can(desk, tmp_path):
    desk.finish(make_product(tmp_path / "fan", youtube={"privacy": "private"}))
    assert desk.queue.headline.detail.startswith("Nobody but you can see them")


def test_a_clip_is_paused_and_resumed_on_its_way(desk, server, tmp_path):
    server.faults.add("upload.send", Stall(after_bytes=MIB))
    desk.start(make_product(tmp_path / "fan", size=4 * MIB))
    desk.until(lambda: server.faults.stalled.is_set() and (row := desk.queue.rows.at(0)) and row.progress)
    press(desk.queue.details().actions, "Pause")
    desk.until_all(Status.PAUSED)
    assert desk.queue.headline.text == "Paused · 0 of 1 clips uploaded"
    server.faults.end_stalls()
    press(desk.queue.actions, "Resume all")
    desk.until_all(Status.COMPLETED)


def test_the_bar_counts_clips_as_its_text_does(desk, tmp_path):
    desk.set(quota__uploads_per_day=1)
    desk.start(make_product(tmp_path / "fan"), make_product(tmp_path / "mat", size=2 * MIB), clips=2)
    desk.until_all(Status.COMPLETED)
    assert desk.queue.headline.progress == 0.5
    desk.set(upload__limit_mbps=2, quota__uploads_per_day=2)
    desk.until(lambda: 0.5 < (desk.queue.headline.progress or 0) < 1)


def test_the_rows_of_a_list_that_was_left_cannot_be_chosen(held):
    queue = held.queue
    queue.filters.show_tab("needs_you")
    queue.select(0)
    queue.pick(0)
    assert queue.menu_at(0) == ()
    held.until(lambda: queue.is_list_read)
    assert (queue.details(), queue.selection.is_on) == (None, False)
    assert [choice.label for choice in queue.selection_choices] == ["Stop selecting"]


def test_a_wait_says_why_and_counts_down(held):
    remark = rows(held.queue)[1].remark.text
    assert remark.startswith("Goes on in ")
    assert "daily quota" in remark
    assert held.queue.ticker.isActive()
    assert "daily quota" in held.queue.banners[0].text
    assert held.queue.quota.startswith("Quota: 0 of 1 uploads left")


def test_cancelling_a_batch_is_confirmed_and_can_be_retried(held):
    held.queue.filters.show_batch(held.queue.batches[1].value)
    press(held.queue.actions, "Cancel batch")
    assert held.tasks[1].status is Status.PENDING
    held.confirm()
    held.until_all(Status.CANCELLED)
    held.queue.select(1)
    press(held.queue.details().actions, "Retry")
    held.until_all(Status.PENDING)


def test_a_status_narrows_the_list(held):
    held.queue.filters.show_status("completed")
    held.until(lambda: [row and row.badges[0].text for row in rows(held.queue)] == ["Uploaded"])


def test_a_waiting_clip_gets_a_time(held, qtbot):
    with qtbot.waitSignal(held.queue.controls.edit_wanted) as wanted:
        press(held.queue.details().actions, "Edit")
    (editor,) = wanted.args
    editor.edit("title", "x" * 101)
    with qtbot.waitSignal(editor.refused):
        editor.save()
    editor.edit("title", "Later")
    editor.edit("visibility", "scheduled")
    editor.edit("publish_at", datetime.fromisoformat("2099-01-05 18:00"))
    with qtbot.waitSignal(editor.saved):
        editor.save()
    metadata = held.tasks[1].metadata
    assert (metadata.title, metadata.publish_at) == ("Later", datetime(2099, 1, 5, 11, tzinfo=UTC))


def test_refused_text_is_edited_and_retried(desk, server, qtbot, tmp_path):
    server.faults.add("videos.insert", Refuse(400, "invalidTitle"))
    desk.start(make_product(tmp_path / "fan"))
    desk.until_all(Status.FAILED)
    assert (desk.queue_label, desk.needs_person) == ("Queue (1)", True)
    with qtbot.waitSignal(desk.queue.controls.edit_wanted) as wanted:
        press(mends(desk.queue.details().notes), "Edit the clip…")
    wanted.args[0].edit("title", "Mended")
    wanted.args[0].save()
    desk.until_all(Status.COMPLETED)
    assert server.videos[0].resource["snippet"]["title"] == "Mended"


def test_a_time_that_passed_while_closed_gets_a_new_one(held, server, sit_down, qtbot, tmp_path):
    due = datetime.now(UTC) + timedelta(days=2)
    held.start(
        make_product(
            tmp_path / "lamp", name="Lamp", videos={"clip1.mp4": {"publish_at": f"{due:%Y-%m-%d %H:%M}"}}
        )
    )
    held.shell.close()

    server.rules.clock_offset_seconds = timedelta(days=5).total_seconds()
    later = sit_down(open_app=lambda home: Application(home, lambda: datetime.now(UTC) + timedelta(days=5)))
    later.queue.filters.show_tab("needs_you")
    later.until(lambda: plans.TIME_PASSED.among(later.tasks[2].problems) and later.queue.details())
    with qtbot.waitSignal(later.queue.controls.edit_wanted) as wanted:
        press(mends(later.queue.details().notes), "Give it a new time…")
    wanted.args[0].save()
    later.until(
        lambda: later.tasks[2].metadata.publish_at > due + timedelta(days=3) and not later.needs_person
    )


def test_all_that_failed_is_retried(desk, server, tmp_path):
    server.faults.add("videos.insert", Refuse(400, "invalidTitle"))
    desk.start(make_product(tmp_path / "fan"))
    desk.until_all(Status.FAILED)
    press(desk.queue.actions, "Retry failed")
    desk.until_all(Status.COMPLETED)


@pytest.mark.parametrize(("answer", "videos"), [("It is there", 1), ("Send again", 2)])
def test_a_doubt_is_settled_with_one_click(desk, server, tmp_path, answer, videos):
    server.rules.failure_reason = "codec"
    server.faults.add("upload.send", LoseReply(expire_session=True))
    desk.start(make_product(tmp_path / "fan"))
    desk.until_all(Status.NEEDS_REVIEW)
    press(mends(desk.queue.details().notes), "Open the channel's uploads")
    assert desk.links == [desk.session.app.studio_url(desk.tasks[0].channel_id)]
    press(mends(desk.queue.details().notes), answer)
    desk.until_all(Status.COMPLETED)
    assert len(server.videos) == videos


def test_a_moved_folder_is_found_again(held, qtbot, tmp_path):
    moved = (tmp_path / "fan").rename(tmp_path / "moved")
    held.set(quota__uploads_per_day=100)
    held.until(lambda: mends(held.queue.details().notes))
    with qtbot.waitSignal(held.queue.controls.folder_wanted):
        press(mends(held.queue.details().notes), "Find the folder…")
    held.queue.controls.relink(moved)
    held.until_all(Status.COMPLETED, 2)
    assert held.message.text.endswith("found again.")


def test_a_dead_letter_is_replayed_or_discarded(desk):
    def crash(message):
        raise KeyError

    stop_crashing = desk.session.app.bus.subscribe("command.workers.set", crash)
    desk.queue.set_workers(7)
    desk.queue.set_workers(8)
    desk.until(lambda: len(desk.queue.dead_letters) == 2)
    stop_crashing()
    assert desk.queue.banners[0].text == "2 commands could not be carried out."
    assert desk.queue.workers == 8
    replayed, discarded = desk.queue.dead_letters
    assert replayed.text == "Uploads at once"
    press(replayed.actions, "Try again")
    press(discarded.actions, "Discard")
    desk.until(lambda: not desk.queue.dead_letters)


def test_only_the_pages_on_screen_are_asked_for_and_their_rows_are_blank_until_then():
    asked = []
    pages, positions = PageCache(lambda: asked.append(pages.numbers)), (0, 99_998, 99_999, 100_000)
    assert [pages.at(position) for position in positions] == [None] * 4
    assert asked == [[0], [0, 3999], [3999, 4000]]
    pages.replace({number: range(100_000)[number * PAGE : (number + 1) * PAGE] for number in (0, 3999, 4000)})
    assert [pages.at(position) for position in positions[1:]] == [99_998, 99_999, None]
    assert len(asked) == 3


def test_the_log_names_a_bulk_action_and_counts_its_clips(held):
    home, words = held.session.app.home, held.session.words
    start_logs(home, "info")
    try:
        press(held.queue.controls.bulk.actions([task.id for task in held.tasks]), "Move to front")
        held.until(lambda: search_log(home.logs, words, "move to front").entries)
    finally:
        silence_logs()
    (entry,) = search_log(home.logs, words, "move to front").entries
    assert details_in_words(entry.data, words) == "Move to front · 2 clips"


def test_a_common_text_shows_its_first_page_and_then_its_whole_length(desk):
    fill(desk.session.app.services.context.database, 3 * PAGE, shares={Status.PAUSED: 1})
    queue, lengths = desk.queue, []
    queue.filters.show_matching("no clip says this")
    desk.until(lambda: queue.is_loaded and queue._snapshot.shown.text)
    queue.changed.connect(lambda: lengths.append(queue.rows.rowCount()))
    queue.filters.show_matching("shopee")
    desk.until(lambda: 3 * PAGE in lengths)
    assert next(filter(None, lengths)) == PAGE


def test_scrolling_reads_pages_alone_and_a_change_reads_them_anew(sit_down, monkeypatch):
    desk = sit_down(working=False)
    queue, app = desk.queue, desk.session.app
    fill(app.services.context.database, 4 * PAGE, shares={Status.PAUSED: 1})
    desk.until(lambda: queue.rows.rowCount() == 4 * PAGE and not queue._reader.is_running)
    desk.session.queue_changed.disconnect(queue.refresh)
    desk.until(lambda: not queue._reader.is_running)
    with monkeypatch.context() as patch:
        patch.delattr(type(app.queries), "summary")
        desk.until(lambda: queue.rows.at(3 * PAGE))
    assert queue.rows.at(3 * PAGE).title == desk.tasks[3 * PAGE].metadata.title

    app.send(Cancel(scope="all")).result()
    queue.refresh()
    desk.until(lambda: (row := queue.rows.at(3 * PAGE)) and "Cancelled" in row.spoken)


def test_scrolling_makes_up_for_a_reading_that_failed(sit_down, monkeypatch):
    def refuse(*_):
        raise Refusal(plans.NO_CHANNEL())

    desk = sit_down(working=False)
    queue, app = desk.queue, desk.session.app
    fill(app.services.context.database, 4 * PAGE, shares={Status.PAUSED: 1})
    desk.until(lambda: queue.rows.rowCount() == 4 * PAGE)
    desk.session.queue_changed.disconnect(queue.refresh)
    desk.until(lambda: not queue._reader.is_running)
    with monkeypatch.context() as patch:
        patch.setattr(app.queries, "summary", refuse)
        queue.filters.show_tab("all")
        desk.until(lambda: desk.message)
    assert not queue.is_list_read
    desk.until(lambda: queue.rows.at(3 * PAGE) and queue.is_list_read)
