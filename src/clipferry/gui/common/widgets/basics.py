"""Labels, buttons and boxes in the theme's style."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from clipferry.gui.common.display_values import Action
from clipferry.gui.common.theme import GAP, PAD, Look
from clipferry.gui.common.widgets.text import Text

T = TypeVar("T")
Box = TypeVar("Box", bound=QBoxLayout)
STRETCH = None
Part = QWidget | QLayout | None
"""None is `STRETCH`."""


class Button(QPushButton):
    def __init__(
        self, look: Look, label: str, run: Callable[[], object], icon: str = "", role: str = ""
    ) -> None:
        super().__init__()
        self._run = run
        self.setProperty("role", role)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        if icon:
            token = {"main": "on_accent", "start": "on_accent", "quiet": "info", "side": "side_text"}
            self.setIcon(look.icon(icon, token.get(role, "text")))
            self.setIconSize(QSize(20, 20) if role in ("side", "start") else QSize(18, 18))
        self.relabel(label)
        self.clicked.connect(self._press)

    @classmethod
    def of(cls, look: Look, action: Action) -> "Button":
        return cls(look, action.label, action.run, action.icon, "main" if action.is_main else "")

    @classmethod
    def icon_only(cls, look: Look, label: str, run: Callable[[], object], icon: str) -> "Button":
        """The label is its tooltip, and its name for a screen reader."""
        button = cls(look, label, run, icon)
        button.setText("")
        button.setToolTip(label)
        return button

    def relabel(self, label: str) -> None:
        gap = "" if self.icon().isNull() else "  " if self.property("role") == "side" else " "
        self.setText(gap + label.replace("&", "&&"))
        self.setAccessibleName(label)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt takes Enter only for a dialog's default button."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.isAutoRepeat():
            self.click()
        else:
            super().keyPressEvent(event)

    def _press(self) -> None:
        # A click takes no focus, so a number or a line that is still being typed must be made to count.
        if isinstance(typing := self.window().focusWidget(), QAbstractSpinBox | QLineEdit):
            typing.clearFocus()
        self._run()


class CardColumn(QVBoxLayout, Generic[T]):
    """A widget for each value, built again only when the values differ."""

    def __init__(self, build: Callable[[T], QWidget], gap: int = GAP) -> None:
        super().__init__()
        self.setSpacing(gap)
        self._build = build
        self._shown: list[T] = []

    def show_cards(self, values: list[T]) -> None:
        if values != self._shown:
            self._shown = values
            clear(self)
            for value in values:
                self.addWidget(self._build(value))


def symbol(look: Look, name: str, token: str, size: int = 20, *, centred: bool = False) -> QLabel:
    label = QLabel()
    label.setPixmap(look.icon(name, token).pixmap(size, size))
    if centred:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    else:
        label.setFixedWidth(size)
    return label


def loading(look: Look) -> Text:
    """Stands in for a page until it is known whether that is empty."""
    _ = look.words
    return Text(_("Loading…"), "muted", centred=True)


def progress_bar(name: str, maximum: int) -> QProgressBar:
    """With a maximum of 0 it only shows that something goes on."""
    bar = QProgressBar()
    bar.setRange(0, maximum)
    bar.setTextVisible(False)
    bar.setAccessibleName(name)
    return bar


def row(*parts: Part, gap: int = GAP, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin, grow)


def column(*parts: Part, gap: int = GAP, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin, grow)


def panel(layout: QLayout, name: str = "") -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def card(*parts: Part, gap: int = GAP, margin: int = PAD) -> QFrame:
    return panel(column(*parts, gap=gap, margin=margin), "card")


def rule() -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    line.setFixedHeight(1)
    return line


def scrolling(layout: QLayout, name: str = "") -> QScrollArea:
    """With a name for screen readers, the keyboard can reach and scroll it."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setAccessibleName(name)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus if name else Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(panel(layout, "inside"))
    return area


def stack(*pages: QWidget) -> QStackedWidget:
    """Shows one page at a time, at first the first."""
    stacked = QStackedWidget()
    for page in pages:
        stacked.addWidget(page)
    return stacked


def empty_state(look: Look, icon: str, title: str, text: str, *buttons: QWidget) -> QVBoxLayout:
    return column(
        STRETCH,
        symbol(look, icon, "info", 64, centred=True),
        Text(title, "title", centred=True),
        Text(text, "muted", centred=True),
        row(STRETCH, *buttons, STRETCH, margin=GAP),
        STRETCH,
        margin=PAD,
    )


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _filled(box: Box, parts: tuple[Part, ...], gap: int, margin: int, grow: Part) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, int(part is grow))
        else:
            box.addLayout(part, int(part is grow))
    return box
