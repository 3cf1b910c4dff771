"""The order of one product's clips."""

from sqlalchemy import select

from clipferry.store.repositories.base import Repository
from clipferry.store.repositories.tasks import Task
from clipferry.store.tables.queue import clip_numbers, tasks


class Episodes(Repository):
    def later_videos(self, task: Task) -> set[str]:
        """The video ids of the product's higher-numbered clips on the task's channel."""
        later = select(clip_numbers.c.fingerprint).where(
            clip_numbers.c.product_key == task.product_key, clip_numbers.c.number > task.video_number
        )
        query = select(tasks.c.video_id).where(
            tasks.c.fingerprint.in_(later),
            tasks.c.channel_id == task.channel_id,
            tasks.c.video_id.is_not(None),
        )
        return set(self._connection.scalars(query))
