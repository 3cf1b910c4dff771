"""The tabs “Page of links” and “To do in Studio”."""

from PySide6.QtGui import QGuiApplication

from clipferry.features.products.service import ProductsService
from clipferry.gui.common.screen_table import Screen
from clipferry.store.repositories.state import NUMBERED_SHORTS_KEY
from tests.gui.desk import button, rows
from tests.gui.test_products import click
from tests.support.videos import make_clip, make_product

PLAIN = "https://shopee.co.th/product/1/2"


def with_shorts(folder, count, **config):
    for number in range(count):
        make_clip(folder / f"short {number}.mp4", width=180, height=320)
    return make_product(folder, folder.name, **config)


def test_from_the_offer_to_a_page_that_goes_out_of_date(desk, show, tmp_path):
    with desk.session.app.services.context.database.write() as tx:
        tx.state.remove_all(NUMBERED_SHORTS_KEY)
    model, window = desk.products, show(desk)
    page, shop = model.link_page, tmp_path / "shop"
    make_product(shop / "a", "Plain", clips=[], aff_links=[{"url": PLAIN}])
    desk.add(with_shorts(shop / "b", 1, clips=[]), clips=1)
    model.move_place(shop)
    model.add(shop)
    desk.shell.show(Screen.PRODUCTS)
    desk.until(lambda: model.catalogue.total == 2)
    click(desk, window, "Use it for new Shorts")
    desk.until(
        lambda: not page.offer and page.status.warnings and page.status.folder.parent == shop / "link-pages"
    )
    assert page.notes[1].text == "Links on the page that earn you nothing: 1"

    click(desk, window, "Save the page")
    desk.until(lambda: page.status.saved_at)
    # The clip on the Upload screen takes the number that the page gave its product.
    desk.until(lambda: desk.upload.preview.clips[0].metadata.title == "b | พิกัดหมายเลข 2")
    page.keep_address("fan.netlify.app")
    click(desk, window, "Copy the address")
    assert QGuiApplication.clipboard().text() == "https://fan.netlify.app"
    model.add(make_product(shop / "c", "New", clips=[]))
    desk.until(lambda: button(window, "Page of links (out of date)"))


def test_only_what_the_channel_can_do_is_copied_and_ticked_in_bulk(desk, show, tmp_path):
    def copied(label):
        click(desk, window, label)
        return QGuiApplication.clipboard().text()

    def stored():
        return sum(len(clip.done) for clip in desk.session.app.service(ProductsService).shorts())

    window, studio, told = show(desk), desk.products.studio, []
    desk.set(shopee__affiliate_id="153")
    links = [{"url": "https://shopee.co.th/Fan-i.1.2"}]
    fan = with_shorts(tmp_path / "fan", 2, aff_links=links)
    desk.finish(fan, with_shorts(tmp_path / "hat", 1, clips=[]), clips=4)
    desk.session.told.connect(told.append)
    desk.shell.show(Screen.DASHBOARD)
    click(desk, window, "Go to Page of links")
    assert (desk.screen, desk.products.tab) == (Screen.PRODUCTS, "page")
    desk.session.tab_wanted.emit(Screen.PRODUCTS, "studio")
    desk.until(lambda: len(studio.clips) == 3)
    desk.until(lambda: button(window, "Go to Page of links"))
    assert (studio.left, button(window, "Open in YouTube Studio")) == (0, None)

    click(desk, window, "YouTube Shopping")
    studio.choose([clip.product_name for clip in studio.clips].index("fan"))
    assert (studio.left, button(window, "Set a related video")) == (3, None)
    assert (copied("Copy the link"), copied("Copy the name")) == (PLAIN, "fan")
    studio.choose_scope(studio.scopes[1].value)
    click(desk, window, "Tag the product")
    left = {(row.remark.text, row.badges[0].text) for row in rows(studio)}
    assert left == {("fan", "Nothing left to do"), ("hat", "Tag the product")}
    desk.until(lambda: stored() == 2)
    studio.choose_scope(studio.scopes[2].value)
    click(desk, window, "Advanced features")
    assert copied("Copy the long video's title") == "fan"
    click(desk, window, "Set a related video")
    desk.until(lambda: stored() == 5)
    told[-1].actions[0].run()
    desk.until(lambda: stored() == 2)
