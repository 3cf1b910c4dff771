from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QLineEdit

from clipferry.features.products.service import ProductsService
from clipferry.gui.common.screen_table import Screen
from tests.gui.desk import button, dialog

CONTROL = Qt.KeyboardModifier.ControlModifier


def share(number, price="199"):
    return f"ลองดู 【ส่งไว】พัดลม รุ่น F{number} 🔥 ในราคา ฿{price} ที่ Shopee https://s.shopee.co.th/EX{number}"


def lines(parent, name):
    return [
        each for each in parent.findChildren(QLineEdit) if each.isVisible() and each.accessibleName() == name
    ]


def said(parent):
    return " ".join(label.text() for label in parent.findChildren(QLabel) if label.isVisible())


def test_fifteen_texts_become_products_and_a_fault_stops_them_all(desk, show, qtbot, tmp_path):
    window, service = show(desk), desk.session.app.service(ProductsService)
    desk.shell.show(Screen.PRODUCTS)
    desk.products.move_place(shop := tmp_path / "shop")
    desk.until(lambda: desk.products.place == shop)
    QGuiApplication.clipboard().setText("\n".join(map(share, range(15))))
    qtbot.keyClick(window, Qt.Key.Key_V, CONTROL)
    qtbot.keyClick(dialog(window).focusWidget(), Qt.Key.Key_Return)
    desk.until(lambda: desk.products.catalogue.total == 15 and not dialog(window))
    assert str(shop) in desk.message.detail
    assert service.all()[0].product.short_name == "พัดลม รุ่น F0"

    button(window, "New product").click()
    form = dialog(window)
    assert not lines(form, "Short name, for titles")
    qtbot.keyClicks(form.focusWidget(), "My fryer")
    QGuiApplication.clipboard().setText(f"{share(20, '1.3พัน')}\n{share(3)}\nhttps://s.shopee.co.th/bare")
    qtbot.keyClick(form.focusWidget(), Qt.Key.Key_V, CONTROL)
    desk.until(lambda: "You have this product already" in said(form))
    assert "about 1,300" in said(form)
    button(form, "Save 3 products").click()
    assert "The product has no name." in said(form)
    assert len(service.all()) == 15

    form.reject()
    desk.products.create()
    form = dialog(window)
    assert lines(form, "Product name (required)")[0].text() == "My fryer"
    button(form, "Cancel").click()
    assert desk.session.autosave.unsaved.pasted == ()


def test_a_folder_is_made_a_product_from_a_share_text(newcomer, show, qtbot, tmp_path):
    desk, window = newcomer, show(newcomer)
    desk.shell.show(Screen.PRODUCTS)
    (folder := tmp_path / "clips").mkdir()
    desk.products.edit(folder)
    form = dialog(window)
    desk.until(button(form, "Save").isEnabled)
    assert len([each for each in form.findChildren(QLineEdit) if each.isVisible()]) == 3
    QGuiApplication.clipboard().setText(share(1))
    qtbot.keyClick(lines(form, "Affiliate link")[0], Qt.Key.Key_V, CONTROL)
    button(form, "Save").click()
    desk.until(lambda: desk.products.catalogue.chosen)
    product = desk.products.catalogue.chosen.product
    assert (product.title_name, str(product.price), product.links[0].url[-3:]) == ("พัดลม รุ่น F1", "199", "EX1")
