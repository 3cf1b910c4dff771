from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFrame, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    CardColumn,
    column,
    panel,
    row,
    rule,
    scrolling,
)
from clipferry.gui.common.widgets.dialogs import pick, pick_save_file
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.overflow import OverflowArea
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.templates.form_view import TemplateForm
from clipferry.gui.screens.templates.preview_viewmodel import Counted, TemplatePreviewViewModel
from clipferry.gui.screens.templates.rule_dialogs_view import MedicalWordsDialog, TagRulesDialog
from clipferry.gui.screens.templates.template_list_view import TemplateListView
from clipferry.gui.screens.templates.templates_viewmodel import TemplatesViewModel

_JSON = "JSON (*.json)"


class TemplatesView(ScreenView[TemplatesViewModel]):
    def __init__(self, look: Look, model: TemplatesViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        header = row(Text(_("Templates"), "title", wraps=False), STRETCH, *self._tools())
        panes = row(TemplateListView(look, model), gap=10)
        panes.addWidget(OverflowArea(column(TemplateForm(look, model))), 6)
        panes.addWidget(_TrialPane(look, model.trial), 5)
        self.setLayout(column(header, panes, grow=panes))

    def _tools(self) -> list[QWidget]:
        look, model, _ = self._look, self._model, self._look.words
        if model.is_read_only:
            return [Text(_("Only a manager can change them."), "muted", wraps=False)]
        edit_words = partial(MedicalWordsDialog, self, look, model)
        return [
            Button(look, _("Automatic tags"), partial(TagRulesDialog, self, look, model), "tag-outline"),
            Button(look, _("Risky words"), edit_words, "shield-alert-outline"),
            Button(look, _("Import"), self._import, "tray-arrow-down"),
            Button(look, _("Export"), self._export, "tray-arrow-up"),
            Button(look, _("New template"), model.new, "plus", "main"),
        ]

    def _import(self) -> None:
        _, mode = self._look.words, QFileDialog.FileMode.ExistingFile
        pick(self, _("Import"), lambda files: self._model.import_file(files[0]), mode, _JSON)

    def _export(self) -> None:
        _ = self._look.words
        pick_save_file(self, _("Export"), Path("templates.json"), self._model.export_file)


class _TrialPane(QFrame):
    def __init__(self, look: Look, model: TemplatePreviewViewModel) -> None:
        super().__init__()
        _ = look.words
        self._model = model
        self._product = Choice(_("How it looks on this product"), on_choice=model.choose_product)
        self._notes = Notes(look, narrow=True)
        self._texts = CardColumn(_counted_text, gap=6)
        body = scrolling(column(self._notes, self._texts, STRETCH))
        heading = column(Text(self._product.accessibleName(), "small", wraps=False), self._product, gap=1)
        self.setObjectName("card")
        self.setLayout(column(heading, body, margin=12, grow=body))
        model.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._product.offer(self._model.products, self._model.position)
        self._notes.show_notes(self._model.notes)
        self._texts.show_cards(self._model.texts)


def _counted_text(counted: Counted) -> QFrame:
    counter = Text(counted.counter.text, "small", wraps=False)
    counter.setProperty("tone", counted.counter.tone.value)
    heading = row(Text(counted.name, "small", wraps=False), STRETCH, counter)
    return panel(column(rule(), column(heading, Text(counted.text), gap=0), gap=6))
