from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QShortcut, QTextDocument
from PySide6.QtWidgets import QLineEdit, QListWidget

from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.theme import LIGHT, MARGIN, Look
from clipferry.gui.screens.help.help_view import HelpView
from clipferry.gui.screens.help.manual import read_page
from clipferry.gui.screens.help.manual_view import ManualView
from tests.gui.desk import button


def text_of(reader):
    return reader.toPlainText().replace("\u200b", "")


def test_f1_opens_each_screens_page_and_help_follows_the_language(newcomer, show):
    window = show(newcomer)
    (f1,) = (key for key in window.findChildren(QShortcut) if key.key().toString() == "F1")

    def until_shown(page, language):
        title = read_page(page, language).title
        newcomer.until(
            lambda: any(
                r.isVisible() and text_of(r).startswith(title) for r in window.findChildren(ManualView)
            )
        )

    for screen in newcomer.shell.screens:
        if screen is not Screen.HELP:
            newcomer.shell.show(screen)
            f1.activated.emit()
            until_shown(screen, "en")
    newcomer.set(language="th")
    until_shown(Screen.SETTINGS, "th")


def test_reading_searching_and_going_back(newcomer, qtbot):
    model = newcomer.help
    view = HelpView(Look(newcomer.session.words, LIGHT), model)
    qtbot.addWidget(view)
    view.resize(900, 600)
    view.show()
    reader, box, pages = (view.findChild(kind) for kind in (ManualView, QLineEdit, QListWidget))
    back, bar = button(view, "Go back"), reader.verticalScrollBar()
    newcomer.until(pages.count)
    assert (model.place.page, back.isEnabled()) == ("start", False)

    qtbot.keyClick(pages, Qt.Key.Key_Down)
    for width in (900, 700):
        view.resize(width, 600)
        picture = reader.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(*model.pictures))
        assert picture.deviceIndependentSize().width() == reader.viewport().width() - 2 * MARGIN

    reader.anchorClicked.emit(QUrl("troubleshooting.md#earnings"))
    assert reader.cursorForPosition(reader.viewport().rect().topLeft()).block().text() == "Earnings"
    bar.setValue(500)
    reader.anchorClicked.emit(QUrl("#signing-in"))
    reader.anchorClicked.emit(QUrl("https://www.youtube.com/verify"))
    back.click()
    assert (bar.value(), newcomer.links) == (500, ["https://www.youtube.com/verify"])

    qtbot.keyClicks(box, "<zzqx>")
    newcomer.until(lambda: "The manual has nothing on “<zzqx>”" in text_of(reader))
    box.selectAll()
    qtbot.keyClick(box, Qt.Key.Key_Delete)
    assert (model.place.page, bar.value()) == ("troubleshooting", 500)

    qtbot.keyClicks(box, "SOUND but no picture")
    newcomer.until(lambda: "Found for “SOUND but no picture”" in text_of(reader))
    qtbot.keyClick(box, Qt.Key.Key_Return)
    mark = reader.document().find("sound but")
    mark.setPosition(mark.position() - 1)
    assert mark.charFormat().background().color().name() == LIGHT["band"]
    assert reader.viewport().rect().contains(reader.cursorRect(mark))
    back.click()
    newcomer.until(lambda: text_of(reader).startswith("Found for"))

    model.open("no such page")
    assert pages.currentRow() == 0

    wishes = {"Keyboard shortcuts": model.shortcuts_wanted, "Save a support file": model.support_file_wanted}
    for label, wish in wishes.items():
        with qtbot.waitSignal(wish):
            button(view, label).click()
