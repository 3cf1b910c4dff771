"""Server-sent events. News for a reader is only noted, and read when the reader is ready for it."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from clipferry.app.application import Application
from clipferry.bus.envelope import Message
from clipferry.bus.events import QueueUpdate
from clipferry.domain.problems import Refusal
from clipferry.domain.queue.tasks import Status
from clipferry.i18n import json_output
from clipferry.web.responses import encoded

KEEP_ALIVE_SECONDS = 15
_LOOK_EVERY_SECONDS = 0.25
_MOST_IDS = 100
"""As many as one `QueueUpdate` names, so with this many there may have been more."""


class EventSubscriber:
    """What one reader has yet to hear. However slow the reader is, this stays small."""

    def __init__(self, app: Application) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._changed: set[str] = set()
        self._told: set[bytes] = set()
        self.has_news = True

    def hear(self, message: Message) -> None:
        with self._lock:
            self.has_news = True
            if isinstance(message.payload, QueueUpdate) and len(self._changed) < _MOST_IDS:
                self._changed.update(message.payload.changed_ids)

    def news(self) -> bytes:
        with self._lock:
            changed, self._changed, self.has_news = self._changed, set(), False
        try:
            tasks = self._app.queries.tasks(ids=changed)
            queue = self._queue()
        except Refusal:
            with self._lock:
                self._changed |= changed
                self.has_news = True
            raise
        words = self._app.words
        events = [*(_event("task", json_output.task(task, words)) for task in tasks), _event("queue", queue)]
        fresh = [event for event in events if event not in self._told]
        self._told = set(events)
        return b"".join(fresh) + (_event("missed", {}) if len(changed) >= _MOST_IDS else b"")

    def _queue(self) -> json_output.Json:
        queries, words = self._app.queries, self._app.words
        waits = (self._app.orchestrator.status.halted_by, *queries.outlook().waits)
        return {
            "counts": {status: queries.task_count(statuses=[status]) for status in Status},
            "waits": [json_output.problem(problem, words) for problem in waits if problem],
        }


async def follow(app: Application, goes_on: Callable[[], bool]) -> AsyncIterator[bytes]:
    reader, sent_at = EventSubscriber(app), time.monotonic()
    unsubscribe = app.bus.subscribe("state.*", reader.hear)
    try:
        while goes_on():
            news = b""
            # While the database is away, the news keeps.
            with suppress(Refusal):
                news = await run_in_threadpool(reader.news) if reader.has_news else b""
            if news or time.monotonic() - sent_at >= KEEP_ALIVE_SECONDS:
                yield news or b": keep-alive\n\n"
                sent_at = time.monotonic()
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
    finally:
        unsubscribe()


def _event(name: str, document: json_output.Json) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), encoded(document))
