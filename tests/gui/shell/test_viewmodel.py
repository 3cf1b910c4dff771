import shutil
from pathlib import Path

from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.screen_table import Screen
from tests.gui.desk import press, rows
from tests.support.videos import make_product


def test_practice_has_its_own_data_and_keeps_the_language(newcomer):
    newcomer.upload.try_practice()
    newcomer.until(lambda: newcomer.channels.cards)
    assert "practice" in newcomer.title
    assert newcomer.links == []
    newcomer.open_practice_page()
    assert newcomer.links[0].startswith("http://127.0.0.1:")
    newcomer.switch_language()
    newcomer.until(lambda: newcomer.words.language == "th")

    newcomer.switch_mode()
    assert (newcomer.title, newcomer.screen, newcomer.channels.cards) == ("Clipferry", Screen.CHANNELS, [])
    newcomer.until(lambda: newcomer.words.language == "th")


def test_leaving_real_uploads_to_practise_is_confirmed(desk, tmp_path):
    desk.set(quota__uploads_per_day=1)
    desk.start(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4"]), clips=2)
    desk.until_all(Status.COMPLETED)
    desk.switch_mode()
    assert not desk.is_practice
    desk.confirm()
    assert desk.is_practice
    assert desk.tasks == []


def test_the_demo_leads_from_loose_clips_to_start(sit_down, qtbot):
    desk = sit_down(practice=True, demo=True)
    sorting = desk.upload.sorting.model
    desk.until(lambda: desk.upload.can_start and sorting.has_clips)
    assert (desk.upload.sorting.is_open, desk.upload.preview.ready, sorting.unsorted_count) == (True, 6, 8)

    with qtbot.waitSignal(sorting.paste_wanted) as pasting:
        press(desk.message.actions, "Paste the sample texts")
    desk.until(lambda: pasting.args[0].can_save)
    pasting.args[0].save()
    desk.until(lambda: len(sorting.products.found) == 3 and not sorting.reading)
    sorting.grid.show(sorting.grid.clips, 0, set(sorting.grid.clips))
    sorting.assign(0)
    desk.until(lambda: desk.upload.preview.ready == 14)
    assert not desk.upload.sorting.is_open
    assert [row.status for row in rows(desk.upload.table)] == [None] * 14


def test_a_dropped_shopee_file_goes_to_its_own_screen(newcomer, tmp_path):
    samples = Path(__file__).parents[2] / "samples" / "shopee"
    report = shutil.copy(samples / "report-th.csv", tmp_path / "AffiliateCommissionReport202510010900.csv")
    newcomer.drop([samples / "links-th.csv"])
    newcomer.until(lambda: newcomer.questions)
    assert (newcomer.screen, "links-th.csv" in newcomer.questions[0].text) == (Screen.PRODUCTS, True)

    newcomer.drop([report])
    newcomer.until(lambda: newcomer.message)
    assert (newcomer.screen, newcomer.message.tone) == (Screen.EARNINGS, "good")
