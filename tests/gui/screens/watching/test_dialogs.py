import json
from datetime import UTC, datetime, timedelta

import pytest
from PySide6.QtWidgets import QCheckBox, QWidget

from clipferry.domain.clips.metadata import Metadata
from clipferry.domain.planning.recipe import Recipe
from clipferry.features.watching.outdated_text import outdated
from clipferry.features.watching.service import WatchingService
from clipferry.gui.common.theme import LIGHT, Look
from clipferry.gui.screens.watching.dialogs_view import open_matches, open_stale, open_watched_folders
from clipferry.gui.screens.watching.match_viewmodel import MatchViewModel
from clipferry.gui.screens.watching.stale_viewmodel import StaleViewModel
from clipferry.gui.screens.watching.watched_viewmodel import WatchedViewModel
from tests.gui.desk import button, press
from tests.support.elsewhere import uploaded_elsewhere
from tests.support.videos import make_product


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    widget.show()
    return widget


def set_price(folder, price):
    config = json.loads((folder / "config.json").read_bytes())
    config["prod_detail"]["price"] = price
    (folder / "config.json").write_text(json.dumps(config))


def test_a_watch_starts_only_once_its_terms_are_chosen(connected, parent, tmp_path):
    model = WatchedViewModel(connected.session)
    dialog = open_watched_folders(parent, Look(connected.session.words, LIGHT), model)
    model.propose(make_product(tmp_path / "shop" / "fan").parent)
    assert not button(dialog, "Start watching").isEnabled()
    model.choose("privacy", "unlisted")
    model.choose("made_for_kids", False)
    button(dialog, "Start watching").click()
    connected.until(lambda: button(dialog, "Stop watching"))
    assert dialog.height() <= 620
    assert "Unlisted" in model.cards[0].terms
    assert "1 clip was there already" in model.notes[0].detail
    button(dialog, "Stop watching").click()
    connected.until(lambda: not model.cards)
    dialog.accept()


def test_stale_clips_are_left_held_and_refreshed(desk, parent, tmp_path):
    later = {"start": "2099-01-01 18:00", "every_hours": 24}
    fan = make_product(tmp_path / "fan", "Fan", prod_detail={"price": 199}, schedule=later)
    desk.finish(fan)
    set_price(fan, 149)
    model = StaleViewModel(desk.session)
    dialog = open_stale(parent, Look(desk.session.words, LIGHT), model)
    desk.until(lambda: model.is_loaded or model.notes)
    assert (model.count, model.notes) == (1, [])
    desk.until(lambda: button(dialog, "Leave as they are"))
    assert model.cards[0].changes == ("Its price: 199  →  149",)
    assert model.cards[0].cost == "Quota units to refresh: 51 · To hold: 51"
    button(dialog, "Leave as they are").click()
    desk.until(lambda: model.count == 0)

    def is_listed():
        if not model.is_busy and not model.count:
            model.refresh()
        return model.count and not model.is_busy

    set_price(fan, 99)
    desk.until(is_listed)
    press(model.cards[0].actions, "Hold them")
    desk.until(lambda: desk.tasks[0].metadata.publish_at is None)
    assert "publishAt" not in desk.server.videos[0].resource["status"]
    desk.until(is_listed)
    press(model.cards[0].actions, "Refresh the text")
    desk.until(lambda: "ราคา 99 บาท" in desk.tasks[0].metadata.description)
    assert "ราคา 99 บาท" in desk.server.videos[0].resource["snippet"]["description"]
    assert desk.session.app.service(WatchingService).stale() == []


def test_a_discount_goes_stale_when_it_ends_and_only_where_it_is_shown():
    ends, day = datetime(2030, 1, 7, tzinfo=UTC), timedelta(days=1)

    def changes(title, now):
        values = {"discount": "30%"}
        recipe = Recipe(title=title, description="", values=values, timezone="UTC", discount_ends=ends)
        found = outdated(recipe, Metadata(title=""), ends - 2 * day, None, now)
        return found and (found.differences, found.ended_at)

    assert changes("{discount}", ends) == ((("discount", "30%", ""),), ends)
    assert changes("{discount}", ends - day) is None
    assert changes("Fan", ends) is None


def test_a_doubtful_match_is_marked_only_when_ticked(desk, parent, tmp_path, monkeypatch):
    fan = make_product(tmp_path / "fan", "Fan", ["a.mp4", "b.mp4"])
    uploaded_elsewhere(desk.server, monkeypatch, ("Fan", "PT1S"))
    model = MatchViewModel(desk.session, [fan])
    dialog = open_matches(parent, Look(desk.session.words, LIGHT), model)
    button(dialog, "Compare with this channel").click()
    desk.until(lambda: model.rows)
    assert not model.can_mark
    dialog.findChild(QCheckBox).click()
    with desk.qtbot.waitSignal(model.marked):
        button(dialog, "Mark as already uploaded (1)").click()
    assert model.notes[0].text == "1 clip is marked as already uploaded."
