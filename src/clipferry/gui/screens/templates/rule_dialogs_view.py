"""The two lists that apply to every template: tags by word, and words that are medical claims."""

from collections.abc import Iterable
from typing import Protocol

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, panel, row, scrolling, symbol
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.templates.templates_viewmodel import TemplatesViewModel


class HasTagRules(Protocol):
    @property
    def tag_rules(self) -> list[tuple[str, str]]: ...

    def set_tag_rules(self, rules: Iterable[tuple[str, str]]) -> None: ...


class TagRulesDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: HasTagRules) -> None:
        _ = look.words
        super().__init__(parent, _("Automatic tags"), 700)
        self._look, self._model = look, model
        self._rules: dict[QWidget, tuple[QLineEdit, QLineEdit]] = {}
        self._rows = column(gap=6)
        for word, tags in model.tag_rules or [("", "")]:
            self._add(word, tags)
        about = _(
            "When a product's name or description has the word, its clips get these tags too, "
            "as far as YouTube's 500 characters allow."
        )
        add = Button(look, _("Add a rule"), lambda: self._add().setFocus(), "plus", "quiet")
        buttons = [Button(look, _("Cancel"), self.reject), Button(look, _("Save"), self._save, role="main")]
        rules = scrolling(column(self._rows, row(add, STRETCH), STRETCH))
        self.present([Text(about, "muted"), rules], buttons, 480)

    def _add(self, word: str = "", tags: str = "") -> QLineEdit:
        look, _ = self._look, self._look.words
        fields = QLineEdit(word), QLineEdit(tags)
        for field, name in zip(fields, (_("Word to look for"), _("Tags, with commas between")), strict=True):
            field.setPlaceholderText(name)
            field.setAccessibleName(name)
        remove = Button(look, _("Remove"), lambda: self._remove(line), role="quiet")
        line = panel(row(fields[0], symbol(look, "arrow-right", "muted"), fields[1], remove, grow=fields[1]))
        self._rules[line] = fields
        self._rows.addWidget(line)
        return fields[0]

    def _remove(self, line: QWidget) -> None:
        del self._rules[line]
        line.deleteLater()

    def _save(self) -> None:
        self._model.set_tag_rules([(word.text(), tags.text()) for word, tags in self._rules.values()])
        self.accept()


class MedicalWordsDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: TemplatesViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Risky words"), 560)
        self._model = model
        words = QPlainTextEdit(model.medical_words, tabChangesFocus=True)
        words.setAccessibleName(self.windowTitle())
        about = _(
            "YouTube removes clips that make medical claims. "
            "You are warned before uploading a clip whose text has one of these. One a line."
        )
        buttons = [
            Button(look, _("Restore the original"), lambda: self._save(None), role="quiet"),
            Button(look, _("Cancel"), self.reject),
            Button(look, _("Save"), lambda: self._save(words.toPlainText()), role="main"),
        ]
        self.present([Text(about, "muted"), words], buttons, 520)

    def _save(self, text: str | None) -> None:
        self._model.set_medical_words(text)
        self.accept()
