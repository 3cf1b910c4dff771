"""What would hinder someone who listens to the window, has no mouse, or has a small screen."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QProgressBar,
    QScrollArea,
    QWidget,
)

from clipferry.gui.common.theme import SMALLEST_WINDOW
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.welcome.welcome_view import WelcomePage

_WHOLE_CONTROLS = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)
_SPOKEN = (QAbstractButton, QProgressBar)


def parts(top):
    """Those on screen, without the insides of Qt's own controls."""
    return [each for each in top.findChildren(QWidget) if each.isVisible() and _is_ours(each, top)]


def tab_stops(top):
    return [each for each in parts(top) if each.isEnabled() and _takes_tab(each)]


def unnamed(top):
    controls = (each for each in parts(top) if _takes_tab(each) or isinstance(each, _SPOKEN))
    return [described(each) for each in controls if not each.accessibleName()]


def clipped(top):
    lettered = [each for each in parts(top) if isinstance(each, QAbstractButton | QLabel)]
    cut = [each for each in lettered if _is_squeezed(each) or _sticks_out(each)]
    for one, other in combinations(lettered, 2):
        if one.parent() is other.parent() and one.geometry().intersects(other.geometry()):
            cut.append(other)
    return list(map(described, cut))


def oversized(dialog):
    needs = dialog.minimumSize().expandedTo(dialog.minimumSizeHint())
    fits = needs.boundedTo(QSize(*SMALLEST_WINDOW)) == needs
    return [] if fits else [f"“{dialog.windowTitle()}” needs {needs.toTuple()}"]


def cramped(window):
    """The screen or the page of the guide that is shown, if it has less room than it needs."""
    shown = [each for each in parts(window) if isinstance(each, ScreenView | WelcomePage)]
    return [
        f"{type(each).__name__} needs {least.toTuple()}, and has {each.size().toTuple()}"
        for each in shown
        if (least := each.minimumSizeHint()).boundedTo(each.size()) != least
    ]


def shows_focus(control):
    control.clearFocus()
    before = control.grab().toImage()
    control.setFocus(Qt.FocusReason.TabFocusReason)
    return control.grab().toImage() != before


def described(widget):
    text = widget.text() if isinstance(widget, QLabel) else widget.accessibleName()
    return f"{type(widget).__name__} “{text[:40]}” in {type(widget.parent()).__name__}"


def _ancestors(widget):
    while not widget.isWindow():
        widget = widget.parentWidget()
        yield widget


def _is_ours(widget, top):
    return widget.window() is top and not any(isinstance(up, _WHOLE_CONTROLS) for up in _ancestors(widget))


def _takes_tab(widget):
    return bool(widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value) and not widget.focusProxy()


def _is_squeezed(widget):
    needed = widget.sizeHint()
    if isinstance(widget, Text) and widget.wordWrap():
        return bool(widget.text()) and widget.height() < widget.heightForWidth(widget.width())
    return widget.width() < needed.width() or widget.height() < needed.height()


def _sticks_out(widget):
    for outer in _ancestors(widget):
        place = QRect(widget.mapTo(outer, QPoint()), widget.size())
        if isinstance(outer.parent(), QScrollArea):
            return place.right() >= outer.width()
        if not place.isEmpty() and not outer.rect().contains(place):
            return True
    return False
