"""The views and likes that YouTube has told of our clips."""

from collections.abc import Mapping

from sqlalchemy import delete, insert, select

from clipferry.domain.views import KEEP_VIEWS, Views
from clipferry.store.repository import Repository
from clipferry.store.tables.queue import upload_history
from clipferry.store.tables.views import video_views

_views, _history = video_views.c, upload_history.c


class VideoViews(Repository):
    def video_ids(self, channel_id: str) -> list[str]:
        query = (
            select(_history.video_id).filter_by(channel_id=channel_id).where(_history.video_id.is_not(None))
        )
        return list(self._connection.scalars(query.distinct()))

    def current(self) -> dict[str, Views]:
        """By video id."""
        rows = self._connection.execute(select(video_views).where(_views.fetched_at > self._now - KEEP_VIEWS))
        return {row.video_id: Views(row.views, row.likes, row.fetched_at) for row in rows}

    def replace(self, channel_id: str, counts: Mapping[str, tuple[int | None, int | None]]) -> None:
        self._connection.execute(delete(video_views).filter_by(channel_id=channel_id))
        if rows := [
            {"video_id": key, "views": views, "likes": likes} for key, (views, likes) in counts.items()
        ]:
            self._connection.execute(
                insert(video_views).values(channel_id=channel_id, fetched_at=self._now), rows
            )

    def has_expired(self) -> bool:
        query = select(_views.video_id).where(_views.fetched_at <= self._now - KEEP_VIEWS)
        return self._connection.scalar(query.limit(1)) is not None

    def forget_expired(self) -> None:
        self._connection.execute(delete(video_views).where(_views.fetched_at <= self._now - KEEP_VIEWS))
