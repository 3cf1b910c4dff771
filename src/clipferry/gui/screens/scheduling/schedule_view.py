from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, row, rule, scrolling
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.scheduling.order_view import OrderList
from clipferry.gui.screens.scheduling.rule_controls_view import RuleControls
from clipferry.gui.screens.scheduling.schedule_viewmodel import ScheduleViewModel

_WIDTH, _HEIGHT, _LIST_WIDTH = 1040, 640, 430
_LONGEST_NAME = 60


def open_schedule_dialog(parent: QWidget, look: Look, model: ScheduleViewModel) -> Dialog:
    return ScheduleDialog(parent, look, model)


class ScheduleDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: ScheduleViewModel) -> None:
        _ = look.words
        title = _.plural("When to publish {count} clip", "When to publish {count} clips", model.clip_count)
        super().__init__(parent, title, _WIDTH)
        self._look, self._model = look, model
        self._controls = RuleControls(look, model)
        self._use = Button(look, _("Use these times"), self._choose, "check", "main")
        buttons = [Button(look, _("Cancel"), self.reject), self._use]
        if model.has_current:
            buttons.insert(0, Button(look, _("Remove this schedule"), self._choose_none))
        rules = card(self._presets_part(), rule(), scrolling(column(self._controls, STRETCH)))
        self.present([row(rules, self._times_card(), gap=12, grow=rules)], buttons, _HEIGHT)
        model.changed.connect(self._refresh)
        self._refresh()
        model.load()

    def _presets_part(self) -> QWidget:
        look, model, _ = self._look, self._model, self._look.words
        self._presets = Choice(_("Recommended times"))
        self._presets.setPlaceholderText(_("Recommended times"))
        self._presets.chosen.connect(model.use_preset)
        self._save = Button(look, _("Save as a preset…"), self._ask_for_name, role="quiet")
        self._delete = Button(look, _("Delete this preset"), model.delete_preset, role="link")
        restore = Button(look, _("Restore the built-in presets"), model.restore_presets, role="link")
        self._remark = Text(role="small")
        part = QWidget()
        part.setLayout(
            column(
                row(self._presets, self._save, grow=self._presets),
                self._remark,
                row(restore, self._delete, STRETCH, gap=16),
                gap=2,
            )
        )
        return part

    def _times_card(self) -> QFrame:
        _ = self._look.words
        self._times = OrderList(self._look, self._model)
        self._turns = QCheckBox(_("Products take turns"))
        self._turns.setAccessibleName(self._turns.text())
        self._turns.clicked.connect(self._model.order.take_turns)
        self._notes, self._summary = Notes(self._look, narrow=True), Text(role="small")
        heading = row(Text(self._times.accessibleName(), "strong", wraps=False), STRETCH, self._turns)
        hint = Text(_("Drag clips to change their order, or press Alt with an arrow."), "small")
        times = card(heading, self._notes, self._times, column(self._summary, hint, gap=0), gap=6, margin=12)
        times.setFixedWidth(_LIST_WIDTH)
        return times

    def _refresh(self) -> None:
        model = self._model
        self._controls.refresh()
        self._times.refresh()
        self._presets.offer(model.presets, model.preset)
        self._turns.setChecked(model.order.takes_turns)
        self._turns.setVisible(model.order.has_several_products)
        self._remark.setText(model.presets_remark)
        self._delete.setVisible(bool(model.preset_label))
        self._notes.show_notes(model.notes)
        self._summary.say(model.summary)
        self._use.setEnabled(model.can_choose)
        self._save.setEnabled(model.can_choose)

    def _ask_for_name(self) -> None:
        _ = self._look.words
        dialog, name = Dialog(self, _("Name of the preset")), QLineEdit(self._model.preset_label)
        name.setAccessibleName(dialog.windowTitle())
        name.setMaxLength(_LONGEST_NAME)
        save = Button(self._look, _("Save"), dialog.accept, role="main")
        save.setEnabled(bool(name.text()))
        name.textChanged.connect(lambda text: save.setEnabled(bool(text.strip())))
        name.returnPressed.connect(save.click)
        dialog.accepted.connect(lambda: self._model.save_preset(name.text()))
        hint = Text(_("Keep a preset's name to change it, or type a new name to add one."), "muted")
        dialog.present([name, hint], [Button(self._look, _("Cancel"), dialog.reject), save])

    def _choose(self) -> None:
        if self._model.choose():
            self.accept()

    def _choose_none(self) -> None:
        self._model.choose_none()
        self.accept()
