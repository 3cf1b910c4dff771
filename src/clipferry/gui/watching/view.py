from PySide6.QtWidgets import QWidget

from clipferry.gui.theme import Look
from clipferry.gui.watching.match_dialog import MatchDialog
from clipferry.gui.watching.stale_dialog import StaleDialog
from clipferry.gui.watching.viewmodel import MatchViewModel, StaleViewModel, WatchedViewModel
from clipferry.gui.watching.watched_dialog import WatchedDialog
from clipferry.gui.widgets.dialogs import Dialog


def open_watched_folders(parent: QWidget, look: Look, model: WatchedViewModel) -> Dialog:
    return WatchedDialog(parent, look, model)


def open_stale(parent: QWidget, look: Look, model: StaleViewModel) -> Dialog:
    return StaleDialog(parent, look, model)


def open_matches(parent: QWidget, look: Look, model: MatchViewModel) -> Dialog:
    return MatchDialog(parent, look, model)
