from functools import partial

from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QPlainTextEdit, QWidget

from clipferry.gui.common.theme import PAD, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, row
from clipferry.gui.common.widgets.facts import FactList
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.team.join_leave_viewmodel import JoinLeaveViewModel
from clipferry.gui.screens.team.server_form_view import ServerFormDialog, named
from clipferry.gui.screens.team.tab_viewmodel import Done, Failed

_CODE_HEIGHT = 110


class JoinLeaveCard(QFrame):
    def __init__(self, look: Look, model: JoinLeaveViewModel) -> None:
        super().__init__()
        _, self._model = look.words, model
        self._facts = FactList()
        if model.is_in_team:
            words = column(Text(_("Your team"), "strong"), self._facts, gap=2)
            buttons = [Button.of(look, model.leaving)]
        else:
            about = _("For an agency: several people and computers share one queue.")
            words = column(Text(_("Work as a team"), "strong"), Text(about, "small"), self._facts, gap=0)
            buttons = [
                Button(look, _("Create a team…"), partial(CreateDialog, self, look, model)),
                Button(look, _("Join a team…"), partial(JoinDialog, self, look, model)),
            ]
        self.setObjectName("card")
        self.setLayout(row(words, *buttons, margin=PAD, grow=words))
        model.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._facts.show_facts(self._model.facts)


class JoinDialog(ServerFormDialog):
    def __init__(self, parent: QWidget, look: Look, model: JoinLeaveViewModel) -> None:
        _, code = look.words, QPlainTextEdit(tabChangesFocus=True)

        def join(done: Done, failed: Failed) -> None:
            # A chat program may have broken the code into lines.
            model.join("".join(code.toPlainText().split()), done, failed)

        super().__init__(parent, look, _("Join a team"), _("Join"), join)
        code.setFixedHeight(_CODE_HEIGHT)
        code.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        code.textChanged.connect(lambda: self.allow(bool(code.toPlainText().strip())))
        aside = _("Your own queue stays on this computer, and waits until you leave the team.")
        hint = _("Paste the code that the team's owner sent you.")
        self.ask(named(_("Join code"), code, hint), Text(aside))
        code.setFocus()


class CreateDialog(ServerFormDialog):
    def __init__(self, parent: QWidget, look: Look, model: JoinLeaveViewModel) -> None:
        _ = look.words
        url = QLineEdit(placeholderText="postgresql://…", echoMode=QLineEdit.EchoMode.PasswordEchoOnEdit)
        name = QLineEdit(maxLength=model.name_limit)
        move = QCheckBox(_("Bring my clips, products and templates"))

        def create(done: Done, failed: Failed) -> None:
            model.create(url.text().strip(), name.text().strip(), move.isChecked(), done, failed)

        super().__init__(parent, look, _("Create a team"), _("Create the team"), create)
        move.setChecked(True)
        move.setAccessibleName(move.text())
        for line in (url, name):
            line.textChanged.connect(lambda: self.allow(bool(url.text().strip() and name.text().strip())))
            line.returnPressed.connect(self.submit)
        hint = _("A team needs a PostgreSQL server. Whoever set it up for you has this address.")
        self.ask(
            named(_("The server's address"), url, hint),
            named(_("Your name"), name, _("You will be the team's owner.")),
            row(move, STRETCH),
        )
        url.setFocus()
