"""Something that the user is told, with its mend as a button."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.theme import GAP, Look
from clipferry.gui.common.widgets.basics import Button, clear, column, panel, row, symbol
from clipferry.gui.common.widgets.text import Text

TONE_ICONS = {
    Tone.PLAIN: "clock-outline",
    Tone.INFO: "information-outline",
    Tone.GOOD: "check-circle-outline",
    Tone.WARNING: "alert-outline",
    Tone.ERROR: "alert-circle-outline",
}


class Notes(QWidget):
    """A wide one has its buttons beside the text, and a narrow one below it."""

    def __init__(self, look: Look, *, narrow: bool = False) -> None:
        super().__init__()
        self._look = look
        self._narrow = narrow
        self._shown: tuple[Note, ...] = ()
        self._box = column(gap=6)
        self.setLayout(self._box)
        self.hide()

    def show_notes(self, notes: Sequence[Note]) -> None:
        if tuple(notes) == self._shown:
            return
        self._shown = tuple(notes)
        clear(self._box)
        for note in notes:
            self._box.addWidget(self._panel(note))
        self.setVisible(bool(notes))

    def _panel(self, note: Note) -> QFrame:
        icon = symbol(self._look, TONE_ICONS[note.tone], note.tone)
        words = column(Text(note.text, "strong"), gap=0)
        if note.detail:
            words.addWidget(Text(note.detail, "detail"))
        line = row(icon, words, gap=10, grow=words)
        line.setContentsMargins(12, 6, GAP, GAP if self._narrow else 6)
        if self._narrow:
            icon.setContentsMargins(0, 3, 0, 0)
            line.setAlignment(icon, Qt.AlignmentFlag.AlignTop)
        for action in note.actions:
            if self._narrow:
                words.addSpacing(5)
                words.addWidget(Button.of(self._look, action))
            else:
                line.addWidget(Button.of(self._look, action))
        frame = panel(line, "note")
        frame.setProperty("tone", note.tone.value)
        return frame


class Actions(QWidget):
    """Buttons that come and go, in lines of at most `abreast`."""

    def __init__(self, look: Look, abreast: int = 9) -> None:
        super().__init__()
        self._look = look
        self._abreast = abreast
        self._shown: tuple[Action, ...] = ()
        self._box = column(gap=6)
        self.setLayout(self._box)
        self.hide()

    def show_actions(self, actions: Sequence[Action]) -> None:
        if tuple(actions) == self._shown:
            return
        self._shown = tuple(actions)
        clear(self._box)
        for first in range(0, len(actions), self._abreast):
            buttons = (Button.of(self._look, action) for action in actions[first : first + self._abreast])
            self._box.addLayout(row(*buttons, gap=6))
        self.setVisible(bool(actions))
