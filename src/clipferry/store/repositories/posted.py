"""The text and times of earlier batches, which new clips are compared with."""

from sqlalchemy import func, select

from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.planning.risks import PostedClip
from clipferry.domain.queue.tasks import Status
from clipferry.store.columns import ValidJson
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.queue import tasks, upload_history

_COMPARED = 5000
"""A preview is made again at every change on screen, so it cannot read a history of any length."""
_c = tasks.c
_GIVEN_UP = [status for status in Status if status.can_be_replaced]


class PostedClips(Repository):
    def latest(self) -> list[PostedClip]:
        description = func.coalesce(ValidJson(_c.metadata)["description"].as_string(), "")
        history = upload_history.c
        uploaded_at = select(history.uploaded_at).where(
            history.fingerprint == _c.fingerprint,
            history.channel_id == _c.channel_id,
            history["copy"] == _c["copy"],
        )
        text = (_c.channel_id, _c.fingerprint, _c.product_key, _c.title, description)
        query = select(*text, _c.visibility, _c.due_at, uploaded_at.scalar_subquery())
        newest = query.where(_c.status.not_in(_GIVEN_UP)).order_by(_c.serial.desc()).limit(_COMPARED)
        posted, rows = [], self._connection.execute(newest)
        for channel, fingerprint, product, title, words, visibility, due_at, uploaded in rows:
            public_at = {Visibility.SCHEDULED: due_at, Visibility.PUBLIC: uploaded or self._now}
            posted.append(PostedClip(channel, fingerprint, product, title, words, public_at.get(visibility)))
        return posted
