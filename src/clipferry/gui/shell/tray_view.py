from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QRect, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from clipferry.gui.common.display_values import Action
from clipferry.gui.common.theme import Look

_SIZE, _INSET, _RADIUS = 64, 6, 14
_MESSAGE_MS = 10_000


class Tray(QSystemTrayIcon):
    clicked = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._menu = QMenu()
        self._actions: Sequence[Action] = ()
        self._needs_person: bool | None = None
        self._follow_message: Callable[[], object] = self.clicked.emit
        self.setContextMenu(self._menu)
        self.activated.connect(self._activate)
        self.messageClicked.connect(self._open_message)

    @property
    def is_there(self) -> bool:
        """Asked each time, since a desktop's tray may come late or go."""
        return self.isSystemTrayAvailable()

    def display(self, look: Look, tooltip: str, actions: Sequence[Action], *, needs_person: bool) -> None:
        self.setToolTip(tooltip)
        if needs_person != self._needs_person:
            self._needs_person = needs_person
            self.setIcon(_icon(look, needs_person))
        # An open menu stays as it is while nothing in it changes.
        if [(each.label, each.run) for each in actions] != [(each.label, each.run) for each in self._actions]:
            self._actions = actions
            self._menu.clear()
            for action in actions:
                self._menu.addAction(action.label.replace("&", "&&"), action.run)
        self.show()

    def say(self, title: str, text: str, on_click: Callable[[], object], *, is_trouble: bool = False) -> None:
        self._follow_message = on_click
        icon = self.MessageIcon.Warning if is_trouble else self.MessageIcon.Information
        self.showMessage(title, text, icon, _MESSAGE_MS)

    def _activate(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason in (self.ActivationReason.Trigger, self.ActivationReason.DoubleClick):
            self.clicked.emit()

    def _open_message(self) -> None:
        self._follow_message()


def _icon(look: Look, needs_person: bool) -> QIcon:
    """The alert has a tile of its own, so that it shows on a light panel and on a dark one."""
    if not needs_person:
        return look.icon("logo")
    picture, whole = QPixmap(_SIZE, _SIZE), QRect(0, 0, _SIZE, _SIZE)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look.colour("band"))
        painter.drawRoundedRect(whole, _RADIUS, _RADIUS)
        look.icon("alert", "on_band").paint(painter, whole.adjusted(_INSET, _INSET, -_INSET, -_INSET))
    return QIcon(picture)
