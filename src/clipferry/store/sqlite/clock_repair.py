"""Corrects the times that a lone seller's database was given by a wrong clock."""

from datetime import datetime, timedelta

from sqlalchemy import delete, update

from clipferry.domain.queue.gate import NEVER, Wait
from clipferry.domain.queue.quota import Bucket, next_reset, quota_day
from clipferry.domain.server_clock import SLACK
from clipferry.store.repositories.base import AT_ONCE
from clipferry.store.repositories.state import NO_THUMBNAILS_KEY, WORKED_AT_KEY
from clipferry.store.tables import queue
from clipferry.store.tables.edits import clip_edits, edits
from clipferry.store.tables.full_schema import schema
from clipferry.store.transaction import Transaction

_LONGEST_HOLD = timedelta(days=1)
video_views, webhooks, webhook_deliveries = (
    schema.tables[name] for name in ("video_views", "webhooks", "webhook_deliveries")
)
_WAITS = (queue.tasks.c.not_before, queue.jobs.c.not_before, webhook_deliveries.c.not_before)
_TIMESTAMPS = (
    queue.accounts.c.fetched_at,
    queue.batches.c.created_at,
    clip_edits.c.done_at,
    edits.c.created_at,
    queue.jobs.c.created_at,
    queue.jobs.c.touched_at,
    queue.logs.c.at,
    queue.messages.c.at,
    queue.playlists.c.fetched_at,
    queue.tasks.c.created_at,
    queue.tasks.c.touched_at,
    queue.upload_history.c.uploaded_at,
    video_views.c.fetched_at,
    webhook_deliveries.c.at,
    webhooks.c.tried_at,
)


def latest_work(tx: Transaction) -> datetime:
    """The latest time that the engine is known to have seen."""
    worked_at = tx.state.get(WORKED_AT_KEY)
    return max([datetime.fromisoformat(worked_at) if worked_at else AT_ONCE, *tx.state.pace().last_hour])


def rewind_waits(tx: Transaction, by: timedelta) -> None:
    """After the clock has gone back: holds and pacing keep what was left of them, and retries are due."""
    tx.state.put(WORKED_AT_KEY, tx.now.isoformat())
    tx.state.save_pace(tx.state.pace().rewound(by))
    tx.state.remove_all(NO_THUMBNAILS_KEY)
    for scope, (problem, until) in tx.holds.all().items():
        if until and until > tx.now:
            until = min(until - by, next_reset(tx.now) if scope in tuple(Bucket) else tx.now + _LONGEST_HOLD)
            shown = {"until_at": until.isoformat()} if "until_at" in problem.values else {}
            tx.holds.put(scope, Wait(problem.model_copy(update={"values": problem.values | shown}), until))
    for column in _WAITS:
        tx.connection.execute(
            update(column.table).where(column > tx.now, column < NEVER).values({column: AT_ONCE})
        )


def clamp_timestamps(tx: Transaction) -> None:
    """Dates to now whatever is recorded as having happened in the future.

    Only for a clock that YouTube has confirmed: under one that is years slow, that is the whole history.
    """
    for column in _TIMESTAMPS:
        tx.connection.execute(update(column.table).where(column > tx.now + SLACK).values({column: tx.now}))
    tx.connection.execute(delete(queue.quota_use).where(queue.quota_use.c.day > quota_day(tx.now + SLACK)))
