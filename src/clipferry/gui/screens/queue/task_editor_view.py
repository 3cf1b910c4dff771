from PySide6.QtWidgets import QWidget

from clipferry.gui.common.display_values import Note
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, scrolling
from clipferry.gui.common.widgets.clip_form import ClipForm
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.screens.queue.task_editor_viewmodel import TaskEditorViewModel


class EditDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, editor: TaskEditorViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Edit the clip"), 580)
        self._editor = editor
        self._refusal = Notes(look)
        form = ClipForm(look)
        form.edited.connect(editor.edit)
        editor.saved.connect(self.accept)
        editor.refused.connect(self._show_refusal)
        save = Button(look, _("Save and retry") if editor.will_retry else _("Save"), editor.save, role="main")
        inside = scrolling(column(form, STRETCH))
        form.fill(editor.form)
        self.present([self._refusal, inside], [Button(look, _("Go back"), self.reject), save], 650)

    def _show_refusal(self, note: Note) -> None:
        self._refusal.show_notes([note])
