"""The shell's own dialogs: the list of shortcuts, an unexpected error, and a start that failed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from clipferry.gui.common.theme import PAD, TIGHT, Look, font
from clipferry.gui.common.widgets.basics import STRETCH, Button, card, column, row
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.common.widgets.style import apply_theme
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.shell.shortcuts import Listed, listed_keys


def show_shortcuts(parent: QWidget, look: Look) -> None:
    _ = look.words
    screens, anywhere, sorting, titles, queue = (
        card(_group(title, keys), STRETCH, margin=12) for title, keys in listed_keys(_)
    )
    groups = row(column(screens), column(anywhere, queue), column(sorting, titles), gap=12)
    dialog = Dialog(parent, _("Keyboard shortcuts"), 1000)
    dialog.present([groups], [Button(look, _("Close"), dialog.accept, role="main")])


def show_crash_dialog(
    parent: QWidget, look: Look, save_support_file: Callable[[], object], open_link: Callable[[str], object]
) -> Dialog:
    _ = look.words
    dialog = Dialog(parent, _("Something went wrong in Clipferry"), 620)
    calm = _("Your queue is safe, and no clip will be posted twice. You can go on working.")
    advice = _(
        "If it happens again, save a support file and send it to whoever helps you with Clipferry. "
        "It holds no passwords and no sign-ins."
    )
    dialog.accepted.connect(save_support_file)
    save = Button(look, _("Save a support file"), dialog.accept, "lifebuoy")
    go_on = Button(look, _("Go on working"), dialog.reject, role="main")
    link = _.brand.support_link
    contact = [Button(look, _("Contact support"), partial(open_link, link), "open-in-new")] if link else []
    dialog.present([Text(calm), Text(advice, "muted")], [*contact, save, go_on])
    go_on.setFocus()
    return dialog


def show_cannot_start(look: Look, cause: str, fix: str) -> None:
    """Returns once it is closed."""
    _ = look.words
    dialog = Dialog(None, _("Clipferry cannot start yet"))
    apply_theme(dialog, look.colours)
    # It was made before the application had its font, and the system's may have no Thai.
    dialog.setFont(font())
    dialog.present([Text(cause, "strong"), Text(fix)], [Button(look, _("Close"), dialog.accept, role="main")])
    dialog.exec()


def _group(title: str, keys: Sequence[Listed]) -> QVBoxLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(PAD)
    grid.setVerticalSpacing(TIGHT)
    grid.setColumnStretch(0, 1)
    for line, (purpose, key) in enumerate(keys):
        grid.addWidget(Text(purpose, wraps=False), line, 0)
        grid.addWidget(Text(key, "strong", wraps=False), line, 1, Qt.AlignmentFlag.AlignRight)
    return column(Text(title, "small", wraps=False), grid, gap=TIGHT)
