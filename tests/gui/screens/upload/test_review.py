"""Every new clip of every product, in the table."""

from clipferry.features.products.commands import AddProducts
from clipferry.gui.common.screen_table import Screen
from tests.support.videos import make_clip, make_product


def test_one_press_takes_every_new_clip_of_every_product(desk, tmp_path):
    fan = make_product(tmp_path / "all" / "fan")
    make_product(tmp_path / "all" / "lamp", name="Lamp")
    make_product(tmp_path / "all" / "not filmed yet", name="Mat", clips=[])
    desk.session.app.send(AddProducts(folder=tmp_path / "all")).result()
    desk.finish(fan)
    make_clip(fan / "new.mp4")

    desk.session.review_wanted.emit()
    desk.until(lambda: desk.upload.preview.ready == 2)
    assert (desk.screen, desk.upload.skipped, desk.upload.preview.repeats) == (Screen.UPLOAD, None, 1)
