"""The Upload screen with the dialogs that it opens."""

import io

from PIL import Image
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QComboBox

from clipferry.domain.planning.risks import PUBLIC_CLIPS_A_DAY
from clipferry.features.products.editing import change_product
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.widgets.tiles import Tile
from tests.gui.desk import button, dialog, mends, press
from tests.support.videos import make_clip, make_product


def asked(qtbot, signal, run):
    """The ViewModel of the dialog that `run` opens."""
    with qtbot.waitSignal(signal) as opened:
        run()
    return opened.args[0]


def choose(window, name, index):
    (box,) = (each for each in window.findChildren(QComboBox) if each.accessibleName() == name)
    box.activated.emit(index)


def test_the_thumbnail_on_screen_is_the_one_sent(desk, show, qtbot, server, tmp_path):
    window, upload = show(desk), desk.upload
    desk.add(make_product(tmp_path / "fan", clips=["1.mp4", "2.mp4"]), clips=2)
    assert upload.pane.cover == (None, "YouTube picks the thumbnail")

    model = asked(qtbot, upload.dialogs.thumbnail_asked, button(window, "Change thumbnail…").click)
    desk.until(lambda: model.can_save and model.frames)
    frames = [tile for tile in dialog(window).findChildren(Tile) if tile.accessibleName().startswith("0:")]
    frames[2].click()
    button(window, "Price tag").click()
    button(window, "Use this style for all automatic thumbnails from now on").click()
    desk.until(lambda: model.can_save)
    assert [tile.isChecked() for tile in frames].index(True) == 2
    picked = model.picture
    assert len({style.picture for style in model.styles}) == 4
    button(window, "Use this thumbnail").click()
    desk.until(lambda: upload.pane.cover == (picked, "The frame you picked"))
    assert upload.table.picture(0) == picked

    upload.table.select(1)
    desk.until(lambda: upload.pane.cover.picture)
    automatic = upload.pane.cover.picture
    assert desk.session.settings.thumbnail.style == "price_tag"
    upload.start()
    desk.until(lambda: {video.thumbnail for video in server.videos} == {picked, automatic})


def test_a_short_takes_the_users_picture_and_warns_of_its_links(desk, show, qtbot, server, tmp_path):
    window, upload = show(desk), desk.upload
    make_clip(make_product(tmp_path / "fan", clips=[]) / "short.mp4", width=180, height=320)
    Image.new("RGB", (400, 400), "blue").save(tmp_path / "mine.webp")
    (tmp_path / "broken.png").write_text("no picture")
    desk.add(tmp_path / "fan", clips=1)

    model = asked(qtbot, upload.dialogs.thumbnail_asked, upload.pane.choose_thumbnail)
    model.choose_picture([tmp_path / "broken.png"])
    desk.until(lambda: model.notes)
    assert ("broken.png" in model.notes[0].text, model.is_automatic) == (True, True)
    model.choose_picture([tmp_path / "mine.webp"])
    desk.until(lambda: model.own_picture and model.can_save)
    button(window, "Use this thumbnail").click()
    button(window, "Make a page of links").click()
    assert desk.screen == Screen.PRODUCTS

    upload.start()
    desk.until(lambda: server.videos and server.videos[0].thumbnail)
    sent = Image.open(io.BytesIO(server.videos[0].thumbnail))
    assert (sent.format, sent.size, sent.getpixel((360, 640))[2] > 240) == ("JPEG", (720, 1280), True)


def test_a_flood_is_spread_and_each_clip_can_differ(desk, show, qtbot, tmp_path):
    window, upload, count = show(desk), desk.upload, PUBLIC_CLIPS_A_DAY + 1
    desk.add(make_product(tmp_path / "fan", clips=[f"{n}.mp4" for n in range(count)]), clips=count)

    def timed():
        return sum(bool(clip.metadata.publish_at) for clip in upload.preview.clips)

    def titles():
        return [clip.recipe.title for clip in upload.preview.clips]

    press(mends(upload.warnings), "Spread them out")
    desk.until(lambda: timed() == count and not upload.warnings)
    upload.choose_for_all("privacy", "private")
    desk.until(lambda: upload.warnings)
    press(mends(upload.warnings), "Publish all on schedule")
    desk.until(lambda: timed() == count)
    press(upload.pane.details.actions, "Remove its time, publish at once")
    desk.until(lambda: timed() == count - 1)
    assert upload.preview.clips[0].metadata.privacy == "public"

    usual = titles()
    choose(window, "Template for all clips", len(upload.pane.templates) - 1)
    desk.until(lambda: titles()[1] != usual[1])
    common = titles()
    choose(window, "Template for this clip", len(upload.pane.templates) - 4)
    desk.until(lambda: titles()[0] != common[0])
    assert titles()[1:] == common[1:]

    schedule = asked(
        qtbot,
        upload.dialogs.schedule_asked,
        lambda: choose(window, "When to publish", len(upload.schedule.options) - 1),
    )
    assert (schedule.clip_count, schedule.has_current) == (count - 1, True)
    schedule.chosen.emit(None)
    desk.until(lambda: timed() == 0)


def test_a_skipped_folder_becomes_a_product_and_is_edited(desk, show, qtbot, server, tmp_path):
    window, upload = show(desk), desk.upload
    for name in ("1.mp4", "2.mp4"):
        make_clip(tmp_path / "lamp" / name)
    (tmp_path / "lamp" / "config.json.txt").touch()
    desk.add(tmp_path / "lamp", clips=0)

    def save_as(name, run):
        editor = asked(qtbot, upload.dialogs.product_asked, run)
        desk.until(lambda: editor.is_ready)
        editor.edit("name", name)
        editor.save()
        desk.until(lambda: {clip.product_name for clip in upload.preview.clips} == {name})

    button(window, "See why").click()
    save_as("Lamp", button(dialog(window), "Make this a product").click)
    assert (upload.skipped, dialog(window), len(upload.preview.clips)) == (None, None, 2)
    upload.pane.details.remove.run()
    desk.until(lambda: len(upload.preview.clips) == 1)
    save_as("Desk lamp", lambda: press(upload.pane.details.actions, "Edit product"))
    assert [clip.clip.path.name for clip in upload.preview.clips] == ["2.mp4"]

    upload.pane.edit("title", "Only {price}")
    desk.shell.show(Screen.PRODUCTS)
    change_product(tmp_path / "lamp", {"price": "179"})
    desk.shell.show(Screen.UPLOAD)
    desk.until(lambda: "179" in upload.preview.clips[0].metadata.title)

    config = tmp_path / "lamp" / "config.json"
    whole = config.read_bytes()

    def come_back_from_an_editor(content):
        config.write_bytes(content)
        QApplication.sendEvent(window, QEvent(QEvent.Type.WindowActivate))

    come_back_from_an_editor(whole[:-9])
    desk.until(lambda: upload.skipped and not upload.preview.clips)
    come_back_from_an_editor(whole)
    desk.until(lambda: upload.can_start)
    come_back_from_an_editor(whole.replace(b"179", b"59"))
    upload.start()
    # This product has no link.
    desk.until(lambda: dialog(window))
    button(dialog(window), "Upload them anyway").click()
    desk.until(lambda: server.videos)
    assert [video.resource["snippet"]["title"] for video in server.videos] == ["Only 59"]
    assert len(desk.tasks) == 1
