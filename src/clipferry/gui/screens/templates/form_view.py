"""The fields of the open template."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from clipferry.gui.common.display_values import Option
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import column, panel, row
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Actions
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.templates.templates_viewmodel import TemplatesViewModel

_LANGUAGES = (Option("th", "ไทย"), Option("en", "English"))


class TemplateForm(QFrame):
    def __init__(self, look: Look, model: TemplatesViewModel) -> None:
        super().__init__()
        _ = look.words
        self._model = model
        self._lines = {field: QLineEdit() for field in ("name", "category", "tags")}
        self._texts = {field: QPlainTextEdit(tabChangesFocus=True) for field in ("titles", "description")}
        self._last_typed_in = self._texts["description"]
        for field, line in self._lines.items():
            line.textEdited.connect(partial(model.edit, field))
            line.setReadOnly(model.is_read_only)
        for field, text in self._texts.items():
            text.setReadOnly(model.is_read_only)
            text.installEventFilter(self)
            text.textChanged.connect(lambda field=field, text=text: model.edit(field, text.toPlainText()))
        self._texts["titles"].setFixedHeight(100)
        self._language = Choice(_("Language"), 6, on_choice=partial(model.edit, "language"))
        self._variables = Choice(_("Insert a product detail…"))
        self._variables.setPlaceholderText(self._variables.accessibleName())
        self._variables.offer(model.variables, None)
        self._variables.chosen.connect(self._insert)
        self._actions = Actions(look)
        for choice in (self._language, self._variables):
            choice.setEnabled(not model.is_read_only)

        self._caption = Text(role="heading")
        self._name = panel(_named(_("Template name"), self._lines["name"]))
        description = _named(_("Description"), self._texts["description"])
        category = _named(_("Category"), self._lines["category"])
        self.setObjectName("card")
        titles = _named(_("Titles: one a line, and a product's clips take turns"), self._texts["titles"])
        tags = _named(_("Extra tags, with commas between"), self._lines["tags"])
        about = row(category, _named(_("Language"), self._language), grow=category)
        body = (titles, description, self._variables, tags, self._actions)
        self.setLayout(column(self._caption, self._name, about, *body, gap=6, margin=12, grow=description))
        model.changed.connect(self._refresh)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusIn and isinstance(watched, QPlainTextEdit):
            self._last_typed_in = watched
        return False

    def _refresh(self) -> None:
        sheet = self._model.sheet
        for field, line in self._lines.items():
            if line.text() != getattr(sheet, field):
                line.setText(getattr(sheet, field))
                line.setCursorPosition(0)
        for field, text in self._texts.items():
            if text.toPlainText() != getattr(sheet, field):
                with QSignalBlocker(text):
                    text.setPlainText(getattr(sheet, field))
                    text.moveCursor(text.textCursor().MoveOperation.EndOfBlock)
        self._caption.say(self._model.caption)
        self._name.setVisible(not self._model.caption)
        self._language.offer(_LANGUAGES, "th" if sheet.language.startswith("th") else "en")
        self._actions.show_actions(self._model.actions)

    def _insert(self, variable: str) -> None:
        self._variables.setCurrentIndex(-1)
        self._last_typed_in.insertPlainText(variable)
        self._last_typed_in.setFocus()


def _named(name: str, control: QWidget) -> QVBoxLayout:
    control.setAccessibleName(name)
    return column(Text(name, "small", wraps=False), control, gap=1, grow=control)
