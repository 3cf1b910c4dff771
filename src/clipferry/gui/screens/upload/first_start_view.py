"""YouTube's terms leave privacy and made-for-kids to the user, so nothing is chosen for them."""

from collections.abc import Callable

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QVBoxLayout, QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import Button, card, column
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.text import Text

_PRIVACIES = ("public", "unlisted", "private")


class FirstStartDialog(Dialog):
    def __init__(
        self, parent: QWidget, look: Look, answer: Callable[[str | None, bool], object], *, asks_privacy: bool
    ) -> None:
        _ = look.words
        title = (
            _("Two questions before your first upload")
            if asks_privacy
            else _("One question before you start")
        )
        super().__init__(parent, title, 620)
        self._answer = answer
        self._privacy, self._kids = QButtonGroup(self), QButtonGroup(self)
        self._start = Button(look, _("Save and start"), self.accept, role="main")
        self._start.setEnabled(False)
        self.accepted.connect(self._give_answer)
        kids = self._question(
            self._kids,
            _("Are your clips made for children?"),
            _("No, they are not made for kids"),
            _("Yes, they are made for kids (YouTube turns comments off)"),
        )
        parts: list[QWidget] = [card(kids)]
        if asks_privacy:
            who = self._question(
                self._privacy,
                _("Who may see your clips?"),
                _("Public: everyone. A clip with a publish time stays private until then."),
                _("Unlisted: only people who have the link. Publish times are not used."),
                _("Private: only you. Publish times are not used."),
            )
            hint = _(
                "Unlisted or Private holds for all of these clips. Later, a product or a channel that says "
                "otherwise keeps its own choice. You can change these in Settings."
            )
            parts = [card(who), *parts, Text(hint, "small")]
        back = Button(look, _("Go back"), self.reject)
        self.present(parts, [back, self._start])
        back.setFocus()

    def _question(self, group: QButtonGroup, question: str, *answers: str) -> QVBoxLayout:
        box = column(Text(question, "strong"), gap=2)
        for number, answer in enumerate(answers):
            button = QRadioButton(answer)
            button.setAccessibleName(answer)
            group.addButton(button, number)
            box.addWidget(button)
        group.idToggled.connect(self._check)
        return box

    def _check(self) -> None:
        self._start.setEnabled(
            all(group.checkedId() >= 0 for group in (self._privacy, self._kids) if group.buttons())
        )

    def _give_answer(self) -> None:
        privacy = _PRIVACIES[self._privacy.checkedId()] if self._privacy.buttons() else None
        self._answer(privacy, bool(self._kids.checkedId()))
