from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QLineEdit, QWidget

from clipferry.gui.common.theme import MARGIN, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    card,
    clear,
    column,
    empty_state,
    row,
    rule,
    scrolling,
)
from clipferry.gui.common.widgets.inputs import Choice, NumberInput, Tabs
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.backup_file.backup_file_view import backup_file_card
from clipferry.gui.screens.settings.fields import SettingField
from clipferry.gui.screens.settings.settings_viewmodel import SettingsViewModel
from clipferry.gui.screens.settings.webhooks_view import WebhooksView
from clipferry.gui.screens.team.join_leave_view import JoinLeaveCard
from clipferry.gui.screens.templates.rule_dialogs_view import TagRulesDialog
from clipferry.gui.screens.updates.updates_view import UpdatesView

_CONTROL_WIDTH = 270


class SettingsView(ScreenView[SettingsViewModel]):
    def __init__(self, look: Look, model: SettingsViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._built_from: object = None
        self._fillers: dict[str, Callable[[Any], object]] = {}
        self._tabs = Tabs(look, model.sections)
        self._tabs.chosen.connect(model.show_tab)
        self._channel = Choice(_("Channel"))
        self._channel.setFixedWidth(_CONTROL_WIDTH)
        self._channel.chosen.connect(model.show_channel)
        about = _("These beat the choices under New clips. What a product itself says still comes first.")
        self._which = card(_line(_("Settings for this channel"), about, self._channel))
        self._body = column(gap=10)
        page = scrolling(column(self._which, self._body, STRETCH, gap=10))
        saved = Text(_("Changes are saved at once."), "small", wraps=False)
        title = Text(_("Settings"), "title", wraps=False)
        self.setLayout(column(row(title, STRETCH, saved), row(self._tabs, STRETCH), page, gap=10, grow=page))
        self._refresh()

    def _refresh(self) -> None:
        model = self._model
        self._tabs.offer(model.sections, model.section)
        self._channel.offer(model.channels, model.channel_id)
        self._which.setVisible(model.section == "channel" and bool(model.channels))
        wanted = (model.fields, model.shows_details, model.backups)
        if wanted != self._built_from:
            self._built_from = wanted
            self._build()
        values = model.values
        for key, fill in self._fillers.items():
            fill(values[key])

    def _build(self) -> None:
        model, look, _ = self._model, self._look, self._look.words
        clear(self._body)
        self._fillers = {}
        if not model.fields:
            self._body.addWidget(self._no_channel())
            return
        if model.section == "updates":
            self._body.addWidget(UpdatesView(look, model.updates))
            if not model.updates.is_possible:
                return
        self._body.addWidget(self._card([field for field in model.fields if not field.is_detail]))
        if details := [field for field in model.fields if field.is_detail]:
            label = _("Hide details") if model.shows_details else _("Show details")
            icon = "chevron-up" if model.shows_details else "chevron-down"
            self._body.addLayout(row(Button(look, label, model.toggle_details, icon, "quiet"), STRETCH))
            if model.shows_details:
                self._body.addWidget(self._card(details))
        if model.section == "general" and model.join_leave:
            self._body.addWidget(JoinLeaveCard(look, model.join_leave))
        if model.section == "desktop":
            self._body.addWidget(WebhooksView(look, model.webhooks))
        if model.section == "backups":
            self._body.insertWidget(0, backup_file_card(self, look, model.backup_file))
            self._body.addWidget(self._backups())

    def _card(self, fields: list[SettingField]) -> QFrame:
        lines = column(gap=9)
        values = self._model.values
        for field in fields:
            if lines.count():
                lines.addWidget(rule())
            control = self._control(field, values[field.key])
            control.setObjectName(field.key)
            control.setFixedWidth(_CONTROL_WIDTH)
            control.setAccessibleName(field.label)
            control.setAccessibleDescription(field.explained)
            lines.addLayout(_line(field.label, field.explained, control))
        return card(lines)

    def _control(self, field: SettingField, value: Any) -> QWidget:
        _, change = self._look.words, partial(self._model.set, field.key)
        if field.key == "pacing.preset":
            tabs = Tabs(self._look, field.options)
            tabs.chosen.connect(change)
            self._fillers[field.key] = partial(tabs.offer, field.options)
            return tabs
        if field.key == "auto_tags":
            open_rules = partial(TagRulesDialog, self, self._look, self._model)
            edit = Button(self._look, "", open_rules, "tag-outline")
            self._fillers[field.key] = lambda _rules: edit.relabel(
                _("Edit the rules ({count})…", count=len(self._model.tag_rules))
            )
            return edit
        if field.options:
            choice = Choice(field.label, on_choice=change)
            self._fillers[field.key] = partial(choice.offer, field.options)
            return choice
        if field.bounds:
            number = NumberInput(field.label, *field.bounds, field.decimals)
            number.chosen.connect(change)
            self._fillers[field.key] = number.show_value
            return number
        if isinstance(value, bool):
            box = QCheckBox(_("Turn on"))
            box.clicked.connect(lambda: change(box.isChecked()))
            self._fillers[field.key] = box.setChecked
            return box
        line = QLineEdit(placeholderText=_("such as {example}", example=field.example))
        line.editingFinished.connect(lambda: change(line.text().strip()))
        self._fillers[field.key] = lambda text: None if line.hasFocus() else line.setText(text)
        return line

    def _no_channel(self) -> QFrame:
        look, _ = self._look, self._look.words
        text = _("Once a channel is connected, it can have its own privacy, category and template here.")
        go = Button(look, _("Go to Channels"), self._model.connect_channel, "youtube", "main")
        return card(empty_state(look, "youtube", _("No channel is connected yet"), text, go))

    def _backups(self) -> QFrame:
        look, model, _ = self._look, self._model, self._look.words
        title = Text(_("Your backups"), "heading")
        back_up = Button(look, _("Back up now"), model.back_up, "content-save-outline")
        lines = column(row(title, back_up, grow=title))
        for text, action in model.backups:
            lines.addWidget(rule())
            lines.addLayout(row(when := Text(text), Button.of(look, action), grow=when))
        if not model.backups:
            lines.addWidget(Text(_("There is no backup yet."), "muted"))
        return card(lines)


def _line(label: str, explanation: str, control: QWidget) -> QHBoxLayout:
    words = column(Text(label, "strong"), Text(explanation, "small"), gap=0)
    return row(words, control, gap=2 * MARGIN, grow=words)
