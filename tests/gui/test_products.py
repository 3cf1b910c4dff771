from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QLabel, QLineEdit

from clipferry.features.products.service import ProductsService
from clipferry.features.watching.commands import AddWatch
from clipferry.features.watching.model import WatchOptions
from clipferry.gui.common.screen_table import Screen
from tests.gui.desk import button, dialog, press, rows
from tests.support.videos import make_clip, make_product

EXPORT = Path(__file__).parent.parent / "samples" / "shopee" / "links-en.csv"


def type_in(parent, name, text):
    lines = parent.findChildren(QLineEdit)
    next(line for line in lines if line.isVisible() and line.accessibleName() == name).setText(text)


def choose(window, path):
    picker = dialog(window)
    assert isinstance(picker, QFileDialog)
    picker.fileSelected.emit(str(path))
    picker.filesSelected.emit([str(path)])
    picker.reject()


def click(desk, parent, name):
    desk.until(lambda: (found := button(parent, name)) and found.isEnabled())
    button(parent, name).click()


def test_no_screen_calls_itself_empty_before_it_is_read(newcomer, show):
    def said():
        return [label.text() for label in window.findChildren(QLabel) if label.isVisible()]

    window = show(newcomer)
    for screen in (Screen.QUEUE, Screen.PRODUCTS, Screen.EARNINGS, Screen.REPORTS):
        newcomer.shell.show(screen)
        assert "Loading…" in said()
        assert not {"No product matches.", "The queue is empty"} & set(said())
        assert button(window, "My products (0)") is None
        newcomer.until(lambda: "Loading…" not in said())


def test_from_a_link_export_to_a_tracked_link_and_the_page(newcomer, show, tmp_path):
    desk, model, window = newcomer, newcomer.products, show(newcomer)
    desk.set(shopee__affiliate_id="153")
    desk.shell.show(Screen.PRODUCTS)
    model.move_place(shop := tmp_path / "shop")
    desk.until(lambda: model.place == shop)
    click(desk, window, "Import Shopee links")
    click(desk, dialog(window), "Choose the file…")
    choose(window, EXPORT)
    desk.until(lambda: model.catalogue.total == 3)
    type_in(window, "Search by name, code or link", "MAT example50")
    assert [(row.title, row.subtitle) for row in rows(model.catalogue)] == [("Desk Mat 80x30", "฿135")]

    assert button(window, "Yes, use tracked links") is None
    click(desk, window, "Test the tracked link")
    assert "90000000050&affiliate_id=153&sub_id=cftest" in desk.links[-1]
    model.catalogue.search("90000000050")
    click(desk, window, "Yes, use tracked links")
    desk.until(lambda: model.catalogue.chosen.product.links[0].url.endswith("/90000000050"))
    click(desk, window, "Go back to the short link")
    desk.until(lambda: model.catalogue.chosen.product.links[0].url.endswith("/EXAMPLE50"))

    click(desk, window, "Edit details")
    editor = dialog(window)
    desk.until(button(editor, "Save").isEnabled)
    type_in(editor, "Price in baht", "cheap")
    click(desk, editor, "Save")
    desk.until(button(editor, "Save").isEnabled)
    type_in(editor, "Price in baht", "129")
    click(desk, editor, "Save")
    desk.until(lambda: str(model.catalogue.chosen.product.price) == "129")

    click(desk, window, "Take off the list")
    desk.confirm()
    dialog(window).reject()
    desk.until(lambda: model.catalogue.total == 2)
    click(desk, window, "Page of links")
    click(desk, dialog(window), "Save the page…")
    choose(window, page := tmp_path / "page.html")
    desk.until(lambda: model.catalogue.numbers)
    assert page.read_text(encoding="utf-8").count("<li ") == 2
    assert len(list(shop.iterdir())) == 3


def test_from_phone_clips_to_ticks_in_studio(desk, show, tmp_path):
    model, window = desk.products, show(desk)
    (phone := tmp_path / "phone").mkdir()
    first = make_clip(phone / "IMG_1.MOV", width=180, height=320)
    make_clip(phone / "IMG_2.MOV", seconds=2)
    desk.shell.show(Screen.PRODUCTS)
    model.move_place(shop := tmp_path / "shop")
    model.add(make_product(tmp_path / "mat", "Mat", clips=[]))
    desk.until(lambda: model.place == shop and model.catalogue.total == 1)
    assert model.inbox.products.chosen is None
    click(desk, window, "Give it a clip")
    click(desk, window, "Choose the folder of clips")
    choose(window, phone)
    desk.until(lambda: model.inbox.chosen == first)
    model.inbox.choose(1)
    click(desk, window, "Copy to this product")
    desk.until(lambda: model.inbox.waiting == [first] and not model.inbox.is_copying)
    assert rows(model.inbox)[1].remark.text == "Mat"
    model.inbox.copy_to_new(shop, "Fan", "199", "ดูสิ https://s.shopee.co.th/fan")
    desk.until(lambda: not model.inbox.is_copying)
    assert (shop / "Fan" / first.name).read_bytes() == first.read_bytes()

    press(desk.message.actions, "Upload this product")
    desk.finish(shop / "Fan")
    desk.shell.show(Screen.PRODUCTS)
    click(desk, window, "To do in Studio (1)")
    click(desk, window, "Open in YouTube Studio")
    assert desk.links[-1] == f"https://studio.youtube.com/video/{desk.tasks[0].video_id}/edit"
    for box in window.findChildren(QCheckBox):
        if box.isVisible():
            box.click()
    desk.until(lambda: desk.session.app.service(ProductsService).shorts()[0].is_done)

    terms = WatchOptions(channel=desk.session.channels[0].id, privacy="public", made_for_kids=False)
    desk.session.app.send(AddWatch(folder=shop, terms=terms)).result()
    model.inbox.choose(1)
    model.inbox.copy_to_new(shop, "Lamp", "", "")
    desk.until(lambda: desk.questions)
    assert "Lamp" in desk.questions.pop().text
    dialog(window).reject()
    model.inbox.copy_to_chosen()
    desk.until(lambda: desk.questions)
    assert all(word in desk.questions[0].text for word in ("Fan", "IMG_2.MOV", "Public"))
    assert [path.name for path in shop.rglob("*.MOV")] == [first.name]
    dialog(window).accept()
    desk.until(lambda: not model.inbox.is_copying)
    assert desk.message.detail == "Its folder is watched, so it will be uploaded by itself."
    assert ((shop / "Fan" / "IMG_2.MOV").exists(), (shop / "Lamp").exists()) == (True, False)


def test_a_folder_with_no_config_is_made_a_product(newcomer, show, tmp_path):
    desk, model, window = newcomer, newcomer.products, show(newcomer)
    (folder := tmp_path / "Lamp").mkdir()
    desk.shell.show(Screen.PRODUCTS)
    model.add(folder)
    click(desk, window, "Make this a product")
    click(desk, dialog(window), "Save")
    desk.until(lambda: model.catalogue.total)
    assert (model.details.title, desk.session.app.service(ProductsService).folders()) == ("Lamp", [folder])
