from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, CardColumn, card, column, panel, row, rule
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.settings.webhooks_viewmodel import WebhookCard, WebhooksViewModel


class WebhooksView(ScreenView[WebhooksViewModel]):
    def __init__(self, look: Look, model: WebhooksViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._url = QLineEdit(placeholderText=_("such as {example}", example="https://example.com/clipferry"))
        self._url.setAccessibleName(_("The webhook's address"))
        self._url.returnPressed.connect(self._add)
        self._events = {option.value: QCheckBox(option.label) for option in model.events}
        for box in self._events.values():
            box.setChecked(True)
            box.setAccessibleName(box.text())
        self._notes, self._list = Notes(look), CardColumn(self._card)
        self._none = Text(_("There is no webhook yet."), "muted")
        about = _(
            "A webhook tells another program, such as n8n, Make or Zapier, what becomes of your clips. "
            "Paste the address that the program gives you. Clipferry works without any."
        )
        form = card(
            Text(_("Add a webhook"), "heading"),
            Text(about, "muted"),
            row(self._url, Button(look, _("Add the webhook"), self._add, "plus", "main"), grow=self._url),
            row(Text(_("Tell it when:"), "strong", wraps=False), *self._events.values(), STRETCH, gap=16),
            self._notes,
        )
        self.setLayout(
            column(form, card(Text(_("Your webhooks"), "heading"), self._list, self._none), gap=10)
        )
        model.added.connect(self._show_secret)

    def _add(self) -> None:
        self._model.add(self._url.text(), [event for event, box in self._events.items() if box.isChecked()])

    def _show_secret(self, secret: str) -> None:
        self._url.clear()
        _SecretDialog(self, self._look, secret)

    def _refresh(self) -> None:
        self._notes.show_notes(self._model.notes)
        self._list.show_cards(cards := self._model.cards)
        self._none.setVisible(not cards)

    def _card(self, webhook: WebhookCard) -> QWidget:
        words = column(Text(webhook.url, "strong"), Text(webhook.standing, "small"), gap=0)
        line = row(words, *(Button.of(self._look, each) for each in webhook.actions), grow=words)
        made = panel(column(rule(), line, notes := Notes(self._look)))
        notes.show_notes(webhook.notes)
        return made


class _SecretDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, secret: str) -> None:
        _ = look.words
        super().__init__(parent, _("The webhook's secret"), 620)
        shown = QLineEdit(secret, readOnly=True)
        shown.setAccessibleName(_("The webhook's secret"))

        def copy() -> None:
            QGuiApplication.clipboard().setText(secret)
            self.accept()

        once = Text(_("Copy this secret now. It is not shown again."), "strong")
        why = Text(_("With it, the other program can check that a message is from your Clipferry."), "muted")
        take = Button(look, _("Copy and close"), copy, "content-copy", "main")
        self.present([once, shown, why], [Button(look, _("Close"), self.reject), take])
