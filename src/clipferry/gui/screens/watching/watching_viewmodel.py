from clipferry.gui.screens.watching.match_viewmodel import MatchRow, MatchViewModel
from clipferry.gui.screens.watching.stale_viewmodel import StaleCard, StaleViewModel
from clipferry.gui.screens.watching.watched_viewmodel import WatchCard, WatchedViewModel

__all__ = ["MatchRow", "MatchViewModel", "StaleCard", "StaleViewModel", "WatchCard", "WatchedViewModel"]
