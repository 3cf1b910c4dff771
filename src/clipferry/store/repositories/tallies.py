"""Sums over all tasks that are not deleted, from running totals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from datetime import datetime

from sqlalchemy import func, select

from clipferry.domain.queue.forecast import Work
from clipferry.domain.queue.gate import NEVER
from clipferry.domain.queue.overview import Summary
from clipferry.domain.queue.tasks import FINISHED, UNDER_WAY, UNFINISHED, Status, StepKind, StepStatus
from clipferry.gui_yield import yielding
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.listing import task_tallies
from clipferry.store.tables.queue import AT_FRONT, jobs, tasks, with_session

_c, _task = task_tallies.c, tasks.c


class Tallies(Repository):
    def counts(
        self, statuses: Collection[Status] = tuple(Status), batch_id: str | None = None
    ) -> dict[Status, int]:
        query = select(_c.status, func.sum(_c.clips)).where(_c.status.in_(statuses)).group_by(_c.status)
        of_batch = [] if batch_id is None else [_c.batch_id == batch_id]
        return dict(self._connection.execute(query.where(*of_batch)).all())

    def by_batch(self, batch_ids: Collection[str]) -> dict[str, dict[Status, int]]:
        query = select(_c.batch_id, _c.status, func.sum(_c.clips)).where(_c.batch_id.in_(batch_ids))
        counts: dict[str, dict[Status, int]] = defaultdict(dict)
        for batch, status, clips in self._connection.execute(query.group_by(_c.batch_id, _c.status)):
            counts[batch][status] = clips
        return counts

    def summary(self, since: datetime) -> Summary:
        read = self._connection.execute
        lately = (_task.touched_at >= since, ~_task.is_deleted)
        completed = (_task.status == Status.COMPLETED, *lately)
        by_visibility = select(_task.visibility, func.count(), func.sum(_task.size)).group_by(
            _task.visibility
        )
        uploads = read(by_visibility.where(*completed)).all()
        failed_checks = select(jobs.c.task_id).filter_by(status=StepStatus.FAILED, kind=StepKind.READ_BACK)
        unseen = read(select(_task.visibility).where(_task.id.in_(failed_checks), *completed)).scalars()
        uploaded, held_back = Counter({seen: clips for seen, clips, _ in uploads}), Counter(unseen)
        finished = {
            Status.COMPLETED: uploaded.total(),
            Status.CANCELLED: read(
                select(func.count()).where(_task.status == Status.CANCELLED, *lately)
            ).scalar_one(),
        }
        moving = select(func.sum(_c.bytes_sent), func.sum(_c.size)).where(_c.status.in_(UNFINISHED))
        sent, size = (total or 0 for total in read(moving).one())
        arrived = sum(total for _, _, total in uploads)
        active = read(select(*_task["bytes_sent", "size", "speed_bps"]).filter_by(status=Status.ACTIVE)).all()
        return Summary(
            counts=self.counts(set(Status) - FINISHED) | +Counter(finished),
            uploaded=uploaded - held_back,
            held_back=held_back.total(),
            clips_in_part=sum(task.bytes_sent / max(1, task.size) for task in active),
            bytes_sent=sent + arrived,
            bytes_total=size + arrived,
            speed_bps=sum(task.speed_bps or 0 for task in active),
        )

    def work_ahead(self, free_at: Callable[[str], datetime], most_named: int | None) -> list[Work]:
        """The clips that have yet to open a session. `free_at` tells it for a channel.

        Those at the front or with a time come singly, up to `most_named`. The rest are one run a channel.
        """
        read = self._connection.execute
        clips: Counter[str] = Counter()
        units: Counter[str] = Counter()
        totals = select(_c.channel_id, func.sum(_c.clips), func.sum(_c.step_units)).group_by(_c.channel_id)
        for channel, count, cost in read(totals.where(_c.status.in_(UNDER_WAY))):
            clips[channel], units[channel] = count, cost
        work = []
        for status in (Status.ACTIVE, Status.PENDING):
            each = select(*_task["channel_id", "step_units", "title", "due_at", "position"])
            unopened = each.where(_task.status == status, _task.session.is_(None)).limit(most_named)
            first = unopened.where(AT_FRONT).order_by(_task.position)
            timed = unopened.where(~AT_FRONT, _task.due_at < NEVER).order_by(_task.due_at)
            named = [*read(first), *read(timed)]
            work += [
                Work(
                    title,
                    None if due == NEVER else due,
                    cost,
                    free_at(channel),
                    min(position, 0),
                    channel_id=channel,
                )
                for channel, cost, title, due, position in yielding(named)
            ]
            for channel, cost, *_ in (*named, *read(each.where(with_session(status)))):
                clips[channel] -= 1
                units[channel] -= cost
        return work + [
            Work("", None, units[channel], free_at(channel), clips=count, channel_id=channel)
            for channel, count in clips.items()
            if count
        ]
