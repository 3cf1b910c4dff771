"""What to change. Every field starts as "leave it as it is"."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from clipferry.gui.common.display_values import SCHEDULED
from clipferry.gui.common.drafts import DROPDOWNS, label
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, column, panel, row, rule
from clipferry.gui.common.widgets.inputs import Choice, DateTimeInput
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.editing.bulk_edit_viewmodel import BulkEditViewModel


class _OptionalText(QWidget):
    """Ticked and empty means "make it empty"."""

    def __init__(self, model: BulkEditViewModel, field: str, name: str, hint: str, height: int) -> None:
        super().__init__()
        self._model, self._field = model, field
        self._tick = QCheckBox(name)
        self._tick.setAccessibleName(name)
        self._editor = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
        self._editor.setAccessibleName(name)
        self._editor.setFixedHeight(height)
        self._editor.hide()
        self._tick.toggled.connect(self._toggle)
        self._editor.textChanged.connect(self._tell)
        self.setLayout(column(self._tick, self._editor, gap=0))

    def _toggle(self, is_ticked: bool) -> None:
        self._editor.setVisible(is_ticked)
        if is_ticked:
            self._editor.setPlainText(
                self._editor.toPlainText() or self._model.starting_texts.get(self._field, "")
            )
            self._editor.setFocus()
        self._tell()

    def _tell(self) -> None:
        self._model.edit(self._field, self._editor.toPlainText() if self._tick.isChecked() else None)


class ChangeForm(QWidget):
    def __init__(self, look: Look, model: BulkEditViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        names = {"template": label("template", _), "visibility": label("privacy", _)}
        names |= {field: label(field, _) for field in DROPDOWNS}
        self._choices = {field: Choice(name) for field, name in names.items()}
        for field, choice in self._choices.items():
            choice.chosen.connect(partial(model.edit, field))
        template, privacy, first, *others = (
            _named(names[field], choice) for field, choice in self._choices.items()
        )
        moment = DateTimeInput(look)
        moment.show_value(model.starting_time)
        moment.chosen.connect(partial(model.edit, "publish_at"))
        self._when = _named(_("Becomes public at"), moment)
        variables = _("May hold variables, such as {example}", example="{product_name}")
        self.setLayout(
            column(
                self._line("find", _("Find in titles and descriptions")),
                self._line("by", _("Replace with")),
                rule(),
                _OptionalText(model, "title", _("New title"), variables, 56),
                _OptionalText(model, "description", _("New description"), variables, 120),
                _OptionalText(model, "tags", _("New tags"), _("Tags, with commas between"), 56),
                _OptionalText(
                    model, "playlist", _("Move to a playlist"), _("Its name, or empty for none"), 38
                ),
                template,
                row(privacy, first),
                self._when,
                *others,
                STRETCH,
                gap=6,
                margin=10,
            )
        )

    def refresh(self) -> None:
        for field, choice in self._choices.items():
            choice.offer(self._model.choices(field), self._model.value(field))
        self._when.setVisible(self._model.value("visibility") == SCHEDULED)

    def _line(self, field: str, name: str) -> QWidget:
        line = QLineEdit()
        line.setAccessibleName(name)
        line.textChanged.connect(partial(self._model.edit, field))
        return _named(name, line)


def _named(name: str, control: QWidget) -> QWidget:
    return panel(column(Text(name, "small", wraps=False), control, gap=1))
