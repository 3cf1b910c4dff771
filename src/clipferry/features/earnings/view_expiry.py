"""YouTube's figures may be kept for 30 days, so older ones are dropped at each start, and then hourly."""

from contextlib import suppress

from clipferry.domain.problems import Refusal
from clipferry.features.earnings.repository import VideoViews
from clipferry.store.database import Database


def forget_expired_views(database: Database) -> None:
    # A full disk must not keep the app from opening. Expired views are never shown.
    with suppress(Refusal):
        with database.read() as tx:
            has_expired = tx.using(VideoViews).has_expired()
        if has_expired:
            with database.write() as tx:
                tx.using(VideoViews).forget_expired()
