from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QContextMenuEvent, QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from clipferry.gui.common.theme import GAP, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, Part, column, row, scrolling
from clipferry.gui.common.widgets.dialogs import Dialog, pick
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.paste.paste_viewmodel import PasteRow, PasteViewModel

_THAI_PASTE = QKeySequence("Ctrl+อ")
"""Ctrl+V on the Thai layout, which Qt maps only on some systems."""
_SHARES = {"name": 7, "short_name": 5, "price": 2, "link": 6}
"""Of a row's width."""
_REMOVE_WIDTH = 36


def open_paste_dialog(parent: QWidget, look: Look, model: PasteViewModel) -> None:
    PasteDialog(parent, look, model)


def on_paste(widget: QWidget, take: Callable[[str], object]) -> None:
    """Gives `take` the clipboard's text at Ctrl+V, while `widget` is shown and no text field has the keys."""
    shortcut = QShortcut(widget)
    shortcut.setKeys([QKeySequence(QKeySequence.StandardKey.Paste), _THAI_PASTE])
    shortcut.activated.connect(lambda: take(QGuiApplication.clipboard().text()))


def is_paste(event: QKeyEvent) -> bool:
    return (
        event.matches(QKeySequence.StandardKey.Paste) or QKeySequence(event.keyCombination()) == _THAI_PASTE
    )


class PasteDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: PasteViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("New products"), 1000)
        self._look, self._model = look, model
        self._rows: dict[PasteRow, _Row] = {}
        names = _field_names(look)
        self._headings = {field: Text(name, "small", wraps=False) for field, name in names.items()}
        headings = row(gap=6)
        for field, heading in self._headings.items():
            heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            headings.addWidget(heading, _SHARES[field])
        headings.addSpacing(_REMOVE_WIDTH + 6)
        self._list = column(gap=6)
        self._area = scrolling(column(headings, self._list, STRETCH, gap=2))
        hint = Text(
            _("In the Shopee app, press Share and copy. Paste one product here or many, or type them in."),
            "muted",
        )
        paste = Button(look, _("Paste from Shopee"), self._paste, "content-paste")
        self._notes, self._place = Notes(look), Text(role="small")
        title = _("Product folders go in")
        browse = partial(pick, self, title, lambda found: model.move_place(found[0]))
        place = row(self._place, Button(look, _("Another folder"), browse, role="link"), STRETCH)
        self._save = Button(look, _("Save"), model.save, role="main")
        model.changed.connect(self._refresh)
        model.faulted.connect(self._focus)
        model.saved.connect(self.accept)
        self._refresh()
        parts: list[Part] = [row(hint, paste, grow=hint), self._notes, self._area, place]
        self.present(
            parts, [Button(look, _("Cancel"), self._cancel), self._save], 620 if model.rows[6:] else 460
        )
        self._focus(model.rows[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._model.save()
        elif is_paste(event):
            self._paste()
        else:
            super().keyPressEvent(event)

    def _paste(self) -> None:
        self._model.paste_all(QGuiApplication.clipboard().text())

    def _cancel(self) -> None:
        self._model.discard()
        self.reject()

    def _focus(self, shown: PasteRow) -> None:
        self._rows[shown].setFocus()
        QTimer.singleShot(0, self._rows[shown], partial(self._area.ensureWidgetVisible, self._rows[shown]))

    def _refresh(self) -> None:
        model, _ = self._model, self._look.words
        had_focus = False
        for gone in self._rows.keys() - set(model.rows):
            widget = self._rows.pop(gone)
            had_focus |= widget.isAncestorOf(self.focusWidget() or self)
            widget.hide()
            widget.deleteLater()
        for each in model.rows:
            if each not in self._rows:
                self._rows[each] = _Row(self._look, model, each)
                self._list.addWidget(self._rows[each])
            self._rows[each].refresh()
        if had_focus:
            self._focus(model.rows[-1])
        self._headings["short_name"].setVisible(model.shows_short_names)
        self._notes.show_notes(model.notes)
        self._place.setText(_("Their folders are made in {folder}", folder=model.place or "…"))
        count = len(model.filled)
        self._save.relabel(_("Save {count} products", count=count) if count > 1 else _("Save"))
        self._save.setEnabled(model.can_save)


class _Row(QWidget):
    def __init__(self, look: Look, model: PasteViewModel, shown: PasteRow) -> None:
        super().__init__()
        _ = look.words
        self._look, self._model, self._shown = look, model, shown
        self._lines: dict[str, QLineEdit] = {}
        fields = row(gap=6)
        for field, name in _field_names(look).items():
            line = self._lines[field] = PasteLine(partial(self._paste, field))
            line.setAccessibleName(name)
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            line.textEdited.connect(partial(model.edit, shown, field))
            fields.addWidget(line, _SHARES[field])
        self._remove = Button.icon_only(
            look, _("Leave this product out"), partial(model.remove, shown), "close"
        )
        self._remove.setProperty("role", "quiet")
        self._remove.setStyleSheet(f"padding: 0; min-width: {_REMOVE_WIDTH}px; max-width: {_REMOVE_WIDTH}px")
        policy = self._remove.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._remove.setSizePolicy(policy)
        fields.addWidget(self._remove)
        self._remark = Text(role="detail")
        self.setLayout(column(fields, self._remark, gap=GAP // 4))
        self.setFocusProxy(self._lines["name"])

    def refresh(self) -> None:
        model, shown, _ = self._model, self._shown, self._look.words
        for field, line in self._lines.items():
            if line.text() != (text := getattr(shown.product, field)):
                line.setText(text)
                line.setCursorPosition(0)
        is_last = shown is model.rows[-1]
        self._lines["name"].setPlaceholderText(_("Paste here (Ctrl+V), or type a name") if is_last else "")
        self._lines["short_name"].setPlaceholderText("" if is_last else _("Same as the name"))
        self._lines["short_name"].setHidden(not model.shows_short_names)
        self._remove.setHidden(is_last)
        text, tone = model.remark(shown)
        if text != self._remark.text():
            self._remark.setStyleSheet(f"color: {self._look.colours[tone]}")
            self._remark.setText(text)
        self._remark.setHidden(not text)

    def _paste(self, field: str, text: str) -> bool:
        if field == "link" and self._lines[field].hasSelectedText() and self._model.has_link(text):
            self._model.edit(self._shown, field, "")
        return self._model.paste(text, self._shown)


class PasteLine(QLineEdit):
    """Offers what is pasted to `take` first, which says whether it took it."""

    def __init__(self, take: Callable[[str], bool]) -> None:
        super().__init__()
        self._take = take

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_paste(event):
            self._paste()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if action := menu.findChild(QAction, "edit-paste"):
            action.triggered.disconnect()
            action.triggered.connect(self._paste)
        menu.popup(event.globalPos())

    def _paste(self) -> None:
        if not self._take(QGuiApplication.clipboard().text()):
            self.paste()


def _field_names(look: Look) -> dict[str, str]:
    _ = look.words
    return {
        "name": _("Product name (required)"),
        "short_name": _("Short name, for titles"),
        "price": _("Price in baht"),
        "link": _("Affiliate link"),
    }
