from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from clipferry.features.webhooks.service import WebhooksService
from clipferry.gui.common.display_values import Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.settings.webhooks_view import WebhooksView
from tests.gui.desk import button, dialog
from tests.support.receiver import Receiver


def test_a_webhook_is_added_tested_and_removed(newcomer, show):
    desk, model = newcomer, newcomer.settings.webhooks
    window = desk.window = show(desk)
    desk.shell.show(Screen.SETTINGS)
    button(window, "This computer").click()
    address = window.findChild(WebhooksView).findChild(QLineEdit)
    desk.until(address.isVisible)
    button(window, "Add the webhook").click()
    desk.until(lambda: model.notes and "not an address" in model.notes[0].text)

    with Receiver() as receiver:
        address.setText(receiver.url)
        button(window, "Add the webhook").click()
        desk.until(lambda: model.cards and not address.text())
        button(dialog(window), "Copy and close").click()
        for receiver.status, tone in [(404, Tone.WARNING), (200, Tone.GOOD)]:
            model.cards[0].actions[0].run()
            desk.until(lambda tone=tone: model.cards[0].notes[0].tone is tone)
    assert receiver.received[0].is_genuine(QGuiApplication.clipboard().text())

    desk.until(lambda: button(window, "Remove"))
    button(window, "Remove").click()
    button(dialog(window), "Remove").click()
    desk.until(lambda: not model.cards)
    assert desk.session.app.service(WebhooksService).all() == []
