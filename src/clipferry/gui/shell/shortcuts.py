"""The window's keyboard shortcuts."""

import sys
from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut

from clipferry.gui.common.display_values import Translates
from clipferry.gui.common.screen_table import Screen

Listed = tuple[str, str]
"""What a shortcut does, and its keys as this system writes them."""

HELP, ADD, START, LIST, QUIT = "F1", "Ctrl+O", "Ctrl+Return", "Ctrl+/", "Ctrl+Q"
KEYPAD_START = "Ctrl+Enter"
PASTE = "Ctrl+V"

# What the same keys type on the Thai (Kedmanee) layout.
_LATIN_OF_THAI = dict(zip(map(ord, "ๅ-ภถุึคตจนๆฝอV"), "134567890OQ/VV", strict=True))
# There the 2 types "/", so only the key's place on the keyboard tells the two apart.
_SCAN_CODE_OF_2 = {"win32": 3, "linux": 11}.get(sys.platform)


class Shortcuts:
    def __init__(self, window: QObject, actions: Mapping[str, Callable[[], object]]) -> None:
        self._actions = actions
        for key, action in actions.items():
            # Pasting is left to the screen first, so it arrives at `press`.
            if key not in (LIST, PASTE):
                QShortcut(QKeySequence(key), window, action)

    def press(self, event: QKeyEvent) -> bool:
        """For a key that matched no shortcut: Qt finds a Thai key's Latin letter only on some systems."""
        latin = _LATIN_OF_THAI.get(event.key())
        if event.key() == Qt.Key.Key_Slash:
            latin = "2" if event.nativeScanCode() == _SCAN_CODE_OF_2 else "/"
        has_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        action = self._actions.get(f"Ctrl+{latin}") if has_control else None
        if action:
            action()
        return action is not None


def listed_keys(_: Translates) -> list[tuple[str, list[Listed]]]:
    """In groups, each with its title."""
    groups = {
        _("Go to a screen"): [(_(screen.label), screen.shortcut) for screen in Screen if screen.shortcut],
        _("On any screen"): [
            (_("Add a folder"), ADD),
            (_("Paste from Shopee"), PASTE),
            (_("Start upload"), START),
            (_("Help for this screen"), HELP),
            (_("Keyboard shortcuts"), LIST),
            (_("Quit Clipferry"), QUIT),
        ],
        _("While sorting clips"): [
            (_("Select the whole group"), "Return"),
            (_("Play the clip"), "Space"),
            (_("Undo"), "Ctrl+Z"),
            (_("Take the clips out of their product"), "Delete"),
            (_("Go to review"), START),
        ],
        _("In the table of titles"): [
            (_("Edit the title"), "F2"),
            (_("Paste a column of titles"), PASTE),
            (_("Fill down"), "Ctrl+D"),
            (_("Move the clip up or down"), "Alt+Up, Alt+Down"),
            (_("Play the clip"), "Space"),
        ],
        _("On the Queue screen"): [
            (_("Search the queue"), "Ctrl+F"),
            (_("Select every clip in the list"), "Ctrl+A"),
            (_("Take the selected clips off the queue"), "Delete"),
        ],
    }
    return [(title, [(purpose, _written(key)) for purpose, key in keys]) for title, keys in groups.items()]


def _written(key: str) -> str:
    native = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
    return native.replace("Return", "Enter").replace("Del", "Delete")
