"""A clip's title, description, tags, privacy, time, kind and plain fields."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from clipferry.gui.common.display_values import SCHEDULED, Form
from clipferry.gui.common.drafts import DROPDOWNS, choices, label
from clipferry.gui.common.theme import GAP, Look
from clipferry.gui.common.widgets.basics import STRETCH, column, panel, row
from clipferry.gui.common.widgets.inputs import Choice, DateTimeInput
from clipferry.gui.common.widgets.text import Text


class _CountedText(QWidget):
    edited = Signal(str)

    def __init__(self, name: str, height: int) -> None:
        super().__init__()
        self.counter = Text(role="small", wraps=False)
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setAccessibleName(name)
        self.editor.setFixedHeight(height)
        self.editor.textChanged.connect(lambda: self.edited.emit(self.editor.toPlainText()))
        heading = row(Text(name, "small", wraps=False), STRETCH, self.counter)
        self.setLayout(column(heading, self.editor, gap=1))

    def fill(self, text: str) -> None:
        if text != self.editor.toPlainText():
            with QSignalBlocker(self):
                self.editor.setPlainText(text)


class ClipForm(QWidget):
    edited = Signal(str, object)
    """A field's name, and its new value. Only the user's own changes are told."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        _ = look.words
        self._form: Form | None = None
        self._texts = {
            "title": _CountedText(label("title", _), 56),
            "description": _CountedText(label("description", _), 132),
            "tags": _CountedText(_("Tags, with commas between"), 56),
        }
        self._dropdowns = {name: Choice(label(name, _)) for name in DROPDOWNS}
        self._offered = {name: choices(name, _) for name in DROPDOWNS}
        self._visibility = Choice(label("privacy", _))
        self._kind = Choice(_("Video or Short"))
        self._moment = DateTimeInput(look)
        self._when = _named(_("Becomes public at"), self._moment)
        self._kind_box = _named(_("Video or Short"), self._kind)
        for name, text in self._texts.items():
            text.edited.connect(partial(self._edit, name))
        for name, dropdown in self._dropdowns.items():
            dropdown.chosen.connect(partial(self._edit, name))
        self._visibility.chosen.connect(partial(self._edit, "visibility"))
        self._kind.chosen.connect(partial(self._edit, "kind"))
        self._moment.chosen.connect(partial(self._edit, "publish_at"))
        title, description, tags = self._texts.values()
        publishing = row(_named(label("privacy", _), self._visibility), self._kind_box)
        plain = (_named(label(name, _), dropdown) for name, dropdown in self._dropdowns.items())
        self.setLayout(column(title, description, publishing, self._when, tags, *plain, gap=GAP - 2))

    def fill(self, form: Form) -> None:
        self._form, draft = form, form.draft
        for name, text in self._texts.items():
            text.fill(getattr(draft, name))
            self._count(name, getattr(draft, name))
        for name, dropdown in self._dropdowns.items():
            dropdown.offer(self._offered[name], draft.plain[name])
        self._visibility.offer(form.visibilities, draft.visibility)
        self._kind.offer(form.kinds, draft.kind)
        self._kind_box.setVisible(bool(form.kinds))
        self._moment.show_value(draft.publish_at)
        self._when.setVisible(draft.visibility == SCHEDULED)

    def _edit(self, name: str, value: Any) -> None:
        if name in self._texts:
            self._count(name, value)
        elif name == "visibility":
            self._when.setVisible(value == SCHEDULED)
        self.edited.emit(name, value)

    def _count(self, name: str, text: str) -> None:
        if self._form:
            counter, count = self._texts[name].counter, self._form.count(name, text)
            counter.setText(count.text)
            if counter.property("tone") != count.tone.value:
                counter.setProperty("tone", count.tone.value)
                counter.style().polish(counter)


def _named(name: str, control: QWidget) -> QWidget:
    return panel(column(Text(name, "small", wraps=False), control, gap=1))
