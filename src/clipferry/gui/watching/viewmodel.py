from clipferry.gui.watching.match_model import MatchRow, MatchViewModel
from clipferry.gui.watching.stale_model import StaleCard, StaleViewModel
from clipferry.gui.watching.watched_model import WatchCard, WatchedViewModel

__all__ = ["MatchRow", "MatchViewModel", "StaleCard", "StaleViewModel", "WatchCard", "WatchedViewModel"]
