from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication, QTextOption
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, row, scrolling
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.team.members_viewmodel import MembersViewModel, RoleGrant
from clipferry.gui.screens.team.server_form_view import ServerFormDialog, named
from clipferry.gui.screens.team.tab_view import Lines, TeamTabView

_BOX_HEIGHT, _BOXES_IN_SIGHT = 32, 4


class MembersPage(TeamTabView[MembersViewModel]):
    def __init__(self, look: Look, model: MembersViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        invite = partial(self._ask_change, model.newcomer)
        self._invite = Button(look, _("Invite…"), invite, "account-plus-outline", "main")
        self._lines = Lines(look)
        about = Text(_("Each member sees only the channels on which they have a role."), "muted")
        listing = scrolling(column(self._lines, STRETCH))
        self.fill(column(row(about, self._invite, grow=about), listing, grow=listing))
        model.change_wanted.connect(self._ask_change)
        model.invited.connect(self._show_code)

    def refresh(self) -> None:
        self._invite.setVisible(self._model.may_invite)
        self._lines.show_lines(self._model.lines)

    def _ask_change(self, grant: RoleGrant) -> None:
        GrantDialog(self, self._look, self._model, grant)

    def _show_code(self, name: str, code: str) -> None:
        CodeDialog(self, self._look, name, code)


class GrantDialog(ServerFormDialog):
    """Invites someone, or changes the role of the member whom `grant` names."""

    def __init__(self, parent: QWidget, look: Look, model: MembersViewModel, grant: RoleGrant) -> None:
        _, is_new = look.words, not grant.name
        title = _("Invite a member") if is_new else _("Change the role of {name}", name=grant.name)
        give: Callable[..., object] = model.invite if is_new else model.change
        yes = _("Make a join code") if is_new else _("Save")
        super().__init__(parent, look, title, yes, lambda done, failed: give(self._grant, done, failed))
        self._every = model.every_channel
        self._roles = model.roles(or_none=not is_new)
        self._name = QLineEdit(grant.name, maxLength=model.name_limit)
        self._role, self._meaning = Choice(_("Role")), Text(role="small")
        self._role.offer([option for option, _meaning in self._roles], grant.role)
        self._boxes = {value: QCheckBox(label.replace("&", "&&")) for value, label in model.channels}
        for value, label in model.channels:
            self._boxes[value].setAccessibleName(label)
            self._boxes[value].setChecked(value in grant.channel_ids or len(self._boxes) == 1)
            self._boxes[value].toggled.connect(self._check)
        channels = scrolling(column(*self._boxes.values(), STRETCH, gap=2))
        channels.setFixedHeight(_BOX_HEIGHT * min(len(self._boxes), _BOXES_IN_SIGHT))
        self._name.textChanged.connect(self._check)
        self._role.currentIndexChanged.connect(self._check)
        self._check()
        others = _("Channels that are not ticked stay as they are.")
        who = named(_("Name"), self._name) if is_new else Text(others)
        role = column(named(_("Role"), self._role), self._meaning, gap=2)
        self.ask(who, role, named(_("On these channels"), channels))
        (self._name if is_new else self._role).setFocus()

    @property
    def _grant(self) -> RoleGrant:
        ticked = tuple(value for value, box in self._boxes.items() if box.isChecked())
        role = self._roles[self._role.currentIndex()][0].value
        return RoleGrant(self._name.text().strip(), role, (self._every,) if self._every in ticked else ticked)

    def _check(self) -> None:
        grant = self._grant
        self._meaning.setText(self._roles[self._role.currentIndex()][1])
        for value, box in self._boxes.items():
            box.setEnabled(value == self._every or self._every not in grant.channel_ids)
        self.allow(bool(grant.name and grant.channel_ids))


class CodeDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, name: str, code: str) -> None:
        _ = look.words
        super().__init__(parent, _("The join code for {name}", name=name), 580)
        box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        box.setPlainText(code)
        box.setAccessibleName(_("Join code"))
        box.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        how = _("Send it to them privately. They open Settings and press Join a team.")
        care = _("It works once, within 7 days, and is not shown again.")

        def copy() -> None:
            QGuiApplication.clipboard().setText(code)
            self._copy.relabel(_("Copied"))

        self._copy: Button = Button(look, _("Copy the code"), copy, "content-copy", "main")
        close = Button(look, _("Close"), self.accept)
        self.present([Text(how), box, Text(care, "small")], [close, self._copy], 360)
        self._copy.setFocus()
