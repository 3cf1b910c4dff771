"""Delivers what is due. Each webhook gets a thread, so a slow one holds up nothing but itself."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from loguru import logger

from clipferry.domain.problems import Problem, Refusal
from clipferry.features.webhooks.model import Delivery, Webhook
from clipferry.features.webhooks.registry import WebhookRegistry
from clipferry.features.webhooks.repository import Deliveries, Subscriptions
from clipferry.store.database import Database

Send = Callable[[Webhook, Delivery], Problem | None]


class WebhookSender:
    def __init__(self, database: Database, webhooks: WebhookRegistry, send: Send) -> None:
        self._database = database
        self._webhooks = webhooks
        self._send = send
        self._threads: dict[str, threading.Thread] = {}
        self._starting = threading.Lock()
        self._using_database = threading.Lock()
        self._is_closed = False

    def send_due(self) -> None:
        # A locked vault or a lost database is reported by the uploads, and the deliveries keep.
        with self._starting, suppress(Refusal):
            self._threads = {key: thread for key, thread in self._threads.items() if thread.is_alive()}
            for webhook in () if self._is_closed else self._webhooks.subscribed():
                if webhook.id not in self._threads and self._next_due(webhook):
                    thread = threading.Thread(target=self._drain, args=[webhook], name="webhook", daemon=True)
                    thread.start()
                    self._threads[webhook.id] = thread

    def finish(self, seconds: float) -> None:
        """Tries what is due, and waits for that no longer than this."""
        deadline = time.monotonic() + seconds
        self.send_due()
        for thread in list(self._threads.values()):
            thread.join(max(0, deadline - time.monotonic()))

    def close(self) -> None:
        """A delivery that is on the wire stays due, and goes again at the next start."""
        with self._using_database:
            self._is_closed = True

    def _drain(self, webhook: Webhook) -> None:
        """Ends at the first failure, so that an address that is down gets one try in a round."""
        try:
            while delivery := self._next_due(webhook):
                problem = self._send(webhook, delivery)
                self._settle(delivery, problem)
                if problem:
                    return
        except Refusal as refusal:
            logger.warning("webhook.halted", code=refusal.problem.code)
        except Exception as crash:
            # Without its words, which may quote the address.
            logger.error("webhook.crashed", error=type(crash).__name__)

    def _next_due(self, webhook: Webhook) -> Delivery | None:
        with self._using_database:
            if self._is_closed:
                return None
            with self._database.read() as tx:
                return tx.using(Deliveries).next_due(webhook.id)

    def _settle(self, delivery: Delivery, problem: Problem | None) -> None:
        with self._using_database:
            if self._is_closed:
                return
            with self._database.write() as tx:
                tx.using(Subscriptions).note_try(delivery.webhook_id, problem)
                if again_at := problem and delivery.next_try(tx.now):
                    tx.using(Deliveries).put_off(delivery, again_at)
                else:
                    tx.using(Deliveries).drop(delivery)
        if problem:
            event = "webhook.setback" if again_at else "webhook.given_up"
            logger.warning(event, webhook_id=delivery.webhook_id, code=problem.code, values=problem.values)
