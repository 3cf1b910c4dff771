"""Dialogs open without blocking, and are gone once closed."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from clipferry.gui.common.display_values import Note, Question
from clipferry.gui.common.theme import MARGIN, PAD, SMALLEST_WINDOW, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, Part, column, row, scrolling
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.overflow import OverflowArea
from clipferry.gui.common.widgets.text import Text

_TITLE_BAR = 40
_AROUND_THE_BODY = 2 * MARGIN + PAD + 40
"""The margins and the row of buttons."""


class _Body(OverflowArea):
    """Asks for the room that its content needs, but for no more than the smallest screen has."""

    def minimumSizeHint(self) -> QSize:
        height = min(self._content.minimumSize().height(), SMALLEST_WINDOW[1] - _AROUND_THE_BODY)
        return QSize(super().minimumSizeHint().width(), height)


class Dialog(QDialog):
    """It fits the screen: where that is too low for its body, the body scrolls above the buttons."""

    def __init__(self, parent: QWidget | None, title: str, width: int = 480) -> None:
        super().__init__(parent.window() if parent else None)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._width = width

    def present(self, parts: Sequence[Part], buttons: Sequence[QWidget], height: int = 0) -> None:
        self._content = column(Text(self.windowTitle(), "heading"), *parts, gap=10)
        self._foot, body = row(STRETCH, *buttons), _Body(self._content)
        self.setLayout(column(body, self._foot, gap=PAD, margin=MARGIN, grow=body))
        self.ensurePolished()
        self.setMinimumWidth(self._width)
        self._resize_within_screen(self._width, height or self._height_for(self._width))
        self.open()

    def grow_to_fit(self) -> None:
        self._resize_within_screen(self.width(), max(self.height(), self._height_for(self.width())))

    def _height_for(self, width: int) -> int:
        content = self._content.totalHeightForWidth(width - 2 * MARGIN)
        return content + PAD + self._foot.sizeHint().height() + 2 * MARGIN

    def _resize_within_screen(self, width: int, height: int) -> None:
        self.resize(width, min(height, self.screen().availableSize().height() - _TITLE_BAR))


def ask(parent: QWidget, look: Look, question: Question) -> Dialog:
    dialog = Dialog(parent, question.title)
    dialog.accepted.connect(question.yes.run)
    no = Button(look, look.words("Go back"), dialog.reject)
    dialog.present([Text(question.text)], [no, Button(look, question.yes.label, dialog.accept, role="main")])
    no.setFocus()
    return dialog


class NotesDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, title: str, notes: Sequence[Note]) -> None:
        super().__init__(parent, title, 720)
        self._notes = Notes(look)
        close = Button(look, look.words("Close"), self.accept, role="main")
        self._notes.show_notes(notes)
        self.present([scrolling(column(self._notes, STRETCH))], [close], min(580, 150 + 100 * len(notes)))

    def show_notes(self, notes: Sequence[Note]) -> None:
        self._notes.show_notes(notes)
        if not notes:
            self.accept()


def pick(
    parent: QWidget,
    title: str,
    then: Callable[[list[Path]], object],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.Directory,
    name_filter: str = "",
) -> None:
    dialog = QFileDialog(parent.window(), title, filter=name_filter)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, mode is QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.filesSelected.connect(lambda names: then([Path(name) for name in names]))
    dialog.open()


def pick_save_file(parent: QWidget, title: str, suggested: Path, then: Callable[[Path], object]) -> None:
    """Asks where to save a file of the suggested type. A bare name is suggested in Documents."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder, suffix = Path(documents, suggested.parent), suggested.suffix.removeprefix(".")
    dialog = QFileDialog(parent.window(), title, str(folder), f"{suffix.upper()} (*.{suffix})")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(suggested.name)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()
