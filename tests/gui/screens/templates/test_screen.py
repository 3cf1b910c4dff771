from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from clipferry.features.templates.service import TemplatesService
from clipferry.gui.common.screen_table import Screen
from clipferry.practice.identity import CHANNELS
from tests.gui.desk import button, dialog
from tests.support.videos import make_product


def field(parent, name):
    named = (each for each in parent.findChildren(QWidget) if each.accessibleName() == name)
    return next(each for each in named if each.isVisible())


def choose(choice, label):
    choice.activated.emit(next(n for n in range(choice.count()) if label in choice.itemText(n)))


def test_a_seller_makes_a_template_her_own_and_sees_it_on_her_product(desk, show, qtbot, tmp_path):
    desk.start(make_product(tmp_path / "fan", "Fan", prod_detail={"prod_name": "Fan", "price": 199}))
    window, model = show(desk), desk.templates
    desk.shell.show(Screen.TEMPLATES)
    desk.until(lambda: len(model.entries) > 20)

    def previewed():
        return {text.name: text.text for text in model.trial.texts}

    qtbot.keyClicks(field(window, "Search templates"), "unboxing en")
    field(window, "Search templates").parent().findChild(QWidget, "rows").setCurrentRow(0)
    desk.until(lambda: previewed().get("Title of clip 1") == "Unboxing Fan")
    desk.until(lambda: button(window, "Make a copy"))
    button(window, "Make a copy").click()
    desk.until(lambda: model.name == "Product unboxing (copy)")
    field(window, "Titles: one a line, and a product's clips take turns").setPlainText("Wow {product_name}")
    field(window, "Description").clear()
    choose(field(window, "Insert a product detail…"), "{price}")
    desk.until(lambda: previewed()["Description"].endswith("\n199"))
    assert model.trial.texts[0].counter.text == "7 / 100"
    assert "affiliate links" in model.trial.notes[0].text
    model.open("review")
    assert "Not saved yet" in model.entries[0].detail
    model.open("Product unboxing (copy)")
    model.edit("name", "Wow")
    desk.until(lambda: button(window, "Save"))
    button(window, "Save").click()
    desk.until(lambda: model.name == "Wow")
    choose(field(window, "Default for videos"), "Wow")

    button(window, "Automatic tags").click()
    for line, text in zip(dialog(window).findChildren(QLineEdit), ("fan", "cool, summer"), strict=True):
        line.setText(text)
    button(dialog(window), "Add a rule").click()
    button(dialog(window), "Save").click()
    button(window, "Risky words").click()
    field(dialog(window), "Risky words").setPlainText("wow")
    button(dialog(window), "Save").click()
    desk.until(lambda: "“wow”" in model.trial.notes[0].text)
    assert previewed()["Tags"] == "cool, summer, unboxing"
    desk.until(lambda: model.default_for("video") == "Wow")

    file = tmp_path / "mine.json"
    button(window, "Export").click()
    window.findChild(QFileDialog).fileSelected.emit(str(file))
    dialog(window).reject()
    desk.until(file.exists)
    button(window, "Delete").click()
    desk.confirm()
    desk.until(lambda: model.name == "standard")
    model.import_file(file)
    desk.until(lambda: model.sheet.titles == "Wow {product_name}")


def test_a_changed_built_in_template_can_be_restored(newcomer):
    model = newcomer.templates
    model.refresh()
    model.edit("titles", "x")
    model.save()
    newcomer.until(lambda: model.actions[-1].label == "Restore the original")
    model.actions[-1].run()
    newcomer.confirm()
    newcomer.until(lambda: model.sheet.titles == "{short_name}")
    newcomer.until(lambda: model.trial.texts and model.trial.texts[0].text == "Portable fan (an example)")


def test_a_channel_gets_its_own_affiliate_id(desk, show):
    window = show(desk)
    desk.shell.show(Screen.CHANNELS)
    button(window, "Set this channel's affiliate id").click()
    line = dialog(window).findChild(QLineEdit)
    line.setText("my shop")
    line.returnPressed.emit()
    desk.until(lambda: dialog(window).findChild(QWidget, "note"))
    line.setText(" an_๑๕3 ")
    button(dialog(window), "Save").click()
    desk.until(lambda: desk.channels.cards[0].affiliate.endswith("153") and not dialog(window))
    templates = desk.session.app.service(TemplatesService)
    assert (templates.affiliate_id(CHANNELS[0].id), templates.affiliate_id(None)) == ("153", "")
