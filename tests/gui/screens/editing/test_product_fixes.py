from clipferry.gui.screens.editing.bulk_edit_view import open_bulk_edit
from clipferry.gui.screens.editing.bulk_edit_viewmodel import BulkEditViewModel
from tests.gui.desk import button, dialog
from tests.gui.screens.editing.test_view import Hands
from tests.support.videos import LINK, make_product


def test_the_product_follows_a_replaced_link_and_its_undoing(desk, show, tmp_path):
    desk.finish(fan := make_product(tmp_path / "fan"))
    hands, config = Hands(desk, window := show(desk)), fan / "config.json"
    open_bulk_edit(window, window.look, BulkEditViewModel(desk.session, [desk.tasks[0].id]))
    desk.qtbot.keyClicks(hands.field("Find in titles and descriptions"), LINK)
    desk.qtbot.keyClicks(hands.field("Replace with"), "https://s.shopee.co.th/NEW01")
    hands.read(f"{LINK} → https://s.shopee.co.th/NEW01")
    hands.click("Make the changes")
    hands.read("Products changed: 1")
    assert LINK not in config.read_text("utf-8")
    desk.until(lambda: (undo := button(dialog(window), "Undo")) and not undo.visibleRegion().isEmpty())
    hands.click("Undo")
    hands.read("Products put back: 1")
    assert LINK in config.read_text("utf-8")
