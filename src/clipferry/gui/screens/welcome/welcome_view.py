from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, panel, progress_bar, row, symbol
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.channels.sign_in_view import signing_in_notes
from clipferry.gui.screens.welcome.pages_view import GuidePages
from clipferry.gui.screens.welcome.welcome_viewmodel import PAGES, WelcomeStep, WelcomeViewModel

_WIDTH, _GAP = 1000, 10


class WelcomeStack(QStackedWidget):
    """Shows the guide in place of the screens while it is open."""

    def __init__(self, look: Look, model: WelcomeViewModel, screens: QWidget) -> None:
        super().__init__()
        self._look, self._model = look, model
        self.addWidget(screens)
        model.turned.connect(self._turn)
        self._turn()

    def _turn(self) -> None:
        old = self.widget(1)
        self.setCurrentIndex(
            self.addWidget(WelcomePage(self._look, self._model)) if self._model.is_open else 0
        )
        if old:
            self.removeWidget(old)
            old.deleteLater()


class WelcomePage(QWidget):
    def __init__(self, look: Look, model: WelcomeViewModel) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model = look, model
        self.setAcceptDrops(True)
        sheet = GuidePages(self, look, model).current()
        self._notes = Notes(look)
        go_on = model.finish if model.page is PAGES[-1] else model.go_on
        self._onward = Button(look, sheet.onward, go_on, role="" if sheet.first else "main")
        back = Button(look, _("Go back"), model.go_back, "arrow-left")
        skip = Button(look, _("Skip the guide"), model.close, role="quiet")
        progress = progress_bar(_("Set up step by step"), len(PAGES))
        progress.setValue(model.position + 1)
        brand = row(
            symbol(look, "logo", "info", 28), Text(_.brand.name, "heading", wraps=False), STRETCH, skip
        )
        title, foot = (
            Text(sheet.title, "title"),
            row(back, STRETCH, *filter(None, [sheet.aside]), self._onward),
        )
        middle = panel(
            column(brand, progress, title, self._notes, sheet.body, foot, gap=_GAP, grow=sheet.body)
        )
        middle.setFixedWidth(_WIDTH)
        self.setLayout(row(STRETCH, middle, STRETCH, margin=PAD))
        back.setVisible(model.position > 0)
        self._onward.setVisible(bool(sheet.onward))
        self._first = sheet.first or self._onward
        model.changed.connect(self._refresh)
        model.channels.changed.connect(self._refresh)
        self._refresh()
        QTimer.singleShot(0, self._first, self._first.setFocus)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Taken even when it is refused, so that it does not reach the screens behind.
        event.setDropAction(
            Qt.DropAction.CopyAction if self._model.has_agreed else Qt.DropAction.IgnoreAction
        )
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if files and self._model.has_agreed:
            self._model.channels.set_up_client(files[0])

    def _refresh(self) -> None:
        model = self._model
        told = [model.message] if model.message else []
        self._notes.show_notes(signing_in_notes(self._look, model.channels) or told)
        self._first.setEnabled(model.page is not WelcomeStep.SIGN_IN or not model.channels.is_signing_in)
        self._onward.setEnabled(model.can_go_on)
