from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit

from clipferry.features.products.service import ProductsService
from clipferry.gui.common.screen_table import Screen
from tests.gui.desk import button, dialog, rows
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


def test_no_screen_calls_itself_empty_before_it_is_read(sit_down, show):
    def said():
        return [label.text() for label in window.findChildren(QLabel) if label.isVisible()]

    # Not from a fixture: events are handled after those, and the queue is read from the start.
    window = show(newcomer := sit_down())
    for screen in (Screen.QUEUE, Screen.PRODUCTS, Screen.EARNINGS, Screen.REPORTS):
        newcomer.shell.show(screen)
        assert "Loading…" in said()
        assert not {"No product matches.", "The queue is empty"} & set(said())
        assert button(window, "My products (0)") is None
        newcomer.until(lambda: "Loading…" not in said())


def test_from_a_link_export_to_a_tracked_link_and_the_page(newcomer, show, tmp_path):
    desk, model, window = newcomer, newcomer.products, show(newcomer)
    desk.shell.show(Screen.PRODUCTS)
    model.move_place(shop := tmp_path / "shop")
    desk.until(lambda: model.place == shop)
    click(desk, window, "Import Shopee links")
    click(desk, dialog(window), "Choose the file…")
    choose(window, EXPORT)
    desk.until(lambda: model.catalogue.total == 3)
    type_in(window, "Search by name, code or link", "MAT example50")
    assert [(row.title, row.subtitle) for row in rows(model.catalogue)] == [("Desk Mat 80x30", "฿135")]

    click(desk, window, "Where do I find it?")
    assert (desk.screen, Screen.HELP.viewmodel(desk.session).place.page) == (Screen.HELP, "tracking")
    desk.set(shopee__affiliate_id="153")
    desk.shell.show(Screen.PRODUCTS)
    assert button(window, "Yes, use for all products") is None
    click(desk, window, "Test the tracked link")
    assert "90000000050&affiliate_id=153&sub_id=cftest" in desk.links[-1]
    model.catalogue.search("90000000050")
    click(desk, window, "Yes, use for all products")
    desk.until(lambda: button(window, "Go back to short links"))
    assert desk.session.settings.shopee.tracked_links
    assert desk.shell.message.detail == "Products that can be tracked: 3 · That cannot: 0"
    click(desk, window, "Go back to short links")
    desk.until(lambda: not desk.session.settings.shopee.tracked_links)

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
    click(desk, window, "Save as one file, with no pictures…")
    choose(window, page := tmp_path / "page.html")
    desk.until(lambda: model.catalogue.numbers)
    assert page.read_text(encoding="utf-8").count("<li ") == 2
    assert len(list(shop.iterdir())) == 3


def test_from_a_products_first_clip_to_ticks_in_studio(desk, show, tmp_path):
    model, window, sorting = desk.products, show(desk), desk.upload.sorting
    make_clip(tmp_path / "phone" / "IMG_1.MOV", width=180, height=320)
    desk.shell.show(Screen.PRODUCTS)
    model.add(mat := make_product(tmp_path / "mat", "Mat", clips=[]))
    desk.until(lambda: model.catalogue.total == 1)
    click(desk, window, "Give it a clip")
    click(desk, window, "Choose a folder")
    choose(window, tmp_path / "phone")
    desk.until(lambda: sorting.model.grid.clips and sorting.model.products.found)
    sorting.model.grid.toggle_group(0)
    sorting.model.assign(0)
    desk.until(lambda: not sorting.is_open)
    desk.finish(mat)
    desk.shell.show(Screen.PRODUCTS)
    click(desk, window, "To do in Studio (0)")
    click(desk, window, "YouTube Shopping")
    click(desk, window, "Open in YouTube Studio")
    assert desk.links[-1] == f"https://studio.youtube.com/video/{desk.tasks[0].video_id}/edit"
    assert button(window, "To do in Studio (1)")
    click(desk, window, "Tag the product")
    desk.until(lambda: desk.session.app.service(ProductsService).shorts()[0].done)


def test_a_folder_with_no_config_is_made_a_product(newcomer, show, tmp_path):
    desk, model, window = newcomer, newcomer.products, show(newcomer)
    (folder := tmp_path / "Lamp").mkdir()
    desk.shell.show(Screen.PRODUCTS)
    model.add(folder)
    click(desk, window, "Make this a product")
    click(desk, dialog(window), "Save")
    desk.until(lambda: model.catalogue.total)
    assert (model.details.title, desk.session.app.service(ProductsService).folders()) == ("Lamp", [folder])
