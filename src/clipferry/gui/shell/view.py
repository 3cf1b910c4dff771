from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QUrl
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QGuiApplication,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QDialog,
    QFrame,
    QMainWindow,
    QStackedWidget,
    QWidget,
)

from clipferry.gui import theme
from clipferry.gui.calendar.view import CalendarView
from clipferry.gui.channels.view import ChannelsView
from clipferry.gui.dashboard.view import DashboardView
from clipferry.gui.display import Action, Question, Screen
from clipferry.gui.earnings.view import EarningsView
from clipferry.gui.help.view import HelpView
from clipferry.gui.products.view import ProductsView
from clipferry.gui.qt_words import QtWords
from clipferry.gui.queue.view import QueueView
from clipferry.gui.reports.view import ReportsView
from clipferry.gui.settings.view import SettingsView
from clipferry.gui.shell.viewmodel import ShellViewModel
from clipferry.gui.templates.view import TemplatesView
from clipferry.gui.theme import GAP, MARGIN, PAD, TIGHT, Look
from clipferry.gui.upload.view import UploadView
from clipferry.gui.welcome.view import WelcomeStack
from clipferry.gui.widgets.basics import STRETCH, Button, column, empty_state, panel, row, symbol
from clipferry.gui.widgets.dialogs import ask
from clipferry.gui.widgets.notes import Notes
from clipferry.gui.widgets.text import Text

_SIDE_WIDTH = 196


class MainWindow(QMainWindow):
    def __init__(self, model: ShellViewModel, open_link: Callable[[QUrl], object]) -> None:
        super().__init__()
        self._model = model
        self._open_link = open_link
        self._qt_words = QtWords(model.words, self)
        QApplication.installTranslator(self._qt_words)
        self.setAcceptDrops(True)
        self.setMinimumSize(1080, 600)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 720)))
        for number, screen in zip("1234567890", Screen, strict=False):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self, partial(model.show, screen))
        QShortcut(QKeySequence("F1"), self, model.show_help)
        self._build()
        model.replaced.connect(self._build)
        model.changed.connect(self._refresh)
        model.asked.connect(self._ask)
        model.link_wanted.connect(self._open)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._build)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _paths(event.mimeData()):
            # Never a move: some file browsers would then delete the user's folder.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._cover.setGeometry(self._pages.rect())
            self._cover.raise_()
            self._cover.show()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._cover.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._cover.hide()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._model.drop(_paths(event.mimeData()))

    def _build(self) -> None:
        model, _ = self._model, self._model.words
        look = self._look = Look(_, theme.colours_for(model.theme))
        self._qt_words.words = _
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        # The old views go first, so that they are not styled again in vain.
        if old := self.takeCentralWidget():
            old.deleteLater()
        theme.dress(self, look.colours)
        self.setWindowTitle(model.title)
        self.setWindowIcon(look.icon("ferry", "accent"))
        self._makers: dict[Screen, Callable[[], QWidget]] = {
            Screen.UPLOAD: partial(UploadView, look, model.upload),
            Screen.QUEUE: partial(QueueView, look, model.queue),
            Screen.CALENDAR: partial(CalendarView, look, model.calendar),
            Screen.PRODUCTS: partial(ProductsView, look, model.products),
            Screen.TEMPLATES: partial(TemplatesView, look, model.templates),
            Screen.DASHBOARD: partial(DashboardView, look, model.dashboard),
            Screen.REPORTS: partial(ReportsView, look, model.reports),
            Screen.EARNINGS: partial(EarningsView, look, model.earnings),
            Screen.CHANNELS: partial(ChannelsView, look, model.channels),
            Screen.SETTINGS: partial(SettingsView, look, model.settings),
            Screen.HELP: partial(HelpView, look, model.help),
        }
        self._views: dict[Screen, QWidget] = {}
        self._pages = QStackedWidget()
        self._message = Notes(look)
        hint = _("Folders inside them are searched too.")
        self._cover = panel(empty_state(look, "tray-arrow-down", _("Drop them here"), hint), "cover")
        self._cover.setParent(self._pages)
        self._cover.hide()
        content = column(self._message, self._pages, grow=self._pages)
        content.setContentsMargins(MARGIN, 12, MARGIN, PAD)
        right = column(*([self._band()] if model.is_practice else []), content, gap=0, grow=content)
        screens = panel(row(self._side_bar(), right, gap=0, grow=right))
        self.setCentralWidget(WelcomeStack(look, model.welcome, screens))
        self._refresh()
        self._pages.setFocus()

    def _side_bar(self) -> QFrame:
        model, look, _ = self._model, self._look, self._look.words
        entries = {
            Screen.UPLOAD: (_("Upload"), "cloud-upload-outline"),
            Screen.QUEUE: (_("Queue"), "format-list-checks"),
            Screen.CALENDAR: (_("Calendar"), "calendar-month-outline"),
            Screen.PRODUCTS: (_("Products"), "package-variant-closed"),
            Screen.TEMPLATES: (_("Templates"), "text-box-outline"),
            Screen.DASHBOARD: (_("Dashboard"), "speedometer"),
            Screen.REPORTS: (_("Reports"), "chart-box-outline"),
            Screen.EARNINGS: (_("Earnings"), "cash-multiple"),
            Screen.CHANNELS: (_("Channels"), "youtube"),
            Screen.SETTINGS: (_("Settings"), "cog-outline"),
            Screen.HELP: (_("Help"), "help-circle-outline"),
        }
        self._tabs = {
            screen: Button(look, label, partial(model.show, screen), icon, "side")
            for screen, (label, icon) in entries.items()
        }
        brand = row(symbol(look, "ferry", "band", 28), Text("Clipferry", "title", wraps=False), STRETCH)
        brand.setContentsMargins(10, GAP, 0, PAD)
        bar = column(brand, *self._tabs.values(), STRETCH, gap=TIGHT, margin=10)
        if not model.is_practice:
            bar.addWidget(Button(look, _("Practice channel"), model.switch_mode, "school-outline", "side"))
        # Each language is offered in its own words, for someone who cannot read the other.
        other_language = "English" if _.language == "th" else "ภาษาไทย"
        bar.addWidget(Button(look, other_language, model.switch_language, "translate", "side"))
        side = panel(bar, "side")
        side.setFixedWidth(_SIDE_WIDTH)
        group = QButtonGroup(side)
        for tab in self._tabs.values():
            tab.setCheckable(True)
            group.addButton(tab)
        return side

    def _band(self) -> QFrame:
        model, look, _ = self._model, self._look, self._look.words
        text = Text(_("Practice channel: nothing goes to YouTube"), "strong")
        line = row(
            symbol(look, "school-outline", "on_band"),
            text,
            Button(look, _("Load sample products"), model.load_samples),
            Button(look, _("See the practice channel"), model.open_practice_page),
            Button(look, _("Leave practice"), model.switch_mode),
            grow=text,
        )
        line.setContentsMargins(MARGIN, 6, MARGIN, 6)
        return panel(line, "band")

    def _refresh(self) -> None:
        model, _ = self._model, self._look.words
        if model.screen not in self._views:
            self._views[model.screen] = self._makers[model.screen]()
            self._pages.addWidget(self._views[model.screen])
        self._pages.setCurrentWidget(self._views[model.screen])
        self._tabs[model.screen].setChecked(True)
        queue = self._tabs[Screen.QUEUE]
        queue.relabel(model.queue_label)
        icon = ("alert", "band") if model.needs_person else ("format-list-checks", "side_text")
        queue.setIcon(self._look.icon(*icon))
        queue.setAccessibleDescription(_("Needs you") if model.needs_person else "")
        dismiss = (Action(_("Got it"), partial(model.tell, None)),)
        told = [model.message] if model.message else []
        self._message.show_notes([replace(note, actions=note.actions + dismiss) for note in told])

    def _ask(self, question: Question) -> None:
        ask(self, self._look, question)

    def _open(self, link: str) -> None:
        self._open_link(QUrl(link))


def _paths(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]
