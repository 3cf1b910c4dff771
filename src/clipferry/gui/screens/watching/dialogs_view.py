from PySide6.QtWidgets import QWidget

from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.dialogs import Dialog
from clipferry.gui.screens.watching.match_view import MatchDialog
from clipferry.gui.screens.watching.match_viewmodel import MatchViewModel
from clipferry.gui.screens.watching.stale_view import StaleDialog
from clipferry.gui.screens.watching.stale_viewmodel import StaleViewModel
from clipferry.gui.screens.watching.watched_view import WatchedDialog
from clipferry.gui.screens.watching.watched_viewmodel import WatchedViewModel


def open_watched_folders(parent: QWidget, look: Look, model: WatchedViewModel) -> Dialog:
    return WatchedDialog(parent, look, model)


def open_stale(parent: QWidget, look: Look, model: StaleViewModel) -> Dialog:
    return StaleDialog(parent, look, model)


def open_matches(parent: QWidget, look: Look, model: MatchViewModel) -> Dialog:
    return MatchDialog(parent, look, model)
