from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QMainWindow,
    QStackedWidget,
    QWidget,
)

from clipferry.gui.common import theme
from clipferry.gui.common.display_values import Action, Question
from clipferry.gui.common.qt_translator import QtTranslator
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.theme import MARGIN, PAD, Look
from clipferry.gui.common.widgets.basics import Button, column, empty_state, panel, row, symbol
from clipferry.gui.common.widgets.dialogs import ask, pick, pick_save_file
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.style import apply_theme
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.welcome.welcome_view import WelcomeStack
from clipferry.gui.shell import shortcuts
from clipferry.gui.shell.dialogs_view import show_shortcuts
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
from clipferry.gui.shell.side_bar_view import SideBar


class MainWindow(QMainWindow):
    quit_wanted = Signal()
    painted = Signal()

    def __init__(self, model: ShellViewModel, open_link: Callable[[QUrl], object]) -> None:
        super().__init__()
        self._model = model
        self._open_link = open_link
        self._cover: QFrame | None = None
        self._qt_words = QtTranslator(model.words, self)
        QApplication.installTranslator(self._qt_words)
        self.setAcceptDrops(True)
        self.setMinimumSize(*theme.SMALLEST_WINDOW)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 720)))
        self._keys = shortcuts.Shortcuts(
            self,
            {
                **{screen.shortcut: partial(model.show, screen) for screen in Screen if screen.shortcut},
                shortcuts.HELP: model.show_help,
                shortcuts.ADD: self._browse,
                shortcuts.PASTE: self._paste,
                shortcuts.START: self._start,
                shortcuts.KEYPAD_START: self._start,
                shortcuts.LIST: self._list_shortcuts,
                shortcuts.QUIT: self.quit_wanted.emit,
            },
        )
        self._build()
        model.replaced.connect(self._build)
        model.changed.connect(self._refresh)
        model.warmed_up.connect(self._build_upload_ahead)
        model.asked.connect(self._ask)
        model.link_wanted.connect(self._open)
        model.shortcuts_wanted.connect(self._list_shortcuts)
        model.support_file_wanted.connect(self.ask_for_support_file)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._build)

    def ask_for_support_file(self) -> None:
        _, file = self.look.words, Path("clipferry-support.zip")
        pick_save_file(self, _("Save a support file"), file, self._model.save_support_file)

    def ask_for_attention(self) -> None:
        QApplication.alert(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._keys.press(event):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _paths(event.mimeData()) and Screen.UPLOAD in self._model.screens:
            # Never a move: some file browsers would then delete the user's folder.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._cover = self._cover or self._new_cover()
            self._cover.setGeometry(self._pages.rect())
            self._cover.raise_()
            self._cover.show()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._uncover()

    def dropEvent(self, event: QDropEvent) -> None:
        self._uncover()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._model.drop(_paths(event.mimeData()))

    def _build(self) -> None:
        model, _ = self._model, self._model.words
        look = self.look = Look(_, theme.colours_for(model.theme, _.brand))
        self._qt_words.words = _
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        # The old views go first, so that they are not styled again in vain.
        if old := self.takeCentralWidget():
            old.deleteLater()
        apply_theme(self, look.colours)
        self.setWindowTitle(model.title)
        self.setWindowIcon(look.icon("logo"))
        self._views: dict[Screen, QWidget] = {}
        self._pages = QStackedWidget()
        self._message = Notes(look)
        self._cover = None
        content = column(self._message, self._pages, grow=self._pages)
        content.setContentsMargins(MARGIN, 12, MARGIN, PAD)
        right = column(*([self._band()] if model.is_practice else []), content, gap=0, grow=content)
        self._side_bar = SideBar(look, model)
        screens = panel(row(self._side_bar, right, gap=0, grow=right))
        self.setCentralWidget(WelcomeStack(look, model.welcome, screens))
        self._refresh()
        self._pages.setFocus()

    def _new_cover(self) -> QFrame:
        _ = self.look.words
        hint = _("Folders inside them are searched too.")
        cover = panel(empty_state(self.look, "tray-arrow-down", _("Drop them here"), hint), "cover")
        cover.setParent(self._pages)
        return cover

    def _uncover(self) -> None:
        if self._cover:
            self._cover.hide()

    def _band(self) -> QFrame:
        model, look, _ = self._model, self.look, self.look.words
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

    def _view_of(self, screen: Screen) -> QWidget:
        if screen not in self._views:
            self._views[screen] = screen.view_class()(self.look, screen.viewmodel(self._model.session))
            self._pages.addWidget(self._views[screen])
        return self._views[screen]

    def _build_upload_ahead(self) -> None:
        """It is the largest screen, and the one that every visit leads to."""
        if Screen.UPLOAD in self._model.screens:
            self._view_of(Screen.UPLOAD)
            QTimer.singleShot(0, self._model.upload, self._model.upload.get_ready)

    def _refresh(self) -> None:
        model, _ = self._model, self.look.words
        view = self._view_of(model.screen)
        leaving, focused = self._pages.currentWidget(), self.focusWidget()
        if leaving and focused and leaving is not view and leaving.isAncestorOf(focused):
            # Qt would hand the keys to the next screen's first control, which may be a setting.
            self._pages.setFocus()
        self._pages.setCurrentWidget(view)
        self._side_bar.refresh()
        dismiss = (Action(_("Got it"), partial(model.tell, None)),)
        told = [model.message] if model.message else []
        self._message.show_notes([*model.banners, *(replace(n, actions=n.actions + dismiss) for n in told)])

    def _browse(self) -> None:
        _ = self.look.words
        if not self._model.welcome.is_open and Screen.UPLOAD in self._model.screens:
            pick(self, _("Choose a product folder, or a folder full of them"), self._model.drop)

    def _paste(self) -> None:
        # Imported here, so that the first paint does not wait for it.
        from clipferry.gui.screens.paste.paste_view import open_paste_dialog

        if products := self._model.paste(QGuiApplication.clipboard().text()):
            open_paste_dialog(self, self.look, products)

    def _start(self) -> None:
        # Whatever is still being typed counts, as it does when Start is clicked.
        self._pages.setFocus()
        self._model.start_upload()

    def _list_shortcuts(self) -> None:
        show_shortcuts(self, self.look)

    def _ask(self, question: Question) -> None:
        ask(self, self.look, question)

    def _open(self, link: str) -> None:
        self._open_link(QUrl(link))


def _paths(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]
