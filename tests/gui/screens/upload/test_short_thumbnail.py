import io

import pytest
from PIL import Image

from clipferry.gui.common.widgets.tiles import Tile
from tests.gui.desk import button
from tests.support.videos import make_clip, make_product


@pytest.mark.parametrize("marked", ["short", "video"])
def test_a_shorts_thumbnail_is_shown_and_sent_upright(marked, desk, show, qtbot, server, tmp_path):
    window, upload = show(desk), desk.upload
    fan = make_product(tmp_path / "fan", clips=[], prod_detail={"price": 199}, youtube={"kind": marked})
    make_clip(fan / "1.mp4", width=180, height=320)
    desk.add(fan, clips=1)
    assert upload.preview.clips[0].kind == marked
    with qtbot.waitSignal(upload.dialogs.thumbnail_asked) as opened:
        upload.pane.choose_thumbnail()
    (model,) = opened.args
    desk.until(lambda: model.can_save)
    assert {Image.open(io.BytesIO(style.picture)).size for style in model.styles} == {(720, 1280)}
    button(window, "Price tag").click()
    shown = model.picture
    button(window, "Use this thumbnail").click()
    desk.until(lambda: upload.pane.cover.picture == shown)
    assert {tile.height() > tile.width() for tile in window.findChildren(Tile)} == {True}
    upload.start()
    desk.until(lambda: [video.thumbnail for video in server.videos] == [shown])
