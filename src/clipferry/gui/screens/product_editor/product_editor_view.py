from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, panel, row, scrolling
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.paste.paste_view import PasteLine
from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel

_BRIEF_HEIGHT = 320


def open_product_editor(parent: QWidget, look: Look, model: ProductEditorViewModel) -> None:
    ProductEditor(parent, look, model)


class ProductEditor(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: ProductEditorViewModel) -> None:
        super().__init__(parent, model.title, 940)
        _ = look.words
        self._model = model
        self._lines: dict[str, QLineEdit] = {}
        self._boxes: dict[str, QPlainTextEdit] = {}
        self._choices: dict[str, Choice] = {}
        line, box, choice = self._line, self._box, self._choice
        essentials = row()
        essentials.addLayout(line("name", _("Product name (required)")), 4)
        essentials.addLayout(line("price", _("Price in baht"), "199"), 1)
        essentials.addLayout(line("link", _("Affiliate link"), "https://s.shopee.co.th/…"), 3)
        selling = column(
            line("short_name", _("Short name, for titles"), _("Leave empty to use the name")),
            line("discount", _("Discount"), "30%"),
            row(
                line("discount_code", _("Discount code")),
                line("discount_ends", _("Last day of the discount"), _("such as 2030-01-31")),
            ),
            line("short_description", _("Selling point, in one line")),
            box("long_description", _("More about the product"), 124),
            STRETCH,
        )
        publishing = column(
            line("tags", _("Tags, with commas between")),
            line("title", _("Title of its clips"), _("Leave empty to use the template's")),
            row(choice("template", _("Template")), choice("privacy", _("Privacy"))),
            row(choice("channel", _("Channel")), line("playlist", _("Playlist"))),
            line("code", _("Product code (a new code starts the clips' numbers again)")),
            box("other_links", _("Other links, one on each line"), 56),
            STRETCH,
        )
        halves = row(selling, publishing, gap=PAD)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self._details = panel(halves)
        self._more = Button(look, _("Show details"), model.show_details, "chevron-down", "quiet")
        self._fields = scrolling(column(essentials, row(self._more, STRETCH), self._details, STRETCH))
        self._notes = Notes(look)
        self._save = Button(look, _("Save"), model.save, role="main")
        place = (
            _("Its folder is made in {folder}", folder=model.folder) if model.is_new else str(model.folder)
        )
        model.loaded.connect(self._fill)
        model.changed.connect(self._refresh)
        model.saved.connect(self.accept)
        self._refresh()
        buttons = [Button(look, _("Cancel"), self._cancel), self._save]
        self.present([Text(place, "small"), self._notes, self._fields], buttons, 630)
        self._full_height = self.height()
        model.loaded.connect(self._fit)
        self._more.clicked.connect(self._fit)
        model.load()

    def _line(self, field: str, name: str, example: str = "") -> QVBoxLayout:
        line = self._lines[field] = PasteLine(self._model.paste) if field in ("name", "link") else QLineEdit()
        line.setPlaceholderText(example)
        line.textChanged.connect(partial(self._model.edit, field))
        return _named(name, line)

    def _box(self, field: str, name: str, height: int) -> QVBoxLayout:
        box = self._boxes[field] = QPlainTextEdit()
        box.setTabChangesFocus(True)
        box.setFixedHeight(height)
        box.textChanged.connect(lambda: self._model.edit(field, box.toPlainText()))
        return _named(name, box)

    def _choice(self, field: str, name: str) -> QVBoxLayout:
        choice = self._choices[field] = Choice(name, 14)
        choice.chosen.connect(partial(self._model.edit, field))
        return _named(name, choice)

    def _fill(self) -> None:
        """Silently, since a widget may respell what it is given, and that is no edit."""
        model = self._model
        for field, line in self._lines.items():
            line.blockSignals(True)
            line.setText(model.text(field))
            line.setCursorPosition(0)
            line.blockSignals(False)
        for field, box in self._boxes.items():
            box.blockSignals(True)
            box.setPlainText(model.text(field))
            box.blockSignals(False)
        for field, choice in self._choices.items():
            choice.offer(model.options(field), model.text(field))
        self._refresh()
        self._lines["name"].setFocus()

    def _fit(self) -> None:
        is_brief = not (self._model.shows_details or self._model.notes)
        self.resize(self.width(), _BRIEF_HEIGHT if is_brief else self._full_height)

    def _cancel(self) -> None:
        self._model.discard()
        self.reject()

    def _refresh(self) -> None:
        self._notes.show_notes(self._model.notes)
        self._details.setVisible(self._model.shows_details)
        self._more.setHidden(self._model.shows_details)
        self._fields.setEnabled(self._model.is_ready)
        self._save.setEnabled(self._model.is_ready)


def _named(name: str, widget: QWidget) -> QVBoxLayout:
    widget.setAccessibleName(name)
    return column(Text(name, "small", wraps=False), widget, gap=1)
